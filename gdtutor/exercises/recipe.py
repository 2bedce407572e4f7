"""The course's formulas with every choice exposed, so that they can imitate a mistake.

`Recipe()` is right. A mistake in catalogue.py replaces one or two of its fields.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import numpy as np

from .._support.inputs import Array

Rule = Callable[[Array, int], Array]  # from the gradient and the step's number to a direction

UNKNOWN: Any = object()  # a rate or a number of steps that the diagnosis has to work out


@dataclass(frozen=True)
class Recipe:
    # Cost and gradient
    hypothesis: Callable = lambda X, theta: X @ theta
    subtract: Callable = lambda h, y: h - y
    penalty: Callable = np.square
    total: Callable = np.sum
    weigh: Callable = lambda X, errors: X.T @ errors
    batch: Callable = lambda rows: rows
    counted: Callable = lambda X, batch: batch
    size: Callable = len
    average: Callable = lambda total, m: total / m
    factor: float = 1
    sign: float = 1
    logistic_error: Callable = lambda z, y: sigmoid(z) - y
    # Descent
    shape_theta: Callable = lambda theta: theta
    turns: Callable = lambda n: [slice(None)]  # the parts of θ that move together
    intercept_again: Callable | None = None
    leftover: Callable = lambda m: 0  # the share of the last gradient still in the total
    evaluate_at: Callable = lambda start, theta: theta
    rate: float | None = None  # None is alpha
    steps: Callable = lambda steps: steps
    blend: Callable = lambda beta, velocity, g: beta * velocity + g
    moves_late: bool = False  # by the velocity of the step before
    corrects: tuple[bool, bool] = (True, True)  # Adam's two averages
    power: Callable = lambda t: t  # in their corrections
    keeps_corrected: bool = False
    # Standardizing
    mean_of: Callable = lambda X_train, X_new: X_train
    spread_of: Callable = lambda X_train, X_new: X_train
    mean_along: Callable = lambda statistic, X: statistic(X, axis=0)
    spread_along: Callable = lambda statistic, X: statistic(X, axis=0)
    spread_power: int = 1
    ddof: int = 0
    scale: Callable = lambda X, mean, spread: (X - mean) / spread


def predict(recipe: Recipe, X: Array, theta: Array) -> Array:
    return recipe.hypothesis(X, theta)


def cost(recipe: Recipe, X: Array, y: Array, theta: Array) -> Array:
    errors = recipe.subtract(predict(recipe, X, theta), y)
    return recipe.factor * recipe.average(recipe.total(recipe.penalty(errors)), recipe.size(X)) / 2


def gradient(recipe: Recipe, X: Array, y: Array, theta: Array, rows: Any = slice(None)) -> Array:
    rows = recipe.batch(rows)
    batch = X[rows]
    errors = recipe.subtract(predict(recipe, batch, theta), y[rows])
    m = recipe.size(recipe.counted(X, batch))
    return recipe.sign * recipe.factor * recipe.average(recipe.weigh(batch, errors), m)


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def logistic_gradient(recipe: Recipe, X: Array, y: Array, theta: Array) -> Array:
    errors = recipe.logistic_error(X @ theta, y)
    return recipe.sign * recipe.average(X.T @ errors, recipe.size(X))


def path(
    recipe: Recipe,
    X: Array,
    y: Array,
    alpha: float,
    theta: Array | None = None,
    rule: Rule = lambda g, t: g,
) -> Iterator[Array]:
    """θ at the start and after every step, without end."""
    start = recipe.shape_theta(np.zeros(X.shape[1]) if theta is None else theta)
    theta = np.asarray(start)
    rate = alpha if recipe.rate is None else recipe.rate
    turns, leftover = recipe.turns(len(theta)), recipe.leftover(recipe.size(X))
    total: Any = 0

    def slope() -> Array:
        return gradient(recipe, X, y, recipe.evaluate_at(start, theta))

    for t in count(1):
        yield theta
        for turn in turns:
            g = slope()
            if t == 1 and turn is turns[0]:
                total = np.zeros(g.shape)
            theta = theta + np.zeros(g.shape)  # a copy, which grows if g has been broadcast
            total[turn] = leftover * total[turn] + g[turn]
            theta[turn] -= rate * rule(total, t)[turn]
        if recipe.intercept_again:
            theta[0] -= rate * recipe.intercept_again(total, slope)[0]


def momentum_path(
    recipe: Recipe, X: Array, y: Array, alpha: float, beta: float, theta: Array | None = None
) -> Iterator[Array]:
    velocity: Any = 0

    def rule(g: Array, t: int) -> Array:
        nonlocal velocity
        before, velocity = velocity, recipe.blend(beta, velocity, g)
        return before + np.zeros(g.shape) if recipe.moves_late else velocity

    return path(recipe, X, y, alpha, theta, rule)


def adam_path(
    recipe: Recipe, X: Array, y: Array, alpha: float, theta: Array | None = None
) -> Iterator[Array]:
    mean: Any = 0
    square: Any = 0

    def rule(g: Array, t: int) -> Array:
        nonlocal mean, square
        mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
        mean_hat = mean / (1 - 0.9 ** recipe.power(t)) if recipe.corrects[0] else mean
        square_hat = square / (1 - 0.999 ** recipe.power(t)) if recipe.corrects[1] else square
        if recipe.keeps_corrected:
            mean, square = mean_hat, square_hat
        return mean_hat / (np.sqrt(square_hat) + 1e-8)

    return path(recipe, X, y, alpha, theta, rule)


@dataclass(frozen=True)
class EndOf:
    """The formula that follows a path for a given number of steps."""

    path: Callable[..., Iterator[Array]]

    def __call__(self, recipe: Recipe, steps: int = 1, **arguments: Any) -> Array:
        return next(islice(self.path(recipe, **arguments), recipe.steps(steps), None))


def standardize(recipe: Recipe, X_train: Array, X_new: Array) -> Array:
    def std(X: Array, **along: Any) -> Array:
        return np.std(X, ddof=recipe.ddof, **along)

    mean = recipe.mean_along(np.mean, recipe.mean_of(X_train, X_new))
    spread = recipe.spread_along(std, recipe.spread_of(X_train, X_new))
    return recipe.scale(X_new, mean, spread**recipe.spread_power)
