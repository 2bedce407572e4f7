"""The exercises whose answer is a function."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support.inputs import Array
from . import cases, recipe
from .cases import LINES, TABLES, Case, with_settings
from .recipe import EndOf, Recipe


@dataclass(frozen=True)
class Exercise:
    signature: str
    formula: Callable[..., Any]  # takes a Recipe, then the arguments by name
    cases: Sequence[Case]
    returns: str  # completes "It should return …"
    tolerance: float = 1e-5  # relative to the largest component; float32 must pass
    recipes: Sequence[Recipe] = (Recipe(),)  # every convention that counts as right

    @property
    def parameters(self) -> list[str]:
        return self.signature.split(", ")

    @property
    def one_feature(self) -> bool:
        return "x" in self.parameters

    def arguments(self, case: Case) -> Case:
        """Fresh copies of what the learner's function receives."""
        if self.one_feature:
            theta0, theta1 = case["theta"].tolist()
            case = case | {"x": case["X"][:, 1], "theta0": theta0, "theta1": theta1}
        return {name: deepcopy(case[name]) for name in self.parameters}

    def inputs(self, case: Case) -> Case:
        """What the formula receives: it sees a line as a table with two columns."""
        as_table = {"x": "X", "theta0": "theta", "theta1": "theta"}
        names = [as_table.get(name, name) for name in self.parameters]
        return {name: case[name] for name in names}

    def result(self, case: Case, recipe: Recipe | None = None) -> Array:
        return np.asarray(self.formula(recipe or self.recipes[0], **self.inputs(case)))


def plain(reference: Callable[..., Any]) -> Callable[..., Any]:
    """A formula with no parts to exchange: a mistake replaces the whole of it."""
    return lambda recipe, **arguments: (recipe.instead or reference)(**arguments)


RUNS, LINE_RUNS = with_settings(TABLES), with_settings(LINES)
PREDICTIONS = "one prediction for each sample"
COST = "one number, the cost"
GRADIENT = "the gradient, with one number for each θ"
THETA = "θ, with one number for each column of X"
SLOPES = "two numbers, the slopes of the cost for `theta0` and for `theta1`"
PAIR = "two numbers, the new `theta0` and `theta1`"

EXERCISES = {
    "line_predict": Exercise("x, theta0, theta1", recipe.predict, LINES, PREDICTIONS),
    "line_cost": Exercise("x, y, theta0, theta1", recipe.cost, LINES, COST),
    "line_gradient": Exercise("x, y, theta0, theta1", recipe.gradient, LINES, SLOPES),
    "line_step": Exercise("x, y, theta0, theta1, alpha", recipe.step, LINE_RUNS[1:], PAIR),
    "line_descend": Exercise("x, y, alpha, steps", EndOf(recipe.path), LINE_RUNS, PAIR),
    "predict": Exercise("X, theta", recipe.predict, TABLES, PREDICTIONS),
    "cost": Exercise("X, y, theta", recipe.cost, TABLES, COST),
    "gradient": Exercise("X, y, theta", recipe.gradient, TABLES, GRADIENT),
    "step": Exercise("X, y, theta, alpha", recipe.step, RUNS[1:], THETA),
    "descend": Exercise("X, y, alpha, steps", EndOf(recipe.path), RUNS, THETA),
    "standardize": Exercise(
        "X_train, X_new", recipe.standardize, cases.UNSCALED,
        "a table with the same shape as `X_new`", recipes=(Recipe(), Recipe(ddof=1)),
    ),
    "batch_gradient": Exercise("X, y, theta, rows", recipe.gradient, cases.BATCHES, GRADIENT),
    "momentum": Exercise("X, y, alpha, beta, steps", EndOf(recipe.momentum_path), RUNS, THETA),
    "adam": Exercise("X, y, alpha, steps", EndOf(recipe.adam_path), RUNS, THETA, tolerance=5e-5),
    "logistic_gradient": Exercise(
        "X, y, theta", recipe.logistic_gradient, cases.LABELLED, GRADIENT
    ),
    "to_raw": Exercise(
        "theta, mean, std", plain(recipe.to_raw), cases.SCALED_THETAS,
        "θ for the raw features, with the intercept first",
    ),
    "normal_equation": Exercise(
        "X, y", plain(lambda X, y: np.linalg.solve(X.T @ X, X.T @ y)), TABLES, THETA
    ),
    "r_squared": Exercise(
        "y, predictions", plain(lambda y, predictions: 1 - recipe.mse(y, predictions) / y.var()),
        cases.SCORED, "one number, R²",
    ),
    "rmse": Exercise(
        "y, predictions", plain(lambda y, predictions: recipe.mse(y, predictions) ** 0.5),
        cases.SCORED, "one number, the root of the mean squared error",
    ),
    "finite_differences": Exercise(
        "f, theta", plain(recipe.finite_differences), cases.SLOPES, GRADIENT, tolerance=0.01
    ),
    "best_start": Exercise(
        "f, ends", plain(lambda f, ends: min(ends, key=f)), cases.ENDS,
        "the point in `ends` at which `f` is lowest",
    ),
}  # fmt: skip
