"""Explorers for mini-batches, momentum and Adam, all on the food trucks."""

import math

import numpy as np

from ..._numerics.run import Run, named_runs
from ..._numerics.sizing import diagnose
from ..._numerics.verdicts import steps_to_converge
from ..._support.dataset import Dataset
from ..._support.inputs import Array, InputError, as_hypothesis
from ..._support.words import count, listed, number
from ...curvature import Stability
from ...descent import batch_gradients, descend_bowl
from ...model import add_intercept
from ...optimizers import Momentum
from ...tables import load
from ..marks import Dots, Label, Line, Mark
from ..panels import DASHED, ContourPanel, food_truck, gap_panel, grid, star_mark, to_scale
from ..picture import GREY, RED, SERIES, legend
from ..plane import Plane
from ..scene import Frame, Scene, Slider
from ..widget import Explorer


def passes(steps: int, m: int, batch_size: int) -> Array:
    """How many times over the data have been read after 0, 1, …, `steps` steps."""
    full, extra = np.divmod(np.arange(steps + 1), -(-m // batch_size))
    return full + extra * batch_size / m


def batch_size() -> Explorer:
    """Estimate each gradient from a few rows, and see the noise that this brings."""
    data = load("food_truck")
    diagnosis, m, steps = diagnose(data), len(data.y), 300
    bowl, Z = diagnosis.standardized, add_intercept(diagnosis.scaler.apply(data.X))
    picture, (left, right) = grid(
        "Left: a jittery path of mini-batch descent on round contours. "
        "Right: the cost above the least possible, falling and then hovering.",
        rows=1,
        columns=2,
    )
    window = to_scale(left, np.array([(-0.7, 9.5), (-0.7, 9.5)]))
    path = ContourPanel(left, Plane(bowl), window, "The path (standardized)").contours()
    gap_panel(right, "step", steps, 1e-6, 100)

    def frame(size: int, alpha: float, decay: float) -> Frame:
        batches = batch_gradients(Z, data.y, size, seed=0) if size < m else None
        run = descend_bowl(bowl, alpha, steps, batches=batches, decay=decay)
        gaps = run.costs - bowl.least
        marks = [*path.marks(run.thetas), Line(right, range(len(gaps)), gaps, width=1.4)]
        marks.append(star_mark(left, bowl.bottom))
        late = gaps[-100:].mean()
        level = number(late, 2) if late > 1e-9 else "less than 1e-9"
        caption = (
            f"{steps} steps read the data {number(passes(steps, m, size)[-1], 3)} times over. "
            f"In the last 100, the cost averages {level} above the least possible."
        )
        return Frame(
            marks, f"{count(size, 'row')} a step{', the whole batch' * (size == m)}.", caption
        )

    sliders = [
        # Of 97 rows, these leave no last batch so short that its noise hides the pattern.
        Slider("batch size", [1, 2, 3, 5, 7, 10, 14, 20, 25, 33, 49, m], 1),
        Slider("α", [0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2], 0.1),
        Slider("decay", [0, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 1], 0),
    ]
    return Explorer(lambda: Scene(picture, sliders, frame))


def momentum() -> Explorer:
    """Drag β and watch momentum carry descent along the valley."""
    _, plane = food_truck()
    bowl, steps = plane.bowl, 400
    stability = Stability.of(bowl)
    picture, (left, right) = grid(
        "Left: the path of descent with momentum along the valley. "
        "Right: its cost above the least possible, beside that of plain descent.",
        rows=1,
        columns=2,
    )
    path = ContourPanel(left, plane, [(-7.8, 1.0), (-0.4, 2.4)]).contours()
    gap_panel(right, "step", steps, 1e-6, 100)
    Line(right, [], []).draw("with momentum")
    Line(right, [], [], GREY, DASHED).draw("without")
    legend(right, loc="upper right", ncols=2, columnspacing=1, borderaxespad=0, borderpad=0.1)

    def frame(beta: float, alpha: float) -> Frame:
        run = descend_bowl(bowl, alpha, steps, rule=Momentum(beta))
        plain = descend_bowl(bowl, alpha, steps)
        marks = path.marks(run.thetas)
        marks.append(Line(right, range(plain.steps + 1), plain.costs - bowl.least, GREY, DASHED))
        marks.append(Line(right, range(run.steps + 1), run.costs - bowl.least, width=1.8))
        if run.cost - bowl.least > right.get_ylim()[1]:
            marks.append(Label(right, 0.5, 0.5, "The cost is off the chart", RED))
        limit = f"the limit 2(1 + β)/L = {number(stability.limit_with(beta), 3)}"
        if run.outcome == "diverged":
            caption = f"α = {number(alpha)} is above {limit}, so the run diverges."
        elif run.outcome == "converged":
            needed = steps_to_converge(bowl, run.costs)
            caption = f"Converged in {needed} steps. α = {number(alpha)} is within {limit}."
        else:
            gap = number(run.cost - bowl.least, 2)
            caption = (
                f"After {steps} steps the cost is still {gap} above the least possible. "
                f"α = {number(alpha)} is within {limit}."
            )
        return Frame(marks, f"β = {number(beta)}.", caption)

    betas = [*range(0, 70, 5), *range(70, 100)]
    sliders = [
        Slider("β", [beta / 100 for beta in betas], 0.0),
        Slider("α", [alpha / 1000 for alpha in range(2, 52, 2)], 0.02),
    ]
    return Explorer(lambda: Scene(picture, sliders, frame))


def race(runs: dict[str, Run], data: Dataset) -> Explorer:
    """Replay up to five runs of `gd.descend` on one data set, level in passes over the data."""
    runs = {name or f"run {i + 1}": run for i, (name, run) in enumerate(named_runs(runs))}
    if len(runs) > len(SERIES):
        raise InputError(f"A race takes up to {len(SERIES)} runs, not {len(runs)}.")
    bowl = diagnose(data).raw
    read = {}
    for name, run in runs.items():
        as_hypothesis(run.thetas[0], len(data.features), name=f"θ of the run {name!r}")
        if not np.isclose(bowl.cost(run.theta), run.cost, rtol=1e-6, atol=1e-12 * run.costs[0]):
            raise InputError(f"The run {name!r} was not made on this data set.")
        read[name] = passes(run.steps, len(data.y), run.batch_size or len(data.y))
    last = max(1, math.ceil(max(amounts[-1] for amounts in read.values())))
    picture, (left, right) = grid(
        f"A race between {listed(list(runs))}. Left: their paths. "
        "Right: each one's cost above the least possible, against passes over the data.",
        rows=1,
        columns=2,
    )
    plane, start = Plane(bowl), next(iter(runs.values())).thetas[0]
    nothing = 1e-12 * (bowl.variance or 1)
    path = ContourPanel(left, plane, plane.window(start), "The paths").contours()
    gap_panel(right, "passes over the data", last, 1e-8 * path.highest, path.highest)
    for name, style in zip(runs, SERIES, strict=False):
        Line(right, [], [], *style).draw(name)
    legend(right, loc="lower left", labelspacing=0.15, borderaxespad=0.1)

    def frame(done: int) -> Frame:
        marks: list[Mark] = []
        gaps = {}
        for (name, run), (color, dashes) in zip(runs.items(), SERIES, strict=False):
            ends = np.searchsorted(read[name], range(done + 1), side="right") - 1  # of each pass
            above = np.maximum(run.costs[ends] - bowl.least, nothing)
            x, y = plane.place(run.thetas[ends]).T
            marks += [Line(left, x, y, color, dashes, 1.4), Dots(left, x[-1], y[-1], color, 9)]
            marks.append(Line(right, read[name][ends], above, color, dashes, 1.8))
            marks.append(Dots(right, read[name][ends[-1]], above[-1], color, 8))
            gaps[name] = above[-1]
        order = sorted(gaps, key=gaps.__getitem__)
        caption = "; ".join(
            f"{name} {number(gaps[name], 2) if gaps[name] > nothing else 'about 0'}"
            for name in order
        )
        return Frame(marks, f"Pass {done}.", f"Cost above the least, best first: {caption}.")

    shown = np.unique(np.r_[np.arange(min(last, 10)), np.linspace(0, last, 41).round()])
    sliders = [Slider("passes", shown.astype(int).tolist(), last // 10, player=True)]
    return Explorer(lambda: Scene(picture, sliders, frame))
