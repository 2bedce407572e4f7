"""The linear model: its predictions, its cost and the gradient of that cost."""

import numpy as np
from numpy.typing import ArrayLike

from ._support.inputs import Array, as_features, as_table, as_targets, as_theta, as_vector, whole


def add_intercept(X: ArrayLike) -> Array:
    """Put the column x₀ = 1 in front of the features, so that θ₀ is like any other θ."""
    X = as_features(X)
    return np.column_stack([np.ones(len(X)), X])


def powers(x: ArrayLike, degree: int) -> Array:
    """The features x, x², …, x^degree, on which a linear model draws a curve."""
    return as_vector(x, "x")[:, None] ** np.arange(1, whole(degree, "degree", least=1) + 1)


def predict(X: ArrayLike, theta: ArrayLike) -> Array:
    """h = Xθ, one prediction for each row of X."""
    X = as_table(X)
    return X @ as_theta(theta, X.shape[1])


def errors(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """e = h − y, how far each prediction lies above its target."""
    h = predict(X, theta)
    return h - as_targets(y, h)


def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """J = (1/2m) Σ (h − y)²."""
    e = errors(X, y, theta)
    return float(e @ e / (2 * len(e)))


def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """∂J/∂θⱼ = (1/m) Σ (h − y) xⱼ, for every j at once."""
    e = errors(X, y, theta)
    return np.asarray(X, dtype=float).T @ e / len(e)
