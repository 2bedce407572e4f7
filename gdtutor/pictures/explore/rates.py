"""The learning-rate explorer."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.sizing import diagnose
from ..._support.dataset import Dataset
from ..._support.inputs import Array, as_hypothesis, positive
from ..._support.words import number
from ...curvature import Stability
from ...descent import descend_bowl
from ...model import add_intercept
from ...tables import load
from ..captions import comparison, explanation, progress
from ..marks import Label, Mark
from ..panels import (
    DASHED,
    ContourPanel,
    FirstStepsPanel,
    FitPanel,
    cost_marks,
    cost_panel,
    grid,
    to_scale,
)
from ..picture import GREEN
from ..plane import Plane
from ..scene import Frame, Scene, Slider, rounded, steps_to_draw, stops
from ..widget import Explorer

STEPS = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000]
STEPS += [3000, 5000]
MOST_STEPS, MOST_OWN_STEPS = 100_000, 100  # a learner's own step runs in a slow Python loop


def learning_rate(
    data: Dataset | None = None,
    alpha: float | None = None,
    steps: int | None = None,
    start: ArrayLike | None = None,
    marks: bool = True,
    standardize: bool | None = None,
    step: Callable | None = None,
) -> Explorer:
    """Drag α and watch descent converge, oscillate and diverge, on `food_truck` or any data set.

    `marks=False` hides 1/L, 2/L and the explanation until a box is ticked. `step` is your own
    step(X, y, theta, alpha) or step(x, y, theta0, theta1, alpha), drawn beside the correct one.
    """
    switches = {"Show marks and explanation": bool(marks)}
    if data is not None or standardize is not None:
        switches["Standardize"] = bool(standardize)
    if data is None:
        data = load("food_truck")
        if step is not None:  # in these units θ₀ moves as fast as θ₁, so any slip shows
            data = Dataset(data.X / 10, data.y, ["population / 10"], data.target)
        elif alpha is None and not standardize:
            alpha = 0.01
    diagnosis = diagnose(data)
    usual, most = (1500, MOST_STEPS) if step is None else (FirstStepsPanel.STEPS, MOST_OWN_STEPS)
    steps = steps_to_draw(usual if steps is None else steps, most)
    zeros = np.zeros(len(data.features) + 1)
    origin = (
        zeros if start is None else as_hypothesis(start, len(data.features), data.names, "start")
    )

    def build(explained: bool, scaled: bool = False) -> Scene:
        as_asked = scaled == bool(standardize)  # α and the start were given in these units
        first = origin if as_asked else zeros
        bowl = diagnosis.standardized if scaled else diagnosis.raw
        to_raw = diagnosis.scaler.to_raw if scaled else np.asarray
        plane, stability = Plane(bowl), Stability.of(bowl)
        picture, axes = grid(
            f"Gradient descent on {data.target} in four panels: the fit, the path on the cost's "
            "contours, the first steps, and the cost curve.",
            rows=2,
            columns=2,
        )
        window = plane.window(first)
        sliders = [
            rate_slider(stability, alpha if as_asked else None, explained),
            Slider("steps", [n for n in STEPS if n <= most], steps),
        ]
        names = ["θ₀", "θ₁"] if plane.whole else ["along", "across"]
        for name, ends, value in zip(names, window, plane.place(first), strict=True):
            sliders.append(Slider(f"start {name}", stops(*ends), value))
        if stability.condition_number < 20:
            window = to_scale(axes[1], window)
        fit = FitPanel(axes[0], data)
        path = ContourPanel(axes[1], plane, window).contours()
        early = FirstStepsPanel(axes[2], plane, window)
        highest = path.highest + 3 * bowl.cost(first)
        curve = cost_panel(axes[3], bowl.least, highest, int(max(sliders[1].values)))

        def picture_of(thetas: Array, costs: Array, *style: Any) -> list[Mark]:
            return [
                *fit.marks(to_raw(thetas[-1]), *style),
                *path.marks(thetas, *style),
                *early.marks(thetas, *style),
                *cost_marks(curve, costs, *style),
            ]

        if step is not None:
            from ...exercises.following import Follower

            rows = diagnosis.scaler.apply(data.X) if scaled else data.X
            follow = Follower(step, add_intercept(rows), data.y)

        def frame(alpha: float, steps: int, *place: float) -> Frame:
            run = descend_bowl(bowl, alpha, steps, plane.moved(first, place))
            drawn = early.floor(run.thetas) + picture_of(run.thetas, run.costs)
            name, why = explanation(stability, alpha)
            headline = f"α = {number(alpha)}: {name}." if explained else f"α = {number(alpha)}."
            if step is None:
                result = progress(run, bowl.least, plane.whole, explained and name != "diverging")
                return Frame(drawn, headline, f"{why} {result}" if explained else result)
            own, trouble = follow(run.thetas[0], alpha, run.steps)
            drawn += picture_of(own, bowl.costs(own), GREEN, DASHED)
            drawn.append(Label(axes[1], 0.68, 1.08, "● correct, ■ yours"))
            return Frame(drawn, headline, trouble or comparison(own, run.thetas))

        return Scene(picture, sliders, frame)

    return Explorer(build, switches)


def rate_slider(stability: Stability, alpha: float | None, marks: bool = True) -> Slider:
    """Rates from far too small to far too large, crowded between 1/L and 2/L, where it matters."""
    unit = stability.overshoot
    small = rounded(unit * np.geomspace(1e-3, 0.88, 32), 2)
    zigzag = rounded(unit * np.linspace(1.025, 1.975, 39), 3)
    brink = rounded(unit * np.array([1.99, 1.995, 2.005, 2.01]), 4)
    large = rounded(unit * np.geomspace(2.03, 5, 20), 3)
    values = [*small, unit, *zigzag, *brink, stability.limit, *large]
    for familiar in (0.001, 0.01, 0.02, 0.05, 0.1):
        nearest = int(np.argmin(abs(np.log(values) - np.log(familiar))))
        if values[0] < familiar < values[-1] and values[nearest] not in (unit, stability.limit):
            values[nearest] = familiar
    ticks = {unit: f"1/L = {number(unit, 4)}", stability.limit: f"2/L = {number(2 * unit, 4)}"}
    alpha = values[30] if alpha is None else positive(alpha, "alpha")
    return Slider("α", values, alpha, ticks if marks else {}, typed=True)
