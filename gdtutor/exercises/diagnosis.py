"""Search the catalogue for the fewest mistakes that reproduce a learner's results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

import numpy as np

from .._support.inputs import Array
from .cases import Case
from .catalogue import CATALOGUE, LIKENESSES, Mistake
from .functions import EXERCISES, Exercise
from .recipe import UNKNOWN, EndOf, Recipe

Results = Sequence[tuple[Case, Array]]

MOST_MISTAKES = 2
USUAL_RATES = (0.01, 0.1, 1.0)


@dataclass(frozen=True)
class Explanation:
    mistakes: tuple[Mistake, ...]
    recipe: Recipe

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(mistake.id for mistake in self.mistakes)


def close(actual: Array, expected: Array, tolerance: float) -> bool:
    """Equal number by number, whatever the shapes. NaN and infinity equal nothing."""
    if actual.size != expected.size:
        return False
    gap = np.abs(actual.ravel() - expected.ravel()).max()
    return bool(gap <= tolerance * np.abs(expected).max() < np.inf)


def candidates(name: str, size: int) -> Iterator[Explanation]:
    """Every way to make exactly `size` compatible mistakes in this exercise."""
    forms = [(entry, form) for entry in CATALOGUE if name in entry.where for form in entry.forms]
    for chosen in combinations(forms, size):
        mistakes = tuple(mistake for mistake, _ in chosen)
        changes = {field: value for _, form in chosen for field, value in form.items()}
        compatible = len(changes) == sum(len(form) for _, form in chosen)
        if compatible and len({mistake.id for mistake in mistakes}) == size:
            for right in EXERCISES[name].recipes:
                yield Explanation(mistakes, replace(right, **changes))


def explain(name: str, results: Results) -> list[Explanation]:
    """The shortest explanations that fit every result. With no mistakes in it, one means right."""
    exercise = EXERCISES[name]
    deaf = _ignores_alpha(results)
    # A tiny fixed rate shrinks the trace of a second mistake, so look very closely first.
    tolerances = [1e-10, exercise.tolerance] if deaf else [exercise.tolerance]
    for tolerance, size in product(tolerances, range(MOST_MISTAKES + 1)):
        exercise = replace(exercise, tolerance=tolerance)
        fitting = [
            replace(candidate, recipe=recipe)
            for candidate in candidates(name, size)
            if (candidate.recipe.rate is UNKNOWN) == deaf
            for recipe in _with_rates(exercise, candidate.recipe, results)
            if all(_reproduces(exercise, recipe, *result) for result in results)
        ]
        if fitting:
            return fitting
    return []


def likenesses(name: str, results: Results) -> list[str]:
    """The hint of each likeness that fits every result."""
    exercise = EXERCISES[name]
    return [
        hint
        for where, form, hint in LIKENESSES
        for right in exercise.recipes
        if name in where
        and all(_reproduces(exercise, replace(right, **form), *result) for result in results)
    ]


def imitate(exercise: Exercise, recipe: Recipe, case: Case) -> Array:
    """The result of a recipe, which is empty if its shapes clash."""
    try:
        return exercise.result(case, recipe)
    except (ValueError, IndexError):
        return np.empty(0)


def _reproduces(exercise: Exercise, recipe: Recipe, case: Case, actual: Array) -> bool:
    if recipe.steps is not UNKNOWN:
        return close(actual, imitate(exercise, recipe, case), exercise.tolerance)
    minimum = np.linalg.lstsq(case["X"], case["y"], rcond=None)[0]
    if close(actual, minimum, 1e-3):
        # An exact minimum that owes nothing to alpha may not have come from descent at all.
        return recipe.rate is None or not close(actual, minimum, 1e-6)
    try:
        return _passes_through(exercise, recipe, case, actual.ravel())
    except (ValueError, IndexError):
        return False


def _passes_through(exercise: Exercise, recipe: Recipe, case: Case, actual: Array) -> bool:
    """Follow the path until it meets `actual` or has stopped getting closer."""
    assert isinstance(exercise.formula, EndOf)
    inputs = {name: value for name, value in exercise.inputs(case).items() if name != "steps"}
    near = exercise.tolerance * np.abs(actual).max()
    least, patience = np.inf, 0
    for theta in islice(exercise.formula.path(recipe, **inputs), 1, 1000):
        gap = np.abs(theta.ravel() - actual).max()
        least, patience = (gap, 10) if gap < 0.998 * least else (least, patience - 1)
        if gap <= near or patience <= 0:
            break
    return bool(gap <= near < np.inf)


def _ignores_alpha(results: Results) -> bool:
    """Whether two cases that differ only in alpha gave the very same result."""
    return any(
        one.get("alpha") != other.get("alpha") and np.array_equal(first, second)
        for (one, first), (other, second) in combinations(results, 2)
        if np.array_equal(one.get("y", 0), other.get("y", 0))
    )


def _with_rates(exercise: Exercise, recipe: Recipe, results: Results) -> list[Recipe]:
    """The recipe itself, or if its rate is unknown, one for each rate that may fit."""
    if recipe.rate is not UNKNOWN:
        return [recipe]
    rates = list(USUAL_RATES)
    if recipe.steps is not UNKNOWN:
        case, actual = next((result for result in results if result[1].any()), results[0])
        rates = [_fit_rate(exercise, recipe, case, actual.ravel(), rate) for rate in rates]
    return [replace(recipe, rate=rate) for rate in rates if rate > 1e-9]


def _fit_rate(exercise: Exercise, recipe: Recipe, case: Case, actual: Array, rate: float) -> float:
    """The secant method, on all components at once. NaN if it finds nothing."""
    previous = 0.9 * rate
    before = imitate(exercise, replace(recipe, rate=previous), case).ravel()
    for _ in range(12):
        now = imitate(exercise, replace(recipe, rate=rate), case).ravel()
        if now.size != actual.size:
            break
        slope = (now - before) / (rate - previous)
        previous, before = rate, now
        rate += np.sum(slope * (actual - now)) / np.sum(slope**2)
        if not abs(rate - previous) > 1e-8 * abs(rate):
            return float(rate)
    return np.nan
