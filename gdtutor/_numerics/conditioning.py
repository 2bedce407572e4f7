"""Size up a data set before descending: its scales, its safe rates, its dependent columns."""

import numpy as np
from numpy.typing import ArrayLike

from .._support.dataset import Dataset, as_dataset
from .._support.inputs import Array
from .._support.words import count, listed, number
from ..curvature import Stability
from ..scaling import CONSTANT, Scaler
from .bowl import ROUNDING, Bowl, compress

NARROW = 1000  # from this condition number on, standardized columns count as nearly dependent


class Diagnosis:
    """The bowl of a data set on `raw` and on `standardized` features, from one pass over it."""

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, data: Dataset) -> None:
        self.data = data
        origin = np.array([0, *data.X[0], data.y[0]])

        def block(rows: slice) -> Array:
            # Measuring from the first row keeps the digits of a column such as a timestamp.
            y = data.y[rows]
            return (np.vstack([np.ones(len(y)), data.X[rows].T, y]) - origin[:, None]).T

        table = compress(block, len(data.y), len(origin))
        # After the column of ones, the first row holds the means and the rest the deviations.
        table[0] = table[0] / table[0, 0] + origin
        variance = float(table[1:, -1] @ table[1:, -1])
        self.raw = Bowl(table.copy(), variance)

        mean, self.spread = table[0, 1:-1].copy(), np.linalg.norm(table[1:, 1:-1], axis=0)
        self.varies = varies = self.spread > CONSTANT * abs(mean)
        self.scaler = Scaler(mean, np.where(varies, self.spread, 1.0))
        table[0, 1:-1] = 0
        table[:, 1:-1] *= varies / self.scaler.std
        # Centring magnifies rounding error, as in °C beside kelvin. Remove what is only that.
        Z = table[1:, 1:-1]
        magnified = np.minimum(self.raw.sizes[1:] / self.scaler.std, 1e11).clip(1)
        rank = int((np.linalg.svd(Z / magnified, compute_uv=False) > ROUNDING).sum())
        U, s, V = np.linalg.svd(Z, full_matrices=False)
        Z -= (U[:, rank:] * s[rank:]) @ V[rank:] * varies
        self.standardized = Bowl(table, variance, noise=s[rank:].max(initial=1e-15))

        self.constant = self._names(np.flatnonzero(~varies) + 1)
        self.dependent = self._names([j for j in self.standardized.dependent if varies[j - 1]])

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
    """Size up a data set, or X (with no column of ones) and y."""
    return Diagnosis(as_dataset(data, y))
