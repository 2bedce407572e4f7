"""The inputs on which learners' functions are tried, smallest first.

The first table can be worked by hand. In the others the numbers of rows, columns and steps all
differ, so that no mistake can pass for another. All are well scaled, so that a loop which wrongly
runs until it converges still ends quickly.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support.inputs import Array
from ..model import add_intercept

Case = dict[str, Any]  # arguments by name


def as_argument(value: Any) -> Any:
    """A list of numbers becomes an array of floats. A list of arrays stays a list."""
    if isinstance(value, list) and not any(isinstance(item, np.ndarray) for item in value):
        with suppress(TypeError, ValueError):  # its rows differ in length
            if np.array(value).dtype.kind in "iuf":
                return np.array(value, dtype=float)
    return value


def case(**arguments: Any) -> Case:
    return {name: as_argument(value) for name, value in arguments.items()}


def varied(original: Case) -> list[Case]:
    """The same case with other numbers, and that again without its last sample."""
    rng = np.random.default_rng(0)

    def shrunk(value: Any) -> Any:
        """Signs stay as they are, and so do labels and a column of ones."""
        if isinstance(value, list):
            return [shrunk(item) for item in value]
        if not isinstance(value, float | np.ndarray) or np.asarray(value).dtype.kind != "f":
            return value
        kept = np.isin(np.atleast_1d(value), (-1, 0, 1)).all(axis=0)
        return value * np.where(kept, 1, rng.uniform(0.4, 1, np.shape(value)))[()]

    other = {name: shrunk(value) for name, value in original.items()}
    lengths = {name: len(v) for name, v in other.items() if isinstance(v, np.ndarray) and v.ndim}
    m = max(lengths.values(), default=0)
    shorter = {name: other[name][:-1] for name in lengths if lengths[name] == m}
    return [other, other | shorter] if m > 2 else [other]


SMALL = case(X=add_intercept([-1, 0, 2]), y=[0, 9, 6], theta=[6, 3])
MEDIUM = case(
    X=add_intercept([[1.5, 0.4], [-0.7, 1.6], [0.3, -1.2], [-1.3, -0.6], [1.1, 0.9]]),
    y=[5.3, -3.1, 7.4, 1.2, 2.6],
    theta=[0.7, -1.3, 2.1],
)
LARGE = case(
    X=add_intercept(
        [[1.4, 0.9, -0.6], [-1.6, 1.3, 1.2], [0.6, -1.5, 0.8], [-1.9, -0.7, -1.1],
         [0.2, 1.1, -1.4], [1.7, -0.4, 1.3], [-0.8, 0.3, 0.5]]
    ),
    y=[-4.2, 4.7, -6.1, -3.4, -2.3, -5.9, 1.8],
    theta=[-0.6, 1.7, 0.4, -2.2],
)  # fmt: skip

# Small numbers show up rounding and a loop that stops early. Big ones show up clipping.
FAINT = MEDIUM | {"y": MEDIUM["y"] / -700, "theta": MEDIUM["theta"] / 300}
LOUD = LARGE | {"y": LARGE["y"] * -900, "theta": LARGE["theta"] * 400}

TABLES = [SMALL, MEDIUM, LARGE, FAINT, LOUD]


def as_line(table: Case) -> Case:
    """The same case for an exercise with one feature."""
    theta0, theta1 = table["theta"][:2].tolist()
    return table | {"x": table["X"][:, 1].copy(), "theta0": theta0, "theta1": theta1}


# The third and fourth differ only in alpha, which shows whether alpha is used at all.
RUNS = [
    SMALL | {"alpha": 0.1, "steps": 1, "beta": 0.5},
    SMALL | {"alpha": 0.1, "steps": 2, "beta": 0.5},
    MEDIUM | {"alpha": 0.12, "steps": 4, "beta": 0.9},
    MEDIUM | {"alpha": 0.07, "steps": 4, "beta": 0.9},
    LARGE | {"alpha": 0.09, "steps": 11, "beta": 0.7},
    LOUD | {"alpha": 0.21, "steps": 6, "beta": 0.3},
]
FAINT_RUN = FAINT | {"alpha": 0.03, "steps": 8, "beta": 0.8}  # not for Adam, whose ε would show

BATCHES = [
    table | {"rows": np.array(rows)}
    for table, rows in zip(
        TABLES, [[2, 0], [4, 1, 0, 2], [5, 2, 6], [3], [6, 0, 3, 1, 4]], strict=True
    )
]
LABELLED = [SMALL | case(y=[0, 1, 1], theta=[0, 0])] + [
    table | {"y": (table["y"] > 1.5) * 1.0} for table in (MEDIUM, LARGE)
]
SCORED = [case(y=[1, 3, 5], predictions=[2, 3, 7])] + [
    case(y=table["y"], predictions=table["X"] @ table["theta"]) for table in TABLES[1:]
]
UNSCALED = [
    case(X_train=[[1, 10], [1, 30], [5, 10], [5, 30]], X_new=[[7, 20], [1, 50], [3, 40]]),
    case(
        X_train=LARGE["X"][:, 1:] * [2, 7, 0.04] + [3, -5, 1], X_new=MEDIUM["X"][:, ::-1].cumsum(0)
    ),
    case(X_train=MEDIUM["X"][:, 1:] * [900, 3] - [0, 40], X_new=LARGE["X"][:, 2:] * [-700, 9]),
]
SCALED_THETAS = [
    case(theta=[10, 6], mean=[4], std=[2]),
    case(theta=LARGE["theta"], mean=[3.5, -20, 0.8], std=[1.5, 6, 0.3]),
    case(theta=MEDIUM["theta"], mean=[-0.02, 0.07], std=[0.03, 0.011]),
]


@dataclass(frozen=True)
class Surface:
    """A function of θ that can show its formula."""

    formula: str
    height: Callable[[Array], float]

    def __call__(self, theta: Any) -> float:
        return float(self.height(np.asarray(theta, dtype=float).ravel()))


BOWL = Surface("θ₀² + 3θ₁", lambda t: t[0] ** 2 + 3 * t[1])
WAVE = Surface("θ₀θ₁ + 4 sin θ₂", lambda t: t[0] * t[1] + 4 * np.sin(t[2]))
RIPPLE = Surface("sin 2θ₀ − θ₁³ + θ₂θ₃", lambda t: np.sin(2 * t[0]) - t[1] ** 3 + t[2] * t[3])

SLOPES = [
    case(f=BOWL, theta=[2, 1]),
    case(f=WAVE, theta=[-2.5, 3.2, 0.0]),
    case(f=RIPPLE, theta=[0.1, -0.3, 0.6, -1.4]),
]
# The lowest is in the middle, first and last; heights have either sign, and any size.
ENDS = [
    {"f": f, "ends": list(np.array(ends, dtype=float))}
    for f, ends in [
        (BOWL, [[1, 2], [2, 0], [0, 3]]),
        (BOWL, [[1, -3], [0, 0], [-1, 1]]),
        (WAVE, [[1, 1, 0], [-1, 2, 1], [0, 0, -1], [3, -2, 0]]),
        (BOWL, [[0, 3], [1, 0], [2, 1], [-2, 0]]),
        (BOWL, [[4000, 5], [-3000, 2], [3500, -1]]),
        (BOWL, [[0, -1], [0.1, -2], [0.2, -2.02], [3, -4], [0, -2.005]]),
        (BOWL, [[0, -2], [0, -2.1], [1, 1]]),
        (BOWL, [[0.5, 0.5], [1, 0]]),
        (WAVE, [[2, 1, 1]]),
        (WAVE, [[0, 0, -4.7], [0, 0, 0]]),
    ]
]


def squared_off(original: Case) -> Case:
    """The same case with as many rows as columns, on which mismatched shapes raise no error."""
    table = original.get("X", original.get("X_train"))
    n = 2 if table is None else table.shape[1]
    tall = {"x", "X", "y", "X_train", "X_new"}
    return {name: value[:n] if name in tall else value for name, value in original.items()}
