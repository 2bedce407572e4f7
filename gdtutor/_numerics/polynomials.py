"""Curves: a linear model on the powers of one feature."""

from collections.abc import Callable

import numpy as np

from .._support.dataset import Dataset
from .._support.inputs import Array
from ..model import add_intercept, powers, rmse
from ..scaling import scaler
from .conditioning import bowl_of


def polynomial(x: Array, y: Array, degree: int) -> Callable[[Array], Array]:
    """The least-squares polynomial, as a function. x is standardized to keep its powers tame."""
    scaling = scaler(x)

    def table(x: Array) -> Array:
        return add_intercept(powers(scaling.apply(x), degree))

    theta = bowl_of(table(x), y).bottom
    return lambda x: table(x) @ theta


class Overfitting:
    """Polynomials of degree 1 to 10 fitted to m rows, with their (training, test) RMSE."""

    degrees = range(1, 11)

    def __init__(self, data: Dataset, m: int) -> None:
        pool, self.test = data.split(test_share=0.25, seed=2)
        # Rows from the least x to the greatest, so that a miss is not just extrapolation.
        order = np.argsort(pool.X[:, 0], kind="stable")
        rows = order[np.linspace(0, len(order) - 1, m).round().astype(int)]
        self.x, self.y = pool.X[rows, 0], pool.y[rows]
        self.curves = [polynomial(self.x, self.y, degree) for degree in self.degrees]
        sets = [(self.x, self.y), (self.test.X[:, 0], self.test.y)]
        self.misses = np.array([[rmse(y, h(x)) for x, y in sets] for h in self.curves])
