"""Update rules. Each turns a gradient g into a direction d, and the step is θ ← θ − αd.

A rule holds only its settings. `begin` makes a fresh memory for each run.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ._support.inputs import Array, InputError, positive

Direction = Callable[[Array], Array]


def _check_memory(beta: float, name: str) -> None:
    if positive(beta, name, or_zero=True) >= 1:
        raise InputError(f"{name} must be below 1, or old gradients never fade. It is {beta}.")


@dataclass(frozen=True)
class Momentum:
    """v ← βv + g, then θ ← θ − αv."""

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
    """Kingma and Ba's rule: a running mean of g, over the root of a running mean of g²."""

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


Rule = Momentum | Adam


def begin(rule: Rule | None) -> Direction:
    """Start a rule. Without one, the direction is the gradient itself."""
    if rule is None:
        return lambda g: g
    if not isinstance(rule, Rule):
        raise InputError(f"rule must be gd.Momentum(0.9), gd.Adam() or None, not {rule!r}.")
    return rule.begin()
