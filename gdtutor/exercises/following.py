"""Run a learner's own step function over and over, so that an explorer can draw its path."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._support.inputs import Array, InputError
from .attempts import has_blank
from .guard import CALLS_COUNTED, WORK_LIMIT, guarded
from .results import as_floats
from .trials import signature_of

FORMS = "step(X, y, theta, alpha) or, with one feature, step(x, y, theta0, theta1, alpha)"


def _takes(step: Callable[..., Any], arguments: int) -> bool:
    try:
        signature_of(step).bind(*range(arguments))
    except TypeError:
        return False
    return True


class Follower:
    """Call it with a start, α and a number of steps, to get the path and any trouble in words."""

    def __init__(self, step: Callable[..., Any], X: Array, y: Array) -> None:
        if not callable(step) or not (_takes(step, 4) or (_takes(step, 5) and X.shape[1] == 2)):
            raise InputError(f"step must be a function: {FORMS}.")
        self.step, self.X, self.y = step, X, y
        self.flat = not _takes(step, 4)
        self.stuck = ""  # an endless loop is worth waiting for only once

    def _walk(self, path: list[Array], alpha: float, steps: int) -> str:
        X, y = self.X.copy(), self.y.copy()
        for _ in range(steps):
            arguments = (X[:, 1], y, *path[-1]) if self.flat else (X, y, path[-1].copy())
            result = self.step(*arguments, alpha)
            if has_blank(result):
                return "Your step still returns ... : write it, then run the cell again."
            theta = as_floats(result)
            if theta is None or theta.size != X.shape[1]:
                return f"Your step must return {X.shape[1]} numbers, the new θ. Try gd.check on it."
            if not abs(theta).max() < 1e70:
                return f"At step {len(path)}, your θ became huge or not a number."
            path.append(theta.flatten())
        return ""

    def __call__(self, start: Array, alpha: float, steps: int) -> tuple[Array, str]:
        path = [start]
        if self.stuck:
            return np.array(path), self.stuck
        # The first step shows how much work the others may need, whatever the size of the data.
        allowance = WORK_LIMIT + 20 * self.X.size * self.X.shape[1]
        outcome = guarded(self._walk, path, alpha, min(steps, 1), work=allowance)
        if not (outcome.problem or outcome.value):
            allowance += 3 * steps * (outcome.work + CALLS_COUNTED)
            outcome = guarded(self._walk, path, alpha, steps - 1, work=allowance)
        if outcome.problem and outcome.error is None:
            self.stuck = outcome.problem
        return np.array(path), (outcome.problem or outcome.value).replace("`", "")
