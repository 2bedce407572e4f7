"""The course's exercises whose answer is a function."""

from collections.abc import Callable

import numpy as np

import gdtutor as gd

from .._support.inputs import Array
from . import cases, recipe
from .cases import BATCHES, FAINT_RUN, LABELLED, SCORED, TABLES, as_line
from .diagnosis import RecipeExercise
from .exercise import Exercise
from .feedback import Mistake
from .recipe import EndOf, Recipe

PREDICTIONS = "one prediction for each sample"
COST = "one number, the cost"
GRADIENT = "the gradient, with one number for each θ"
THETA = "θ, with one number for each column of X"
SLOPES = "two numbers, the slopes of the cost for `theta0` and for `theta1`"
PAIR = "two numbers, the new `theta0` and `theta1`"

RUNS = [*cases.RUNS, FAINT_RUN]
LINES, LINE_RUNS = [as_line(table) for table in TABLES], [as_line(run) for run in RUNS]
DESCENT = EndOf(recipe.path)
DESCENDERS = [gd.descend, gd.minimize]


def add_up(numbers: Array) -> float:
    return float(numbers.sum())


def to_raw(theta: Array, mean: Array, std: Array) -> Array:
    slopes = theta[1:] / std
    return np.append(theta[0] - slopes @ mean, slopes)


def normal_equation(X: Array, y: Array) -> Array:
    return np.linalg.inv(X.T @ X) @ X.T @ y


def mse(y: Array, predictions: Array) -> float:
    return float(np.mean((predictions - y) ** 2))


def r_squared(y: Array, predictions: Array) -> float:
    return 1 - mse(y, predictions) / y.var()


def rmse(y: Array, predictions: Array) -> float:
    return mse(y, predictions) ** 0.5


def finite_differences(f: Callable[[Array], float], theta: Array) -> Array:
    return np.array([(f(theta + h) - f(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))])


def best_start(f: Callable[[Array], float], ends: list[Array]) -> Array:
    return min(ends, key=f)


ROOT_MISSING = Mistake(
    "root-missing",
    "Your function takes no square root, so its result is in the units of y squared.",
    "If every prediction is off by 3, the RMSE is 3. What is yours?",
    "Take `np.sqrt` of the mean squared error, with no ½. Python reads `a ** 1/2` as a¹ / 2.",
)

_ALL = [
    Exercise(add_up, [[1, 2, 4], [-3.5, 0.2, 8, -0.6, 1.1], [-0.7]], returns="their total"),
    RecipeExercise("line_predict", "x, theta0, theta1", recipe.predict, LINES,
                   returns=PREDICTIONS, borrowed=[gd.predict]),
    RecipeExercise("line_cost", "x, y, theta0, theta1", recipe.cost, LINES,
                   returns=COST, borrowed=[gd.cost]),
    RecipeExercise("line_gradient", "x, y, theta0, theta1", recipe.gradient, LINES,
                   returns=SLOPES, borrowed=[gd.gradient]),
    RecipeExercise("line_step", "x, y, theta0, theta1, alpha", DESCENT, LINE_RUNS[1:],
                   returns=PAIR, borrowed=DESCENDERS),
    RecipeExercise("line_descend", "x, y, alpha, steps", DESCENT, LINE_RUNS,
                   returns=PAIR, borrowed=DESCENDERS),
    RecipeExercise("predict", "X, theta", recipe.predict, TABLES,
                   returns=PREDICTIONS, borrowed=[gd.predict]),
    RecipeExercise("cost", "X, y, theta", recipe.cost, TABLES,
                   returns=COST, borrowed=[gd.cost]),
    RecipeExercise("gradient", "X, y, theta", recipe.gradient, TABLES,
                   returns=GRADIENT, borrowed=[gd.gradient]),
    RecipeExercise("step", "X, y, theta, alpha", DESCENT, RUNS[1:],
                   returns=THETA, borrowed=DESCENDERS),
    RecipeExercise("descend", "X, y, alpha, steps", DESCENT, RUNS,
                   returns=THETA, borrowed=DESCENDERS),
    RecipeExercise("standardize", "X_train, X_new", recipe.standardize, cases.UNSCALED,
                   recipes=[Recipe(), Recipe(ddof=1)],
                   returns="a table with the same shape as `X_new`", borrowed=[gd.scaler]),
    RecipeExercise("batch_gradient", "X, y, theta, rows", recipe.gradient, BATCHES,
                   returns=GRADIENT),
    RecipeExercise("momentum", "X, y, alpha, beta, steps", EndOf(recipe.momentum_path), RUNS,
                   returns=THETA, borrowed=DESCENDERS),
    RecipeExercise("adam", "X, y, alpha, steps", EndOf(recipe.adam_path), cases.RUNS,
                   returns=THETA, borrowed=DESCENDERS, tolerance=5e-5),
    RecipeExercise("logistic_gradient", "X, y, theta", recipe.logistic_gradient, LABELLED,
                   returns=GRADIENT),
    Exercise(
        to_raw, cases.SCALED_THETAS, returns="θ for the raw features, with the intercept first",
        mistakes={
            lambda theta, mean, std: [theta[0], *theta[1:] / std]: Mistake(
                "intercept-not-converted",
                "Your slopes are right, but your intercept is still that of the scaled features.",
                "The scaled θ₀ is the prediction when every feature is at its mean. Where is the "
                "raw one?",
                "Subtract each raw slope times its feature's mean: `theta[0] - slopes @ mean`.",
            ),
            lambda theta, mean, std: [theta[0] - theta[1:] @ mean, *theta[1:] / std]: Mistake(
                "intercept-from-scaled",
                "Your slopes are right, but your intercept is worked out from the scaled slopes.",
                "Multiply out θ₁ (x − mean) / std. Which part has no x in it?",
                "Convert first, `slopes = theta[1:] / std`, and then take "
                "`theta[0] - slopes @ mean`.",
            ),
        },
    ),
    Exercise(normal_equation, TABLES, returns=THETA, borrowed=[gd.least_squares, gd.fit]),
    Exercise(
        r_squared, SCORED, returns="one number, R²", borrowed=[gd.r_squared],
        mistakes={
            lambda y, predictions: 1 - r_squared(y, predictions): Mistake(
                "unexplained-share",
                "Your result is the share of the variation that the model leaves unexplained. R² "
                "is the share that it explains.",
                "What should perfect predictions score? What do they score in your function?",
                "Subtract your ratio from 1.",
            ),
        },
    ),
    Exercise(
        rmse, SCORED, returns="one number, the root of the mean squared error", borrowed=[gd.rmse],
        mistakes={
            mse: ROOT_MISSING,
            lambda y, predictions: mse(y, predictions) / 2: ROOT_MISSING,
            lambda y, predictions: (mse(y, predictions) / 2) ** 0.5: Mistake(
                "half-kept",
                "Your mean squared error is halved before the root. The cost J has that ½, but "
                "the RMSE does not.",
                "If every prediction is off by 3, the RMSE is 3. What is yours?",
                "Divide the sum of the squared errors by `m`, not by `2 * m`.",
            ),
        },
    ),
    Exercise(
        finite_differences, cases.SLOPES, returns=GRADIENT, tolerance=0.01,
        borrowed=[gd.finite_differences],
        mistakes={
            lambda f, theta: 2 * finite_differences(f, theta): Mistake(
                "slopes-doubled",
                "Your slopes are twice as large as they should be.",
                "How far apart are the two points whose heights you compare?",
                "Between θ − h and θ + h, divide the difference in height by `(2 * h)`.",
            ),
        },
    ),
    Exercise(
        best_start, cases.ENDS, returns="the point in `ends` at which `f` is lowest",
        mistakes={
            lambda f, ends: min(map(f, ends)): Mistake(
                "height-not-point",
                "Your function returns the lowest height. It should return the point that has it.",
                "Where in `ends` is the lowest height found?",
                "Find its position with `np.argmin`, and return that item of `ends`.",
            ),
        },
    ),
]  # fmt: skip

EXERCISES = {exercise.name: exercise for exercise in _ALL}
