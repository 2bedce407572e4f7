"""A data set: the features, the target and their names."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, InputError, as_features, as_rows, as_targets, positive, whole
from .labels import column_names, pick
from .words import count, subscript


class Coding(Protocol):
    """Between a file's own values, such as "yes" or a date, and the numbers in X."""

    def encode(self, rows: Any) -> Any: ...

    def decode(self, X: Array) -> dict[str, Any]: ...


class Dataset:
    """Samples to learn from.

    X:        a row for each sample and a column for each feature, with no column of ones
    y:        the target of each sample
    features: the names of the columns of X; a DataFrame brings its own
    target:   the name of y
    source:   where the samples came from
    notes:    what was left out, and why

    >>> import gdtutor as gd
    >>> gd.Dataset([1, 3], [2, 6], features=["hours"], target="pay")
    Data: 2 samples
    Features (X): hours
    Target (y):   pay
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        features: Sequence[str] | None = None,
        target: str | None = None,
        source: str = "Data",
        notes: Sequence[str] = (),
    ) -> None:
        labels = column_names(X)
        features = labels if features is None else [str(name).strip() for name in features]
        self.X = as_features(_chosen(X, labels or [], features or [])).copy()
        self.y = as_targets(y, X).copy()
        if target is None:
            target = (column_names(y) or ["y"])[0]
        n = self.X.shape[1]
        self.named = features is not None
        if features is None:
            features = [f"x{subscript(j + 1)}" for j in range(n)]
        if len(features) != n:
            raise InputError(f"X has {n} column(s), but {len(features)} names were given.")
        self.features, self.target = features, str(target)
        self.source, self.notes = source, list(notes)
        self.coding: Coding | None = None  # gd.load sets it for categories, dates and units

    @property
    def names(self) -> list[str] | None:
        """The features' names, unless they are only the made-up x₁, x₂, …."""
        return self.features if self.named else None

    def like_X(self, rows: Any) -> Array:
        """New rows, with the columns of X. Columns that have names are matched by name."""
        if self.coding and not isinstance(rows, Dataset):
            rows = self.coding.encode(rows)
        elif self.coding and rows.coding and rows.coding is not self.coding:
            rows = self.coding.encode(rows.coding.decode(rows.X))  # its levels may differ
        if isinstance(rows, Dataset):
            both_named = rows.named and self.named
            owner = "The new rows have"
            rows = pick(rows.X, rows.features, self.features, owner) if both_named else rows.X
        return as_rows(rows, len(self.features), self.names)

    def split(self, test_share: float = 0.25, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Shuffle the rows and deal them into (training rows, test rows).

        test_share: the share of the rows to set aside for testing
        seed:       the same seed always gives the same shuffle

        >>> import gdtutor as gd
        >>> train, test = gd.load("cars").split(0.25)
        >>> len(train.y), len(test.y)
        (294, 98)
        """
        m = len(self.y)
        held_out = round(positive(test_share, "test_share") * m)
        if not 0 < held_out < m:
            raise InputError(f"A test share of {test_share} of {m} rows leaves one part empty.")
        order = np.random.default_rng(whole(seed, "seed")).permutation(m)
        train, test = (
            Dataset(self.X[rows], self.y[rows], self.names, self.target, f"{self.source}, {part}")
            for rows, part in [(order[held_out:], "training set"), (order[:held_out], "test set")]
        )
        train.coding = test.coding = self.coding
        return train, test

    def __repr__(self) -> str:
        lines = [
            f"{self.source}: {count(len(self.y), 'sample')}",
            f"Features (X): {', '.join(self.features)}",
            f"Target (y):   {self.target}",
        ]
        return "\n".join(lines + self.notes)


def as_dataset(data: Dataset | ArrayLike, y: ArrayLike | None = None) -> Dataset:
    """Take either a data set, or X and y."""
    if isinstance(data, Dataset) and y is None:
        return data
    if isinstance(data, Dataset) or y is None:
        raise InputError("Pass one data set, made by gd.load(...) or by gd.Dataset(X, y).")
    return Dataset(data, y)


def _chosen(X: ArrayLike, labels: list[str], features: list[str]) -> ArrayLike:
    """Features that are labels of X choose those columns. New names only rename them."""
    only_renamed = len(features) == len(labels) and all(
        new == old or new not in labels for new, old in zip(features, labels, strict=True)
    )
    if only_renamed or not set(labels) & set(features):
        return X
    return pick(X, labels, features, "X has")
