"""Columns that have been read, and the choice of a target and features among them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.dataset import Dataset
from .._support.inputs import Array, InputError
from .._support.words import count, listed

Choice = str | int


@dataclass
class Column:
    name: str
    values: Array  # NaN marks a gap
    left_out: str = ""  # why it is not used unless asked for
    problem: str = ""  # why it cannot be used
    note: str = ""  # how its cells were understood, if that is not obvious


@dataclass(repr=False)
class Table:
    """Every column of a source. `rows` holds the number by which the user knows each row."""

    source: str
    columns: list[Column]
    rows: NDArray[Any]
    notes: list[str]
    encoding_note: str = ""
    usual_target: str | None = None

    @property
    def numeric(self) -> list[str]:
        """The columns that `select` uses by default, in order."""
        return [column.name for column in self.columns if not column.left_out]

    def select(
        self, target: Choice | None = None, features: Choice | Iterable[Choice] | None = None
    ) -> Dataset:
        """Take the chosen columns, without the rows that have a gap in one of them."""
        used = self._choose(target, features)
        for column in used:
            if column.problem:
                raise InputError(f"{self.source}: {column.problem}")
        values = np.array([column.values for column in used])
        gaps = np.isnan(values)
        notes = [column.note for column in used if column.note] + self._unused(used)
        if (dropped := gaps.any(axis=0)).any():
            where = few([c.name for c, gap in zip(used, gaps, strict=True) if gap.any()])
            if dropped.all():
                raise InputError(
                    f"Every row of {self.source} has a gap in one of these columns: {where}. "
                    "Choose fuller columns with target= and features=[...]."
                )
            notes.append(rows_note(self.rows[dropped], f"with a gap in {where}"))
            values = values.compress(~dropped, axis=1)
        notes += filter(None, [*self.notes, self.encoding_note])
        *names, target_name = (column.name for column in used)
        return Dataset(values[:-1].T, values[-1], names, target_name, self.source, notes)

    def _choose(
        self, target: Choice | None, features: Choice | Iterable[Choice] | None
    ) -> list[Column]:
        """The features, then the target."""
        if features is None:
            features = []
        elif isinstance(features, str) or not isinstance(features, Iterable):
            features = [features]
        elif not (features := list(features)):
            raise InputError("features is empty. Choose at least one column.")
        chosen = [self._find(feature) for feature in features]
        spare = [j for j, c in enumerate(self.columns) if not c.left_out and j not in chosen]
        target = self.usual_target if target is None else target
        last = spare[-1:] if target is None else [self._find(target)]
        used = (chosen or [j for j in spare if j not in last]) + last
        if not last or len(used) < 2:
            raise InputError(
                f"{self.source} needs one column of numbers for the target and at least one "
                f"other for the features. {self._contents()}"
            )
        if len(set(used)) < len(used):
            raise InputError(
                f"Column {self.columns[max(used, key=used.count)].name!r} is chosen twice. "
                "A column is either the target or one of the features."
            )
        return [self.columns[j] for j in used]

    def _find(self, choice: Choice) -> int:
        names = [column.name for column in self.columns]
        is_position = isinstance(choice, Integral) and not isinstance(choice, bool)
        if is_position and -len(names) <= int(choice) < len(names):
            return int(choice) % len(names)
        if choice in names:
            return names.index(str(choice))
        matches = [j for j, name in enumerate(names) if folded(name) == folded(str(choice))]
        if len(matches) == 1:
            return matches[0]
        problem = "more than one column like" if matches else "no column"
        raise InputError(f"{self.source} has {problem} {choice!r}. {self._contents()}")

    def _unused(self, used: list[Column]) -> list[str]:
        if self.usual_target:  # a bundled set holds no surprises
            return []
        in_use = {column.name for column in used}
        reasons: dict[str, list[str]] = {}
        for column in self.columns:
            if column.name not in in_use:
                reasons.setdefault(column.left_out or "not chosen", []).append(column.name)
        return [
            f"Left out {count(len(names), 'column')} ({reason}): {few(names, 20)}."
            for reason, names in reasons.items()
        ]

    def _contents(self) -> str:
        names = [
            f"{j} {column.name!r}" + (f" ({column.left_out})" if column.left_out else "")
            for j, column in enumerate(self.columns)
        ]
        return f"Its columns, by position, are {few(names, 100)}. {self.encoding_note}".strip()

    def __repr__(self) -> str:
        return f"{self.source}: {count(len(self.rows), 'row')}. {self._contents()}"


def folded(name: str) -> str:
    """A name without the differences that nobody means: case, spacing, the form of accents."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def few(items: Any, most: int = 10) -> str:
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([str(item) for item in items[:most]] + more)


def rows_note(rows: Any, why: str) -> str:
    return f"Left out {count(len(rows), 'row')} {why}: row{'s' * (len(rows) > 1)} {few(rows)}."
