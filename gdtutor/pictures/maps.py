"""The ground seen from above, shaded by its height, and the paths that descent takes over it."""

import numpy as np
from numpy.typing import ArrayLike

from .._numerics.landscape import Function, heights
from .._support.inputs import Array
from .._support.words import digits_apart, number
from .inks import RED, Pen
from .marks import Area, Mark, Words
from .panel import MAIN, OFF, Panel, Size
from .plane import Plane
from .scales import Axis, stops
from .scene import Slider
from .trimming import first_only, simplify

SHADES = 12


def widened_to_scale(window: ArrayLike, size: Size) -> Array:
    """Widen a window until a unit is as long across as up, so that a circle looks round."""
    ends, pixels = np.asarray(window), np.array(size)
    half = (np.ptp(ends, axis=1) / pixels).max() * pixels / 2
    return ends.mean(axis=1)[:, None] + half[:, None] * [-1, 1]


class Map(Panel):
    """`window` is [[left, right], [low, high]]."""

    def __init__(
        self,
        title: str,
        window: ArrayLike,
        size: Size = MAIN,
        to_scale: bool = False,
        names: tuple[str, str] = ("θ₀", "θ₁"),
    ) -> None:
        self.window = widened_to_scale(window, size) if to_scale else np.asarray(window, float)
        (left, right), (low, high) = self.window.tolist()
        x, y = Axis(left, right, names[0]), Axis(low, high, names[1])
        super().__init__(title, x, y, size, to_scale)

    def start_sliders(self, start: ArrayLike, most: int = 250) -> list[Slider]:
        return [
            Slider(f"start {axis.label}", stops(axis.low, axis.high, most), float(value))
            for axis, value in zip((self.x, self.y), np.asarray(start), strict=True)
        ]

    def path(
        self, places: Array, bottom: Array | None = None, pen: Pen = RED, off: str = OFF
    ) -> list[Mark]:
        """From a square to a large dot. The star goes over the line, which could bury it."""
        marks = self.trail(places, pen, off)
        if bottom is not None:
            marks += self.star(*bottom)
        marks += self.dots(places[0, 0], places[0, 1], "text", 8, square=True)
        return marks + self.spot(places[-1], pen.ink, square=bool(pen.dashes))

    def highest(self, plane: Plane) -> float:
        """The greatest cost in view."""
        corners = [(x, y) for x in self.window[0] for y in self.window[1]]
        return max(plane.bowl.cost(plane.moved(plane.bowl.bottom, place)) for place in corners)

    def bowl(self, plane: Plane, costs: ArrayLike | None = None, points: int = 200) -> list[Mark]:
        """A bowl's contours, or those at the given costs, each filled with its shade."""
        if costs is None:
            rise = self.highest(plane) - plane.bowl.least
            costs = plane.bowl.least + rise * (np.arange(1, SHADES) / SHADES) ** 3
        rings = plane.rings(costs, points)
        (left, right), (low, high) = self.window
        marks = self.ground([left, right, right, left], [low, low, high, high], 1, outlined=False)
        for level in reversed(range(len(rings))):
            marks += self.ground(rings[level, :, 0], rings[level, :, 1], level / len(rings))
        return marks


class BowlMap(Map):
    """The cost of a linear model, with a star at its bottom."""

    def __init__(
        self,
        plane: Plane,
        window: ArrayLike,
        title: str = "The path",
        size: Size = MAIN,
        to_scale: bool = False,
    ) -> None:
        super().__init__(title, window, size, to_scale, plane.names)
        self.plane = plane
        self.fixed = self.bowl(plane)

    def of(self, thetas: Array, pen: Pen = RED, off: str = OFF) -> list[Mark]:
        return self.path(self.plane.place(thetas), self.plane.bottom, pen, off)

    def label_contours(self, costs: list[float]) -> None:
        """Draw the contours at these costs instead, each with its number."""
        self.fixed = self.bowl(self.plane, costs)
        centre = self.places(*self.plane.bottom)[0]
        for level, ring in enumerate(self.plane.rings(costs, points=2000)):
            # Take turns above and below the star, each in its own column of the map.
            places, above = self.places(*ring.T), level % 2 == 0
            lean = np.polyfit(places[:, 0], places[:, 1], 1)[0] * (places[:, 0] - centre[0])
            usable = ((places[:, 1] > centre[1] + lean) == above) & (abs(places - 0.5) < 0.46).all(
                1
            )
            if usable.any():
                x, y = places[usable][abs(places[usable, 0] - 0.42 - 0.02 * level).argmin()]
                digits = digits_apart(costs[level], [*costs, self.plane.bowl.least], least=3)
                self.fixed.append(Words(x, y, number(costs[level], digits), "text"))


class SurfaceMap(Map):
    """Any function of two variables."""

    def __init__(self, f: Function, window: ArrayLike, title: str, size: Size = MAIN) -> None:
        from contourpy import contour_generator  # only this map needs it

        x, y, z = heights(f, window)
        super().__init__(title, window, size)
        self.lowest, self.lofty = np.nanquantile(z, [0, 0.85]).tolist()
        contours = contour_generator(self.x.share(x), self.y.share(y), z, fill_type="OuterOffset")
        levels = _levels(z)
        for level in reversed(range(len(levels))):
            for points, offsets in zip(*contours.filled(-np.inf, levels[level]), strict=True):
                starts = first_only(len(points))
                starts[offsets[:-1]] = True
                shade = level / (len(levels) - 1) if len(levels) > 1 else 1
                self.fixed.append(Area(*simplify(np.array(points), starts, size), shade, True))


def _levels(z: Array) -> list[float]:
    """Crowd the contours towards the bottom where the sides are steep, but keep a plateau bare."""
    low, middle, high = np.nanquantile(z, [0, 0.5, 1])
    if high - low <= 1e-12 * abs(high):
        return [np.inf]
    crowding = np.log(np.clip((middle - low) / (high - low), 0.01, 0.6)) / np.log(0.6)
    levels = low + (high - low) * (np.arange(1, SHADES) / SHADES) ** min(crowding, 4)
    # A contour nearer the bottom than the grid can resolve would break up into false dips.
    blur = max(np.nanquantile(abs(np.diff(z, 2, axis=axis)), 0.9) for axis in (0, 1))
    return [*np.unique(levels[levels > low + blur]), np.inf]
