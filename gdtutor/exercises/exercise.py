"""An exercise whose answer is a function."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from .._support.inputs import Array, InputError, positive
from .cases import Case, as_argument, varied
from .feedback import Mistake, as_mistake
from .guard import WORK_LIMIT, guarded
from .results import as_floats, close, has_shape_of, joined

Function = Callable[..., Any]
Results = Sequence[tuple[Case, Array]]


@dataclass(frozen=True)
class Explanation:
    """Mistakes that reproduce a learner's results. With no mistakes in it, it means right."""

    mistakes: tuple[Mistake, ...]
    imitate: Callable[[Case], Array]  # gives an empty array where these mistakes raise an error

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(mistake.id for mistake in self.mistakes)


class Exercise:
    """An exercise for `gd.check`, whose answer is a function that returns numbers.

    reference: a right answer.
    cases: the test inputs, smallest first, each a tuple of arguments or a dict of them by name.
        Lists of numbers arrive as arrays of floats, and everything else as it is.
    mistakes: wrong answers, each with the sentence to say about it. Its id is the function's
        name. To choose the id, give a tuple (id, sentence) or (id, sentence, hint, fix).
    name: the name on its feedback, which is the reference's unless you give one.
    returns: words that complete "Your function should return …".
    tolerance: how far off a result may be, as a share of the largest number in the right one.
    also_right: answers in other conventions, which pass too.
    borrowed: functions that would do the whole job, so that an answer may not call them.

    >>> import gdtutor as gd
    >>> def mae(y, h):
    ...     return abs(h - y).mean()
    >>> def forgot_abs(y, h):
    ...     return (h - y).mean()
    >>> cases = [([1, 2], [3, 1]), ([4, 0, 5], [2, 1, 9])]
    >>> exercise = gd.Exercise(mae, cases, mistakes={forgot_abs: "Errors cancel."})
    >>> gd.check(exercise, lambda y, h: sum(h - y) / len(y)).mistakes
    ['forgot_abs']
    """

    def __init__(
        self,
        reference: Function,
        cases: Sequence[Any],
        mistakes: Mapping[Function, Any] | None = None,
        name: str | None = None,
        *,
        returns: str | None = None,
        tolerance: float = 1e-5,  # float32 must pass
        also_right: Sequence[Function] = (),
        borrowed: Sequence[Function] = (),
    ) -> None:
        if not all(map(callable, [reference, *(mistakes or {}), *also_right, *borrowed])):
            raise InputError("The reference and each mistake must be a function, with no ( ).")
        if not isinstance(cases, list | tuple) or not cases:
            raise InputError("cases must be a list with a tuple of arguments for each test input.")
        self.name: str = name or getattr(reference, "__name__", "exercise")
        self.references, self.borrowed = [reference, *also_right], borrowed
        self.returns, self.tolerance = returns, positive(tolerance, "tolerance")
        self.cases = [_as_case(reference, arguments) for arguments in cases]
        self.parameters = list(self.cases[0])
        if any(list(case) != self.parameters for case in self.cases):
            raise InputError("Every case must give the same arguments.")
        self.read = as_floats
        self.allowance = WORK_LIMIT + max(map(self._try_reference, self.cases))
        self.mistakes = {
            wrong: as_mistake(description, _id_of(wrong, position))
            for position, (wrong, description) in enumerate((mistakes or {}).items(), 1)
        }
        for wrong, mistake in self.mistakes.items():
            if all(self.accepts(case, self._imitate(wrong, case)) for case in self.cases):
                raise InputError(f"{mistake.id} is right on every case. Add one that shows it up.")

    def __repr__(self) -> str:
        return f"<Exercise {self.name}({self.signature})>"

    @property
    def signature(self) -> str:
        return ", ".join(self.parameters)

    def arguments(self, case: Case) -> Case:
        """Fresh copies of what a function receives."""
        return {name: deepcopy(case[name]) for name in self.parameters}

    def result(self, case: Case) -> Array:
        return self._imitate(self.references[0], case)

    def rights(self, case: Case) -> list[Array]:
        """The right result in each convention."""
        return [self._imitate(reference, case) for reference in self.references]

    def accepts(self, case: Case, actual: Array | None) -> bool:
        return actual is not None and any(
            has_shape_of(actual, right) and close(actual, right, self.tolerance)
            for right in self.rights(case)
        )

    def readings(self, value: Any) -> list[Array | None]:
        """The ways to find the result in what a function returned."""
        return [self.read(value)]

    def explain(self, results: Results, habits_only: bool = False) -> list[Explanation]:
        """The shortest explanations that fit every result."""
        known = [((), reference) for reference in self.references] + [
            ((mistake,), wrong)
            for wrong, mistake in self.mistakes.items()
            if mistake.habit or not habits_only
        ]
        fitting = [
            Explanation(mistakes, partial(self._imitate, function))
            for mistakes, function in known
            if all(
                close(got, self._imitate(function, case), self.tolerance) for case, got in results
            )
        ]
        return [each for each in fitting if not each.mistakes] or fitting

    @cached_property
    def fresh_cases(self) -> list[Case]:
        """Other numbers and sizes, which tell a true repair from one that only fits the cases."""
        others = [other for case in self.cases for other in varied(case)]
        return [c for c in others if (right := self.result(c)).size and np.isfinite(right).all()]

    def _imitate(self, function: Function, case: Case) -> Array:
        numbers = self.read(guarded(function, *self.arguments(case).values(), work=10**9).value)
        return np.empty(0) if numbers is None else numbers

    def _try_reference(self, case: Case) -> int:
        """Make sure that it gives numbers, and return the work to allow for doing it by loops."""
        outcome = guarded(self.references[0], *self.arguments(case).values(), work=10**9)
        if outcome.problem:
            raise InputError(f"The reference fails on one of the cases. {outcome.problem}")
        if as_floats(outcome.value) is None:
            self.read = joined
        numbers = self.read(outcome.value)
        if numbers is None or not np.isfinite(numbers).all():
            raise InputError(f"The reference must return finite numbers, not {outcome.value!r}.")
        size = sum(value.size for value in case.values() if isinstance(value, np.ndarray))
        return 20 * (outcome.work + 1) * size


def _as_case(reference: Function, arguments: Any) -> Case:
    signature = inspect.signature(reference)
    if len(signature.parameters) == 1 and not isinstance(arguments, tuple | dict):
        arguments = (arguments,)
    try:
        if isinstance(arguments, dict):
            arguments = [arguments[name] for name in signature.parameters if name in arguments]
        bound = signature.bind(*arguments)
    except TypeError as error:
        raise InputError(f"A case does not fit the reference {signature}: {error}.") from None
    return {name: as_argument(value) for name, value in bound.arguments.items()}


def _id_of(wrong: Function, position: int) -> str:
    name = getattr(wrong, "__name__", "")
    return name if name.isidentifier() else f"mistake-{position}"
