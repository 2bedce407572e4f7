"""An explorer without its widgets: a picture, some sliders, and one function from their values
to what moves. The live view, the still picture and the exported page are all made from it."""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any

from matplotlib.ticker import MaxNLocator

from .._support.inputs import InputError, whole
from .._support.words import number
from .marks import FINE, Mark, draw
from .picture import Picture

STYLE = files(__package__).joinpath("explorer.css").read_text(encoding="utf-8")


@dataclass
class Slider:
    """A slider that stops at `values`, and at its first `value`. `ticks` name some of them."""

    label: str
    values: Sequence[float]
    value: float
    ticks: dict[float, str] = field(default_factory=dict)
    typed: bool = False  # add a box in which any positive value can be typed
    player: bool = False  # add a play button

    def __post_init__(self) -> None:
        self.values = sorted({*self.values, self.value})

    @property
    def index(self) -> int:
        return list(self.values).index(self.value)

    def ruler(self) -> str:
        """The ticks, as HTML to go under the slider's track."""
        last = max(len(self.values) - 1, 1)
        ticks = "".join(
            f'<span style="left:{100 * index / last:.2f}%">{html.escape(self.ticks[value])}</span>'
            for index, value in enumerate(self.values)
            if value in self.ticks
        )
        return f'<div class="gd-ruler">{ticks}</div>'


@dataclass
class Frame:
    marks: list[Mark]
    headline: str
    caption: str


@dataclass
class Scene:
    """`frame` takes the sliders' values, in order. The first slider is the main one."""

    picture: Picture
    sliders: list[Slider]
    frame: Callable[..., Frame]

    @cached_property
    def backdrop(self) -> str:
        """All that stands still, drawn once. As SVG it is sharp on any screen."""
        width, height = self.picture.bbox.size
        source = self.picture.encoded("svg", metadata={"Date": None, "Creator": None})
        return (
            f'<img class="gd-backdrop" style="aspect-ratio:{width:.0f}/{height:.0f}" '
            f'alt="{html.escape(self.picture.description)}" '
            f'src="data:image/svg+xml;base64,{source}">'
        )

    def overlay(self, *values: float) -> str:
        """What moves, as HTML to lay over the backdrop."""
        frame = self.frame(*values)
        width, height = self.picture.bbox.size * FINE
        return (
            f'<svg class="gd-marks" viewBox="0 0 {width:.0f} {height:.0f}" aria-hidden="true">'
            f"{''.join(mark.svg() for mark in frame.marks)}</svg>"
            f'<p class="gd-caption"><b>{html.escape(frame.headline)}</b> '
            f"{html.escape(frame.caption)}</p>"
        )

    def still(self, *values: float) -> tuple[str, str]:
        """One frame as a PNG in base 64, and in words, for readers with no widgets."""
        frame = self.frame(*values)
        artists = draw(frame.marks)
        png = self.picture.encoded("png", dpi=100)
        for artist in artists:
            artist.remove()
        return png, f"{self.picture.description}\n{frame.headline} {frame.caption}"

    def flipbook(self) -> dict[str, Any]:
        """Every frame of the main slider, for a page that has no Python behind it."""
        main, *others = self.sliders
        fixed = [slider.value for slider in others]
        return {
            "label": main.label,
            "values": [number(value) for value in main.values],
            "index": main.index,
            "player": main.player,
            "ruler": main.ruler(),
            "backdrop": self.backdrop,
            "frames": [self.overlay(value, *fixed) for value in main.values],
            "fixed": [f"{slider.label} = {number(slider.value)}" for slider in others],
        }


def steps_to_draw(steps: int, most: int) -> int:
    steps = whole(steps, "steps", least=1)
    if steps > most:
        raise InputError(f"This explorer draws up to {most:,} steps, not {steps:,}.")
    return steps


def stops(low: float, high: float, most: int = 50) -> list[float]:
    """Round, evenly spaced values for a slider."""
    values = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    step = values[1] - values[0]
    return [float(f"{round(v / step) * step:.12g}") for v in values if low <= v <= high]


def rounded(values: Iterable[float], digits: int) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in values]
