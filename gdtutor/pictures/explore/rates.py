"""The learning-rate explorer."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.sizing import Diagnosis, diagnose
from ..._support.dataset import Dataset
from ..._support.inputs import Array, as_hypothesis, positive
from ...curvature import Stability
from ...descent import descend_bowl
from ...model import add_intercept
from ..captions import comparison, explanation, progress
from ..charts import CostChart, FirstSteps, FitChart
from ..inks import DASHED, GUIDE, RED, Pen
from ..maps import BowlMap
from ..marks import Mark
from ..panel import OFF, Panel
from ..plane import Plane
from ..scales import rounded
from ..scene import Frame, Scene, Slider, handle_for, steps_to_draw
from ..session import explorer
from ..suiting import or_trucks, rounder_trucks

STEPS = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000]
STEPS += [3000, 5000]
MOST_STEPS, MOST_OWN_STEPS = 100_000, 100  # a learner's own step runs in a slow Python loop
OWN = Pen("green", dashes=DASHED)


def learning_rate(
    data: Dataset | None = None,
    alpha: float | None = None,
    steps: int | None = None,
    start: ArrayLike | None = None,
    marks: bool = True,
    standardize: bool | None = None,
    step: Callable | None = None,
) -> Any:
    """Drag α and watch descent converge, oscillate and diverge.

    data:        any data set; the food trucks if left out
    alpha:       the rate to open at
    steps:       how many steps to open at
    start:       the first θ; zeros if left out
    marks:       False hides 1/L, 2/L and the explanation, until a box is ticked
    standardize: True opens on standardized features
    step:        your own step(X, y, theta, alpha) or step(x, y, theta0, theta1, alpha), to be
                 drawn beside the correct one

    >>> import gdtutor as gd
    >>> gd.explore.learning_rate(alpha=0.02).caption[:17]
    'α = 0.02: zigzag.'
    """
    switches = {"Show marks and explanation": bool(marks)}
    if data is not None or standardize is not None:
        switches["Standardize"] = bool(standardize)
    if data is None and step is not None:
        data = rounder_trucks()  # where any slip shows
    elif data is None and alpha is None and not standardize:
        alpha = 0.01
    diagnosis = diagnose(or_trucks(data))
    usual, most = (1500, MOST_STEPS) if step is None else (FirstSteps.STEPS, MOST_OWN_STEPS)
    steps = steps_to_draw(usual if steps is None else steps, most)
    lengths = Slider("steps", [n for n in STEPS if n <= most], steps)
    features, names = len(diagnosis.data.features), diagnosis.data.names
    zeros = np.zeros(features + 1)
    origin = zeros if start is None else as_hypothesis(start, features, names, "start")

    def build(explained: bool, scaled: bool = False) -> Scene:
        if scaled == bool(standardize):  # α and the start were given in these units
            return _scene(diagnosis, scaled, explained, alpha, lengths, origin, step)
        return _scene(diagnosis, scaled, explained, None, lengths, zeros, step)

    return explorer(build, switches)


def _scene(
    diagnosis: Diagnosis,
    scaled: bool,
    explained: bool,
    alpha: float | None,
    lengths: Slider,
    first: Array,
    step: Callable | None,
) -> Scene:
    data, bowl = diagnosis.data, diagnosis.standardized if scaled else diagnosis.raw
    to_raw = diagnosis.scaler.to_raw if scaled else np.asarray
    plane, stability = Plane(bowl), Stability.of(bowl)
    is_round = stability.condition_number < 20
    fit = FitChart(data, size=(265, 158))
    ground = BowlMap(plane, plane.window(first), size=(470, 236), to_scale=is_round)
    early = FirstSteps(plane, ground.window, (265, 158))
    early.key = {"valley floor": GUIDE}
    highest = ground.highest(plane) + 3 * bowl.cost(first)
    curve = CostChart(bowl.least, highest, int(max(lengths.values)), (470, 84))

    def picture_of(thetas: Array, costs: Array, pen: Pen, off: str) -> dict[Panel, list[Mark]]:
        return {
            fit: fit.of(to_raw(thetas[-1]), pen, off),
            ground: ground.of(thetas, pen, off),
            early: early.of(thetas, pen, off),
            curve: curve.of(costs, pen, off),
        }

    if step is not None:
        from ...exercises.following import Follower  # slow to import

        rows = diagnosis.scaler.apply(data.X) if scaled else data.X
        follow = Follower(step, add_intercept(rows), data.y)
        ground.key = {"correct": RED, "yours": OWN}

    def frame(alpha: float, steps: int, *place: float) -> Frame:
        run = descend_bowl(bowl, alpha, steps, plane.moved(first, place))
        drawn = picture_of(run.thetas, run.costs, RED, OFF)
        drawn[early] = early.floor(run.thetas) + drawn[early]
        name, why = explanation(stability, alpha)
        headline = f"α = {{}}: {name}." if explained else "α = {}."
        if step is None:
            result = progress(run, bowl.least, plane.whole, explained and name != "diverging")
            return Frame(drawn, headline, f"{why} {result}" if explained else result)
        own, trouble = follow(run.thetas[0], alpha, run.steps)
        for panel, marks in picture_of(own, bowl.costs(own), OWN, "").items():
            drawn[panel] += marks
        return Frame(drawn, headline, trouble or comparison(own, run.thetas))

    return Scene(
        f"Gradient descent on {data.target} in four panels: the fit, the path on a shaded map of "
        "the cost, the first steps, and the cost curve.",
        [[fit, early], [ground, curve]],
        [
            rate_slider(stability, alpha, explained),
            lengths,
            *ground.start_sliders(plane.place(first)),
        ],
        frame,
        [handle_for("the start", ground, across=2, up=3)],
    )


def rate_slider(stability: Stability, alpha: float | None, marks: bool = True) -> Slider:
    """Rates from far too small to far too large, crowded between 1/L and 2/L, where it matters."""
    unit, limit = stability.overshoot, stability.limit
    small = rounded(unit * np.geomspace(1e-3, 0.88, 32), 2)
    zigzag = rounded(unit * np.linspace(1.025, 1.975, 39), 3)
    brink = rounded(unit * np.array([1.99, 1.995, 2.005, 2.01]), 4)
    large = rounded(unit * np.geomspace(2.03, 5, 20), 3)
    values = [*small, unit, *zigzag, *brink, limit, *large]
    for familiar in (0.001, 0.01, 0.02, 0.05, 0.1):
        nearest = int(np.argmin(abs(np.log(values) - np.log(familiar))))
        if values[0] < familiar < values[-1] and values[nearest] not in (unit, limit):
            values[nearest] = familiar
    ticks = {unit: "1/L = {}", limit: "2/L = {}"} if marks else {}
    alpha = values[30] if alpha is None else positive(alpha, "alpha")
    return Slider("α", values, alpha, ticks, landmarks=[unit, limit], typed=True)
