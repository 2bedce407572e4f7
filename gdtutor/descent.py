"""Gradient descent: `minimize` for any function, `descend` for the linear model."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import closed_form
from ._numerics.batches import batch_gradients
from ._numerics.bowl import Bowl
from ._numerics.landscape import Function, as_landscape
from ._numerics.run import CEILING, Run
from ._numerics.verdicts import judge_bowl, judge_surface
from ._support.inputs import InputError, as_settings, as_theta, as_vector, whole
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
    """Walk downhill on f(θ). With `grad=None`, slopes are measured by finite differences."""
    theta = as_vector(start, "start").copy()
    alpha, steps, epsilon, decay = as_settings(alpha, steps, epsilon, decay, len(theta))
    f, grad = as_landscape(f, grad, theta)
    direction, ending = begin(rule), "steps"
    thetas, costs = np.empty((steps + 1, len(theta))), [f(theta)]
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

    history = thetas[: len(costs)].copy(), np.array(costs, dtype=float)
    return judge_surface(f, grad, *history, alpha, ending)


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
    """Fit h = Xθ by gradient descent, from zeros unless a `start` is given.

    Each step uses `batch_size` rows, or all of them. The rate at step t is α / (1 + decay · t).
    Plain descent on all rows takes the shortcut in shortcut.py to the history that
    `minimize` would give. Everything else runs through `minimize` itself.
    """
    bowl = Bowl.of(X, y)
    if batch_size is None or whole(batch_size, "batch_size", least=1) >= np.shape(X)[0]:
        return descend_bowl(bowl, alpha, steps, start, epsilon, None, rule, decay)
    batches = batch_gradients(X, y, int(batch_size), seed)
    run = descend_bowl(bowl, alpha, steps, start, epsilon, batches, rule, decay)
    return replace(run, batch_size=int(batch_size))


def descend_bowl(
    bowl: Bowl,
    alpha: float,
    steps: int,
    start: ArrayLike | None = None,
    epsilon: float | None = None,
    batches: Function | None = None,
    rule: Rule | None = None,
    decay: float = 0.0,
) -> Run:
    """`descend` on data already made into a bowl, which an explorer does once for all its runs."""
    columns = bowl.A.shape[1]
    start = np.zeros(columns) if start is None else as_theta(start, columns, "start")
    alpha, steps, epsilon, decay = as_settings(alpha, steps, epsilon, decay, columns)
    if abs(start).max() > 1e60 or bowl.cost(start) >= CEILING:
        raise InputError("The start is too far out for its cost to be worked with. Try zeros.")
    if batches or rule is not None or decay:
        run = minimize(
            bowl.cost, batches or bowl.gradient, start, alpha, steps, epsilon, rule, decay
        )
        thetas, costs, ending = run.thetas, run.costs, run.ending
    else:
        thetas, costs, ending = closed_form.history(bowl, start, alpha, steps, epsilon)
    return judge_bowl(bowl, thetas, costs, alpha, ending, rule, decay, noisy=batches is not None)
