"""Standardizing: give every feature mean 0 and standard deviation 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._support.inputs import Array, as_features, as_hypothesis, as_rows
from ._support.labels import column_names, with_rows_of
from ._support.words import numbers


@dataclass(frozen=True, repr=False, eq=False)
class Scaler:
    """The mean and the standard deviation of each training feature."""

    mean: Array
    std: Array
    names: Sequence[str] | None = None  # of the features, if they came with names

    @classmethod
    def of(cls, mean: Array, std: Array, names: Sequence[str] | None = None) -> "Scaler":
        """A constant column is only centred, because there is no spread to divide by."""
        return cls(mean, np.where(varies(mean, std), std, 1.0), names)

    def apply(self, X: ArrayLike) -> Array:
        """z = (x − mean) / std, for the training rows and for new rows alike.

        X: rows of raw features. A DataFrame's columns are matched by name

        >>> import gdtutor as gd
        >>> gd.scaler([8, 12]).apply([14])
        array([[2.]])
        """
        rows = as_rows(X, len(self.mean), self.names)
        return with_rows_of(X, (rows - self.mean) / self.std)

    def to_raw(self, theta: ArrayLike) -> Array:
        """The θ that makes the same predictions from features in their original units.

        theta: the intercept, and then a parameter for each standardized feature

        >>> import gdtutor as gd
        >>> gd.scaler([8, 12]).to_raw([50, 6])
        array([20.,  3.])
        """
        theta = as_hypothesis(theta, len(self.mean), self.names)
        slopes = theta[1:] / self.std
        return np.array([theta[0] - slopes @ self.mean, *slopes])

    def __repr__(self) -> str:
        return f"Subtract the means {numbers(self.mean)},\nthen divide by {numbers(self.std)}"


def scaler(X: ArrayLike) -> Scaler:
    """Learn the scaling from the training features.

    X: a row for each training sample, with no column of ones

    >>> import gdtutor as gd
    >>> gd.scaler([[8, 100], [12, 300]])
    Subtract the means (10, 200),
    then divide by (2, 100)
    """
    features = as_features(X)
    shifted = features - features[0]  # makes a constant column exactly zero
    return Scaler.of(features[0] + shifted.mean(axis=0), shifted.std(axis=0), column_names(X))


def varies(mean: Array, std: Array) -> NDArray[np.bool_]:
    """Does each column vary by more than the computer's rounding?"""
    return std > 1e-15 * abs(mean)
