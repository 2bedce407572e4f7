"""A flat slice through the bowl, on which descent can be drawn however many features there are."""

import numpy as np
from numpy.typing import ArrayLike

from .._numerics.bowl import Bowl
from .._support.inputs import Array, InputError


class Plane:
    """The (θ₀, θ₁) plane or, with more parameters, that of the gentlest and steepest axes."""

    def __init__(self, bowl: Bowl) -> None:
        self.bowl = bowl
        _, s, V = bowl.svd
        if len(s) < 2:
            raise InputError("A picture of the cost needs two rows of data or more.")
        self.whole = V.shape[1] == 2
        self.names = ("θ₀", "θ₁") if self.whole else ("along", "across")
        ends = V[[max(bowl.rank - 1, 1), 0]] if not self.whole else np.eye(2)
        # An axis has no sign of its own. Choose one, so that every machine draws the same.
        self.axes = ends * np.sign(ends[[0, 1], abs(ends).argmax(axis=1)])[:, None]
        self.bottom = self.place(bowl.bottom)
        self._steep = V[s**2 > s[0] ** 2 / 2]  # only along these can a stable run overshoot
        swing = abs(self.axes @ V[0])
        self.across = int(len(self._steep) > 1 or 2 * swing[1] >= swing[0])

    def place(self, thetas: ArrayLike) -> Array:
        """Where each θ is drawn."""
        return np.asarray(thetas) @ self.axes.T

    def moved(self, theta: Array, place: ArrayLike) -> Array:
        """θ, slid along the plane until it is drawn at `place`."""
        return theta + (np.asarray(place) - self.place(theta)) @ self.axes

    def floor(self, thetas: Array) -> Array:
        """The point of the valley floor that lies beside each θ."""
        return thetas - (thetas - self.bowl.bottom) @ self._steep.T @ self._steep

    def rings(self, costs: ArrayLike, points: int = 200) -> Array:
        """The contour, an ellipse, for each cost: shape (costs, points, 2)."""
        _, s, V = np.linalg.svd(self.bowl.A @ self.axes.T, full_matrices=False)
        angles = np.linspace(0, 2 * np.pi, points)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        radii = np.sqrt(2 * np.maximum(np.asarray(costs) - self.bowl.least, 0))
        return self.bottom + radii[:, None, None] * (circle / np.maximum(s, 1e-9 * s[0]) @ V)

    def window(self, start: Array) -> Array:
        """[[left, right], [low, high]]: room for the start, the bottom and the widest zigzag."""
        swing = self.place(start - self.floor(start))
        places = np.array([self.place(start), self.place(start) - 2 * swing, self.bottom])
        steepness = np.linalg.norm(self.bowl.A @ self.axes.T, axis=0)
        height = np.sqrt(2 * max(self.bowl.cost(start) - self.bowl.least, 0)) or 1.0
        low, high = places.min(axis=0), places.max(axis=0)
        margin = 0.4 * (high - low)
        least_margin = 0.04 * height / np.where(steepness > 1e-13 * steepness.max(), steepness, 1)
        margin = np.maximum(margin, least_margin)
        return np.column_stack([low - margin, high + margin])
