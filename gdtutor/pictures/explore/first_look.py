"""Gradient descent with no vocabulary at all."""

from typing import Any

import numpy as np

from ...descent import minimize
from ..inks import Pen
from ..panel import Panel
from ..scales import Axis, stops
from ..scene import Frame, Scene, Slider
from ..session import explorer

STEPS, START, RIM = 10, -1.0, 1.5


def _height(position: Any) -> Any:
    return position**2 / 2


def _story(size: float) -> tuple[str, str]:
    if size < 0.3:
        return "Small steps.", f"The ball goes the right way, but {STEPS} steps are not enough."
    if size < 1:
        return "Good steps.", "The ball comes down to the bottom, slowing as the ground levels out."
    if size == 1:
        return "Just right.", "The ball lands on the bottom in one step."
    if size < 2:
        return "Large steps.", "The ball jumps over the bottom, but lands lower each time."
    if size == 2:
        return "Too large.", "The ball jumps between the same two places for ever."
    return "Far too large.", "Each jump lands higher than the last, until the ball flies out."


def ball() -> Any:
    """A ball steps down a U, until its steps are so large that it flies out.

    >>> import gdtutor as gd
    >>> gd.explore.ball().caption
    'Small steps. The ball goes the right way, but 10 steps are not enough.'
    """
    across, up = (
        Axis(-RIM, RIM, numbered=False),
        Axis(-0.08, _height(RIM), "height", numbered=False),
    )
    valley = Panel(f"{STEPS} steps of the ball", across, up, (700, 330))
    positions = np.linspace(-RIM, RIM, 120)
    for share in np.linspace(1, 0.1, 10):
        within = positions * np.sqrt(share)
        valley.fixed += valley.ground(within, _height(within), share, outlined=False)
    valley.fixed += valley.line(positions, _height(positions), Pen("blue", 3))
    valley.fixed += valley.words(START, _height(START), "start", "text", "end", (-1, -0.4))

    def frame(size: float) -> Frame:
        run = minimize(lambda theta: _height(theta[0]), lambda theta: theta, [START], size, STEPS)
        x, y = run.thetas[:, 0], run.costs
        marks = valley.line(x, y, Pen(width=2), "it flies out") + valley.dots(x, y, size=9)
        marks += valley.dots(x[-1], y[-1], "paper", 26) + valley.dots(x[-1], y[-1], size=22)
        return Frame({valley: marks}, *_story(size))

    description = (
        "A ball takes ten steps in a U-shaped valley. A slider sets the size of the steps."
    )
    sizes = Slider("step size", stops(0.05, 2.4, 50), 0.1)
    return explorer(Scene(description, [[valley]], [sizes], frame, telling=1.7))
