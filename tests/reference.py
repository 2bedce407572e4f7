"""The textbook loop, written without gdtutor, for the tests to compare with."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)


def plain_cost(X, y, theta):
    return np.sum((X @ theta - y) ** 2) / (2 * len(y))


def plain_loop(X, y, alpha, steps, start=None, epsilon=0):
    thetas = [np.zeros(X.shape[1]) if start is None else np.array(start, dtype=float)]
    for _ in range(steps):
        move = alpha * X.T @ (X @ thetas[-1] - y) / len(y)
        if np.all(np.abs(move) < epsilon):
            break
        thetas.append(thetas[-1] - move)
    return np.array(thetas), np.array([plain_cost(X, y, theta) for theta in thetas])


def curvatures(X):
    return np.linalg.eigvalsh(X.T @ X / len(X))


def random_problem(seed, tall=False):
    """X with its ones, and y. The columns differ in size, and may outnumber the rows."""
    rng = np.random.default_rng(seed)
    n = rng.integers(1, 6)
    m = rng.integers(n + 5 if tall else 1, 40)
    features = (rng.normal(size=(m, n)) + rng.normal(size=n)) * 10 ** rng.uniform(-1, 1, n)
    X = np.column_stack([np.ones(m), features])
    return X, X @ rng.normal(size=n + 1) + rng.normal(size=m)


def fractions(values):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(values, dtype=float))


def exact_theta(X, y):
    """The normal equation solved in fractions, with no rounding at all."""
    table = fractions(np.column_stack([X, y]))
    system = table[:, :-1].T @ table
    for j in range(len(system)):
        system[j] = system[j] / system[j, j]
        for i in {*range(len(system))} - {j}:
            system[i] = system[i] - system[i, j] * system[j]
    return system[:, -1]


def exact_fit(X, y):
    return exact_theta(X, y).astype(float)


def exact_cost(X, y, theta):
    """θ may hold fractions, or floats."""
    errors = fractions(X) @ np.array([Fraction(t) for t in theta]) - fractions(y)
    return float(errors @ errors / (2 * len(y)))
