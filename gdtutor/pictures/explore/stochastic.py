"""Explorers for mini-batches and for momentum."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from ..._numerics.sizing import diagnose
from ..._numerics.verdicts import steps_to_converge
from ..._support.dataset import Dataset
from ..._support.inputs import Array
from ..._support.words import count, digits_apart, number
from ...curvature import Stability
from ...descent import batch_gradients, descend_bowl
from ...model import add_intercept
from ...optimizers import Momentum
from ..charts import GapChart
from ..inks import DASHED, RED, Pen
from ..maps import BowlMap
from ..plane import Plane
from ..scales import Axis, rounded, span
from ..scene import Frame, Scene, Slider, handle_for
from ..session import explorer
from ..suiting import or_trucks

SIZES = [1, 2, 3, 5, 7, 10, 14, 20, 25, 33, 50, 100, 200, 500, 1000]
RATES = np.array([0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2])  # for one feature
WITHOUT = Pen("grey", dashes=DASHED)


def passes(steps: int, m: int, batch_size: int) -> Array:
    """How many times over the data have been read after 0, 1, …, `steps` steps."""
    full, extra = np.divmod(np.arange(steps + 1), math.ceil(m / batch_size))
    return full + extra * batch_size / m


def _gap_chart(ground: BowlMap, steps: int) -> GapChart:
    highest = ground.highest(ground.plane) - ground.plane.bowl.least or 1.0
    return GapChart(Axis(0, steps, "step"), highest * 1e-8, highest)


def batch_size(data: Dataset | None = None) -> Any:
    """Estimate each gradient from a few rows, and see the noise that this brings.

    data: any data set, which is standardized first; the food trucks if left out

    >>> import gdtutor as gd
    >>> gd.explore.batch_size().caption[:54]
    '1 row a step. 300 steps read the data 3.09 times over.'
    """
    diagnosis = diagnose(or_trucks(data))
    data, bowl = diagnosis.data, diagnosis.standardized
    m, steps, zeros = len(data.y), 300, np.zeros(bowl.parameters)
    plane = Plane(bowl)
    reach = float(np.linalg.norm(plane.bottom)) + np.sqrt(bowl.least) or 1.0
    window = [span([0, end, end - reach / 3, end + reach / 3], 0.12) for end in plane.bottom]
    ground = BowlMap(plane, window, "The path (standardized)", (480, 320), to_scale=True)
    chart = _gap_chart(ground, steps)
    Z = add_intercept(diagnosis.scaler.apply(data.X))

    def frame(size: int, alpha: float, decay: float, *place: float) -> Frame:
        batches = batch_gradients(Z, data.y, size, seed=0) if size < m else None
        start = plane.moved(zeros, place)
        run = descend_bowl(bowl, alpha, steps, start, batches=batches, decay=decay)
        gaps = run.costs - bowl.least
        marks = {ground: ground.of(run.thetas), chart: chart.of(np.arange(len(gaps)), gaps)}
        headline = f"{count(size, 'row')} a step{', the whole batch' if size == m else ''}."
        if run.outcome == "diverged":
            return Frame(marks, headline, "The cost has run away: try a smaller α.")
        late, tiny = gaps[-100:].mean(), chart.y.low / 1000
        level = number(late, 2) if late > tiny else f"less than {number(tiny, 1)}"
        caption = (
            f"{steps} steps read the data {number(passes(steps, m, size)[-1], 3)} times over. "
            f"In the last 100, the cost averages {level} above the least possible."
        )
        return Frame(marks, headline, caption)

    # Even batches leave no last one so short that its noise hides the pattern.
    sizes = [math.ceil(m / math.ceil(m / size)) for size in SIZES]
    rates = rounded(RATES * 2 / bowl.parameters, 2)
    sliders = [
        Slider("batch size", [*sizes, m], 1),
        Slider("α", rates, rates[-3]),
        Slider("decay", [0, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 1], 0),
        *ground.start_sliders([0, 0]),
    ]
    description = (
        "Left: a jittery path of mini-batch descent on a shaded map of the cost. "
        "Right: the cost above the least possible, falling and then hovering."
    )
    handles = [handle_for("the start", ground, across=3, up=4)]
    return explorer(Scene(description, [[ground], [chart]], sliders, frame, handles))


def momentum(data: Dataset | None = None) -> Any:
    """Drag β and watch momentum carry descent along the valley.

    data: any data set; the food trucks if left out

    >>> import gdtutor as gd
    >>> rolling = gd.explore.momentum()
    >>> rolling.sliders[0].value = 0.89
    >>> rolling.caption
    'β = 0.89. Converged in 138 steps. α = 0.02 is within the limit 2(1 + β)/L = 0.046.'
    """
    bowl, steps = diagnose(or_trucks(data)).raw, 400
    plane, stability, zeros = Plane(bowl), Stability.of(bowl), np.zeros(bowl.parameters)
    # With little friction, θ swings as far beyond the bottom as it started before it.
    seen = np.column_stack([plane.window(zeros), 2 * plane.bottom])
    ground = BowlMap(plane, [span(side, 0.02) for side in seen], size=(480, 335))
    chart = _gap_chart(ground, steps)
    chart.key = {"with momentum": RED, "without": WITHOUT}

    @lru_cache(maxsize=1)
    def without(alpha: float, *place: float) -> list:
        gaps = descend_bowl(bowl, alpha, steps, plane.moved(zeros, place)).costs - bowl.least
        return chart.of(np.arange(len(gaps)), gaps, WITHOUT, worded=False)

    def frame(beta: float, alpha: float, *place: float) -> Frame:
        run = descend_bowl(bowl, alpha, steps, plane.moved(zeros, place), rule=Momentum(beta))
        curves = without(alpha, *place) + chart.of(np.arange(run.steps + 1), run.costs - bowl.least)
        marks = {ground: ground.of(run.thetas), chart: curves}
        edge = stability.limit_with(beta)
        limit = f"the limit 2(1 + β)/L = {number(edge, digits_apart(edge, [alpha], least=3))}"
        if run.outcome == "diverged":
            caption = f"α = {number(alpha)} is above {limit}, so the run diverges."
            return Frame(marks, "β = {}.", caption)
        if run.outcome == "converged":
            result = f"Converged in {count(steps_to_converge(bowl, run.costs), 'step')}."
        else:
            gap = number(run.cost - bowl.least, 2)
            result = f"After {steps} steps θ has not settled, and J is {gap} above the least."
        where = {"edge": "at", "diverges": "above"}.get(
            stability.regime(alpha / (1 + beta)), "within"
        )
        return Frame(marks, "β = {}.", f"{result} α = {number(alpha)} is {where} {limit}.")

    [notch] = rounded([stability.limit / 12], 1)
    rates = rounded(notch * np.arange(1, 26), 3)
    sliders = [
        Slider("β", [beta / 100 for beta in [*range(0, 70, 5), *range(70, 100)]], 0.0),
        Slider("α", rates, max(rate for rate in rates if rate < 0.85 * stability.limit)),
        *ground.start_sliders([0, 0]),
    ]
    description = (
        "Left: the path of descent with momentum along the valley. "
        "Right: its cost above the least possible, beside that of plain descent."
    )
    handles = [handle_for("the start", ground, across=2, up=3)]
    return explorer(Scene(description, [[ground], [chart]], sliders, frame, handles, telling=0.92))
