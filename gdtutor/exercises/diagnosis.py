"""Exercises with a recipe: search the catalogue for the fewest mistakes that give a result."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from typing import Any

import numpy as np

from .._support.inputs import Array
from .._support.words import number
from .cases import Case
from .catalogue import CATALOGUE, LINE_WORDS, MATRIX_WORDS, Entry
from .exercise import Exercise, Explanation, Function, Results
from .feedback import Mistake
from .recipe import UNKNOWN, EndOf, Recipe
from .results import as_floats, close

Candidate = tuple[tuple[Entry, ...], dict[str, Any]]  # mistakes, and what they change in a recipe

MOST_MISTAKES = 2
MOST_HABITS = 2
USUAL_RATES = (0.01, 0.1, 1.0)


class RecipeExercise(Exercise):
    """An exercise whose formula takes a `Recipe`, so that its mistakes can be combined.

    `recipes` holds every convention that counts as right.
    """

    def __init__(
        self,
        name: str,
        signature: str,
        formula: Function,
        cases: Sequence[Case],
        recipes: Sequence[Recipe] = (Recipe(),),
        **options: Any,
    ) -> None:
        self.formula, self.recipes = formula, recipes
        first, *others = [_reference(signature.split(", "), formula, each) for each in recipes]
        super().__init__(first, cases, name=name, also_right=others, **options)

    def readings(self, value: Any) -> list[Array | None]:
        """An update may return extras, such as its costs, before or after θ."""
        if "alpha" in self.parameters and isinstance(value, tuple | list) and len(value) in (2, 3):
            parts: list[Any] = [0, slice(2), 1] if "x" in self.parameters else [0, 1]
            return [as_floats(value), *(as_floats(value[part]) for part in parts)]
        return [as_floats(value)]

    def explain(self, results: Results, habits_only: bool = False) -> list[Explanation]:
        results = [(as_table(case), actual) for case, actual in results]
        deaf = _ignores_alpha(results)
        most = 0 if habits_only else MOST_MISTAKES
        # A tiny fixed rate shrinks the trace of a second mistake, so look very closely first.
        tolerances = [1e-10, self.tolerance] if deaf else [self.tolerance]
        for tolerance, size in product(tolerances, range(most + MOST_HABITS + 1)):
            fitting = [
                self._explanation(entries, recipe)
                for entries, changes in candidates(self.name, size, most)
                if (changes.get("rate") is UNKNOWN) == deaf
                for right in self.recipes
                for recipe in _with_rates(self.formula, replace(right, **changes), results)
                if all(_reproduces(self.formula, recipe, *each, tolerance) for each in results)
            ]
            if fitting:
                return fitting
        return []

    def _explanation(self, entries: Sequence[Entry], recipe: Recipe) -> Explanation:
        words = LINE_WORDS if "x" in self.parameters else MATRIX_WORDS
        words = words | {"rate": number(recipe.rate or 0, 3)}
        mistakes = tuple(
            Mistake(
                entry.id,
                entry.finding.format(**words),
                entry.nudge.format(**words),
                entry.fix.format(**words),
                entry.habit,
            )
            for entry in entries
        )
        return Explanation(mistakes, lambda case: imitate(self.formula, recipe, as_table(case)))


def _reference(names: Sequence[str], formula: Function, recipe: Recipe) -> Function:
    def reference(*arguments: Any) -> Any:
        return formula(recipe, **as_table(dict(zip(names, arguments, strict=True))))

    parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
    reference.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return reference


def as_table(case: Case) -> Case:
    """The formulas see a line as a table with two columns."""
    case = dict(case)
    if "x" in case:
        case["X"] = np.vander(case.pop("x"), 2, increasing=True)
    if "theta0" in case:
        case["theta"] = np.array([case.pop("theta0"), case.pop("theta1")])
    return case


@cache
def candidates(name: str, size: int, most: int = MOST_MISTAKES) -> list[Candidate]:
    """Every way to combine `size` entries in this exercise, with at `most` so many not habits."""
    forms = [(entry, form) for entry in CATALOGUE if name in entry.where for form in entry.forms]
    habits = [each for each in forms if each[0].habit]
    slips = [each for each in forms if not each[0].habit]
    found = []
    for count in range(min(size, most) + 1):
        for some, others in product(combinations(slips, count), combinations(habits, size - count)):
            chosen = some + others
            entries = tuple(entry for entry, _ in chosen)
            changes = {field: value for _, form in chosen for field, value in form.items()}
            compatible = len(changes) == sum(len(form) for _, form in chosen)
            if compatible and len({entry.id for entry in entries}) == size:
                found.append((entries, changes))
    return found


def imitate(formula: Function, recipe: Recipe, case: Case) -> Array:
    """The result of a recipe, which is empty if its shapes clash."""
    if recipe.steps is UNKNOWN:
        recipe = replace(recipe, steps=Recipe.steps)
    try:
        return np.asarray(formula(recipe, **case))
    except (ValueError, IndexError):
        return np.empty(0)


def _reproduces(
    formula: Function, recipe: Recipe, case: Case, actual: Array, tolerance: float
) -> bool:
    if recipe.steps is not UNKNOWN:
        return close(actual, imitate(formula, recipe, case), tolerance)
    if actual.size < case["X"].shape[1]:
        return False
    minimum = np.linalg.lstsq(case["X"], case["y"], rcond=None)[0]
    if close(actual, minimum, 1e-3):
        # An exact minimum that owes nothing to alpha may not have come from descent at all.
        return recipe.rate is None or not close(actual, minimum, 1e-6)
    assert isinstance(formula, EndOf)
    inputs = {name: value for name, value in case.items() if name != "steps"}
    try:
        return _passes_through(formula.path(recipe, **inputs), actual.ravel(), tolerance)
    except (ValueError, IndexError):
        return False


def _passes_through(path: Iterator[Array], actual: Array, tolerance: float) -> bool:
    """Follow the path until it meets `actual` or has stopped getting closer."""
    near = tolerance * np.abs(actual).max()
    least, patience = np.inf, 0
    for theta in islice(path, 1, 1000):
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


def _with_rates(formula: Function, recipe: Recipe, results: Results) -> list[Recipe]:
    """The recipe itself, or if its rate is unknown, one for each rate that may fit."""
    if recipe.rate is not UNKNOWN:
        return [recipe]
    rates = list(USUAL_RATES)
    if recipe.steps is not UNKNOWN:
        case, actual = next((result for result in results if result[1].any()), results[0])
        rates = [_fit_rate(formula, recipe, case, actual.ravel(), rate) for rate in rates]
    return [replace(recipe, rate=rate) for rate in rates if rate > 1e-9]


def _fit_rate(formula: Function, recipe: Recipe, case: Case, actual: Array, rate: float) -> float:
    """The secant method, on all components at once. NaN if it finds nothing."""
    previous = 0.9 * rate
    before = imitate(formula, replace(recipe, rate=previous), case).ravel()
    for _ in range(12):
        now = imitate(formula, replace(recipe, rate=rate), case).ravel()
        if now.size != actual.size:
            break
        slope = (now - before) / (rate - previous)
        previous, before = rate, now
        rate += np.sum(slope * (actual - now)) / np.sum(slope**2)
        if not abs(rate - previous) > 1e-8 * abs(rate):
            return float(rate)
    return np.nan
