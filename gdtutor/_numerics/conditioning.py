"""Keep the digits of awkward columns: those far from 0, and those that are almost one another."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._support.inputs import Array, InputError, as_table, as_targets
from ..model import cost
from ..scaling import Scaler, varies
from .bowl import ROUNDING, Bowl, compress

TOO_CLOSE = (
    "The columns of X are so nearly dependent that rounding hides the least cost. Standardize "
    "the features with gd.scaler, before you take any powers of them, or leave some out."
)


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The exact θ of least cost. Of several, the shortest: the one descent finds from zeros.

    X: a row for each sample, with its column of ones
    y: the target of each sample

    >>> import gdtutor as gd
    >>> gd.least_squares(gd.add_intercept([1, 2, 3]), y=[5, 7, 9]).round(6)
    array([3., 2.])
    """
    bowl = bowl_of(X, y)
    if not bowl.is_clear:  # then try the answer on the rows themselves
        rounding = 1e-9 * bowl.variance + 1e-24 * (bowl.b @ bowl.b)
        if bowl.in_doubt or cost(X, y, bowl.bottom) > 1.0001 * bowl.least + rounding:
            raise InputError(TOO_CLOSE)
    return bowl.bottom


@np.errstate(over="ignore", invalid="ignore")
def bowl_of(X: ArrayLike, y: ArrayLike) -> Bowl:
    """The cost of θ on this table, which gets a closer look if its columns need one."""
    table, targets = as_table(X), as_targets(y, X)

    def block(rows: slice) -> Array:
        return np.column_stack([table[rows], targets[rows]])

    m, n = table.shape
    bowl = Bowl(compress(block, m, n + 1), m, float(targets.var()))
    if bowl.is_clear:
        return bowl
    constants = np.flatnonzero((table == table[0]).all(axis=0) & (table[0] != 0))
    if not constants.size:
        bowl.in_doubt = _in_doubt(bowl, bowl)
        return bowl
    ones = constants[0]  # or any other constant: it lets us centre the rest
    centred = Centred(np.delete(table, ones, axis=1), targets)
    intercept, *slopes = centred.scaler.to_raw(centred.standardized.bottom)
    bottom = np.insert(slopes, ones, intercept / table[0, ones])
    return Uncentred(bowl, centred.standardized, bottom)


class Uncentred(Bowl):
    """A bowl on raw features. Its standardized twin sees more sharply how low it goes."""

    def __init__(self, raw: Bowl, twin: Bowl, twins_bottom: Array) -> None:
        super().__init__(np.column_stack([raw.A, raw.b]), raw.rows, raw.variance)
        self._rank, self.least, self.in_doubt = twin.rank, twin.least, twin.in_doubt
        # Only the raw bowl knows which θ on a level floor is the shortest.
        sees_the_same_floor = raw.rank == twin.rank < raw.parameters
        self.bottom = raw.bottom if sees_the_same_floor else twins_bottom

    is_clear = False

    @property
    def rank(self) -> int:
        return self._rank


class Centred:
    """The bowl of some features, `raw` and `standardized`, from one pass over their rows."""

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, X: Array, y: Array, names: Sequence[str] | None = None) -> None:
        table = _means_and_deviations(X, y)
        variance = float(table[1:, -1] @ table[1:, -1])
        self._raw = Bowl(table, len(y), variance)
        mean, self.spread = table[0, 1:-1].copy(), np.linalg.norm(table[1:, 1:-1], axis=0)
        self.varies = varies(mean, self.spread)
        self.scaler = Scaler.of(mean, self.spread, names)

        scaled = table.copy()
        scaled[0, 1:-1] = 0
        scaled[:, 1:-1] /= self.scaler.std
        uncleaned = Bowl(scaled.copy(), len(y), variance)
        noise = self._remove_rounding(scaled[1:, 1:-1])
        self.standardized = Bowl(scaled, len(y), variance, noise)
        self.standardized.in_doubt = _in_doubt(self.standardized, uncleaned)

    def _remove_rounding(self, Z: Array) -> float:
        """Centring magnifies rounding error, as in °C beside kelvin. Take out of Z what is only
        that, and return its size."""
        Z *= self.varies
        magnified = np.clip(self._raw.sizes[1:] / self.scaler.std, 1, 1e11)
        rank = int((np.linalg.svd(Z / magnified, compute_uv=False) > ROUNDING).sum())
        U, s, V = np.linalg.svd(Z, full_matrices=False)
        Z -= (U[:, rank:] * s[rank:]) @ V[rank:] * self.varies
        return s[rank:].max(initial=1e-15)

    @property
    def raw(self) -> Bowl:
        if not self._raw.is_clear and not isinstance(self._raw, Uncentred):
            bottom = self.scaler.to_raw(self.standardized.bottom)
            self._raw = Uncentred(self._raw, self.standardized, bottom)
        return self._raw


def _means_and_deviations(X: Array, y: Array) -> Array:
    """[1 X y], compressed so that its first row holds the means and the rest the deviations."""
    origin = np.array([0, *X[0], y[0]])

    def block(rows: slice) -> Array:
        # Measuring from the first row keeps the digits of a column such as a timestamp.
        targets = y[rows]
        return (np.vstack([np.ones(len(targets)), X[rows].T, targets]) - origin[:, None]).T

    table = compress(block, len(y), len(origin))
    table[0] = table[0] / table[0, 0] + origin
    return table


def _in_doubt(bowl: Bowl, uncleaned: Bowl) -> bool:
    """`bowl` treats some columns as exactly dependent. Might they be only nearly so?"""
    if bowl.rank == min(bowl.A.shape):
        return False
    U, s, _ = np.linalg.svd(uncleaned.A / uncleaned.sizes, full_matrices=False)
    visible = U[:, s > 4e-15]
    lowest, set_aside = uncleaned.cost_beyond(visible), visible.shape[1] - bowl.rank
    # An exact dependence shows as a clear gap between the columns that count and the rest.
    if bowl.independence < (1e-4 if set_aside > 0 else 1e-9):
        return True
    # Rounding error explains y only by luck. Does what was set aside explain much more?
    if set_aside < 1 or bowl.least - lowest <= 0.1 * bowl.least + 1e-9 * bowl.variance:
        return False
    luck = (lowest / bowl.least) ** ((bowl.rows - visible.shape[1]) / 2)
    return luck < 1e-6**set_aside
