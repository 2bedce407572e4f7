"""What a panel shows, as plain data. Places run from (0, 0) at its lower left to (1, 1).

markup.py writes marks for a browser, and still.py draws them with matplotlib.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .._support.inputs import Array
from .inks import Pen

Flags = NDArray[np.bool_]
Anchor = Literal["start", "middle", "end"]
# Outlines about a glyph's place, in units of the type size, with y upwards.
_ANGLES = np.arange(10) * np.pi / 5
_ARROWHEAD = np.array([(0, 0), (-0.45, -0.75), (0.45, -0.75)])
GLYPHS = {
    "star": np.column_stack([np.sin(_ANGLES), np.cos(_ANGLES)]) * np.tile([[1.1], [0.46]], (5, 1)),
    "top": _ARROWHEAD,
    "bottom": -_ARROWHEAD,
    "right": _ARROWHEAD[:, ::-1],
    "left": -_ARROWHEAD[:, ::-1],
}


@dataclass(frozen=True)
class Line:
    points: Array
    starts: Flags  # where the pen comes down afresh
    pen: Pen


@dataclass(frozen=True)
class Area:
    """`fill` is an ink, or a height on a map from 0 for the lowest to 1."""

    points: Array
    starts: Flags  # where each outline begins. One inside another is a hole
    fill: str | float
    outlined: bool = False


@dataclass(frozen=True)
class Dots:
    points: Array
    ink: str
    size: float  # across, in pixels
    square: bool = False


@dataclass(frozen=True)
class Glyph:
    x: float
    y: float
    shape: str  # one of GLYPHS
    ink: str


@dataclass(frozen=True)
class Words:
    x: float
    y: float
    text: str
    ink: str = "grey"
    anchor: Anchor = "middle"
    shift: tuple[float, float] = (0, 0)  # right and up, in units of the type size


Mark = Line | Area | Dots | Glyph | Words
