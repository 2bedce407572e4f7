"""Gradient descent: `minimize` for any function, and `descend` for the linear model."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._numerics import closed_form
from ._numerics.bowl import Bowl
from ._numerics.conditioning import bowl_of
from ._numerics.landscape import Function, as_landscape
from ._numerics.run import CEILING, History, Method, Run
from ._numerics.verdicts import judge
from ._support.inputs import Array, InputError, as_settings, as_theta, as_vector, whole
from .optimizers import Rule, begin


@np.errstate(all="ignore")  # a run that diverges gets a verdict, not a warning
def minimize(
    f: Function,
    grad: Function | None,
    start: ArrayLike,
    alpha: float,
    steps: int,
    epsilon: float | None = None,
    rule: Rule | None = None,
    decay: float = 0.0,
) -> Run:
    """Walk downhill on any function. This is the loop of gradient descent.

    f:       a function that takes an array θ and returns one number
    grad:    a function that returns the slopes of f, or None to measure them by nudging θ
    start:   the first θ
    alpha:   the learning rate
    steps:   the most steps to take
    epsilon: stop early, once every θⱼ is about to move by less than this
    rule:    gd.Momentum(), gd.Adam() or a rule of your own; None for plain descent
    decay:   shrinks the rate as the run goes on, to α / (1 + decay · t) at step t

    >>> import gdtutor as gd
    >>> run = gd.minimize(lambda t: (t[0] - 3) ** 2, None, start=[0], alpha=0.25, steps=50)
    >>> run.outcome, run.theta.round(6)
    ('converged', array([3.]))
    """
    theta = as_vector(start, "start").copy()
    alpha, steps, epsilon, decay = as_settings(alpha, steps, epsilon, decay, len(theta))
    f, grad = as_landscape(f, grad, theta)
    direction = begin(rule)
    thetas, costs, ending = np.empty((steps + 1, len(theta))), [f(theta)], "steps"
    thetas[0] = theta

    for t in range(steps):
        g = grad(theta)  # 1. compute the gradient
        move = alpha / (1 + decay * t) * direction(g)  # 2. multiply it by the learning rate
        if epsilon and abs(move).max() < epsilon:  # 3. stop if every move is tiny
            ending = "epsilon"
            break
        thetas[t + 1] = theta = theta - move  # 4. update every θⱼ at once, and repeat
        cost = f(theta)
        if not abs(cost) < CEILING:  # diverged: stop while the numbers are finite
            ending = "escaped"
            break
        costs.append(cost)

    history = History(thetas[: len(costs)].copy(), np.array(costs, dtype=float), ending)
    return judge(history, Method(f, grad, alpha, decay, rule, direction))


def descend(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    steps: int,
    start: ArrayLike | None = None,
    epsilon: float | None = None,
    batch_size: int | None = None,
    seed: int | None = 0,
    rule: Rule | None = None,
    decay: float = 0.0,
) -> Run:
    """Fit the linear model h = Xθ by gradient descent. It does what this loop does:

    >>> import numpy as np
    >>> import gdtutor as gd
    >>> X, y, alpha = np.array([[1, 1], [1, 3]]), np.array([2, 6]), 0.1
    >>> theta = np.zeros(2)
    >>> thetas = [theta]
    >>> for t in range(100):
    ...     gradient = X.T @ (X @ theta - y) / len(y)
    ...     theta = theta - alpha * gradient
    ...     thetas.append(theta)

    It is quicker, because it works out many steps at once. But every step is the same:

    >>> run = gd.descend(X, y, alpha, steps=100)
    >>> np.allclose(run.thetas, thetas, rtol=1e-12, atol=0)
    True

    X:          a row for each sample, with its column of ones
    y:          the target of each sample
    alpha:      the learning rate
    steps:      the most steps to take
    start:      the first θ; zeros if left out
    epsilon:    stop early, once every θⱼ is about to move by less than this
    batch_size: how many rows each step uses; all of them if left out
    seed:       the same seed always deals the same batches
    rule:       gd.Momentum(), gd.Adam() or a rule of your own; None for plain descent
    decay:      shrinks the rate as the run goes on, to α / (1 + decay · t) at step t
    """
    bowl = bowl_of(X, y)  # the cost, as a function of θ alone
    if start is not None:
        start = as_theta(start, X, "start")
    if batch_size is None or whole(batch_size, "batch_size", least=1) >= bowl.rows:
        return descend_bowl(bowl, alpha, steps, start, epsilon, None, rule, decay)
    batches = batch_gradients(X, y, int(batch_size), seed)
    run = descend_bowl(bowl, alpha, steps, start, epsilon, batches, rule, decay)
    return replace(run, batch_size=int(batch_size))


def descend_bowl(
    bowl: Bowl,
    alpha: float,
    steps: int,
    start: Array | None = None,
    epsilon: float | None = None,
    batches: Function | None = None,
    rule: Rule | None = None,
    decay: float = 0.0,
) -> Run:
    """`descend` on data already made into a bowl, which an explorer does once for all its runs."""
    if start is None:
        start = np.zeros(bowl.parameters)
    if abs(start).max() > 1e60 or bowl.cost(start) >= CEILING:
        raise InputError("The start is too far out for its cost to be worked with. Try zeros.")
    alpha, steps, epsilon, decay = as_settings(alpha, steps, epsilon, decay, bowl.parameters)
    if batches or rule is not None or decay:
        return minimize(bowl, batches or bowl.gradient, start, alpha, steps, epsilon, rule, decay)
    history = closed_form.history(bowl, start, alpha, steps, epsilon)  # many steps at once
    return judge(history, Method(bowl, bowl.gradient, alpha))


def batch_gradients(X: ArrayLike, y: ArrayLike, batch_size: int, seed: int | None) -> Function:
    """Mini-batches: a gradient function that uses the next few rows each time it is called."""
    table, targets = np.ascontiguousarray(X, dtype=float), as_vector(y, "y")
    rng = np.random.default_rng(None if seed is None else whole(seed, "seed"))
    batches = deal(len(targets), batch_size, rng)

    def gradient(theta: Array) -> Array:
        rows = next(batches)
        batch = table.take(rows, axis=0)
        errors = batch.dot(theta) - targets[rows]
        return errors.dot(batch) / len(rows)

    return gradient


def deal(m: int, batch_size: int, rng: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    """Row numbers, batch after batch, reshuffled for each pass over the data."""
    while True:
        order = rng.permutation(m)
        for first in range(0, m, batch_size):
            yield order[first : first + batch_size]
