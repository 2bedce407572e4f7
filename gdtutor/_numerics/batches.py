"""Mini-batches: estimate the gradient from a few rows at a time."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.inputs import Array, whole
from .landscape import Function


def deal(m: int, batch_size: int, rng: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    """Row numbers, batch after batch, reshuffled for each pass over the data."""
    while True:
        order = rng.permutation(m)
        for first in range(0, m, batch_size):
            yield order[first : first + batch_size]


def batch_gradients(X: ArrayLike, y: ArrayLike, batch_size: int, seed: int | None) -> Function:
    """A gradient function that uses the next batch each time it is called."""
    table, targets = np.ascontiguousarray(X, dtype=float), np.asarray(y, dtype=float).reshape(-1)
    rng = np.random.default_rng(None if seed is None else whole(seed, "seed"))
    batches = deal(len(targets), batch_size, rng)

    def gradient(theta: Array) -> Array:
        rows = next(batches)
        batch = table.take(rows, axis=0)
        return (batch.dot(theta) - targets[rows]).dot(batch) / len(rows)

    return gradient


def passes(steps: int, m: int, batch_size: int) -> Array:
    """How many times over the data have been read after 0, 1, …, `steps` steps."""
    full, extra = np.divmod(np.arange(steps + 1), -(-m // batch_size))
    return full + extra * batch_size / m
