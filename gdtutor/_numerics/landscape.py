"""Any function of θ: check that descent can use it, and measure its slopes."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support.inputs import Array, InputError, as_numbers, as_vector
from .._support.words import count
from .bowl import Bowl

Function = Callable[[Array], Any]
UNDEFINED = (ArithmeticError, ValueError)  # what `math` raises where NumPy gives NaN or infinity


def finite_differences(f: Function, theta: ArrayLike) -> Array:
    """The gradient without calculus: nudge each θⱼ both ways, and divide rise by run.

    f:     a function that takes an array θ and returns one number
    theta: where to measure its slopes

    >>> import gdtutor as gd
    >>> gd.finite_differences(lambda t: t[0] ** 2 + 5 * t[1], [3, 0]).round(6)
    array([6., 5.])
    """
    theta = as_vector(theta, "theta")
    return as_landscape(f, None, theta)[1](theta)


def _measured_slopes(f: Function, theta: Array) -> Array:
    slopes = []
    for j, value in enumerate(theta.tolist()):
        h = 6e-6 * max(1.0, abs(value))  # smaller drowns in rounding; larger feels the curve
        ahead, behind = theta.copy(), theta.copy()
        ahead[j], behind[j] = value + h, value - h
        slopes.append((f(ahead) - f(behind)) / (2 * h))
    return np.array(slopes, dtype=float)


def as_landscape(f: Function, grad: Function | None, start: Array) -> tuple[Function, Function]:
    """Make sure that f gives one number, and that grad gives an array shaped like θ.

    A failure at the start is the caller's mistake. Later it means that θ has left the map: NaN.
    """
    if isinstance(f, Bowl) and grad:  # our own, which need no checking
        return f, grad
    if not callable(f) or not (grad is None or callable(grad)):
        raise InputError("f must be a function of θ, and grad another one or None.")
    locked = start.view()
    locked.flags.writeable = False  # a function that changes θ would corrupt the history
    height = _checked_height(f, locked)
    if grad is None:
        return height, lambda theta: _measured_slopes(height, theta)
    return height, _checked_slopes(grad, start, locked)


def _checked_height(f: Function, start: Array) -> Function:
    try:
        first = f(start)
    except (*UNDEFINED, TypeError) as error:
        raise InputError(
            f"f must take one array θ and leave it unchanged. At the start it failed: {error}"
        ) from error
    first = as_numbers(first, "f(start)")
    if first.size != 1:
        raise InputError(f"f must return one number, but it returned {first.size}.")
    returns_an_array = first.ndim > 0

    def height(theta: Array) -> float:
        try:
            value = np.asarray(f(theta)).item() if returns_an_array else f(theta)
        except UNDEFINED:
            return math.nan
        return math.nan if type(value) is complex else value

    return height


def _checked_slopes(grad: Function, start: Array, locked_start: Array) -> Function:
    shape = start.shape

    def slopes(theta: Array) -> Array:
        try:
            g = grad(locked_start if theta is start else theta)
        except UNDEFINED as error:
            if theta is start:
                raise InputError(f"grad failed at the start: {error}") from error
            return np.full(shape, math.nan)
        if type(g) is np.ndarray and g.shape == shape:
            return g
        if g is None or np.size(g) != len(start):
            wanted = count(len(start), "slope")
            raise InputError(f"grad must return {wanted}, one for each θ, not {g!r}.")
        return np.asarray(g, dtype=float).reshape(shape)

    return slopes


@np.errstate(all="ignore")
def heights(f: Function, window: ArrayLike, points: int = 90) -> tuple[Array, Array, Array]:
    """f on a grid over [[left, right], [low, high]]: the two axes, and NaN where f is undefined."""
    ends = as_numbers(window, "window")
    if ends.shape != (2, 2) or (ends[:, 0] >= ends[:, 1]).any():
        raise InputError("window must be [(left, right), (low, high)], each pair rising.")
    x, y = np.linspace(ends[:, 0], ends[:, 1], points).T
    z = np.full((points, points), np.nan)
    for i, j in np.ndindex(z.shape):
        with suppress(*UNDEFINED, TypeError):
            z[i, j] = np.asarray(f(np.array([x[j], y[i]]))).item()
    if not np.isfinite(z).any():
        raise InputError("f must turn one array, θ, into one finite number inside the window.")
    return x, y, np.where(np.isfinite(z), z, np.nan)
