"""Search for a small edit of the learner's own code after which it passes.

The idea is from Singh, Gulwani and Solar-Lezama (PLDI 2013). A repair has been run on every case
and on fresh ones, so it cannot accuse falsely. The search is bounded by a count of work.
"""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise
from typing import Any

import numpy as np

from . import rearrangements, rewrites
from .cases import Case
from .draft import Change, Draft, Kind, Rule, apply, runnable, tidy
from .exercise import Exercise, Function
from .isolation import NotIsolated, Program
from .results import close, has_shape_of
from .trials import Trial, is_right, run_one

BUDGET = 800_000  # units of work. Compiling one character of a draft counts as one.
OVERHEAD = 150  # units, for each draft
QUICK = 4000  # units in which a right function gets through a small case
SECOND_TRIES = 4  # how many of the most promising edits are followed by another

INDEX = Rule(rewrites.add_index, "Does that line work with one item, or with all of them at once?")
MOVE = Rule(rearrangements.move, "When should that line run, and how many times?")
REMOVE = Rule(rearrangements.remove, "What is that line for? Is it in the formula?")
RULES = [  # where several edits pass, the first is used: so these are in a teacher's order
    Rule(rearrangements.add_return, "Which value should your function hand back?"),
    INDEX,
    Rule(rewrites.other_range, "Which numbers does that loop go through? Print them."),
    REMOVE,
    MOVE,
    Rule(rewrites.regroup, "In which order does Python work through that line?"),
    Rule(rewrites.add_to_divisor, "What should that line divide by?"),
    Rule(rewrites.leave_out, "Compare that line with the formula. Does it do something extra?"),
    Rule(rewrites.other_operator, "Check each operator and sign on that line."),
    Rule(rewrites.other_option, "What exactly does the function on that line work over?"),
    Rule(rewrites.other_function, "What does each function on that line do? How is it called?"),
    Rule(rewrites.other_name, "What does each name on that line hold at that moment?"),
    Rule(rewrites.exchange, "Check the order of the things on that line."),
    Rule(rearrangements.other_assignment, "What should that line do with its result?"),
    Rule(rewrites.copy_or_reshape, "What shape has each array there? Does another name share it?"),
    Rule(rewrites.other_number, "Where does each number on that line come from?"),
    Rule(rewrites.start_from_zeros, "Which value should that line start from?"),
    Rule(rewrites.take_part, "Which part of each array does that line need?"),
    Rule(rearrangements.assign_together, "Which values have changed by the time that line runs?"),
    Rule(rearrangements.add_statement, "Something is missing there. What else has to happen?"),
    Rule(rewrites.add_factor, "Compare that line with the formula. Is a factor missing?"),
    Rule(rewrites.add_function, "Compare that line with the formula. Is an operation missing?"),
    Rule(rewrites.add_term, "Compare that line with the formula. Is a part of it missing?"),
]


@dataclass(frozen=True)
class Repair:
    program: Program
    source: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class _Attempt:
    text: str
    rules: tuple[Rule, ...]
    changes: Sequence[Change] = ()
    promise: tuple[float, ...] = ()  # the larger, the nearer to right


def find_repair(
    exercise: Exercise, function: Function, failing: Case, order: Sequence[int] = ()
) -> Repair | None:
    """`failing` is a case that shows the mistake. `order` reorders the parameters first."""
    sizes = [np.size(v) for c in exercise.cases for v in c.values() if isinstance(v, np.ndarray)]
    counts = [v for case in exercise.cases for v in case.values() if isinstance(v, int)]
    with warnings.catch_warnings(action="ignore"):  # the compiler warns of some odd drafts
        try:
            program = Program(function, max([0, *sizes, *counts]))
        except NotIsolated:
            return None
        search = _Search(exercise, program, failing)
        found = search.run(_reordered(program.text, order))
        if found is None or found.text == program.text:  # it went wrong by a side effect
            return None
        return Repair(program, tidy(found.text), found.rules)


def _reordered(text: str, order: Sequence[int]) -> str:
    """The parameter that takes argument `order[i]` is now in place i."""
    draft = Draft(text, {}, None)
    last: Any = draft.tree.body[-1]
    parameters = getattr(last, "value", last).args.args  # a lambda, or a def
    if len(parameters) < len(order):
        return text
    pairs = zip(parameters, order, strict=False)
    return apply(text, [Change(*draft.span(parameters[to]), draft.source(p)) for p, to in pairs])


class _Search:
    def __init__(self, exercise: Exercise, program: Program, failing: Case) -> None:
        self.exercise, self.program, self.failing = exercise, program, failing
        self.rights = exercise.rights(failing)
        self.left, self.allowance = BUDGET, exercise.allowance // 10
        self.tried: dict[str, tuple[float, ...]] = {}  # each draft, and its promise
        self.found: _Attempt | None = None

    def run(self, text: str) -> _Attempt | None:
        """Try single edits, then twin edits, then a second edit after the most promising."""
        start = self.attempt(text, ())
        singles = list(self.edits_of(start))
        singles.sort(key=lambda each: each.promise, reverse=True)
        twins = list(self.twins(text, singles))
        better = [each for each in singles + twins if each.promise > start.promise]
        better.sort(key=lambda each: each.promise, reverse=True)
        distinct = {each.promise: each for each in reversed(better)}
        for promise in sorted(distinct, reverse=True)[:SECOND_TRIES]:
            for _ in self.edits_of(distinct[promise]):
                pass
        return self.found

    @property
    def over(self) -> bool:
        return self.found is not None or self.left <= 0

    def edits_of(self, base: _Attempt) -> Iterator[_Attempt]:
        """Each edit alone, and then in all the places where the very same edit can be made."""
        if self.over:
            return
        draft = self.observed(tidy(base.text))
        for rule in RULES:
            alike = defaultdict(list)
            changes = list(dict.fromkeys(draft.changes(rule)))
            for change in changes:
                alike[draft.text[change.start : change.end], change.text].append(change)
            everywhere = [group for group in alike.values() if len(group) > 1 and _apart(group)]
            for group in chain(([change] for change in changes), everywhere):
                if self.over:
                    return
                yield self.attempt(apply(draft.text, group), (*base.rules, rule), group)

    def twins(self, text: str, singles: Sequence[_Attempt]) -> Iterator[_Attempt]:
        """The same slip twice in different words, as on the lines for `theta0` and `theta1`."""
        alike = defaultdict(list)
        for each in singles:
            if len(each.changes) == 1:
                [change] = each.changes
                alike[each.rules, _outline(text[change.start : change.end], change.text)].append(
                    each
                )
        limit = self.left // 2
        for group in alike.values():
            for first, second in combinations(group[:4], 2):
                if self.over or self.left < limit:
                    return
                if _apart(changes := [*first.changes, *second.changes]):
                    yield self.attempt(apply(text, changes), first.rules, changes)

    def observed(self, text: str) -> Draft:
        kinds: dict[tuple, Kind] = {}
        trial = self.first_trial(text, kinds)[1]
        if trial and (trial.outcome.error or not trial.outcome.problem):
            self.allowance = QUICK + 2 * trial.outcome.work
        elif self.failing is self.exercise.cases[0]:  # it is endless, and so will most edits be
            self.allowance = QUICK
        return Draft(text, kinds, self.program.numpy)

    def first_trial(self, text: str, kinds: Any = None) -> tuple[Any, Trial | None]:
        self.left -= OVERHEAD + len(text)
        try:
            function = self.program.loader(runnable(text), kinds)()
        except Exception:  # not Python, or a default value cannot be worked out
            return None, None
        return function, self.trial(function, self.failing, self.allowance)

    def trial(self, function: Function, case: Case, allowance: int) -> Trial:
        trial = run_one(self.exercise, function, case, allowance)
        self.left -= OVERHEAD + trial.outcome.work
        return trial

    def attempt(
        self, text: str, rules: tuple[Rule, ...], changes: Sequence[Change] = ()
    ) -> _Attempt:
        if text not in self.tried:
            function, trial = self.first_trial(text)
            self.tried[text] = self.promise(trial) if trial else ()
            if trial and self.matches(trial, self.rights) and self.passes(function):
                self.found = _Attempt(text, rules)
        return _Attempt(text, rules, changes, self.tried[text])

    def matches(self, trial: Trial, rights: Sequence[Any]) -> bool:
        return not trial.changed and any(
            got is not None
            and has_shape_of(got, right)
            and close(got, right, self.exercise.tolerance)
            for got in self.exercise.readings(trial.outcome.value)
            for right in rights
        )

    def passes(self, function: Function) -> bool:
        exercise, trials = self.exercise, []
        for case in chain(exercise.cases, exercise.fresh_cases):
            trials.append(self.trial(function, case, exercise.allowance // 2))
            if not self.matches(trials[-1], exercise.rights(case)):
                return False
        return is_right(exercise, trials)

    def promise(self, trial: Trial) -> tuple[float, ...]:
        """First how far it got, then how many numbers are right, then how near they are."""
        if trial.outcome.problem:
            return (0, trial.outcome.work) if trial.outcome.error else ()
        right = self.rights[0]
        readings = [got for got in self.exercise.readings(trial.outcome.value) if got is not None]
        got = next((got for got in readings if has_shape_of(got, right)), None)
        if got is None or not np.isfinite(got).all():
            return (1, bool(readings))
        got, right = got.ravel(), right.ravel()
        gaps = abs(got - right) / (abs(right).max() + 1e-13)
        sizes = np.isclose(np.sort(abs(got)), np.sort(abs(right)))  # but for sign and order
        exact = gaps < self.exercise.tolerance
        return (2, exact.sum() + sizes.sum(), not trial.changed, -round(gaps.sum(), 9))


def _apart(changes: Sequence[Change]) -> bool:
    ordered = sorted(changes, key=lambda change: change.start)
    return all(one.end < other.start for one, other in pairwise(ordered))


def _outline(old: str, new: str) -> tuple:
    """What an edit adds and takes away, whichever digits the names end in."""
    before, after = (Counter(re.findall(r"[^\W\d]+|\b[\d.]+|[^\w\s()⟦⟧]", t)) for t in (old, new))
    return frozenset(before - after), frozenset(after - before)
