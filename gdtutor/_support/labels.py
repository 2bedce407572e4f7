"""pandas labels its rows and columns. Honour those labels, without importing pandas."""

import weakref
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .errors import InputError
from .words import listed

_rows_of_arrays: dict[int, Any] = {}


def _is_pandas(values: Any) -> bool:
    return hasattr(values, "iloc")


def _as_names(labels: Any) -> list[str] | None:
    """The labels 0, 1, 2, … are what pandas gives to things that have no names."""
    names = [str(label).strip() for label in labels]
    return None if names == _positions(len(names)) else names


def _positions(amount: int) -> list[str]:
    return [str(j) for j in range(amount)]


def column_names(table: Any) -> list[str] | None:
    """The names of a DataFrame's columns, or the name of a Series that is a column."""
    if not _is_pandas(table):
        return None
    if table.ndim == 2:
        return _as_names(table.columns)
    return [table.name.strip()] if isinstance(table.name, str) else None


def _names_of_new_rows(rows: Any, wanted: Sequence[str]) -> list[str] | None:
    """A Series is one row, named by its index, or the column of a single feature."""
    if not _is_pandas(rows) or rows.ndim == 2:
        return column_names(rows)
    if len(wanted) > 1:
        return _as_names(rows.index)
    words = [label.strip() for label in rows.index if isinstance(label, str)]
    was_cut_from_a_row = rows.name is not None and not isinstance(rows.name, str)
    if len(words) == len(rows) and (wanted[0] in words or was_cut_from_a_row):
        return words
    return column_names(rows)


def pick(values: Any, names: Sequence[str], wanted: Sequence[str], owner: str) -> Any:
    """The `wanted` columns of `values`, whose own are called `names`."""
    if list(names) == list(wanted):
        return values
    if missing := [name for name in wanted if name not in names]:
        raise InputError(f"{owner} no column for {listed(missing)}, only for {listed(names)}.")
    if repeated := sorted({name for name in wanted if [*names, *wanted].count(name) > 2}):
        raise InputError(f"Several columns are called {listed(repeated)}. Give each its own name.")
    return np.asarray(values)[..., [names.index(name) for name in wanted]]


def named_columns(rows: Any, wanted: Sequence[str]) -> list[np.ndarray] | None:
    """The `wanted` columns of a dict, a list of dicts or a pandas object, if it has names."""
    if isinstance(rows, list) and rows and all(isinstance(row, Mapping) for row in rows):
        each = [named_columns(row, wanted) or [] for row in rows]
        return [np.concatenate(column) for column in zip(*each, strict=True)]
    if isinstance(rows, Mapping):
        names = [str(name).strip() for name in rows]
        columns = [list(values) if np.ndim(values) else [values] for values in rows.values()]
    elif labels := _names_of_new_rows(rows, wanted):
        names, columns = labels, list(rows.to_numpy(object).reshape(-1, len(labels)).T)
    else:
        return None
    places = pick(range(len(names)), names or ["nothing"], wanted, "The new rows have")
    lengths = {len(columns[j]) for j in places}
    if len(lengths - {1}) > 1 or 0 in lengths:
        raise InputError("Give each column of the new rows one value, or one for every row.")
    return [np.resize(np.array([*columns[j]], object), max(lengths)) for j in places]


def by_name(rows: Any, wanted: Sequence[str] | None, features: int) -> Any:
    """New rows, with their columns in the order of the `wanted` names, where both have names."""
    if wanted and not _is_pandas(rows) and (columns := named_columns(rows, wanted)):
        return np.column_stack(columns)
    names = _names_of_new_rows(rows, wanted or _positions(features))
    if names is None or (wanted is None and sorted(names) != sorted(_positions(features))):
        return rows
    return pick(rows, names, wanted or _positions(features), "The new rows have")


def theta_by_name(theta: Any, features: Sequence[str] | None) -> Any:
    """A Series of θ in the order of the features. A label that is not a feature is θ₀'s."""
    names = _as_names(theta.index) if _is_pandas(theta) and theta.ndim == 1 else None
    if not names or not features or not set(names) & set(features):
        return theta
    return pick(
        theta, names, [name for name in names if name not in features] + [*features], "θ has"
    )


def _row_labels(values: Any) -> Any:
    return values.index if _is_pandas(values) else _rows_of_arrays.get(id(values))


def with_rows_of(source: Any, array: np.ndarray) -> np.ndarray:
    """Note that `array` has the rows of `source`, for as long as it lives. It stays an ordinary
    array, but `check_same_order` can still tell that add_intercept(X) was sorted and y was not."""
    labels = _row_labels(source)
    if labels is not None and len(labels) == len(array):
        _rows_of_arrays[id(array)] = labels
        weakref.finalize(array, _rows_of_arrays.pop, id(array), None)
    return array


def check_same_order(y: Any, other: Any, name: str) -> None:
    """Refuse rows that would pair one way by label, and another way by position."""
    ours, theirs = _row_labels(y), _row_labels(other)
    if ours is None or theirs is None or ours.equals(theirs):
        return
    if set(ours) == set(theirs):
        raise InputError(
            f"{name} and y have the same row labels in different orders, so it is not clear which "
            "rows belong together. To pair them by label, first call .sort_index() on both pandas "
            "objects. To pair them as they stand, call .to_numpy() on both."
        )
