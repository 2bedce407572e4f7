"""What an update rule must look like, and what to say to a learner whose own does not."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from .inputs import Array, InputError
from .words import count

Direction = Callable[[Array], Array]


class Rule(Protocol):
    def begin(self) -> Direction:
        """A function from a gradient to a direction, with a fresh memory."""


def checked_direction(rule: Any) -> Direction:
    if isinstance(rule, type):
        name = f"gd.{rule.__name__}" if rule.__module__.startswith("gdtutor.") else rule.__name__
        raise InputError(f"The rule needs its brackets: write rule={name}().")
    if not callable(getattr(rule, "begin", None)):
        raise InputError(
            "rule must be gd.Momentum(0.9), gd.Adam(), None, or an object of your own with a "
            f"method begin(self), not {rule!r}. Run gd.Momentum?? to see one."
        )
    direction = rule.begin()
    if not callable(direction):
        raise InputError(
            "Your rule's begin must return a function from the gradient to a direction, "
            f"but it returned {direction!r}."
        )

    def checked(g: Array) -> Array:
        result = direction(g.copy())  # the rule may keep or change what it is given
        d = np.asarray(result)
        if d.size != g.size or d.dtype.kind not in "iuf":
            raise InputError(
                f"Your rule's direction must return {count(g.size, 'number')}, one for each θ, "
                f"but it returned {result!r}."
            )
        return d.reshape(g.shape)

    return checked
