"""Update rules. Each turns a gradient g into a direction d, and the step is θ ← θ − αd.

A rule holds only its settings. Its method `begin` is called at the start of each run, and returns
a function from g to d with a fresh memory. Any class of that shape is a rule, so write your own:

>>> import numpy as np
>>> import gdtutor as gd
>>> class SignOnly:
...     def begin(self):
...         def direction(g):
...             return np.sign(g)
...         return direction
>>> gd.descend([[1, 1], [1, 3]], [2, 6], alpha=0.25, steps=2, rule=SignOnly()).theta
array([0.5, 0.5])
"""

from dataclasses import dataclass

import numpy as np

from ._support.inputs import Array, InputError, positive
from ._support.protocol import Direction, Rule, checked_direction


@dataclass(frozen=True)
class Momentum:
    """Gather speed, like a rolling ball: v ← βv + g, then θ ← θ − αv.

    beta: the share of the velocity v that each step keeps, from 0 up to but not including 1

    >>> import gdtutor as gd
    >>> gd.descend([[1, 1], [1, 3]], [2, 6], alpha=0.1, steps=2, rule=gd.Momentum(0.5)).theta
    array([0.76, 1.92])
    """

    beta: float = 0.9

    def __post_init__(self) -> None:
        _check_memory(self.beta, "beta")

    def begin(self) -> Direction:
        v = np.zeros(1)

        def direction(g: Array) -> Array:
            nonlocal v
            v = self.beta * v + g
            return v

        return direction


@dataclass(frozen=True)
class Adam:
    """Kingma and Ba's rule: a running mean of g, over the root of a running mean of g².

    beta1:   the share of the mean of g that each step keeps
    beta2:   the share of the mean of g² that each step keeps
    epsilon: a tiny number that guards against dividing by zero

    >>> import gdtutor as gd
    >>> gd.descend([[1, 1], [1, 3]], [2, 6], alpha=0.1, steps=1, rule=gd.Adam()).theta.round(6)
    array([0.1, 0.1])
    """

    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def __post_init__(self) -> None:
        _check_memory(self.beta1, "beta1")
        _check_memory(self.beta2, "beta2")
        positive(self.epsilon, "epsilon")

    def begin(self) -> Direction:
        beta1, beta2 = self.beta1, self.beta2
        v, s, t = np.zeros(1), np.zeros(1), 0

        def direction(g: Array) -> Array:
            nonlocal v, s, t
            t += 1
            v = beta1 * v + (1 - beta1) * g
            s = beta2 * s + (1 - beta2) * g**2
            v_hat, s_hat = v / (1 - beta1**t), s / (1 - beta2**t)  # both began at 0: make up for it
            return v_hat / (np.sqrt(s_hat) + self.epsilon)

        return direction


def begin(rule: Rule | None) -> Direction:
    """Start a rule. Without one, the direction is the gradient itself."""
    if rule is None:
        return lambda g: g
    return rule.begin() if is_ours(rule) else checked_direction(rule)


def is_ours(rule: Rule) -> bool:
    return type(rule) in (Momentum, Adam)


def _check_memory(beta: float, name: str) -> None:
    if positive(beta, name, or_zero=True) >= 1:
        raise InputError(f"{name} must be below 1, or old gradients never fade. It is {beta}.")
