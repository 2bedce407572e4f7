"""An explorer as plain data: panels, controls, and one function from their values to a frame.

The live view, the still picture and the exported page are all made from a scene.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .._support.inputs import InputError, whole
from .._support.words import digits_apart, number
from .marks import Mark
from .panel import Panel


@dataclass
class Slider:
    """A slider that stops at `values`, and opens at `value`."""

    label: str
    values: Sequence[float]
    value: float
    ticks: dict[float, str] = field(default_factory=dict)  # names to show under some values
    landmarks: Sequence[float] = ()  # values that our rounded figures for them must reach exactly
    typed: bool = False  # add a box in which any positive value can be typed
    player: bool = False  # add a play button

    def __post_init__(self) -> None:
        self.value = self._meant_by(self.value)
        self.values = sorted({*self.values, self.value})

    def _meant_by(self, value: float) -> float:
        for landmark in self.landmarks:
            if any(value == float(f"{landmark:.{digits}g}") for digits in range(4, 17)):
                return landmark
        return value

    @property
    def place(self) -> int:
        return self.nearest(self.value)

    def nearest(self, value: float) -> int:
        return int(abs(np.subtract(self.values, value)).argmin())

    @cached_property
    def texts(self) -> list[str]:
        """No two stops look the same."""
        texts = []
        for place, value in enumerate(self.values):
            digits = digits_apart(value, self.values[max(place - 1, 0) : place + 2])
            texts.append(number(value, digits) if digits > 5 else number(value))
        return texts


@dataclass
class Handle:
    """Something to drag. Both functions take the sliders' values.

    `at` gives the point of the panel where it is. `moved` also takes the point that it has been
    dragged to, and gives new values for some sliders, by their position in the scene's list.
    """

    name: str
    panel: Panel
    at: Callable[[Sequence[float]], Sequence[float]]
    moved: Callable[[Sequence[float], float, float], dict[int, float]]
    directions: str = "xy"  # along which it follows the pointer


def handle_for(name: str, panel: Panel, across: int, up: int) -> Handle:
    """A handle whose x and y are simply the values of two sliders."""
    return Handle(name, panel, lambda v: (v[across], v[up]), lambda _, x, y: {across: x, up: y})


@dataclass
class Frame:
    marks: Mapping[Any, list[Mark]]  # by panel
    headline: str
    caption: str

    @property
    def words(self) -> str:
        return f"{self.headline} {self.caption}"


@dataclass
class Scene:
    """`frame` takes the sliders' values, in order. The first slider is the main one."""

    description: str
    columns: list[list[Panel]]
    sliders: list[Slider]
    frame: Callable[..., Frame]
    handles: Sequence[Handle] = ()
    telling: float | None = None  # the main slider's value for a still, if it opens on a dull one

    @property
    def panels(self) -> list[Panel]:
        return [panel for column in self.columns for panel in column]

    @property
    def main_panel(self) -> Panel:
        return max(self.panels, key=lambda panel: panel.size[0] * panel.size[1])


def steps_to_draw(steps: int, most: int) -> int:
    steps = whole(steps, "steps", least=1)
    if steps > most:
        raise InputError(f"This explorer draws up to {most:,} steps, not {steps:,}.")
    return steps
