"""With θ₀ held at 0 there is one parameter, and the cost is a U."""

from typing import Any

import numpy as np

from ..._numerics.bowl import Bowl
from ..._numerics.conditioning import bowl_of
from ..._support.dataset import Dataset
from ..._support.words import number
from ...curvature import Stability
from ...descent import descend_bowl
from ..captions import explanation, factor_text
from ..charts import FitChart, UChart
from ..inks import DASHED, GUIDE, Pen
from ..panel import MAIN, OFF, Panel
from ..scales import Axis, rounded, stops
from ..scene import Frame, Handle, Scene, Slider
from ..session import explorer
from ..suiting import one_feature, or_trucks
from .rates import rate_slider

HOPS = 12


def _through_the_origin(data: Dataset) -> tuple[Bowl, float, float]:
    """The bowl, a start on its side, and how far that is from the bottom."""
    bowl = bowl_of(one_feature(data)[:, None], data.y)
    best, telling = bowl.bottom[0], np.sqrt(bowl.least / bowl.steepest) or abs(bowl.bottom[0]) or 1
    start = 0.0 if abs(best) >= telling / 2 else -rounded([telling], 1)[0]
    return bowl, start, abs(best - start)


def _point_on(u: UChart, bowl: Bowl, name: str, slider: int) -> Handle:
    def at(values: Any) -> tuple[float, float]:
        return values[slider], bowl.cost(np.array([values[slider]]))

    return Handle(name, u, at, lambda _, x, __: {slider: x}, "x")


def slope(data: Dataset | None = None) -> Any:
    """Drag a point along the cost of one parameter, and read from its slope which way is down.

    data: a data set with one feature; the food trucks if left out

    >>> import gdtutor as gd
    >>> gd.explore.slope().caption
    "The cost's slope is -65.3. That is negative, so downhill is to the right: raise θ₁. Here J = 32.07."
    """  # noqa: E501
    data = or_trucks(data)
    bowl, start, distance = _through_the_origin(data)
    best = bowl.bottom[0]
    fit = FitChart(data, "The line")
    u = UChart(bowl, (best - 1.5 * distance, best + 1.5 * distance), MAIN)

    def frame(theta1: float) -> Frame:
        theta, reach = np.array([theta1]), np.array([-0.4, 0.4]) * distance
        cost, [rise] = bowl.cost(theta), bowl.gradient(theta)
        tangent = u.line(theta1 + reach, cost + rise * reach, Pen("text", 2.2, DASHED))
        marks = {fit: fit.of(np.array([0, theta1])), u: tangent + u.spot((theta1, cost))}
        if theta1 == best:
            level = f"The tangent is level. This is the bottom: J = {number(cost, 4)}."
            return Frame(marks, "The cost's slope is 0.", level)
        sign, way = ("negative", "right: raise") if rise < 0 else ("positive", "left: lower")
        caption = f"That is {sign}, so downhill is to the {way} θ₁. Here J = {number(cost, 4)}."
        return Frame(marks, f"The cost's slope is {number(rise, 3)}.", caption)

    values = stops(best - 1.3 * distance, best + 1.3 * distance, 130)
    values = [best, *(value for value in values if abs(value - best) > 1e-9 * distance)]
    description = (
        "Left: a line through the origin, over the samples. "
        "Right: its cost as a point on a U-shaped curve, with the tangent there."
    )
    handles = [_point_on(u, bowl, "the point on the U", 0)]
    return explorer(Scene(description, [[fit], [u]], [Slider("θ₁", values, start)], frame, handles))


def one_parameter(data: Dataset | None = None) -> Any:
    """Drag α and watch descent in θ₁ alone hop along, or across, its U-shaped cost.

    data: a data set with one feature; the food trucks if left out

    >>> import gdtutor as gd
    >>> gd.explore.one_parameter().caption[:47]
    'α = 0.004: smooth. The factor 1 − αL is 0.674. '
    """
    bowl, start, distance = _through_the_origin(or_trucks(data))
    best, stability = bowl.bottom[0], Stability.of(bowl)
    ends = (best - 1.75 * distance, best + 1.75 * distance)
    u = UChart(bowl, ends, (480, 330))
    order = Panel("The same steps, in order", Axis(-0.5, HOPS + 0.5, "step"), Axis(*ends, "θ₁"))
    order.fixed = order.line([0, HOPS], [best, best], GUIDE)

    def frame(alpha: float, start: float) -> Frame:
        run = descend_bowl(bowl, alpha, HOPS, np.array([start]))
        thetas, steps = run.thetas[:, 0], np.arange(run.steps + 1.0)
        marks = {
            panel: panel.dots(x, y, size=8) + panel.line(x, y, Pen(width=1.6), OFF)
            for panel, x, y in [(u, thetas, run.costs), (order, steps, thetas)]
        }
        name, why = explanation(stability, alpha, "bottom")
        factor = factor_text(stability, alpha)
        return Frame(marks, f"α = {{}}: {name}.", f"The factor 1 − αL is {factor}. {why}")

    [alpha] = rounded([stability.overshoot / 3], 1)
    starts = stops(best - 1.7 * distance, best + 1.7 * distance, 250)
    sliders = [rate_slider(stability, alpha), Slider("start θ₁", starts, start)]
    description = (
        "Left: twelve steps of descent as hops on a U-shaped cost. Right: θ₁ at each step."
    )
    handles = [_point_on(u, bowl, "the start", 1)]
    return explorer(Scene(description, [[u], [order]], sliders, frame, handles))
