"""Gradient descent with right defaults, and measures of how good a fit is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import closed_form
from ._numerics.conditioning import diagnose
from ._support.dataset import Dataset, names_in
from ._support.inputs import Array, InputError, as_rows, as_targets, as_vector
from ._support.words import count, listed, number
from .curvature import Stability

DOUBLINGS = 30  # `fit` gives up after 2³⁰ steps, about a billion
SETTLED = 1e-10  # it stops when doubling the steps moves the slopes by less than this share
AGREEMENT = 1e-7  # and answers only if it is then this close to exact least squares


def r_squared(y: ArrayLike, predictions: ArrayLike) -> float:
    """R², the share of the variance of y that the predictions explain."""
    h = as_vector(predictions, "predictions")
    y = as_targets(y, h)
    if (y == y[0]).all():
        raise InputError("R² needs targets that vary, but every y is the same.")
    return float(1 - np.mean((h - y) ** 2) / y.var())


def rmse(y: ArrayLike, predictions: ArrayLike) -> float:
    """The root of the mean squared error: a typical miss, in the units of y."""
    h = as_vector(predictions, "predictions")
    return float(np.sqrt(np.mean((h - as_targets(y, h)) ** 2)))


def equation(theta: ArrayLike, data: Dataset, digits: int = 5) -> str:
    """The hypothesis written out with the data's own names."""
    intercept, *slopes = as_vector(theta, "theta")
    if len(slopes) != len(data.features):
        raise InputError(f"theta needs {len(data.features) + 1} values, not {len(slopes) + 1}.")
    terms = [
        f" {'-' if slope < 0 else '+'} {number(abs(slope), digits)} × {name}"
        for slope, name in zip(slopes, data.features, strict=True)
    ]
    return f"{data.target} = {number(intercept, digits)}{''.join(terms)}"


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """A fitted linear model, in the original units of its data."""

    data: Dataset
    intercept: float
    coefficients: Array
    r_squared: float  # NaN when the target never varies
    alpha: float
    checkpoints: Array  # steps 0, 1, 2, 4, …
    costs: Array  # the cost at each of them
    warnings: list[str]

    @property
    def steps(self) -> int:
        return int(self.checkpoints[-1])

    def predict(self, X_new: Dataset | ArrayLike) -> Array:
        """Predict from rows of raw features. A data set or a DataFrame is matched by name."""
        names, wanted = names_in(X_new), self.data.features
        rows = X_new.X if isinstance(X_new, Dataset) else X_new
        # A single feature may come as a column of a DataFrame, whose labels name rows.
        column = len(wanted) == 1 and np.ndim(rows) == 1 and wanted[0] not in (names or [])
        if names and self.data.named and names != wanted and not column:
            if missing := [name for name in wanted if name not in names]:
                raise InputError(f"The new rows have no column for {listed(missing)}.")
            rows = np.asarray(rows)[..., [names.index(name) for name in wanted]]
        return self.intercept + as_rows(rows, len(wanted)) @ self.coefficients

    def __repr__(self) -> str:
        score = f"R² = {self.r_squared:.4f} on the {count(len(self.data.y), 'row')} fitted"
        lines = [
            equation([self.intercept, *self.coefficients], self.data),
            "The target never varies, so there is no R²." if np.isnan(self.r_squared) else score,
            f"Converged within {count(self.steps, 'step')} at α = {number(self.alpha, 3)}, "
            "on standardized features.",
            "The coefficients agree with exact least squares to at least six digits.",
        ]
        return "\n".join(lines + self.warnings)


def fit(data: Dataset | ArrayLike, y: ArrayLike | None = None) -> Model:
    """Standardize, descend at α = 1/L until θ stops moving, and answer in the original units.

    Takes a data set, or X (with no column of ones) and y.
    """
    diagnosis = diagnose(data, y)
    bowl = diagnosis.standardized
    alpha, start = Stability.of(bowl).overshoot, np.zeros(len(bowl.sizes))
    thetas = closed_form.milestones(bowl, start, alpha, DOUBLINGS)

    # Slopes are compared with the largest slope, or with y's own size if they are all but zero.
    size = max(abs(thetas[-1, 1:]).max(), 1e-6 * np.sqrt(bowl.variance)) or 1.0
    tolerance = size + np.eye(len(start))[0] * abs(thetas[-1, 0])
    settled = (abs(np.diff(thetas, axis=0)) <= SETTLED * tolerance).all(axis=1)
    right = (abs(thetas - bowl.bottom) <= AGREEMENT * tolerance).all(axis=1)
    if not right[-1] and not (settled & right[:-1]).any():
        names = diagnosis.nearly_dependent or diagnosis.dependent or diagnosis.data.features
        raise InputError(
            f"The columns {listed(names)} are nearly dependent: one is almost a mix of the others. "
            "Descent would not settle their coefficients in a billion steps. Leave one of "
            "them out, or use gd.least_squares."
        )
    last = int(np.append(settled & right[:-1], True).argmax())

    intercept, *slopes = diagnosis.scaler.to_raw(thetas[last] * [1, *diagnosis.varies])
    costs = bowl.costs(np.vstack([start, thetas[: last + 1]]))
    return Model(
        diagnosis.data,
        float(intercept),
        np.array(slopes),
        max(0.0, float(1 - 2 * costs[-1] / bowl.variance)) if bowl.variance else np.nan,
        alpha,
        np.append(0, 2.0 ** np.arange(last + 1)),
        costs,
        diagnosis.warnings,
    )
