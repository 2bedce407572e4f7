"""Read whatever a function returns as numbers, and compare it with the right result."""

from typing import Any

import numpy as np

from .._support.inputs import Array


def is_too_deep(value: Any, levels: int = 5) -> bool:
    """NumPy never finishes making an array from a list that has been appended to itself."""
    if not isinstance(value, list | tuple):
        return False
    inner = [item for item in value if isinstance(item, list | tuple)]
    return levels == 0 or any(is_too_deep(item, levels - 1) for item in inner)


def as_floats(value: Any) -> Array | None:
    """Any arrangement of real numbers as an array, and anything else as None."""
    if is_too_deep(value):
        return None
    try:
        if isinstance(value, tuple | list) and all(np.size(item) == 1 for item in value):
            value = [np.ravel(item)[0] for item in value]
        array = np.asarray(value)
        wordy = array.dtype == object and any(isinstance(v, str | None) for v in array.flat)
        if wordy or array.dtype.kind not in "biufO" or not array.size:
            return None
        return array.astype(float)
    except Exception:  # converting a learner's own kind of object runs their code
        return None


def has_shape_of(actual: Array | None, expected: Array) -> bool:
    """A row or a column will do for a flat array, and a 1×1 array for a number."""
    if actual is None or expected.ndim >= 2:
        return actual is not None and actual.shape == expected.shape
    return actual.size == expected.size == max(actual.shape, default=1)


def close(actual: Array, expected: Array, tolerance: float) -> bool:
    """Equal number by number, whatever the shapes. NaN and infinity equal nothing."""
    if actual.size != expected.size:
        return False
    gap = np.abs(actual.ravel() - expected.ravel()).max()
    return bool(gap <= tolerance * np.abs(expected).max() + 1e-13 < np.inf)


def joined(value: Any) -> Array | None:
    """The numbers of a tuple such as (weights, bias), whose parts differ in size, in one row."""
    if not isinstance(value, tuple | list) or not value:
        return None
    parts = [numbers for numbers in map(as_floats, value) if numbers is not None]
    return np.concatenate(parts, axis=None) if len(parts) == len(value) else None
