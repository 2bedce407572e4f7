"""The challenge that ends each lesson: the same ideas, on a problem that is new."""

import numpy as np

from .._support.inputs import Array
from .cases import FAINT, LARGE, LOUD, MEDIUM, SMALL, TABLES, case
from .exercise import Exercise
from .functions import GRADIENT, LINES, PREDICTIONS, SLOPES

UPSIDE_DOWN = [
    line | {name: -line[name] for name in ("y", "theta0", "theta1")} for line in LINES[:2]
]


def _slopes(pulls: Array, x: Array) -> tuple[float, float]:
    return float(np.mean(pulls)), float(np.mean(pulls * x))


def huber_gradient(x: Array, y: Array, theta0: float, theta1: float) -> tuple[float, float]:
    return _slopes(np.clip(theta0 + theta1 * x - y, -1, 1), x)


def line_search(x: Array, y: Array, theta0: float, theta1: float, alpha: float) -> float:
    errors = theta0 + theta1 * x - y
    slope0, slope1 = _slopes(errors, x)
    while np.mean((errors - alpha * (slope0 + slope1 * x)) ** 2) >= np.mean(errors**2):
        alpha /= 2
    return alpha


def counted_gradient(X: Array, y: Array, theta: Array, counts: Array) -> Array:
    return X.T @ (counts * (X @ theta - y)) / counts.sum()


def largest_curvature(X: Array, rounds: int) -> float:
    v, length = np.ones(X.shape[1]), 1.0
    for _ in range(rounds):
        v = X.T @ (X @ v) / len(X) / length
        length = float(np.linalg.norm(v))
    return length


def _residuals(X: Array, y: Array) -> Array:
    return y - X @ np.linalg.lstsq(X, y, rcond=None)[0]


def leave_one_out(X: Array, y: Array) -> float:
    """Leaving a row out divides its residual by 1 − its leverage, so one fit is enough."""
    leverages = np.diag(X @ np.linalg.pinv(X))
    return float(np.sqrt(np.mean((_residuals(X, y) / (1 - leverages)) ** 2)))


def growth_gradient(x: Array, y: Array, theta0: float, theta1: float) -> tuple[float, float]:
    growth = np.exp(theta1 * x)
    return _slopes((theta0 * growth - y) * growth, theta0 * x)


def fill_gaps(X_train: Array, X_new: Array) -> Array:
    return np.where(np.isnan(X_new), np.nanmean(X_train, axis=0), X_new)


def rmsprop(g: Array, s: Array) -> tuple[Array, Array]:
    s = 0.9 * s + 0.1 * g**2
    return g / (np.sqrt(s) + 1e-8), s


def position_gradient(towers: Array, distances: Array, theta: Array) -> Array:
    arrows = theta - towers
    return (1 - distances / np.linalg.norm(arrows, axis=1)) @ arrows / len(distances)


def network(Z: Array, W: Array, b: Array, w: Array, c: float) -> Array:
    return np.tanh(Z @ W.T + b) @ w + c


def _with_gaps(table: Array, *places: tuple[int, int]) -> Array:
    table = table.copy()
    table[tuple(np.transpose(places))] = np.nan
    return table


_ALL = [
    Exercise(
        huber_gradient,
        [case(x=[1, 2, 4], y=[1.5, 9, 1], theta0=0.0, theta1=1.0), *LINES[1:],
         LINES[2] | {"y": LARGE["y"] / 4, "theta1": 0.3}],
        returns=SLOPES,
        mistakes={
            lambda x, y, theta0, theta1: _slopes(theta0 + theta1 * x - y, x): (
                "large-errors-not-limited", "These are the slopes of the squared error. Under the "
                "Huber loss, an error of 5 pulls no harder than an error of 1."),
            lambda x, y, theta0, theta1: _slopes(np.sign(theta0 + theta1 * x - y), x): (
                "small-errors-not-squared", "Every error pulls with a force of 1 here. Between −1 "
                "and 1, the loss is e²/2, whose slope is e."),
        },
    ),
    Exercise(
        line_search,
        [line | {"alpha": alpha} for line in [*LINES, *UPSIDE_DOWN]
         for alpha in (3.0, 0.1, 0.9, 1.15, 1.4, 1.7, 2.1, 40.0)],
        returns="one number, the first `alpha` that lowers the cost",
    ),
    Exercise(
        counted_gradient,
        [table | case(counts=[3, 1, 2, 5, 4, 1, 7][: len(table["y"])]) for table in TABLES],
        returns=GRADIENT,
        mistakes={
            lambda X, y, theta, counts: counted_gradient(X, y, theta, counts) * counts.mean(): (
                "divided-by-rows", "You divide by the number of rows. With the repeats, the number "
                "of samples is the sum of the counts."),
        },
    ),
    Exercise(
        largest_curvature,
        [(SMALL["X"], 1), (SMALL["X"], 2), (MEDIUM["X"], 3), (LARGE["X"], 2), (LARGE["X"] * 3, 6)],
        returns="one number, the last length",
    ),
    Exercise(
        leave_one_out, [SMALL, MEDIUM, LARGE, FAINT, LOUD], returns="one number, the RMSE",
        mistakes={
            lambda X, y: np.sqrt(np.mean(_residuals(X, y) ** 2)): (
                "row-not-left-out", "This is the RMSE of one fit to all the rows. Each row must be "
                "predicted by a fit that has not seen it."),
        },
    ),
    Exercise(
        growth_gradient,
        [case(x=[0, 1], y=[1, 5], theta0=2.0, theta1=0.0), *LINES[1:4]],
        returns=SLOPES,
    ),
    Exercise(
        fill_gaps,
        [([[1, 10], [3, 20], [8, 60]], [[np.nan, 5], [7, np.nan]]),
         (_with_gaps(LARGE["X"][:, 1:], (0, 1), (3, 2), (4, 2)),
          _with_gaps(MEDIUM["X"][:, ::-1].cumsum(0), (1, 0), (1, 2), (4, 1)))],
        returns="a table with the same shape as `X_new`",
        mistakes={
            lambda X_train, X_new: fill_gaps(X_new, X_new): (
                "own-statistics", "You fill the gaps with the means of the new rows. Use those of "
                "the training rows."),
        },
    ),
    Exercise(
        rmsprop,
        [([3, -4], [1, 0]), ([0.7, -1.3, 2.1], [0.4, 2.5, 0.9]), ([-0.02, 0.05], [0.0, 0.003])],
        returns="two arrays, the direction and the new `s`",
    ),
    Exercise(
        position_gradient,
        [([[0, 0], [6, 0], [3, 5]], [4, 7, 3], [3, 4]),
         (LARGE["X"][:, 1:3], abs(LARGE["y"]), [0.7, -0.2]),
         (MEDIUM["X"][:, 1:] * 30, abs(MEDIUM["y"]) * 9, [-12, 25])],
        returns="the gradient, with two numbers",
    ),
    Exercise(
        network,
        [([[1], [0], [-2]], [[1], [-0.5]], [0, 1], [2, 3], 1.0),
         (MEDIUM["X"][:, 1:], LARGE["X"][:4, 2:], LARGE["theta"], LARGE["y"][:4], -0.8),
         (LARGE["X"][:, 1:], MEDIUM["X"][:3] / 2, MEDIUM["theta"], MEDIUM["y"][:3], 2.6)],
        returns=PREDICTIONS,
    ),
]  # fmt: skip

CHALLENGES = {exercise.name: exercise for exercise in _ALL}
