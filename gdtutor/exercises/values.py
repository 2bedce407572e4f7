"""The two kinds of exercise whose answer is a value: a prediction and a target."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._support.inputs import Array, InputError
from .._support.words import count, listed
from .attempts import has_blank
from .evidence import describe
from .feedback import Feedback
from .trials import as_floats

NOT_ATTEMPTED = Feedback(
    ["Put your answer in place of `...`, then run the cell again."], attempted=False
)


@dataclass(frozen=True)
class Prediction:
    """A question with one right answer: a number, a few numbers, or one of `choices`."""

    right: Callable[[], Any]
    nudge: str  # must not give the answer away
    success: str
    tolerance: float = 0.01  # relative, for each number
    slips: Mapping[Any, str] = field(default_factory=dict)  # a wrong answer, and what it suggests
    choices: Sequence[str] = ()

    def grade(self, answer: Any) -> Feedback:
        if has_blank(answer):
            return NOT_ATTEMPTED
        right = self.right()
        try:
            given = self._choice(answer) if self.choices else _numbers(answer, np.size(right))
        except InputError as error:
            return Feedback([str(error)])
        if self._matches(given, right):
            return Feedback([self.success], passed=True)
        slips = [text for slip, text in self.slips.items() if self._matches(given, slip)]
        return Feedback(slips[:1] or ["That is not the answer."], nudges=[self.nudge])

    def _choice(self, answer: Any) -> str:
        for choice in self.choices:
            if isinstance(answer, str) and answer.strip().casefold() == choice.casefold():
                return choice
        options = ", ".join(f'`"{choice}"`' for choice in self.choices)
        raise InputError(f"Answer with one of these, in quotes: {options}.")

    def _matches(self, given: Any, value: Any) -> bool:
        if self.choices:
            return given == value
        return bool(np.allclose(given, np.ravel(value), rtol=self.tolerance, atol=1e-12))


@dataclass(frozen=True)
class Target:
    """A goal that many answers reach. `judge` takes one float for each number in the answer."""

    judge: Callable[..., tuple[bool, str]]

    def grade(self, answer: Any) -> Feedback:
        if has_blank(answer):
            return NOT_ATTEMPTED
        names = [f"`{name}`" for name in inspect.signature(self.judge).parameters]
        try:
            numbers = _numbers(answer, len(names), f" ({listed(names)})")
            passed, message = self.judge(*numbers.tolist())
        except InputError as error:
            return Feedback([str(error)])
        except OverflowError:
            return Feedback(["This answer leads to numbers too large to work with."])
        return Feedback([message], passed=bool(passed))


def _numbers(answer: Any, size: int, names: str = "") -> Array:
    numbers = as_floats(answer)
    if numbers is None or numbers.size != size:
        raise InputError(
            f"The answer should be {count(size, 'number')}{names}, "
            f"but yours is {describe(answer, numbers)}."
        )
    if not np.isfinite(numbers).all():
        raise InputError("Your answer contains `nan` (not a number) or `inf` (infinity).")
    return numbers.ravel()
