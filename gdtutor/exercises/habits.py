"""Recognise code that follows another course's conventions, or leans on the notebook's names.

Each guess is tested: the function is called the way that it seems to expect, and the guess is
reported only if the results can then be explained.
"""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, combinations, islice, permutations, product
from types import FunctionType
from typing import Any

import numpy as np

from .._support.words import listed
from .diagnosis import RecipeExercise
from .exercise import Exercise, Function
from .feedback import Mistake
from .results import has_shape_of
from .source import globals_read, is_learners_function, scope_of
from .trials import returned, run, run_one, signature_of

USUAL_NAMES = {  # what other courses call each argument
    "X": "x|features|inputs", "x": "xs?|features?", "y": "ys?|.*(true|actual|target|label).*",
    "predictions": "h|.*(pred|hat).*", "theta": "w|thetas|weights|params|coef.*",
    "theta0": "b|.*0|intercept|bias", "theta1": "w|.*1|slope|weight",
    "alpha": "lr|eta|.*rate", "steps": ".*(iter|epoch|steps).*", "rows": ".*(idx|ind|batch).*",
    "X_train": ".*train.*", "X_new": ".*(new|test).*", "mean": "mu|means", "std": "sigma|sd|stds",
}  # fmt: skip
MOST_GUESSES = 24

SLOPE_FIRST = Mistake(
    "slope-first",
    "Your function puts the slope before the intercept, as courses do that write (w, b). This "
    "course puts the intercept first, in the arguments and in the result: (`theta0`, `theta1`).",
    "Which of your two numbers is multiplied by x?",
    "Put the intercept before the slope, in the `def` line and after `return`.",
    habit=True,
)
ONES_ADDED = Mistake(
    "ones-added",
    "Your function brings in the intercept itself, as some courses do. In this course, `X` "
    "arrives with its column of ones already in place.",
    "Print the `X` that your function receives. What is in its first column?",
    "Use `X` just as it arrives.",
    habit=True,
)
OTHER_START = Mistake(
    "other-start",
    "Your descent does not start from zeros. Other courses start elsewhere, often at random. This "
    "course starts every parameter at 0, so that results can be compared.",
    "What does your function return when `steps` is 0?",
    "Set every parameter to 0 before the loop.",
    habit=True,
)


def argument_order(exercise: Exercise, order: Sequence[int]) -> Mistake:
    theirs = ", ".join(exercise.parameters[i] for i in order)
    return Mistake(
        "argument-order",
        f"Your function takes its arguments in a different order, as if they were `({theirs})`. "
        f"This exercise passes `({exercise.signature})`.",
        "Python matches arguments by their position, not by their names.",
        f"List the parameters in this order: `({exercise.signature})`.",
        habit=True,
    )


def outside_name(names: Sequence[str]) -> Mistake:
    quoted = listed([f"`{name}`" for name in names])
    return Mistake(
        "outside-name",
        f"Your function reads {quoted} from outside itself. So its result depends on what the "
        "notebook holds, and not only on the inputs that it is given.",
        "Is every value in your function a parameter, or worked out from the parameters?",
        "Work out everything that the function needs from its own parameters.",
    )


@dataclass(frozen=True)
class Guess:
    """A way to call a function, and what to tell the learner if it then makes sense."""

    mistakes: tuple[Mistake, ...]
    function: Function  # takes the exercise's arguments
    order: Sequence[int] = ()  # the argument that each of the learner's parameters expects


def guess_by_names(exercise: Exercise, function: Function) -> Guess | None:
    """The order of arguments that the parameters' names call for, if it is not the exercise's."""
    orders = list(islice(_orders(exercise, function), 2))
    if len(orders) != 1 or list(orders[0]) == sorted(orders[0]):
        return None
    return _reordering(exercise, function, orders[0])


def carried_over(exercise: Exercise, function: Function) -> list[str]:
    """The outside names that a function changes, if a second call then gives another result."""
    before = outside_data(function)
    if not before:
        return []
    twin = isolated(function)
    first, second = (returned(exercise, run(exercise, twin, exercise.cases[:1]))[0] for _ in "12")
    if first is None or second is None or np.array_equal(first, second, equal_nan=True):
        return []
    return [name for name, now in outside_data(twin).items() if repr(now) != repr(before[name])]


def guesses(exercise: Exercise, function: Function) -> Iterator[Guess]:
    yield from islice(_without_outside_names(exercise, function), MOST_GUESSES)
    for order in islice(_orders(exercise, function), MOST_GUESSES):
        if list(order) != sorted(order):
            yield _reordering(exercise, function, order)
    if isinstance(exercise, RecipeExercise) and "x" in exercise.parameters:
        yield Guess((SLOPE_FIRST,), lambda *arguments: _pair_reversed(function(*arguments)))
    elif exercise.parameters[0] == "X":
        yield Guess((ONES_ADDED,), lambda X, *others: function(X[:, 1:], *others))


def starts_elsewhere(exercise: Exercise, function: Function) -> bool:
    """When every target is 0, a descent from zeros stays there, and one from elsewhere moves."""
    if not isinstance(exercise, RecipeExercise) or "steps" not in exercise.parameters:
        return False
    case = exercise.cases[0] | {"y": 0 * exercise.cases[0]["y"]}
    probes = [case | {"alpha": 0.0, "steps": 0}, case | {"steps": 2}]
    trials = [run_one(exercise, function, probe, exercise.allowance // 20) for probe in probes]
    start, later = returned(exercise, trials)
    if start is None or later is None or not has_shape_of(start, exercise.result(case)):
        return False
    return bool(np.isfinite(start).all() and start.any() and not np.array_equal(start, later))


def _orders(exercise: Exercise, function: Function) -> Iterator[tuple[int, ...]]:
    """Each way to give the arguments to the parameters that does not go against their names."""
    names = list(signature_of(function).parameters)[: len(exercise.parameters)]
    if len(names) < len(exercise.parameters):
        return
    wanted = [_meanings(name, exercise.parameters) for name in names]
    for order in islice(permutations(range(len(names))), 5040):
        if all(i in meanings or not meanings for i, meanings in zip(order, wanted, strict=True)):
            yield order


def _meanings(name: str, parameters: Sequence[str]) -> list[int]:
    if name in parameters:
        return [parameters.index(name)]
    patterns = [USUAL_NAMES.get(each, re.escape(each)) for each in parameters]
    return [i for i, pattern in enumerate(patterns) if re.fullmatch(pattern, name, re.IGNORECASE)]


def _reordering(exercise: Exercise, function: Function, order: Sequence[int]) -> Guess:
    def reordered(*arguments: Any) -> Any:
        return function(*(arguments[i] for i in order))

    theirs = [exercise.parameters[i] for i in order]
    if not {"theta0", "theta1"} <= {*theirs} or theirs.index("theta0") < theirs.index("theta1"):
        return Guess((argument_order(exercise, order),), reordered, order)
    mistakes = [SLOPE_FIRST]
    if sum(place != i for place, i in enumerate(order)) > 2:
        mistakes.append(argument_order(exercise, order))
    return Guess(tuple(mistakes), reordered, order)


def with_pair_reversed(guess: Guess) -> Guess:
    """Whoever takes (w, b) probably returns (w, b) too."""
    return replace(guess, function=lambda *arguments: _pair_reversed(guess.function(*arguments)))


def _pair_reversed(value: Any) -> Any:
    if isinstance(value, tuple | list | np.ndarray) and len(value) in (2, 3):
        return value[1], value[0]
    return None


def outside_data(function: Any) -> dict[str, Any]:
    """The notebook's numbers, arrays and lists that a function reads."""
    if not is_learners_function(function):
        return {}
    scope = scope_of(function)
    data = int | float | np.number | np.ndarray | list
    names = globals_read(function.__code__)
    return {name: scope[name] for name in names if isinstance(scope.get(name), data)}


def isolated(function: Any, **values: Any) -> Function:
    """The same function, but with copies of the notebook's data, or with these `values`."""
    data = outside_data(function)
    if not data:
        return function
    copies = {name: copy(value) for name, value in data.items() if name not in values}
    scope = function.__globals__ | copies | values
    twin = FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin


def _without_outside_names(exercise: Exercise, function: Function) -> Iterator[Guess]:
    """Let one or two outside names stand for an argument, or for a number of rows or columns."""
    example = exercise.cases[0]

    def stand_ins(value: Any) -> list[tuple[int, int | None]]:
        """Each as the place of an argument, and the axis to measure if it is for a count."""
        dimensions = [getattr(example[name], "ndim", 0) for name in exercise.parameters]
        same = [(i, None) for i, n in enumerate(dimensions) if n == getattr(value, "ndim", 0)]
        counts = [(i, axis) for i, n in enumerate(dimensions) for axis in range(n)]
        return [*counts, *same] if isinstance(value, int) else [*same]

    def standing_in(choice: dict[str, tuple[int, int | None]]) -> Function:
        def with_stand_ins(*arguments: Any) -> Any:
            values = {
                name: arguments[i] if axis is None else arguments[i].shape[axis]
                for name, (i, axis) in choice.items()
            }
            return isolated(function, **values)(*arguments)

        return with_stand_ins

    data = {name: value for name, value in outside_data(function).items() if stand_ins(value)}
    for names in chain(combinations(data, 1), combinations(data, 2)):
        for choice in product(*(stand_ins(data[name]) for name in names)):
            yield Guess((outside_name(names),), standing_in(dict(zip(names, choice, strict=True))))
