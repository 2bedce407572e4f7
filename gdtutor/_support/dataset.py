"""A data set: the features, the target and their names."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import InputError, as_features, as_targets, positive, whole
from .words import count, subscript


class Dataset:
    """Samples to learn from. `X` is (m, n), with no column of ones, and `y` is (m,).

    `source` says where they came from, and `notes` what was left out and why.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        features: Sequence[str] | None = None,
        target: str = "y",
        source: str = "Data",
        notes: Sequence[str] = (),
    ) -> None:
        self.X = as_features(X).copy()
        self.y = as_targets(y, self.X).copy()
        n = self.X.shape[1]
        self.named = features is not None
        if features is None:
            features = [f"x{subscript(j + 1)}" for j in range(n)]
        if len(features) != n:
            raise InputError(f"X has {n} column(s), but {len(features)} names were given.")
        self.features, self.target = [str(name).strip() for name in features], str(target)
        self.source, self.notes = source, list(notes)

    def split(self, test_share: float = 0.25, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Shuffle the rows and deal them into (training rows, test rows)."""
        m = len(self.y)
        held_out = round(positive(test_share, "test_share") * m)
        if not 0 < held_out < m:
            raise InputError(f"A test share of {test_share} of {m} rows leaves one part empty.")
        order = np.random.default_rng(whole(seed, "seed")).permutation(m)
        train, test = (
            Dataset(self.X[rows], self.y[rows], names_in(self), self.target, source)
            for rows, source in [(order[held_out:], "Training set"), (order[:held_out], "Test set")]
        )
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
    return Dataset(data, y, names_in(data) if hasattr(data, "columns") else None)


def names_in(rows: Any) -> list[str] | None:
    """The feature names of a data set, a DataFrame or one of its rows, if it has any."""
    if isinstance(rows, Dataset):
        return rows.features if rows.named else None
    labels = getattr(rows, "columns", rows.index) if hasattr(rows, "iloc") else []
    named = any(isinstance(label, str) for label in labels)
    return [str(label).strip() for label in labels] if named else None
