"""A hypothesis written out, with enough digits to be worked by hand."""

import numpy as np
from numpy.typing import ArrayLike

from .dataset import Dataset, as_dataset
from .inputs import Array, as_hypothesis, whole
from .words import number


def equation(theta: ArrayLike, data: Dataset, digits: int = 5) -> str:
    """The hypothesis written out with the data's own names.

    theta:  the intercept, and then a coefficient for each feature
    data:   the data set that θ belongs to
    digits: significant digits. A number gets more if rounding it would spoil the predictions

    >>> import gdtutor as gd
    >>> gd.equation([-3.89578, 1.19303], gd.load("food_truck"), digits=3)
    'profit = -3.9 + 1.19 × population'
    """
    data = as_dataset(data)
    theta = as_hypothesis(theta, len(data.features), data.names)
    centre = np.zeros(len(data.features))
    return equation_about(centre, theta[0], theta[1:], data, whole(digits, "digits", least=1))


def equation_about(
    centre: Array, height: float, slopes: Array, data: Dataset, digits: int = 5
) -> str:
    """The same for the hypothesis height + slopes · (x − centre)."""
    h = height + (data.X - centre) @ slopes
    scale = max(np.ptp(data.y), np.ptp(h)) or abs(h).max()
    # What rounding each term may add to a prediction, against the range that matters.
    slack = max(10.0 ** (1 - digits) * scale, 1e-14 * abs(h).max()) / (len(slopes) + 1)
    # No number of digits will do for a feature as far from 0 as a count of microseconds.
    origins = np.where(1e-15 * abs(slopes * data.X[0]) > slack, data.X[0], 0)

    def written(value: float, multiplies: float) -> str:
        if abs(value) * multiplies < 1e-13 * scale:  # only the computer's rounding
            return "0"
        for enough in range(digits, 17):
            if abs(float(f"{value:.{enough}g}") - value) * multiplies <= slack:
                return number(value, enough)
        return number(value, 17)

    text = f"{data.target} = {written(height + float(slopes @ (origins - centre)), 1)}"
    largest = abs(data.X - origins).max(axis=0)
    for name, slope, origin, size in zip(data.features, slopes, origins, largest, strict=True):
        if origin:
            name = f"({name} {_sign(-origin)} {number(abs(origin), 17)})"
        text += f" {_sign(slope)} {written(abs(slope), size)} × {name}"
    return text


def _sign(value: float) -> str:
    return "-" if value < 0 else "+"
