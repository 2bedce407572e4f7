"""Size up a data set before descending: its scales, its safe rates, its dependent columns."""

import numpy as np
from numpy.typing import ArrayLike

from .._support.dataset import Dataset, as_dataset
from .._support.words import count, listed, number
from ..curvature import Stability
from .conditioning import Centred

NARROW = 1000  # from this condition number on, standardized columns count as nearly dependent


class Diagnosis(Centred):
    """The two bowls of a data set, and what they say about its features by name."""

    def __init__(self, data: Dataset) -> None:
        super().__init__(data.X, data.y, data.names)
        self.data = data
        self.constant = self._names(np.flatnonzero(~self.varies) + 1)
        self.dependent = self._names([j for j in self.standardized.dependent if self.varies[j - 1]])

    def _names(self, columns: ArrayLike) -> list[str]:
        return [self.data.features[j - 1] for j in np.asarray(columns, dtype=int) if j]

    @property
    def nearly_dependent(self) -> list[str]:
        """The features that make up the bowl's all but flat directions."""
        _, s, V = self.standardized.svd
        rank = self.standardized.rank
        flat = V[:rank][(s[0] / s[:rank]) ** 2 >= NARROW]
        weights = np.linalg.norm(flat, axis=0)
        # Bystanders get a weight too, which shrinks as the dependence gets closer.
        least_share = np.clip(10 * s[rank - 1] / s[0], 0.01, 0.1)
        return self._names(np.flatnonzero(weights > least_share * weights.max()))

    @property
    def warnings(self) -> list[str]:
        """A sentence for each kind of troublesome column that the data have."""
        m, parameters = len(self.data.y), len(self.data.features) + 1
        if m <= parameters:
            return [
                f"Only {count(m, 'row')} for {parameters} parameters: a close fit means nothing "
                "here. Use more rows or fewer features."
            ]
        if self.standardized.in_doubt:
            return [
                f"Nearly dependent: {listed(self.dependent or self.constant)}. What tells these "
                "columns apart is lost in rounding, so no fit to all of them can be trusted."
            ]
        kinds = [
            (self.constant, "Constant: {}. A column that never varies explains nothing."),
            (
                self.dependent,
                "Exactly dependent: {}. Their coefficients mean nothing apart, "
                "though the predictions are sound.",
            ),
            (
                self.nearly_dependent,
                "Nearly dependent: {}. Their coefficients can swing widely if the data change.",
            ),
        ]
        return [sentence.format(listed(names)) for names, sentence in kinds if names]

    def __repr__(self) -> str:
        lines = [f"{'mean':>11}{'std':>11}   feature"]
        for name, mean, std in zip(self.data.features, self.scaler.mean, self.spread, strict=True):
            lines.append(f"{number(mean, 4):>11}{number(std, 4):>11}   {name}")
        for label, bowl in [("Raw", self.raw), ("Standardized", self.standardized)]:
            s = Stability.of(bowl)
            lines.append(
                f"{label}: safe α = 1/L = {number(s.overshoot, 3)}, "
                f"limit 2/L = {number(s.limit, 3)}, "
                f"condition number {number(s.condition_number, 3)}"
            )
        return "\n".join(lines + (self.warnings or ["No column is constant or dependent."]))


def diagnose(data: Dataset | ArrayLike, y: ArrayLike | None = None) -> Diagnosis:
    """Size up a data set: the scales of its features, its safe rates, and any troublesome columns.

    data: a data set, or a table X with no column of ones
    y:    the target of each sample, if `data` is only a table

    >>> import gdtutor as gd
    >>> gd.diagnose(gd.load("thirty_samples")).dependent
    ['x1', 'x2']
    """
    return Diagnosis(as_dataset(data, y))
