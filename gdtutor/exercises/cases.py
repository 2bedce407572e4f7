"""The inputs on which learners' functions are tried, smallest first.

The first table can be worked by hand. In the others the numbers of rows, columns and steps all
differ, so that no mistake can pass for another. All are well scaled, so that a loop which wrongly
runs until it converges still ends quickly.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support.inputs import Array
from ..model import add_intercept

Case = dict[str, Any]  # arguments by name


def case(**arguments: Any) -> Case:
    """Lists become arrays of floats."""
    return {
        name: np.array(value, dtype=float) if isinstance(value, list) else value
        for name, value in arguments.items()
    }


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

TABLES = [SMALL, MEDIUM, LARGE]
LINES = [table | {"X": table["X"][:, :2], "theta": table["theta"][:2]} for table in TABLES]


def with_settings(tables: list[Case]) -> list[Case]:
    """The third and fourth differ only in alpha, which shows whether alpha is used at all."""
    settings = [(0, 0.1, 1, 0.5), (0, 0.1, 2, 0.5), (1, 0.12, 4, 0.9), (1, 0.07, 4, 0.9)]
    return [
        tables[index] | {"alpha": alpha, "steps": steps, "beta": beta}
        for index, alpha, steps, beta in [*settings, (2, 0.09, 11, 0.7)]
    ]


BATCHES = [
    table | {"rows": np.array(rows)}
    for table, rows in zip(TABLES, [[2, 0], [4, 1, 0, 2], [5, 2, 6]], strict=True)
]
LABELLED = [SMALL | case(y=[0, 1, 1], theta=[0, 0])] + [
    table | {"y": (table["y"] > 1.5) * 1.0} for table in (MEDIUM, LARGE)
]
SCORED = [case(y=[1, 3, 5], predictions=[2, 3, 7])] + [
    case(y=table["y"], predictions=table["X"] @ table["theta"]) for table in (MEDIUM, LARGE)
]
UNSCALED = [
    case(X_train=[[1, 10], [1, 30], [5, 10], [5, 30]], X_new=[[7, 20], [1, 50], [3, 40]]),
    case(
        X_train=LARGE["X"][:, 1:] * [2, 7, 0.4] + [3, -5, 1], X_new=MEDIUM["X"][:, ::-1].cumsum(0)
    ),
]
SCALED_THETAS = [
    case(theta=[10, 6], mean=[4], std=[2]),
    case(theta=LARGE["theta"], mean=[3.5, -20, 0.8], std=[1.5, 6, 0.3]),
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

SLOPES = [case(f=BOWL, theta=[2, 1]), case(f=WAVE, theta=[-2.5, 3.2, 0.0])]
ENDS = [
    {"f": f, "ends": list(np.array(ends, dtype=float))}
    for f, ends in [
        (BOWL, [[1, 2], [2, 0], [0, 3]]),
        (BOWL, [[1, -3], [0, 0], [-1, 1]]),
        (WAVE, [[1, 1, 0], [-1, 2, 1], [0, 0, -1], [3, -2, 0]]),
    ]
]


def squared_off(original: Case) -> Case:
    """The same case with as many rows as columns, on which mismatched shapes raise no error."""
    n = original["X" if "X" in original else "X_train"].shape[1]
    tall = {"X", "y", "X_train", "X_new"}
    return {name: value[:n] if name in tall else value for name, value in original.items()}
