"""Gradient descent with right defaults: standardize, descend until settled, convert back."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.settling import descend_until_settled
from ._numerics.sizing import diagnose
from ._support.dataset import Dataset
from ._support.equations import equation_about
from ._support.inputs import Array
from ._support.labels import with_rows_of
from ._support.words import count, number
from .curvature import Stability
from .model import share_explained


def fit(data: Dataset | ArrayLike, y: ArrayLike | None = None) -> "Model":
    """Fit a linear model, with no learning rate or number of steps to choose.

    data: a data set, or a table X with no column of ones
    y:    the target of each sample, if `data` is only a table

    >>> import gdtutor as gd
    >>> model = gd.fit([1, 2, 3], y=[5, 7, 9])
    >>> round(model.intercept, 6), model.coefficients.round(6)
    (3.0, array([2.]))
    """
    # 1. Standardize the features, which makes the bowl as round as scaling can.
    diagnosis = diagnose(data, y)
    bowl = diagnosis.standardized

    # 2. Descend at the safe rate α = 1/L, until θ stops moving.
    alpha = Stability.of(bowl).overshoot
    checkpoints, thetas = descend_until_settled(diagnosis, alpha)

    # 3. Convert θ back to the original units.
    theta = diagnosis.scaler.to_raw(thetas[-1])

    return Model(
        data=diagnosis.data,
        intercept=float(theta[0]),
        coefficients=theta[1:],
        average_row=diagnosis.scaler.mean,
        average_prediction=float(thetas[-1, 0]),
        variance=bowl.variance,
        alpha=alpha,
        checkpoints=checkpoints,
        costs=bowl.costs(thetas),
        warnings=diagnosis.warnings,
    )


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """A fitted linear model, in the original units of its data."""

    data: Dataset
    intercept: float
    coefficients: Array
    average_row: Array  # the mean of each feature
    average_prediction: float  # the prediction for that row
    variance: float  # of the target
    alpha: float
    checkpoints: Array  # steps 0, 1, 2, 4, …
    costs: Array  # the cost at each of them
    warnings: list[str]

    @property
    def steps(self) -> int:
        return int(self.checkpoints[-1])

    @property
    def r_squared(self) -> float:
        """R² on the rows fitted, or NaN if the target never varies."""
        if not self.variance:
            return np.nan
        return max(0.0, share_explained(2 * self.costs[-1], self.variance))

    def predict(self, X_new: Dataset | dict | ArrayLike) -> Array:
        """Predict the target of new samples.

        X_new: rows of raw features, with no column of ones. A dict or a DataFrame is matched by
               name. Give a category or a date as the file does: {"hours": 3, "member": "yes"}

        >>> import gdtutor as gd
        >>> gd.fit([1, 2, 3], y=[5, 7, 9]).predict([10, 20]).round(6)
        array([23., 43.])
        """
        # This equals intercept + X_new @ coefficients, but loses no digits when x is far from 0.
        offsets = self.data.like_X(X_new) - self.average_row
        return with_rows_of(X_new, self.average_prediction + offsets @ self.coefficients)

    def __repr__(self) -> str:
        fitted = f"the {count(len(self.data.y), 'row')} fitted ({self.data.source})"
        score = f"R² = {self.r_squared:.4f} on {fitted}"
        lines = [
            equation_about(self.average_row, self.average_prediction, self.coefficients, self.data),
            score if self.variance else f"The target never varies in {fitted}, so there is no R².",
            f"Converged within {count(self.steps, 'step')} at α = {number(self.alpha, 3)}, "
            "on standardized features.",
            "The coefficients agree with exact least squares to at least six digits.",
        ]
        return "\n".join(lines + self.warnings)
