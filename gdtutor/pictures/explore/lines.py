"""The explorers of the first lessons, all on the food trucks."""

import numpy as np
from matplotlib.axes import Axes

from ..._numerics.bowl import Bowl
from ..._numerics.conditioning import bowl_of
from ..._support.words import number, numbers
from ...curvature import Stability
from ...descent import descend_bowl
from ...tables import load
from ..captions import explanation
from ..marks import Dots, Line, Mark
from ..panels import DASHED, ContourPanel, FitPanel, cost_marks, cost_panel, food_truck, grid
from ..picture import BLUE, GREY, INK, RED, dress
from ..scene import Frame, Scene, Slider, rounded, steps_to_draw, stops
from ..widget import Explorer
from .rates import MOST_STEPS, rate_slider


def line_by_hand() -> Explorer:
    """Set θ₀ and θ₁ yourself, and see the errors and the cost."""
    data, plane = food_truck()
    picture, (left, right) = grid(
        "Left: a line through the towns, with each error drawn as an upright stroke. "
        "Right: the same line as one point on the contours of the cost.",
        rows=1,
        columns=2,
    )
    fit = FitPanel(left, data, "The line and its errors")
    ContourPanel(right, plane, [(-10.5, 6.5), (-0.6, 2.6)], "The map of the cost").contours(
        [5, 8, 15, 30, 60, 120]
    )
    x, gaps = np.repeat(data.X[:, 0], 3), np.full(len(data.y), np.nan)

    def frame(theta1: float, theta0: float) -> Frame:
        theta = np.array([theta0, theta1])
        strokes = np.column_stack([data.y, fit.X @ theta, gaps]).ravel()
        marks = [Line(left, x, strokes, GREY, width=0.8), *fit.marks(theta)]
        marks.append(Dots(right, theta0, theta1, size=12))
        line = f"h(x) = {number(theta0)} {'-' if theta1 < 0 else '+'} {number(abs(theta1))} x"
        return Frame(marks, f"Cost J = {plane.bowl.cost(theta):.2f}", f"for the line {line}")

    sliders = [Slider("θ₁", stops(-0.5, 2.5, 151), 0.0), Slider("θ₀", stops(-10, 6, 81), 0.0)]
    return Explorer(lambda: Scene(picture, sliders, frame))


def _parabola(ax: Axes, ends: tuple[float, float]) -> Bowl:
    """Draw the cost of lines through the origin, whose one parameter is θ₁."""
    data = load("food_truck")
    bowl, slopes = bowl_of(data.X, data.y), np.linspace(*ends, 100)
    costs = bowl.costs(slopes[:, None])
    dress(ax, "The cost, with θ₀ held at 0", "θ₁", "J")
    ax.set(xlim=ends, ylim=(0, costs.max()))
    Line(ax, slopes, costs, BLUE).draw()
    return bowl


def slope() -> Explorer:
    """Slide along the cost of one parameter, and read from its slope which way is downhill."""
    picture, (left, right) = grid(
        "Left: a line through the origin, over the towns. "
        "Right: its cost as a point on a U-shaped curve, with the tangent there.",
        rows=1,
        columns=2,
    )
    fit, bowl = FitPanel(left, load("food_truck"), "The line"), _parabola(right, (-0.4, 2.0))

    def frame(theta1: float) -> Frame:
        theta, reach = np.array([theta1]), np.array([-0.35, 0.35])
        cost, [rise] = bowl.cost(theta), bowl.gradient(theta)
        marks = fit.marks(np.array([0, theta1]))
        marks += [Line(right, theta1 + reach, cost + rise * reach, INK, DASHED, 2)]
        marks += [Dots(right, theta1, cost, size=12)]
        if abs(rise) < 1e-9:
            return Frame(
                marks,
                "The cost's slope is 0.",
                f"The tangent is level. This is the bottom: J = {cost:.2f}.",
            )
        sign, way = ("negative", "right: raise") if rise < 0 else ("positive", "left: lower")
        caption = f"That is {sign}, so downhill is to the {way} θ₁. Here J = {cost:.2f}."
        return Frame(marks, f"The cost's slope is {number(rise, 3)}.", caption)

    sliders = [Slider("θ₁", [*stops(-0.2, 1.8, 40), bowl.bottom[0]], 0.0)]
    return Explorer(lambda: Scene(picture, sliders, frame))


def one_parameter() -> Explorer:
    """Drag α and watch descent in θ₁ alone hop along, or across, its U-shaped cost."""
    picture, (left, right) = grid(
        "Left: twelve steps of descent as hops on a U-shaped cost. Right: θ₁ at each step.",
        rows=1,
        columns=2,
    )
    ends, steps = (-0.6, 2.2), 12
    bowl = _parabola(left, ends)
    stability = Stability.of(bowl)
    dress(right, "The same steps, in order", "step", "θ₁").set(xlim=(-0.5, steps + 0.5), ylim=ends)
    Line(right, [0, steps], [*bowl.bottom] * 2, GREY, DASHED, 1.2).draw()

    def frame(alpha: float) -> Frame:
        run = descend_bowl(bowl, alpha, steps)
        marks: list[Mark] = []
        thetas, order = run.thetas[:, 0], np.arange(run.steps + 1.0)
        for ax, x, y in [(left, thetas, run.costs), (right, order, thetas)]:
            marks += [Line(ax, x, y, RED, width=1.4), Dots(ax, x, y, size=7)]
        name, why = explanation(stability, alpha, "bottom")
        factor = number(round(stability.factor(alpha), 12), 4)
        return Frame(
            marks, f"α = {number(alpha)}: {name}.", f"The factor 1 − αL is {factor}. {why}"
        )

    return Explorer(lambda: Scene(picture, [rate_slider(stability, 0.004)], frame))


def player(alpha: float = 0.01, steps: int = 1500) -> Explorer:
    """Play one run of descent, step by step at first and then faster."""
    steps = steps_to_draw(steps, MOST_STEPS)
    data, plane = food_truck()
    run = descend_bowl(plane.bowl, alpha, steps)
    picture, axes = grid(
        "One run of descent in three panels: the line, the path on the contours, and the cost.",
        rows=1,
        columns=3,
    )
    fit = FitPanel(axes[0], data, "The line")
    path = ContourPanel(axes[1], plane, plane.window(run.thetas[0])).contours()
    curve = cost_panel(axes[2], plane.bowl.least, 1.5 * run.costs[0], run.steps)

    def frame(step: int) -> Frame:
        thetas, theta = run.thetas[: step + 1], run.thetas[step]
        marks = fit.marks(theta) + path.marks(thetas) + cost_marks(curve, run.costs[: step + 1])
        caption = (
            f"θ = {numbers(theta, 4)} and J = {number(run.costs[step])}. "
            f"The gradient here is {numbers(plane.bowl.gradient(theta), 3)}."
        )
        return Frame(marks, f"Step {step:,}.", caption)

    shown = [*range(10), *map(int, rounded(np.geomspace(10, max(run.steps, 10), 45), 2))]
    sliders = [Slider("step", [t for t in shown if t < run.steps] + [run.steps], 0, player=True)]
    return Explorer(lambda: Scene(picture, sliders, frame))
