"""Look at the ground round a point of any function: is it the bottom of a dip?"""

from enum import Enum, auto

import numpy as np

from .._support.inputs import Array
from .landscape import Function

NEARBY = 1e-4  # how far to look round, as a share of the size of each θⱼ, or of 1
CLOSE = 0.05  # a bottom within this share counts as close


class Place(Enum):
    BOTTOM = auto()
    NEAR_A_BOTTOM = auto()
    ELSEWHERE = auto()


def negligible(height: float, fallen: float) -> float:
    """A drop in f that nobody would notice, either beside f's own size or on its own."""
    relative = 1e-6 * abs(height) + 1e-9 * fallen
    return min(relative, max(1e-6, 1e-10 * abs(height)))


def place_of(f: Function, grad: Function, theta: Array, fallen: float, rate: float) -> Place:
    """Look both ways along each axis of the ground's curvature, and fit a parabola to each.

    A dip so steep that steps at this `rate` would throw θ out again is no resting place.
    """
    here, g, radii = f(theta), np.array(grad(theta)), NEARBY * np.maximum(1, abs(theta))
    bend = np.array([grad(theta + nudge) - g for nudge in np.diag(radii)]) * radii
    if not np.isfinite(bend).all():
        return Place.ELSEWHERE
    axes = np.linalg.eigh(bend + bend.T)[1].T * radii

    def rises(offsets: Array) -> Array:
        return np.array([[f(theta + d) - here, f(theta - d) - here] for d in offsets])

    near = rises(axes)
    rounding = 1e-14 * max(abs(here), abs(near).max())
    level, curvatures = abs(near).max(axis=1) <= rounding, near.sum(axis=1)
    if not (curvatures[~level] > 0).all():
        return Place.ELSEWHERE
    if level.any():  # a valley floor, or a plateau? Look farther along it, and diagonally too
        mixes = np.random.default_rng(0).uniform(-1, 1, (8, level.sum()))
        far = rises(np.vstack([axes[level], mixes @ axes[level]]) / NEARBY)
        if (far < -rounding).any() or (level.all() and not (far.min(axis=1) > rounding).any()):
            return Place.ELSEWHERE

    slopes, curvatures, axes = (axes @ g)[~level], curvatures[~level], axes[~level]
    drops = slopes**2 / (2 * curvatures)
    reaches = -slopes / curvatures  # to the bottom of each parabola, in lengths of its axis
    # A slope that only flattens out, as exp(−θ) does, fits a parabola too, but never rises again.
    sloping = (drops > rounding) | (near[~level].min(axis=1) < -rounding)
    beyond = (16 * (reaches + np.sign(reaches)))[:, None] * axes
    if any(f(theta + offset) < here - rounding for offset in beyond[sloping]):
        return Place.ELSEWHERE
    left = max(drops.sum(), -near.min())
    holds = not g.any() or rate * np.linalg.norm(bend / radii / radii[:, None], 2) < 2
    if holds and left <= negligible(here, max(fallen, near.max())) + 1e-18 * near.max():
        return Place.BOTTOM
    close = (abs(reaches @ axes) <= CLOSE / NEARBY * radii).all()
    return Place.NEAR_A_BOTTOM if close else Place.ELSEWHERE
