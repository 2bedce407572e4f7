"""From a learner's function to feedback on it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._support.inputs import Array
from .._support.words import listed, number
from . import advice
from .attempts import assigns_blank, has_blank, is_starter, tripped_on_blank
from .cases import Case, squared_off
from .catalogue import LINE_WORDS, MATRIX_WORDS, MUTATES_INPUT, NO_RETURN, Mistake
from .diagnosis import Explanation, close, explain, imitate, likenesses
from .evidence import compared, describe, given, show
from .feedback import Feedback
from .functions import EXERCISES, Exercise
from .source import Place, idle_loop, is_learners, quote
from .trials import (
    Trial,
    as_floats,
    bind,
    divides_by_zero,
    first_bad_arithmetic,
    has_shape_of,
    line_of_return,
    printed,
    returned,
    run,
    signature_of,
)

Function = Callable[..., Any]

NOT_ATTEMPTED = Feedback(
    ["Write your code in place of the blanks, then run the cell again."], attempted=False
)


def grade(name: str, function: Any) -> Feedback:
    exercise = EXERCISES[name]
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
    if last.problem:
        feedback = _unfinished(name, function, trials[-1])
    elif any(trial.outcome.value is None for trial in trials):
        feedback = _nothing_returned(name, function, trials)
    else:
        feedback = _judge_results(name, function, trials)
    if not feedback.passed and _out_of_order(exercise, function):
        return _wrong_signature(exercise, function, "lists its parameters in a different order")
    timed_out = last.problem and last.error is None
    unexplained = not (feedback.passed or feedback.mistakes or timed_out)
    first = exercise.arguments(exercise.cases[0])
    if name == "adam" and unexplained and divides_by_zero(function, first):
        feedback = replace(feedback, nudges=[advice.COUNT_FROM_ONE])
    return _with_mutation(exercise, feedback, trials)


def _still_blank(exercise: Exercise) -> Feedback:
    return Feedback(
        [f"Your function still returns `...`. It should return {exercise.returns}."],
        nudges=["Put your result in place of the `...`, and keep that `return` below your code."],
    )


def _cannot_call(exercise: Exercise, function: Any) -> Feedback | None:
    if not callable(function):
        return Feedback(
            [f"This exercise needs a function, but got {describe(function, as_floats(function))}."],
            nudges=["Pass the function's name alone. Parentheses after the name would call it."],
        )
    try:
        bind(function, dict.fromkeys(exercise.parameters))
    except TypeError:
        return _wrong_signature(exercise, function, "does not take these arguments")
    return None


def _out_of_order(exercise: Exercise, function: Function) -> bool:
    names = list(signature_of(function).parameters)[: len(exercise.parameters)]
    return names != exercise.parameters and set(names) == set(exercise.parameters)


def _wrong_signature(exercise: Exercise, function: Function, problem: str) -> Feedback:
    code = getattr(function, "__code__", None)
    where = f" at {quote(code, code.co_firstlineno)}" if code and is_learners(code) else ""
    return Feedback(
        [f"The checker passes `({exercise.signature})`, but your function{where} {problem}."],
        fixes=[f"Give it exactly these parameters, in this order: `({exercise.signature})`."],
    )


def _unfinished(name: str, function: Function, trial: Trial) -> Feedback:
    """The function raised an error or ran out of time."""
    exercise, error = EXERCISES[name], trial.outcome.error
    hints = advice.for_error(error, exercise.arguments(trial.case))
    feedback = Feedback([trial.outcome.problem or ""], given(exercise, trial.case), hints)
    if isinstance(error, ValueError) and _has_whole_table(trial.case):
        # Shapes that clash here may fit on square tables, where the mistake can show itself.
        trials = run(exercise, function, [squared_off(case) for case in exercise.cases])
        fitting = _explanations(name, trials, returned(exercise, trials))
        clashing = [
            explanation
            for explanation in fitting
            if explanation.mistakes and not imitate(exercise, explanation.recipe, trial.case).size
        ]
        if mistakes := _agreed(clashing):
            feedback = _adding(exercise, replace(feedback, nudges=[]), mistakes, clashing[0])
    return feedback


def _has_whole_table(case: Case) -> bool:
    return ("X" in case or "X_train" in case) and "rows" not in case


def _nothing_returned(name: str, function: Function, trials: list[Trial]) -> Feedback:
    exercise = EXERCISES[name]
    silent = next(trial for trial in trials if trial.outcome.value is None)
    feedback = _adding(exercise, Feedback([], compared(exercise, silent.case, None)), [NO_RETURN])
    if any(trial.outcome.value is not None for trial in trials):
        finding = "Your function returns a value for some inputs, but nothing for the one below."
        return replace(feedback, findings=[finding], nudges=["Does every branch reach a `return`?"])
    results = [printed(trial) for trial in trials]
    fitting = _settle(exercise, function, _explanations(name, trials, results))
    if mistakes := _agreed(fitting):
        case, actual = _first_wrong(exercise, trials, results, any_shape=True)
        label = "printed" if silent.outcome.printed else "worked out"
        feedback = replace(feedback, evidence=compared(exercise, case, actual, label))
        return _adding(exercise, feedback, mistakes, fitting[0])
    return feedback


def _judge_results(name: str, function: Function, trials: list[Trial]) -> Feedback:
    exercise = EXERCISES[name]
    results = returned(exercise, trials)
    fitting = _settle(exercise, function, _explanations(name, trials, results))
    expected = [exercise.result(trial.case) for trial in trials]
    if fitting and not fitting[0].mistakes and all(map(has_shape_of, results, expected)):
        finding = f"Your function gave the right result on all {len(trials)} test inputs."
        return Feedback([finding], passed=True)
    case, actual = _first_wrong(exercise, trials, results)
    evidence = compared(exercise, case, actual)
    if mistakes := _agreed(fitting):
        return _adding(exercise, Feedback([], evidence), mistakes, fitting[0])
    arguments, hints = exercise.arguments(case), _observations(name, function, trials, results)
    if actual is None or not has_shape_of(actual, exercise.result(case)):
        value = next(trial.outcome.value for trial in trials if trial.case is case)
        place = line_of_return(function, arguments)
        finding = (
            f"Your function should return {exercise.returns}. For the input below, "
            f"{quote(*place) if place else 'it'} returns {describe(value, actual)}."
        )
        hints += advice.for_shapes(describe(value, actual), exercise.arguments(case))
        nudge = "Print the value just before you return it, and compare it with the expected one."
    elif not np.isfinite(actual).all():
        line = first_bad_arithmetic(function, arguments)
        finding = "Your result contains `nan` (not a number) or `inf` (infinity)."
        finding += f" The arithmetic first goes wrong at {line}." if line else ""
        nudge = advice.NOT_FINITE
    else:
        finding = "Your result is wrong for the input below, the smallest test input it fails on."
        nudge = (
            "Work this input out by hand. Then print the values along the way in your function, "
            "and find the first that differs from your working."
        )
    return Feedback([finding], evidence, hints or [nudge])


def _observations(
    name: str, function: Function, trials: Sequence[Trial], results: Sequence[Array | None]
) -> list[str]:
    """Hints that name no mistake."""
    exercise = EXERCISES[name]
    if loop := _idle_loop(exercise, function):
        return [
            f"The loop at {quote(*loop)} never uses its own variable, so every pass works with "
            "the same values. Did you leave out `[i]`? `y` is all the targets, and `y[i]` is one."
        ]
    known = _known(trials, results)
    words = LINE_WORDS if exercise.one_feature else MATRIX_WORDS
    return [hint.format(**words) for hint in likenesses(name, known)] if known else []


def _idle_loop(exercise: Exercise, function: Function) -> Place | None:
    """Only a sum over the samples is suspect: a loop over steps has no need of its variable."""
    code = getattr(function, "__code__", None)
    sums = "y" in exercise.parameters and "steps" not in exercise.parameters
    return idle_loop(code) if sums and code and is_learners(code) else None


def _known(trials: Sequence[Trial], results: Sequence[Array | None]) -> list[tuple[Case, Array]]:
    """Each case with its result, or nothing unless all the results are numbers."""
    known = [(t.case, r) for t, r in zip(trials, results, strict=True) if r is not None]
    return known if len(known) == len(trials) else []


def _explanations(
    name: str, trials: Sequence[Trial], results: Sequence[Array | None]
) -> list[Explanation]:
    known = _known(trials, results)
    return explain(name, known) if known else []


def _settle(
    exercise: Exercise, function: Function, fitting: list[Explanation]
) -> list[Explanation]:
    """Drop the explanations that only share a factor of m with what the function really does.

    A loop that adds the same thing m times cancels a correct division by m. So does broadcasting
    in a plain sum, but given one target too many, only broadcasting gets past the subtraction.
    """
    if _idle_loop(exercise, function) and any("not-averaged" in each.ids for each in fitting):
        return []
    broadcasting = [explanation for explanation in fitting if "broadcast" in explanation.ids]
    case = exercise.cases[0]
    if len(broadcasting) in (0, len(fitting)) or "rows" in case:
        return fitting
    spare = [case | {"y": np.append(case["y"], target)} for target in (1, 2)]
    outcomes = [trial.outcome for trial in run(exercise, function, spare)]
    error, m = str(outcomes[-1].error), len(case["y"])
    if re.search("reshape|matmul|aligned", error):  # either kind of function may fail like this
        return fitting
    made_a_table = f"({m},{m + 1})" in error or f"({m + 1},{m})" in error
    used_the_spare = (
        not outcomes[-1].problem and len({f"{o.value}{o.printed}" for o in outcomes}) > 1
    )
    return [
        each for each in fitting if ("broadcast" in each.ids) == (made_a_table or used_the_spare)
    ]


def _agreed(fitting: Sequence[Explanation]) -> list[Mistake]:
    """The mistakes to name: none, if the explanations disagree."""
    return list(fitting[0].mistakes) if len({each.ids for each in fitting}) == 1 else []


def _first_wrong(
    exercise: Exercise,
    trials: Sequence[Trial],
    results: Sequence[Array | None],
    any_shape: bool = False,
) -> tuple[Case, Array | None]:
    """The smallest case that is wrong under every convention, or failing that, under the first."""
    for recipes in (exercise.recipes, exercise.recipes[:1]):
        for trial, actual in zip(trials, results, strict=True):
            rights = [exercise.result(trial.case, recipe) for recipe in recipes]
            if (
                actual is None
                or not (any_shape or has_shape_of(actual, rights[0]))
                or not any(close(actual, right, exercise.tolerance) for right in rights)
            ):
                return trial.case, actual
    return trials[0].case, results[0]


def _with_mutation(exercise: Exercise, feedback: Feedback, trials: Sequence[Trial]) -> Feedback:
    trial = next((trial for trial in trials if trial.changed), None)
    if trial is None:
        return feedback
    if feedback.passed:
        after = [
            (f"{name} afterwards", "changed" if (now := as_floats(value)) is None else show(now))
            for name, value in trial.changed.items()
        ]
        feedback = Feedback(["The result is right."], given(exercise, trial.case) + after)
    names = listed([f"`{name}`" for name in trial.changed])
    mutation = replace(MUTATES_INPUT, finding=f"{MUTATES_INPUT.finding} It changes {names}.")
    return _adding(exercise, feedback, [mutation])


def _adding(
    exercise: Exercise,
    feedback: Feedback,
    mistakes: Sequence[Mistake],
    explanation: Explanation | None = None,
) -> Feedback:
    words = LINE_WORDS if exercise.one_feature else MATRIX_WORDS
    if explanation and explanation.recipe.rate:
        words = words | {"rate": number(explanation.recipe.rate, 3)}
    return replace(
        feedback,
        findings=[*feedback.findings, *(each.finding.format(**words) for each in mistakes)],
        nudges=[*feedback.nudges, *(each.nudge.format(**words) for each in mistakes)],
        fixes=[*feedback.fixes, *(each.fix.format(**words) for each in mistakes)],
        mistakes=[*feedback.mistakes, *(each.id for each in mistakes)],
    )
