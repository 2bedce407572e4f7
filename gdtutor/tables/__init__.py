"""Bundled data sets and users' files."""

import numpy as np

from ..bundled import bundled
from ..dataset import Dataset

TARGETS = {"food_truck": "profit", "thirty_samples": "y", "cars": "mpg"}


def load(name: str, target: str | None = None, features: list[str] | None = None) -> Dataset:
    """Read a bundled data set."""
    table = np.genfromtxt(bundled("data") / f"{name}.csv", delimiter=",", names=True)
    target = target or TARGETS[name]
    features = features or [column for column in table.dtype.names or () if column != target]
    return Dataset(np.column_stack([table[f] for f in features]), table[target], features, target)
