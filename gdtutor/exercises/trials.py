"""Call a learner's function on one case, and read what came out as numbers."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from .._support.inputs import Array
from .cases import Case
from .functions import Exercise
from .guard import Outcome, guarded
from .source import Place, is_learners

NUMBER = re.compile(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?")  # but not the 0 of "theta0"


@dataclass(frozen=True)
class Trial:
    case: Case
    outcome: Outcome
    changed: Case  # the arguments that the function altered, as it left them


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):  # some built-in functions do not say
        return inspect.signature(lambda *arguments: None)


def bind(function: Callable[..., Any], arguments: Case) -> inspect.BoundArguments:
    """Match arguments by position, unless they are keyword-only. May raise TypeError."""
    signature = signature_of(function)
    keywords = [name for name, p in signature.parameters.items() if p.kind is p.KEYWORD_ONLY]
    return signature.bind(
        *(value for name, value in arguments.items() if name not in keywords),
        **{name: value for name, value in arguments.items() if name in keywords},
    )


def run(exercise: Exercise, function: Callable[..., Any], cases: Sequence[Case]) -> list[Trial]:
    """Try the cases in order, up to the first on which the function does not finish."""
    trials = []
    for case in cases:
        before, after = exercise.arguments(case), exercise.arguments(case)
        outcome = guarded(_call, function, after)
        changed = {name: after[name] for name in after if _differs(before[name], after[name])}
        trials.append(Trial(case, outcome, changed))
        if outcome.problem:
            break
    return trials


def _call(function: Callable[..., Any], arguments: Case) -> Any:
    bound = bind(function, arguments)
    value = function(*bound.args, **bound.kwargs)
    if isinstance(value, Iterator):
        return list(value)
    return value.copy() if isinstance(value, np.ndarray) else value  # it may be reused next time


def _differs(before: Any, after: Any) -> bool:
    """Adding h and taking it away again may leave a rounding error, which is no change."""
    if not isinstance(before, np.ndarray | list):
        return False
    now = as_floats(after)
    return now is None or now.shape != np.shape(before) or not np.allclose(now, before, 0, 1e-13)


def line_of_return(function: Callable[..., Any], arguments: Case) -> Place | None:
    """The last of the learner's lines to hand back a value."""
    places: list[Place | None] = [None]

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and is_learners(frame.f_code):
            places[0] = (frame.f_code, frame.f_lineno)

    def call() -> None:
        sys.setprofile(watch)  # for the guarded thread only, which ends with this call
        _call(function, arguments)

    guarded(call)
    return places[0]


def first_bad_arithmetic(function: Callable[..., Any], arguments: Case) -> str | None:
    """A sentence about the line on which NumPy first makes a NaN or an infinity."""
    strict = np.errstate(divide="raise", invalid="raise", over="raise")(_call)
    problem = guarded(strict, function, arguments).problem or ""
    found = re.fullmatch(r"Your code stopped at (.*) with FloatingPointError.*", problem)
    return found and found[1]


def divides_by_zero(function: Callable[..., Any], arguments: Case) -> bool:
    error = guarded(np.errstate(divide="raise")(_call), function, arguments).error
    return isinstance(error, ZeroDivisionError | FloatingPointError)


def as_floats(value: Any) -> Array | None:
    """Any arrangement of real numbers as an array, and anything else as None."""
    try:
        if isinstance(value, tuple | list) and all(np.size(item) == 1 for item in value):
            value = [np.ravel(item)[0] for item in value]
        array = np.asarray(value)
        wordy = array.dtype == object and any(isinstance(v, str | None) for v in array.flat)
        if wordy or array.dtype.kind not in "biufO" or not array.size:
            return None
        return array.astype(float)
    except Exception:  # converting a learner's own kind of object runs their code
        return None


def has_shape_of(actual: Array | None, expected: Array) -> bool:
    """A row or a column will do for a flat array, and a 1×1 array for a number."""
    if actual is None or expected.ndim == 2:
        return actual is not None and actual.shape == expected.shape
    return actual.size == expected.size == max(actual.shape, default=1)


def returned(exercise: Exercise, trials: Sequence[Trial]) -> list[Array | None]:
    """The results. An update may return extras, such as its costs, before or after θ."""
    values = [trial.outcome.value for trial in trials]
    readings = [[as_floats(value) for value in values]]
    bundled = all(isinstance(value, tuple | list) and len(value) in (2, 3) for value in values)
    if bundled and "alpha" in exercise.parameters:
        parts = [0, slice(2), 1] if exercise.one_feature else [0, 1]
        readings += [[as_floats(value[part]) for value in values] for part in parts]  # type: ignore
    expected = [exercise.result(trial.case) for trial in trials]
    well_shaped = (r for r in readings if all(map(has_shape_of, r, expected)))
    numeric = (r for r in readings if all(item is not None and item.size > 1 for item in r))
    return next(well_shaped, next(numeric, readings[0]))


def printed(trial: Trial) -> Array | None:
    """What a function that returns nothing has printed, or else left in an argument."""
    numbers = [float(text) for text in NUMBER.findall(trial.outcome.printed)]
    return as_floats(numbers or trial.changed.get("theta", trial.changed.get("X_new")))
