"""The linear model: its predictions, its cost, the gradient of that cost, and two scores.

The functions called as_… only turn what you pass into NumPy arrays, or say what is wrong with it.
"""

import numpy as np
from numpy.typing import ArrayLike

from ._support.inputs import (
    Array,
    InputError,
    as_features,
    as_scored,
    as_table,
    as_targets,
    as_theta,
    as_vector,
    whole,
)
from ._support.labels import with_rows_of


def add_intercept(X: ArrayLike) -> Array:
    """Put the column x₀ = 1 in front of the features, so that θ₀ is like any other θ.

    X: a row for each sample and a column for each feature. A flat list is one feature

    >>> import gdtutor as gd
    >>> gd.add_intercept([1, 3])
    array([[1., 1.],
           [1., 3.]])
    """
    features = as_features(X)
    ones = np.ones(len(features))
    return with_rows_of(X, np.column_stack([ones, features]))


def powers(x: ArrayLike, degree: int) -> Array:
    """The features x, x², …, x^degree, on which a linear model draws a curve.

    x:      one feature, with a value for each sample
    degree: the highest power

    >>> import gdtutor as gd
    >>> gd.powers([2, 3], 3)
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    """
    exponents = np.arange(1, whole(degree, "degree", least=1) + 1)
    return with_rows_of(x, as_vector(x, "x")[:, None] ** exponents)


def predict(X: ArrayLike, theta: ArrayLike) -> Array:
    """h = Xθ, one prediction for each sample.

    X:     a row for each sample, with its column of ones
    theta: a parameter for each column of X

    >>> import gdtutor as gd
    >>> gd.predict([[1, 1], [1, 3]], theta=[-1, 2])
    array([1., 5.])
    """
    return with_rows_of(X, as_table(X) @ as_theta(theta, X))


def errors(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """e = h − y, how far each prediction lies above its target."""
    h = predict(X, theta)
    return h - as_targets(y, h)


def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """J = (1/2m) Σ (h − y)², half the mean squared error.

    X:     a row for each sample, with its column of ones
    y:     the target of each sample
    theta: a parameter for each column of X

    >>> import gdtutor as gd
    >>> gd.cost([[1, 1], [1, 3]], y=[2, 6], theta=[4, 0])
    2.0
    """
    e = errors(X, y, theta)
    return float(e @ e / (2 * len(e)))


def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """∂J/∂θⱼ = (1/m) Σ (h − y) xⱼ, the slope of the cost for every j at once.

    X:     a row for each sample, with its column of ones
    y:     the target of each sample
    theta: where to measure the slopes

    >>> import gdtutor as gd
    >>> gd.gradient([[1, 1], [1, 3]], y=[2, 6], theta=[0, 0])
    array([ -4., -10.])
    """
    e = errors(X, y, theta)
    return np.asarray(X, dtype=float).T @ e / len(e)


def rmse(y: ArrayLike, predictions: ArrayLike) -> float:
    """The root of the mean squared error: a typical miss, in the units of y.

    y:           the true targets
    predictions: what a model predicted for each

    >>> import gdtutor as gd
    >>> gd.rmse([2, 6], predictions=[4, 4])
    2.0
    """
    y, h = as_scored(y, predictions)
    return float(np.sqrt(np.mean((h - y) ** 2)))


def r_squared(y: ArrayLike, predictions: ArrayLike) -> float:
    """R², the share of the variance of y that the predictions explain.

    It is 1 for perfect predictions, and 0 for always predicting the mean.

    y:           the true targets
    predictions: what a model predicted for each

    >>> import gdtutor as gd
    >>> gd.r_squared([2, 6], predictions=[3, 5])
    0.75
    """
    y, h = as_scored(y, predictions)
    if (y == y[0]).all():
        raise InputError("R² needs targets that vary, but every y is the same.")
    return share_explained(float(np.mean((h - y) ** 2)), float(y.var()))


def share_explained(mean_squared_error: float, variance: float) -> float:
    return float(1 - mean_squared_error / variance)
