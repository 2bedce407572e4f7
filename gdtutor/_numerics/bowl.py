"""The cost of a linear model is a bowl. This file finds its shape and its bottom."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from .._support.inputs import Array, InputError

ROUNDING = 1e-13  # columns that cancel to this share of their size are exactly dependent
BLOCK = 8192  # numbers factorized at a time: few enough to stay in the processor's cache


def compress(block: Callable[[slice], Array], m: int, columns: int) -> Array:
    """Turn [X y] into [A b], of few rows, such that |Aθ − b|² is the mean squared error.

    [A b] is the R of a QR factorization: the same table seen from another angle, and turning the
    errors does not change their length. `block` supplies some of the m rows of [X y] at a time.
    """
    rows = max(BLOCK // columns, 8 * columns)
    parts = [np.linalg.qr(block(slice(i, i + rows)), mode="r") for i in range(0, m, rows)]
    table = np.linalg.qr(np.vstack(parts), mode="r") if len(parts) > 1 else parts[0]
    return table / np.sqrt(m)


class Bowl:
    """J(θ) = ½ |Aθ − b|², whose work no longer depends on the number of samples.

    `variance` is that of y, and `noise` the share of each column that may be rounding error.
    """

    in_doubt = False  # may rounding hide a cost lower than `least`? conditioning.py decides

    def __init__(self, table: Array, rows: int, variance: float, noise: float = 1e-15) -> None:
        if not abs(table).max() < 1e60:
            raise InputError("The data hold numbers beyond 1e60. Measure them in larger units.")
        self.A, self.b, self.variance = table[:, :-1], table[:, -1], variance
        self.rows, self.parameters = rows, self.A.shape[1]
        sizes = np.linalg.norm(self.A, axis=0)
        if not sizes.any():
            raise InputError("X is all zeros, so no θ is better than any other.")
        self.sizes, self.noise = np.where(sizes > 0, sizes, 1.0), noise

    def cost(self, theta: Array) -> float:
        e = self.A.dot(theta) - self.b
        return float(e.dot(e)) / 2

    __call__ = cost

    def costs(self, thetas: Array) -> Array:
        """The cost of each row of `thetas`."""
        e = self.A @ thetas.T
        e -= self.b[:, None]
        return np.einsum("it,it->t", e, e) / 2

    def gradient(self, theta: Array) -> Array:
        return (self.A.dot(theta) - self.b).dot(self.A)

    @cached_property
    def svd(self) -> tuple[Array, Array, Array]:
        """A = U diag(s) V. The rows of V are the bowl's axes, and s² its curvatures along them."""
        V, s, U = np.linalg.svd(self.A.T, full_matrices=False)  # quicker this way up if A is wide
        return U.T, s, V.T

    @property
    def steepest(self) -> float:
        return float(self.svd[1][0] ** 2)

    @property
    def gentlest(self) -> float:
        """The least curvature that is not zero."""
        return float(self.svd[1][max(self.rank - 1, 0)] ** 2)

    @cached_property
    def _level_svd(self) -> tuple[Array, Array, Array]:
        """The same with all columns at one size, so that a small column is not taken for none."""
        U, s, V = np.linalg.svd(self.A / self.sizes, full_matrices=False)
        rank = int((s > ROUNDING).sum())
        return U[:, :rank], s[:rank], V[:rank]

    @property
    def _is_roomy(self) -> bool:
        """Is every curvature so far from zero that no levelling is needed to see it?"""
        return bool(self.svd[1][-1] > 1e-4 * self.sizes.max())

    @property
    def independence(self) -> float:
        """1 if the columns that count are at right angles, and near 0 if they are almost one."""
        s = self._level_svd[1]
        return float(s[-1] / s[0])

    @property
    def is_clear(self) -> bool:
        """Are all the columns independent, by a margin that rounding cannot touch?"""
        return self._is_roomy or (self.rank == min(self.A.shape) and self.independence > 1e-6)

    @property
    def _reachable(self) -> Array:
        """The directions in which θ can move the predictions."""
        return self.svd[0] if self._is_roomy else self._level_svd[0]

    @property
    def rank(self) -> int:
        """How many of the columns are independent."""
        return self._reachable.shape[1]

    @property
    def dependent(self) -> list[int]:
        """The columns that can be made from the others."""
        _, s, V = self._level_svd
        if len(s) == V.shape[1]:
            return []
        # What the rows of V leave of a column's own direction lies along a level floor.
        tied = np.ones(V.shape[1], dtype=bool)
        for j in np.flatnonzero((V**2).sum(axis=0) > 0.5):
            left = V[:, j] @ V
            left[j] -= 1
            tied[j] = np.linalg.norm(left) > min(10 * self.noise * s[0] / s[-1], 1e-3)
        return np.flatnonzero(tied).tolist()

    @cached_property
    def least(self) -> float:
        """The least possible cost: that of the part of b which no θ can reach."""
        return self.cost_beyond(self._reachable)

    def cost_beyond(self, directions: Array) -> float:
        missed = self.b - directions @ (self.b @ directions)
        return float(missed @ missed) / 2

    @cached_property
    def bottom(self) -> Array:
        """The θ of least cost. Where a whole valley floor shares that cost, the shortest."""
        U, s, V = self._level_svd
        theta = (self.b @ U / s) @ V / self.sizes
        tied = sorted(self.dependent, key=lambda j: -self.sizes[j])  # QR likes the largest first
        if not tied:
            return theta
        # Find the shortest θ for the dependent columns that predicts just the same.
        sizes, independent = self.sizes[tied], max(len(tied) - len(theta) + len(s), 0)
        uphill = (
            np.linalg.svd(self.A[:, tied] / sizes, full_matrices=False)[2][:independent] * sizes
        )
        Q, R = np.linalg.qr(uphill.T)
        shortest = theta.copy()
        shortest[tied] = Q @ np.linalg.solve(R.T, uphill @ theta[tied])
        # With columns of wildly different sizes, rounding can spoil it. Least cost comes first.
        spoiled = np.linalg.norm(self.A @ (shortest - theta)) > 1e-7 * np.linalg.norm(self.b)
        return theta if spoiled else shortest
