"""The record of one descent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._support.inputs import Array, InputError
from .._support.protocol import Direction, Rule
from .._support.words import count, number, numbers

CEILING = 1e150  # a run ends before its cost passes this, so that even its square is finite


class History(NamedTuple):
    thetas: Array
    costs: Array
    ending: str  # "steps" ran out, the "epsilon" rule fired, or the cost "escaped"


class Method(NamedTuple):
    """How a history was made."""

    f: Callable[[Array], Any]
    grad: Callable[[Array], Array]
    alpha: float
    decay: float = 0.0
    rule: Rule | None = None
    direction: Direction = lambda g: g  # with the rule's memory as the history left it


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """Every θ visited and its cost, from the start on, with a verdict in words."""

    thetas: Array
    costs: Array
    ending: str
    alpha: float
    outcome: str  # "converged", "unfinished", "oscillating" or "diverged"
    reason: str
    alpha_digits: int = 5  # enough to tell α from the limit
    batch_size: int | None = None  # None when every step used all the rows

    @property
    def theta(self) -> Array:
        return self.thetas[-1].copy()

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    def __repr__(self) -> str:
        digits = 2 if self.outcome == "diverged" else 5
        return (
            f"{self.outcome.capitalize()} after {count(self.steps, 'step')} "
            f"at α = {number(self.alpha, self.alpha_digits)}\n"
            f"θ = {numbers(self.theta, digits)}, cost {number(self.cost, digits)}\n{self.reason}"
        )


Runs = Run | Sequence[Run] | Mapping[str, Run]


def named_runs(runs: Runs) -> list[tuple[str, Run]]:
    unnamed = runs if isinstance(runs, list | tuple) else [runs]
    named = list(runs.items()) if isinstance(runs, Mapping) else [("", run) for run in unnamed]
    if not named or not all(isinstance(run, Run) for _, run in named):
        raise InputError('Pass one run, or several by name, as in {"slow": run1, "fast": run2}.')
    return [(str(name), run) for name, run in named]  # type: ignore[misc]
