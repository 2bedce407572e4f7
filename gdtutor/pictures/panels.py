"""The panels that figures and explorers share. Each draws its backdrop, then marks on request."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FixedLocator
from numpy.typing import ArrayLike, NDArray

from .._numerics.landscape import Function, heights
from .._numerics.sizing import diagnose
from .._support.dataset import Dataset, as_dataset
from .._support.inputs import Array, InputError
from .._support.words import number
from ..model import add_intercept
from ..tables import load
from .marks import Dots, Label, Line, Mark, trail
from .picture import (
    BLUE,
    GREY,
    INK,
    PALE,
    RED,
    InFull,
    Picture,
    dress,
    logarithmic,
    short,
    verbatim,
)
from .plane import Plane

DASHED = (4, 2)


def grid(description: str, rows: int, columns: int) -> tuple[Picture, list[Axes]]:
    """An explorer's picture. Its margins are fixed, which is quicker than measuring the text."""
    height = 4.5 if rows > 1 else 4.0
    picture = Picture(description, (10, height))
    margins = {"left": 0.1, "right": 0.98, "top": 1 - 0.32 / height, "bottom": 0.55 / height}
    gaps = {"wspace": 0.12 * columns, "hspace": 0.6}
    axes = picture.subplots(rows, columns, squeeze=False, gridspec_kw=margins | gaps)
    return picture, list(axes.flat)


def span(values: ArrayLike, margin: float = 0.06) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low) if high - low > 1e-12 * abs(high) else 0.1 * abs(high) or 1.0
    return low - room, high + room


def some_rows(m: int, most: int) -> NDArray[np.intp]:
    """A fixed random choice of rows, where all would be too many to draw."""
    return np.arange(m) if m <= most else np.random.default_rng(0).choice(m, most, replace=False)


def of_rows(shown: int, m: int) -> str:
    return f" ({shown} rows)" if shown < m else ""


def one_feature(data: Dataset) -> Array:
    if len(as_dataset(data).features) != 1:
        raise InputError(
            f"This picture needs one feature, but the data have {len(data.features)}. "
            f"Choose one, as in gd.load(..., features=[{data.features[0]!r}])."
        )
    return data.X[:, 0]


def note(ax: Axes, text: str, x: float, y: float, **options: Any) -> None:
    """Fixed words beside a point of the data."""
    options = {"xytext": (0, 4), "ha": "center", "color": GREY} | options
    verbatim(ax.annotate(text, (x, y), textcoords="offset points", **options), 12)


class FitPanel:
    """The data with a line through them or, with several features, predicted against actual."""

    def __init__(self, ax: Axes, data: Dataset, title: str = "The fit") -> None:
        self.ax, self.line = ax, len(data.features) == 1
        rows = some_rows(len(data.y), 400 if self.line else 120)
        self.X, self.y = add_intercept(data.X[rows]), data.y[rows]
        title += of_rows(len(self.y), len(data.y))
        if self.line:
            dress(ax, title, short(data.features[0], 40), short(data.target, 18))
            ax.set(xlim=span(self.X[:, 1]), ylim=span(self.y, 0.1))
            Dots(ax, self.X[:, 1], self.y, BLUE, size=4.5).draw()
        else:
            dress(ax, title, f"actual {short(data.target)}", "predicted")
            ax.set(xlim=span(self.y), ylim=span(self.y, 0.3))
            Line(ax, span(self.y), span(self.y), GREY, DASHED, 1.2).draw()

    def marks(self, theta: Array, color: str = RED, dashes: tuple[float, ...] = ()) -> list[Mark]:
        h = self.X @ theta
        low, high = self.ax.get_ylim()
        if color == RED and not ((low < h) & (h < high)).any():
            return [Label(self.ax, 0.5, 0.85, "The predictions are off the chart", RED)]
        if self.line:
            ends = np.array(self.ax.get_xlim())
            return [Line(self.ax, ends, theta[0] + theta[1] * ends, color, dashes)]
        return [Dots(self.ax, self.y, h, color, size=4.5, square=bool(dashes))]


class ContourPanel:
    """The bowl seen from above, with a star at its bottom."""

    def __init__(self, ax: Axes, plane: Plane, window: ArrayLike, title: str = "The path") -> None:
        self.ax, self.plane = ax, plane
        dress(ax, title, *(["θ₀", "θ₁"] if plane.whole else ["along the valley", "across"]))
        xlim, ylim = np.asarray(window)
        ax.set(xlim=xlim, ylim=ylim)
        corners = [plane.moved(plane.bowl.bottom, (x, y)) for x in xlim for y in ylim]
        self.highest = float(plane.bowl.costs(np.array(corners)).max())

    def contours(self, costs: ArrayLike | None = None) -> "ContourPanel":
        """Draw the rings, labelled if their costs are given."""
        least = self.plane.bowl.least
        levels = least + (self.highest - least) * np.linspace(0.08, 1, 9) ** 3
        rings = self.plane.rings(levels if costs is None else costs)
        self.ax.add_collection(LineCollection(list(rings), colors=PALE, linewidths=1.2))
        star(self.ax, *self.plane.bottom)
        if costs is not None:
            (left, right), (low, high) = self.ax.get_xlim(), self.ax.get_ylim()
            for i, (ring, cost) in enumerate(zip(rings, np.asarray(costs), strict=True)):
                # Label each ring where it is nearest to the top or bottom middle of the panel.
                x, y = (ring[:, 0] - left) / (right - left), (ring[:, 1] - low) / (high - low)
                side = (ring[:, 1] > self.plane.bottom[1]) == (i % 2 == 0)
                place = np.where(side & (abs(y - 0.5) < 0.46), abs(x - 0.35 - i % 2 * 0.1), 9)
                if place.min() < 0.4:
                    box = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
                    options = {"xytext": (0, 0), "va": "center", "bbox": box}
                    spot = ring[place.argmin()]
                    note(self.ax, number(cost, 3), spot[0], spot[1], **options)
        return self

    def marks(self, thetas: Array, color: str = RED, dashes: tuple[float, ...] = ()) -> list[Mark]:
        return trail(self.ax, self.plane.place(thetas), color, dashes)


class FirstStepsPanel:
    """The parameter that swings most, step by step. No other view shows a zigzag so plainly."""

    STEPS = 24

    def __init__(self, ax: Axes, plane: Plane, window: Array, title: str = "") -> None:
        self.ax, self.plane = ax, plane
        name = ["θ₀", "θ₁"][plane.across] if plane.whole else ["along", "across"][plane.across]
        dress(ax, title or f"The first {self.STEPS} steps", "step", name)
        ax.set(xlim=(-0.5, self.STEPS + 0.5), ylim=window[plane.across])

    def _points(self, thetas: Array) -> tuple[Array, Array]:
        values = self.plane.place(thetas[: self.STEPS + 1])[:, self.plane.across]
        return np.arange(len(values), dtype=float), values

    def floor(self, thetas: Array) -> list[Mark]:
        """The valley floor, which the zigzag crosses."""
        steps, values = self._points(self.plane.floor(thetas[: self.STEPS + 1]))
        return [
            Line(self.ax, steps, values, GREY, DASHED, 1.2),
            Label(self.ax, 0.82, 1.08, "- - valley floor", GREY),
        ]

    def marks(self, thetas: Array, color: str = RED, dashes: tuple[float, ...] = ()) -> list[Mark]:
        points = self._points(thetas)
        return [
            Line(self.ax, *points, color, dashes, 1.4),
            Dots(self.ax, *points, color, square=bool(dashes)),
        ]


def star(ax: Axes, x: float, y: float) -> None:
    ax.plot(x, y, marker="*", markersize=17, color=INK, markeredgecolor="white")


def star_mark(ax: Axes, place: Array) -> Line:
    """A star that can move, or lie on top of a path. The panel must be to scale."""
    angles = np.arange(7) * 0.8 * np.pi
    radius = np.ptp(ax.get_xlim()) / 45
    x, y = place[:, None] + radius * np.array([np.sin(angles), np.cos(angles)])
    return Line(ax, x, y, INK, width=3)


def to_scale(ax: Axes, window: Array) -> Array:
    """Widen a window until a unit is as long across as up, so that a circle looks round."""
    pixels = np.array(ax.bbox.size)
    half = (np.ptp(window, axis=1) / pixels).max() * pixels / 2
    return window.mean(axis=1)[:, None] + half[:, None] * [-1, 1]


def step_axis(ax: Axes, steps: int, ticks: int) -> None:
    """A log scale for steps, which also has a place for step 0."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.5)
    ax.set_xlim(-0.1, 1.2 * max(steps, 10))
    powers = 10.0 ** np.arange(len(str(steps)) + (steps < 10))
    stride = -(-len(powers) // ticks)
    ax.xaxis.set_major_locator(FixedLocator([0, *powers[stride - 1 :: stride]]))
    ax.xaxis.set_minor_locator(FixedLocator([]))
    ax.xaxis.set_major_formatter(InFull())


def cost_panel(ax: Axes, least: float, highest: float, steps: int) -> Axes:
    """Cost against step, both on log scales, so that the first steps and the last both show."""
    dress(ax, "The cost", "step (log scale)", "J (log scale)")
    highest = highest or 1.0
    floor = max(least, highest * 1e-8)
    logarithmic(ax, "y", floor / (highest / floor) ** 0.2 / 1.1, highest * 1.1)
    step_axis(ax, steps, ticks=6)
    if least >= floor:
        ax.axhline(least, color=GREY, dashes=DASHED, linewidth=1.2)
        note(ax, "least possible", 0, least, ha="left", va="top", xytext=(4, -3))
    return ax


def cost_marks(ax: Axes, costs: Array, color: str = RED, dashes: tuple = ()) -> list[Mark]:
    steps, costs = np.arange(len(costs)), np.maximum(costs, ax.get_ylim()[0])
    return [Line(ax, steps, costs, color, dashes), Dots(ax, steps[-1], costs[-1], color, 8)]


def gap_panel(ax: Axes, xlabel: str, last: float, low: float, high: float) -> None:
    """How far the cost is above its least, on a log scale that tells "close" from "closer"."""
    dress(ax, "The cost above the least", xlabel, "J − least J (log scale)").set(xlim=(0, last))
    logarithmic(ax, "y", low, high)


def landscape_panel(ax: Axes, f: Function, window: ArrayLike, title: str) -> Array:
    """Any function of two variables seen from above, darker where lower. Returns its heights."""
    x, y, z = heights(f, window)
    dress(ax, title, "θ₀", "θ₁")
    low, middle, high = np.nanquantile(z, [0, 0.5, 1])
    if high - low > 1e-12 * abs(high):
        # Crowd the contours towards the bottom where the sides are steep, but keep a plateau bare.
        crowding = np.log(np.clip((middle - low) / (high - low), 0.01, 0.6)) / np.log(0.6)
        levels = np.unique(low + (high - low) * np.linspace(0, 1, 13) ** min(crowding, 4))
        # A contour nearer the bottom than the grid can resolve would break up into false dips.
        blur = max(np.nanquantile(abs(np.diff(z, 2, axis=axis)), 0.9) for axis in (0, 1))
        levels = np.array([low, *(h for h in levels[1:-1] if h > low + blur), high])
        shades = [
            (0.55 + 0.45 * s, 0.72 + 0.28 * s, 0.86 + 0.14 * s)
            for s in np.linspace(0, 1, len(levels) - 1)
        ]
        ax.contourf(x, y, z, levels, colors=shades)
        ax.contour(x, y, z, levels[1:-1], colors="#6F8FA8", linewidths=0.6, linestyles="solid")
    ax.set(xlim=(x[0], x[-1]), ylim=(y[0], y[-1]))
    return z


def food_truck() -> tuple[Dataset, Plane]:
    """The course's first data set, and the plane that its bowl is drawn on."""
    data = load("food_truck")
    return data, Plane(diagnose(data).raw)
