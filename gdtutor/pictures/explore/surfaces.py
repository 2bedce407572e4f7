"""Descent on any function of two variables."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.landscape import Function
from ..._support.inputs import InputError, as_exactly, positive
from ..._support.protocol import Rule
from ..._support.words import count, number, numbers
from ...descent import minimize
from ..maps import SurfaceMap
from ..panel import OFF, Panel
from ..scales import Axis, rounded, span
from ..scene import Frame, Scene, Slider, handle_for, steps_to_draw
from ..session import explorer

MOST_STEPS = 5000


def _decimals(*axes: Axis) -> int:
    """Enough decimal places to tell apart anything that the picture can."""
    return max(3, 3 - int(np.floor(np.log10(min(axis.high - axis.low for axis in axes)))))


def landscape(
    f: Function,
    grad: Function | None = None,
    window: ArrayLike = ((-2, 2), (-2, 2)),
    start: ArrayLike | None = None,
    alpha: float = 0.05,
    steps: int = 150,
    rule: Rule | None = None,
) -> Any:
    """Drag the start over a map of any function, and see where descent ends.

    f:      a function that takes an array of two numbers, θ, and returns one number
    grad:   a function that returns its two slopes, or None to measure them
    window: the part of the map to show, as [(left, right), (low, high)]
    start:  the first θ
    alpha:  the rate to open at
    steps:  how long each run is
    rule:   gd.Momentum(), gd.Adam() or a rule of your own; None for plain descent

    >>> import gdtutor as gd
    >>> gd.explore.landscape(lambda t: t @ t, start=[1, 2]).caption[:51]
    'From (1, 2): after 150 steps, θ = (0, 0) and f = 0.'
    """
    alpha, steps = positive(alpha, "alpha"), steps_to_draw(steps, MOST_STEPS)
    ground = SurfaceMap(f, window, "The map (darker is lower)")
    first = ground.window @ [0.25, 0.75]
    if start is not None:
        first = as_exactly(start, 2, "start", "θ₀ and θ₁")
    # This also refuses a faulty f, grad or rule, here and now.
    opening = minimize(f, grad, first, alpha, 1, rule=rule).costs[0]
    heights = Axis(*span([ground.lowest, ground.lofty, opening]), "f")
    chart = Panel("The height", Axis(*span([0, steps], 0.03), "step"), heights)

    def frame(theta0: float, theta1: float, alpha: float) -> Frame:
        headline = f"From {numbers([theta0, theta1])}:"
        try:
            run = minimize(f, grad, [theta0, theta1], alpha, steps, rule=rule)
        except InputError as error:
            marks = {ground: ground.path(np.array([[theta0, theta1]]))}
            return Frame(marks, headline, f"descent cannot start here. {error}")
        curve = chart.line(range(run.steps + 1), run.costs, off=OFF)
        curve += chart.dots([0, run.steps], run.costs[[0, -1]], size=9)
        end = numbers(run.theta.round(_decimals(ground.x, ground.y)), 4)
        height = number(round(run.cost, _decimals(heights) + 1), 4)
        caption = f"after {count(run.steps, 'step')}, θ = {end} and f = {height}. {run.reason}"
        return Frame({ground: ground.path(run.thetas), chart: curve}, headline, caption)

    rates = Slider("α", rounded(alpha * np.geomspace(0.1, 10, 21), 2), alpha)
    sliders = [*ground.start_sliders(first, most=100), rates]
    description = (
        "Left: a map of the function, darker where it is lower, with the path of descent from "
        "the start. Right: the function's value at each step."
    )
    handles = [handle_for("the start", ground, across=0, up=1)]
    return explorer(Scene(description, [[ground], [chart]], sliders, frame, handles))
