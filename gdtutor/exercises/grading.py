"""From a learner's function to feedback on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._support.inputs import Array
from .._support.words import listed
from . import advice, habits
from .attempts import assigns_blank, has_blank, is_starter, tripped_on_blank
from .evidence import Rows, compared, describe, given, show, wanted
from .exercise import Exercise, Function
from .feedback import Feedback, Mistake
from .pointers import with_repair
from .recognition import in_the_light_of, recognise
from .repair import find_repair
from .results import as_floats, close, has_shape_of
from .source import is_learners, quote
from .trials import (
    Trial,
    borrowed_from,
    first_bad_arithmetic,
    is_right,
    line_of_return,
    returned,
    run,
    signature_of,
    split,
)

NOT_ATTEMPTED = Feedback(
    ["Write your code in place of the blanks, then run the cell again."], attempted=False
)
SOUND = "Your code is sound, but it follows another convention than this exercise does."


def grade(exercise: Exercise, function: Any) -> Feedback:
    code = getattr(function, "__code__", None)
    if has_blank(function) or code and is_starter(code):
        return NOT_ATTEMPTED
    if (refusal := _cannot_call(exercise, function)) is not None:
        return refusal
    trials = run(exercise, function, exercise.cases)
    last = trials[-1].outcome
    if last.error is not None and tripped_on_blank(last.error):
        return NOT_ATTEMPTED
    if has_blank(last.value):
        return NOT_ATTEMPTED if code and assigns_blank(code) else _still_blank(exercise)
    if not is_right(exercise, trials):
        return _wrong(exercise, function, trials)
    if name := borrowed_from(exercise, function):
        return Feedback([]).naming(advice.borrowed(name))
    if spoiling := next((trial for trial in trials if trial.changed), None):
        return _right_but_spoiling(exercise, function, spoiling)
    inputs = f"all {len(trials)} test inputs" if len(trials) > 1 else "the test input"
    return Feedback([f"Your function gave the right result on {inputs}."], passed=True)


def _still_blank(exercise: Exercise) -> Feedback:
    result = wanted(exercise, exercise.cases[0])
    return Feedback(
        [f"Your function still returns `...`. It should return {result}."],
        nudges=["Put your result in place of the `...`, and keep that `return` below your code."],
    )


def _cannot_call(exercise: Exercise, function: Any) -> Feedback | None:
    if not callable(function):
        return Feedback(
            [f"This exercise needs a function, but got {describe(function, as_floats(function))}."],
            nudges=["Pass the function's name alone. Parentheses after the name would call it."],
        )
    positional, keywords = split(function, exercise.cases[0])
    try:
        signature_of(function).bind(*positional, **keywords)
    except TypeError:
        code = getattr(function, "__code__", None)
        where = f" at {quote(code, code.co_firstlineno)}" if code and is_learners(code) else ""
        mistake = Mistake(
            "other-arguments",
            f"The checker passes `({exercise.signature})`, but your function{where} does not take "
            "these arguments.",
            fix=f"Give it exactly these parameters, in this order: `({exercise.signature})`.",
        )
        return Feedback([]).naming(mistake)
    return None


def _right_but_spoiling(exercise: Exercise, function: Function, trial: Trial) -> Feedback:
    after = [(f"{name} afterwards", show(value)) for name, value in trial.changed.items()]
    feedback = Feedback(["The result is right."], given(exercise, trial.case) + after)
    feedback = feedback.naming(*_mutation([trial]))
    repair = find_repair(exercise, function, trial.case)
    return with_repair(feedback, repair) if repair else feedback


def _mutation(trials: Sequence[Trial]) -> list[Mistake]:
    names = [f"`{name}`" for name in dict.fromkeys(name for t in trials for name in t.changed)]
    if not names:
        return []
    finding = f"{advice.MUTATES_INPUT.finding} It changes {listed(names)}."
    return [advice.MUTATES_INPUT._replace(finding=finding)]


def _wrong(exercise: Exercise, function: Function, trials: list[Trial]) -> Feedback:
    """Name the mistakes if the results show them, and look for a repair in any case."""
    copy = habits.isolated(function)  # further calls must not change the notebook's data
    failing, actual = _first_wrong(exercise, trials)
    if _only_short_runs_fail(exercise, copy, failing):
        symptom = Feedback([failing.outcome.problem or ""], given(exercise, failing.case))
        return symptom.naming(advice.SHORT_RUN)
    verdict = recognise(exercise, copy, trials)
    repair = find_repair(exercise, function, failing.case, verdict.order)
    if repair:
        verdict = in_the_light_of(repair, verdict)
    if verdict.mistakes and not failing.outcome.problem or verdict.order or verdict.sound:
        findings = [SOUND] if verdict.sound else []
        feedback = Feedback(findings, _evidence(exercise, failing, actual))
    else:
        feedback = _symptom(exercise, copy, failing, actual)
    if verdict.mistakes:
        feedback = replace(feedback, nudges=[])
    feedback = feedback.naming(*verdict.mistakes, *_mutation(trials))
    return with_repair(feedback, repair) if repair else feedback


def _first_wrong(exercise: Exercise, trials: list[Trial]) -> tuple[Trial, Array | None]:
    """The smallest case that is wrong under every convention, or failing that, under the first."""
    if trials[-1].outcome.problem:
        return trials[-1], None
    pairs = list(zip(trials, returned(exercise, trials), strict=True))
    silent = [(trial, None) for trial in trials if trial.outcome.value is None]
    wrong = [(trial, got) for trial, got in pairs if not exercise.accepts(trial.case, got)]
    unusual = [
        (trial, got)
        for trial, got in pairs
        if got is not None and not close(got, exercise.result(trial.case), exercise.tolerance)
    ]
    return [*silent, *wrong, *unusual, *pairs][0]


def _only_short_runs_fail(exercise: Exercise, function: Function, failing: Trial) -> bool:
    """As a report of progress does, which is made every `steps // 10` steps."""
    if not isinstance(failing.outcome.error, ZeroDivisionError) or "steps" not in failing.case:
        return False
    return is_right(exercise, run(exercise, function, [failing.case | {"steps": 100}]))


def _evidence(exercise: Exercise, trial: Trial, actual: Array | None) -> Rows:
    if trial.outcome.problem:
        return given(exercise, trial.case)
    return compared(exercise, trial.case, actual)


def _symptom(
    exercise: Exercise, function: Function, trial: Trial, actual: Array | None
) -> Feedback:
    """What can be said without knowing the cause."""
    outcome, case = trial.outcome, trial.case
    if outcome.problem:
        finding, nudges = outcome.problem, advice.for_error(outcome.error)
    elif actual is None or not has_shape_of(actual, exercise.result(case)):
        place = line_of_return(exercise, function, case)
        finding = (
            f"Your function should return {wanted(exercise, case)}. For the input below, "
            f"{quote(*place) if place else 'it'} returns {describe(outcome.value, actual)}."
        )
        nudges = [
            "Print the value just before you return it, and compare it with the expected one."
        ]
    elif not np.isfinite(actual).all():
        finding, nudges = (
            "Your result contains `nan` (not a number) or `inf` (infinity).",
            [advice.NOT_FINITE],
        )
        if place := first_bad_arithmetic(exercise, function, case):
            finding += f" The arithmetic first goes wrong at {quote(*place)}."
    else:
        finding = "Your result is wrong for the input below, the first test input that it fails on."
        nudges = [advice.BY_HAND]
    return Feedback([finding], _evidence(exercise, trial, actual), nudges)
