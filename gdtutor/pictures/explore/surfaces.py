"""Descent on any function of two variables."""

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.landscape import Function
from ..._support.inputs import Array, InputError, as_exactly, positive
from ..._support.words import count, number, numbers
from ...descent import minimize
from ...optimizers import Rule
from ..marks import Dots, Line, Mark, trail
from ..panels import grid, landscape_panel, span
from ..picture import INK, dress
from ..scene import Frame, Scene, Slider, rounded, steps_to_draw, stops
from ..widget import Explorer

MOST_STEPS = 5000


def _decimals(ends: Array) -> int:
    """Enough decimal places to tell apart anything that the picture can."""
    return max(3, 3 - int(np.floor(np.log10(np.ptp(ends, axis=1).min()))))


def landscape(
    f: Function,
    grad: Function | None = None,
    window: ArrayLike = ((-2, 2), (-2, 2)),
    start: ArrayLike | None = None,
    alpha: float = 0.05,
    steps: int = 150,
    rule: Rule | None = None,
) -> Explorer:
    """Move the start over a map of f(θ), and see where descent ends."""
    alpha, steps = positive(alpha, "alpha"), steps_to_draw(steps, MOST_STEPS)
    picture, (left, right) = grid(
        "Left: a map of the function, darker where it is lower, with the path of descent from "
        "the start. Right: the function's value at each step.",
        rows=1,
        columns=2,
    )
    z = landscape_panel(left, f, window, "The map (darker is lower)")
    ends = np.array([left.get_xlim(), left.get_ylim()])
    first = ends @ [0.25, 0.75] if start is None else as_exactly(start, 2, "start", "θ₀ and θ₁")
    dress(right, "The height", "step", "f")
    right.set(xlim=span([0, steps], 0.02), ylim=span([np.nanmin(z), np.nanquantile(z, 0.85)]))

    def frame(theta0: float, theta1: float, alpha: float) -> Frame:
        marks: list[Mark] = [Dots(left, theta0, theta1, INK, 9, square=True)]
        headline = f"From {numbers([theta0, theta1])}:"
        try:
            run = minimize(f, grad, [theta0, theta1], alpha, steps, rule=rule)
        except InputError as error:
            return Frame(marks, headline, f"descent cannot start here. {error}")
        curve: list[Mark] = [
            Line(right, range(run.steps + 1), run.costs),
            Dots(right, run.steps, run.cost, size=9),
        ]
        end = numbers(run.theta.round(_decimals(ends)), 4)
        height = number(round(run.cost, _decimals(np.array([right.get_ylim()])) + 1), 4)
        caption = f"after {count(run.steps, 'step')}, θ = {end} and f = {height}. {run.reason}"
        return Frame([*trail(left, run.thetas), *marks, *curve], headline, caption)

    minimize(f, grad, first, alpha, 1, rule=rule)  # refuse a faulty f, grad or rule here and now
    sliders = [
        Slider("start θ₀", stops(*left.get_xlim(), most=60), first[0]),
        Slider("start θ₁", stops(*left.get_ylim(), most=60), first[1]),
        Slider("α", rounded(alpha * np.geomspace(0.1, 10, 21), 2), alpha),
    ]
    return Explorer(lambda: Scene(picture, sliders, frame))
