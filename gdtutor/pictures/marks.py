"""The things that move in a picture. Each can be drawn by matplotlib, or written as SVG.

Writing SVG takes a hundredth of the time of redrawing a figure, which is why sliders are quick.
"""

import html
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path
from numpy.typing import ArrayLike

from .._support.inputs import Array
from .picture import INK, RED, TEXT_SIZE, verbatim

FINE = 4  # SVG units to a pixel, so that whole numbers are precise enough
POINT = FINE * 100 / 72
MOST_CORNERS = 600  # a zigzag with more is a solid band on screen, and slow to paint


def _pixels(ax: Axes, x: ArrayLike, y: ArrayLike) -> Array:
    with np.errstate(all="ignore"):
        return ax.transData.transform(np.column_stack([x, y]).astype(float))


def _units(ax: Axes, pixels: Array) -> list[list[int]]:
    """SVG counts from the top, matplotlib from the bottom."""
    return np.rint((pixels - [0, ax.figure.bbox.height]) * [FINE, -FINE]).astype(int).tolist()


def _clipped(ax: Axes, shape: str) -> str:
    """An inner <svg> shows only what lies within its box."""
    (left, bottom), (right, top) = _units(ax, ax.bbox.get_points())
    width, height = right - left, bottom - top
    return (
        f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
        f'viewBox="{left} {top} {width} {height}">{shape}</svg>'
    )


@dataclass
class Line:
    """Points joined in order. A NaN lifts the pen."""

    ax: Axes
    x: ArrayLike
    y: ArrayLike
    color: str = RED
    dashes: tuple[float, ...] = ()
    width: float = 2.5

    def draw(self, label: str = "") -> Artist:
        style = (0, self.dashes) if self.dashes else "-"
        line = Line2D(self.x, self.y, lw=self.width, ls=style, color=self.color, label=label)
        return self.ax.add_line(line)

    def svg(self) -> str:
        pixels = _pixels(self.ax, self.x, self.y)
        # Between two points this far out, rounding would put a stray line across the panel.
        far = np.pad(abs(pixels).max(axis=1) > 1e9, 1, constant_values=True)
        pixels[far[:-2] & far[1:-1] & far[2:]] = np.nan
        path = Path(pixels)
        path.simplify_threshold = 0.2
        box = tuple(self.ax.bbox.padded(5).extents)
        path = path.cleaned(remove_nans=True, clip=box, simplify=True)  # type: ignore[arg-type]
        corners, codes = np.asarray(path.vertices)[:-1], np.asarray(path.codes)[:-1]
        if len(corners) > MOST_CORNERS:
            # An odd stride keeps both sides of the zigzag. The first steps are all kept.
            place = np.arange(len(corners))
            kept = (place < 100) | (place % (len(corners) // MOST_CORNERS | 1) == 0)
            kept |= (codes == Path.MOVETO) | np.append(codes[1:] == Path.MOVETO, True)
            corners, codes = corners[kept], codes[kept]
        pens = np.where(codes == Path.MOVETO, "M", " ").tolist()
        points = _units(self.ax, corners)
        steps = "".join(f"{pen}{x} {y}" for pen, (x, y) in zip(pens, points, strict=True))
        width = self.width * POINT
        dashes = " ".join(f"{dash * width:.0f}" for dash in self.dashes) or "none"
        return _clipped(
            self.ax,
            f'<path d="{steps}" stroke="{self.color}" stroke-width="{width:.0f}" '
            f'stroke-dasharray="{dashes}"/>',
        )


@dataclass
class Dots:
    ax: Axes
    x: ArrayLike
    y: ArrayLike
    color: str = RED
    size: float = 6
    square: bool = False

    def draw(self, label: str = "") -> Artist:
        dots = Line2D(np.atleast_1d(self.x), np.atleast_1d(self.y), color=self.color, label=label)
        dots.set(linestyle="", marker="s" if self.square else "o", ms=self.size, mew=0)
        return self.ax.add_line(dots)

    def svg(self) -> str:
        pixels = _pixels(self.ax, self.x, self.y)
        low, high = self.ax.bbox.get_points()
        seen = pixels[((pixels >= low) & (pixels <= high)).all(axis=1)]
        # A stroke of no length shows just its cap, which is a dot.
        steps = "".join(f"M{x} {y}h0" for x, y in _units(self.ax, seen))
        return (
            f'<path d="{steps}" stroke="{self.color}" stroke-width="{self.size * POINT:.0f}" '
            f'stroke-linecap="{"square" if self.square else "round"}"/>'
        )


@dataclass
class Label:
    """Words at a place given in shares of the panel's width and height."""

    ax: Axes
    x: float
    y: float
    text: str
    color: str = INK

    def draw(self) -> Artist:
        text = self.ax.text(self.x, self.y, self.text, transform=self.ax.transAxes, ha="center")
        text.set(color=self.color, bbox={"facecolor": "white", "edgecolor": "none", "pad": 1})
        return verbatim(text)

    def svg(self) -> str:
        [(x, y)] = _units(self.ax, self.ax.transAxes.transform([(self.x, self.y)]))
        return (
            f'<text x="{x}" y="{y}" fill="{self.color}" font-size="{TEXT_SIZE * POINT:.0f}">'
            f"{html.escape(self.text)}</text>"
        )


Mark = Line | Dots | Label


def trail(ax: Axes, places: Array, color: str = RED, dashes: tuple[float, ...] = ()) -> list[Mark]:
    """A path of descent, with small dots for its first steps and a large one for its end."""
    x, y = places.T
    return [
        Line(ax, x, y, color, dashes, width=1.6),
        Dots(ax, x[:12], y[:12], color, size=4.5, square=bool(dashes)),
        Dots(ax, x[-1], y[-1], color, size=9, square=bool(dashes)),
    ]


def draw(marks: list[Mark]) -> list[Artist]:
    return [mark.draw() for mark in marks]
