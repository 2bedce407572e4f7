"""Standardizing: give every feature mean 0 and standard deviation 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._support.inputs import Array, as_features, as_rows, as_theta
from ._support.words import numbers

CONSTANT = (
    1e-15  # a column that varies by less than this share of its mean differs only by rounding
)


@dataclass(frozen=True, repr=False, eq=False)
class Scaler:
    """The mean and the standard deviation of each training feature."""

    mean: Array
    std: Array

    def apply(self, X: ArrayLike) -> Array:
        """z = (x − mean) / std, for the training rows and for new rows alike."""
        return (as_rows(X, len(self.mean)) - self.mean) / self.std

    def to_raw(self, theta: ArrayLike) -> Array:
        """The θ that makes the same predictions from features in their original units."""
        theta = as_theta(theta, len(self.mean) + 1)
        slopes = theta[1:] / self.std
        return np.array([theta[0] - slopes @ self.mean, *slopes])

    def __repr__(self) -> str:
        return f"Subtract the means {numbers(self.mean)},\nthen divide by {numbers(self.std)}"


def scaler(X: ArrayLike) -> Scaler:
    """Learn the scaling from training features. A constant column is only centred."""
    X = as_features(X)
    shifted = X - X[0]  # makes a constant column exactly zero
    mean, std = X[0] + shifted.mean(axis=0), shifted.std(axis=0)
    return Scaler(mean, np.where(std > CONSTANT * abs(mean), std, 1.0))
