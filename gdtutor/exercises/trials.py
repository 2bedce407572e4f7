"""Call a learner's function on the cases, and watch what it does."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from .._support.inputs import Array
from .cases import Case
from .exercise import Exercise, Explanation, Function
from .guard import Outcome, frames_in_call, guarded
from .results import as_floats, has_shape_of
from .source import Place, is_learners, learners_places, text_at

NUMBER = re.compile(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?")  # but not the 0 of "theta0"


@dataclass(frozen=True)
class Trial:
    case: Case
    outcome: Outcome
    changed: Case  # the arguments that the function altered, as it left them


def signature_of(function: Function) -> inspect.Signature:
    try:
        return inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):  # some built-in functions do not say
        return inspect.signature(lambda *arguments: None)


def split(function: Function, arguments: Case) -> tuple[list[Any], Case]:
    """Arguments go by position, unless the function takes them only by keyword."""
    code = getattr(function, "__code__", None)
    if code and not code.co_kwonlyargcount:
        return list(arguments.values()), {}
    parameters = signature_of(function).parameters
    keywords = [name for name, p in parameters.items() if p.kind is p.KEYWORD_ONLY]
    return (
        [value for name, value in arguments.items() if name not in keywords],
        {name: value for name, value in arguments.items() if name in keywords},
    )


def call(function: Function, arguments: Case) -> Any:
    positional, keywords = split(function, arguments)
    value = function(*positional, **keywords)
    if isinstance(value, Iterator):
        return list(islice(value, 1_000_000))
    return value.copy() if isinstance(value, np.ndarray) else value  # it may be reused next time


def run(exercise: Exercise, function: Function, cases: Sequence[Case]) -> list[Trial]:
    """Try the cases in order, up to the first on which the function does not finish."""
    trials = []
    for case in cases:
        trials.append(run_one(exercise, function, case, exercise.allowance))
        if trials[-1].outcome.problem:
            break
    return trials


def run_one(exercise: Exercise, function: Function, case: Case, work: int) -> Trial:
    after = exercise.arguments(case)
    outcome = guarded(call, function, after, work=work)
    changed = {name: after[name] for name in after if _differs(case[name], after[name])}
    return Trial(case, outcome, changed)


def _differs(before: Any, after: Any) -> bool:
    """Adding h and taking it away again may leave a rounding error, which is no change."""
    if isinstance(before, list):
        return len(before) != len(after) or any(map(_differs, before, after))
    if not isinstance(before, np.ndarray):
        return False
    if not isinstance(after, np.ndarray) or after.shape != before.shape:
        return True
    if after.tobytes() == before.tobytes():
        return False
    return before.dtype.kind != "f" or not np.allclose(after, before, 1e-14, 1e-13)


def returned(exercise: Exercise, trials: Sequence[Trial]) -> list[Array | None]:
    """The results, by the first reading that makes sense of them all."""
    readings = list(zip(*(exercise.readings(t.outcome.value) for t in trials), strict=False))
    expected = [exercise.result(trial.case) for trial in trials]
    well_shaped = (r for r in readings if all(map(has_shape_of, r, expected)))
    numeric = (r for r in readings if all(item is not None and item.size > 1 for item in r))
    return list(next(well_shaped, next(numeric, readings[0])))


def printed(trial: Trial) -> Array | None:
    """What a function that returns nothing has printed, or else left in an argument."""
    numbers = [float(text) for text in NUMBER.findall(trial.outcome.printed)]
    return as_floats(numbers or trial.changed.get("theta", trial.changed.get("X_new")))


def explanations(
    exercise: Exercise,
    trials: Sequence[Trial],
    results: Sequence[Array | None],
    habits_only: bool = False,
) -> list[Explanation]:
    """Nothing is explained unless all the results are numbers."""
    known = [(t.case, r) for t, r in zip(trials, results, strict=True) if r is not None]
    return exercise.explain(known, habits_only) if len(known) == len(trials) else []


def is_right(exercise: Exercise, trials: Sequence[Trial]) -> bool:
    """Whether all the results are right, in one and the same convention."""
    results = returned(exercise, trials)
    if not all(map(exercise.accepts, [trial.case for trial in trials], results)):
        return False
    fitting = explanations(exercise, trials, results, habits_only=True)
    return any(not each.mistakes for each in fitting)


def line_of_return(exercise: Exercise, function: Function, case: Case) -> Place | None:
    """The last of the learner's lines to hand back a value."""
    places: list[Place] = []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and is_learners(frame.f_code):
            places[:] = [(frame.f_code, frame.f_lineno)]

    _profile(exercise, function, case, watch)
    return places[0] if places else None


def borrowed_from(exercise: Exercise, function: Function) -> str | None:
    """The name of a ready-made answer that the function uses, other than to compare with."""
    ready_made = {getattr(inspect.unwrap(f), "__code__", None): f for f in exercise.borrowed}
    names = []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and frame.f_code in ready_made:
            lines = [text_at(each.f_code, each.f_lineno) for each in frames_in_call(frame)]
            if not (lines and lines[0].lstrip().startswith(("print(", "assert "))):
                names.append(ready_made[frame.f_code].__name__)

    if ready_made:
        _profile(exercise, function, exercise.cases[0], watch)
    return names[0] if names else None


def _profile(exercise: Exercise, function: Function, case: Case, watch: Callable) -> None:
    def watched(arguments: Case) -> None:
        profiler = sys.getprofile()
        sys.setprofile(watch)
        try:
            call(function, arguments)
        finally:
            sys.setprofile(profiler if callable(profiler) else None)

    guarded(watched, exercise.arguments(case), work=exercise.allowance)


def first_bad_arithmetic(exercise: Exercise, function: Function, case: Case) -> Place | None:
    """The line on which NumPy first makes a NaN or an infinity."""
    strict = np.errstate(divide="raise", invalid="raise", over="raise")(call)
    error = guarded(strict, function, exercise.arguments(case), work=exercise.allowance).error
    if not isinstance(error, FloatingPointError):
        return None
    places = learners_places(traceback.walk_tb(error.__traceback__))
    return places[-1] if places else None


def pairs_every_sample(exercise: Exercise, function: Function) -> bool:
    """Whether the function makes a table with a row and a column for each sample."""
    shapes = set()

    class Watched(np.ndarray):
        def __array_finalize__(self, parent: Any) -> None:
            shapes.add(self.shape)

    arguments = exercise.arguments(exercise.cases[-1])
    m = len(arguments["rows" if "rows" in arguments else "y"])
    for name, value in arguments.items():
        if isinstance(value, np.ndarray):
            arguments[name] = value.view(Watched)
    guarded(call, function, arguments)
    return (m, m) in shapes
