"""Turn what a user passes into clean arrays and numbers, or say why that cannot be done."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError as InputError
from .labels import by_name, check_same_order, column_names, theta_by_name
from .words import count

Array = NDArray[np.float64]

HISTORY_LIMIT = 25_000_000  # numbers kept by one run: 200 MB


def as_numbers(values: ArrayLike, name: str) -> Array:
    """An array of finite floats, of any shape, that is not empty."""
    if values is None or values is ...:
        raise InputError(f"{name} is {'None' if values is None else 'still ...'}, not numbers.")
    try:
        array = np.asarray(values)
        if np.ma.is_masked(values) or array.dtype.kind in "cmM":
            raise ValueError("it has masked or complex entries, dates or times")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"{name} must hold only numbers, in rows of equal length ({error})."
        ) from None
    if array.size == 0:
        raise InputError(f"{name} is empty.")
    if not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(np.atleast_1d(array)))[0])
        problem = "NaN (not a number)" if np.isnan(np.atleast_1d(array)[place]) else "infinite"
        raise InputError(f"{name}[{', '.join(map(str, place))}] is {problem}.")
    return array


def as_vector(values: ArrayLike, name: str) -> Array:
    """A flat array. One number, or a single column or row, will do."""
    array = as_numbers(values, name)
    if array.size != max(array.shape, default=1):
        raise InputError(f"{name} must be a flat list of numbers, but has shape {array.shape}.")
    return array.reshape(-1)


def as_features(values: ArrayLike, name: str = "X") -> Array:
    """A table with a row for each sample. A flat list is one feature."""
    array = as_numbers(values, name)
    if array.ndim > 2:
        raise InputError(f"{name} must be a table of rows and columns, not of shape {array.shape}.")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def as_rows(values: ArrayLike, features: int, names: Sequence[str] | None = None) -> Array:
    """New samples with known features. With several, a flat list is one sample."""
    values = by_name(values, names, features)
    rows = as_features(values, "X_new")
    if features > 1 and np.ndim(values) == 1:
        rows = rows.T
    if rows.shape[1] != features:
        raise InputError(
            f"Each new row needs {features} number(s), one for each feature and no leading 1, "
            f"but these rows have {rows.shape[1]}."
        )
    return rows


def as_table(X: ArrayLike) -> Array:
    """The X of the formulas, which has a column for each θ."""
    array = as_numbers(X, "X")
    if array.ndim != 2:
        raise InputError(
            f"X must be a table with a row for each sample, but has shape {array.shape}. "
            "gd.add_intercept(x) makes one from a flat x."
        )
    return array


def as_targets(y: ArrayLike, X: Any) -> Array:
    """One target for each row of X. Pass X as the user gave it, with any labels."""
    targets, rows = as_vector(y, "y"), len(np.atleast_1d(X))
    if len(targets) != rows:
        raise InputError(
            f"X has {count(rows, 'row')} but y has {count(len(targets), 'value')}: they must match."
        )
    check_same_order(y, X, "X")
    return targets


def as_scored(y: ArrayLike, predictions: ArrayLike) -> tuple[Array, Array]:
    """Targets, and one prediction for each."""
    targets = as_vector(y, "y")
    h = as_exactly(predictions, len(targets), "predictions", "one for each y")
    check_same_order(y, predictions, "predictions")
    return targets, h


def as_exactly(values: ArrayLike, length: int, name: str, meaning: str) -> Array:
    """A flat array of a known length. `meaning` says what its numbers are."""
    vector = as_vector(values, name)
    if len(vector) != length:
        raise InputError(
            f"{name} needs {count(length, 'number')}, {meaning}, but has {len(vector)}."
        )
    return vector


def as_theta(theta: ArrayLike, X: Any, name: str = "theta") -> Array:
    """One parameter for each column of the table X."""
    vector, columns = as_vector(theta_by_name(theta, column_names(X)), name), np.shape(X)[1]
    if len(vector) != columns:
        hint = " Did you forget gd.add_intercept?" if len(vector) == columns + 1 else ""
        raise InputError(
            f"X has {count(columns, 'column')} but {name} has {count(len(vector), 'value')}: "
            f"they must match.{hint}"
        )
    return vector


def as_hypothesis(
    theta: ArrayLike, features: int, names: Sequence[str] | None = None, name: str = "theta"
) -> Array:
    """θ₀, and then one parameter for each feature."""
    meaning = "the intercept and then one for each feature"
    return as_exactly(theta_by_name(theta, names), features + 1, name, meaning)


def positive(value: Any, name: str, or_zero: bool = False) -> float:
    """A finite number above zero."""
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf or not (value or or_zero):
        wanted = "0 or more" if or_zero else "greater than 0"
        raise InputError(f"{name} must be a finite number {wanted}, not {value!r}.")
    return float(value)


def whole(value: Any, name: str, least: int = 0) -> int:
    """A whole number. 1e5 will do."""
    if not isinstance(value, Real) or not least <= float(value) < math.inf or value % 1:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(float(value))


def as_settings(
    alpha: float, steps: int, epsilon: float | None, decay: float, parameters: int
) -> tuple[float, int, float | None, float]:
    """The settings of a run, refused at once if its history would be too large to keep."""
    steps = whole(steps, "steps")
    most = HISTORY_LIMIT // (parameters + 1) - 1
    if steps > most:
        raise InputError(
            f"{steps:,} steps are too many: a run keeps its whole history, up to "
            f"{HISTORY_LIMIT:,} numbers, which here allows {most:,} steps. "
            "Standardized features need far fewer."
        )
    epsilon = None if epsilon is None else positive(epsilon, "epsilon")
    return positive(alpha, "alpha"), steps, epsilon, positive(decay, "decay", or_zero=True)
