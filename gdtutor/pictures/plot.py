"""Still figures. Each returns a matplotlib figure: show it as a cell's last line, or savefig it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from mpl_toolkits.mplot3d import Axes3D
from numpy.typing import ArrayLike

from .._numerics.landscape import Function, heights
from .._numerics.run import Runs, named_runs
from .._numerics.sizing import diagnose
from .._support.dataset import Dataset, as_dataset
from .._support.equations import equation
from .._support.inputs import Array, InputError, as_exactly, as_hypothesis, as_vector
from .._support.words import count, digits_apart, listed, number, numbers
from ..curvature import Stability
from ..descent import descend_bowl
from ..fitting import Model
from ..model import add_intercept
from .captions import explanation
from .charts import FirstSteps, of_rows, some_rows
from .inks import DASHED, SERIES, Pen, on_white
from .maps import BowlMap, SurfaceMap
from .panel import Panel
from .picture import InFull, Picture, dress, legend, logarithmic, verbatim
from .plane import Plane
from .scales import Axis, short, span
from .still import draw, styled
from .suiting import line_problem, one_feature, too_narrow

BLUE, RED, GREY, INK = map(on_white, ["blue", "red", "grey", "text"])
MOST_DOTS = 2000
Hypothesis = ArrayLike | Callable[[Array], ArrayLike]


def _figure(description: str, columns: int = 1, height: float = 4.0) -> tuple[Picture, list[Axes]]:
    picture = Picture(description, (10 if columns > 1 else 7.5, height), layout="constrained")
    return picture, list(picture.subplots(1, columns, squeeze=False).flat)


def _solid(description: str, names: Sequence[str], azimuth: float) -> tuple[Picture, Axes3D]:
    """A figure with three axes."""
    picture = Picture(description, (7.5, 5.2))
    ax = Axes3D(picture, (0, 0.03, 0.95, 1.03), computed_zorder=False)
    picture.add_axes(ax)
    ax.view_init(elev=20, azim=azimuth)
    ax.tick_params(labelsize=12)
    ax.locator_params(nbins=5)
    for axis, name in zip((ax.xaxis, ax.yaxis, ax.zaxis), names, strict=True):
        axis.labelpad = 9
        axis.set_major_formatter(InFull())
        verbatim(axis.set_label_text(short(name)), 14)
    return picture, ax


def _key(ax: Axes, names: Iterable[str]) -> None:
    """A legend beside the panel, where it hides nothing."""
    if any(names):
        legend(ax, loc="upper left", bbox_to_anchor=(1, 1))
        ax.figure.set_figwidth(10)  # type: ignore[union-attr]


def data(
    data: Dataset,
    lines: Hypothesis | Mapping[str, Hypothesis] | None = None,
    ends: ArrayLike | None = None,
) -> Picture:
    """One feature against the target, with any hypotheses drawn over it.

    data:  a data set with one feature
    lines: a pair (θ₀, θ₁), a function from an array of x to predictions, or several by name
    ends:  the first and the last x to draw them at

    >>> import gdtutor as gd
    >>> gd.plot.data(gd.load("food_truck")).description
    'profit against population, a dot for each of 97 samples.'
    """
    x, rows = one_feature(data), some_rows(len(data.y), MOST_DOTS)
    few = len(x) < 10
    picture, [ax] = _figure(
        f"{data.target} against {data.features[0]}, a dot for each of {count(len(x), 'sample')}."
    )
    dress(ax, of_rows(len(x[rows]), len(x)), short(data.features[0], 50), short(data.target, 30))
    ax.plot(x[rows], data.y[rows], "o", color=BLUE, markersize=11 if few else 5, mew=0)
    ends = (
        span(x, 0.2 if few else 0.01)
        if ends is None
        else as_exactly(ends, 2, "ends", "the first and the last x")
    )
    xs = np.linspace(ends[0], ends[1], 200)
    named = lines if isinstance(lines, Mapping) else {"": lines}
    named = {name: h for name, h in named.items() if h is not None}
    for (name, h), pen in zip(named.items(), cycle([SERIES[0], *SERIES[2:]])):
        ys = as_vector(
            h(xs) if callable(h) else add_intercept(xs) @ as_hypothesis(h, 1, data.names, "A line"),
            "h(x)",
        )
        if len(ys) != len(xs):
            raise InputError("A hypothesis must take an array of x and predict once for each.")
        ax.plot(xs, ys, label=name, **styled(pen))
        first, last = (numbers(np.round([xs[i], ys[i]], 6), 3) for i in (0, -1))
        picture.description += f" {name or 'The hypothesis'} runs from {first} to {last}."
    ax.autoscale()
    _key(ax, named)
    return picture


def bowl(data: Dataset) -> Picture:
    """The cost of a line as a surface over θ₀ and θ₁, with its contours on the floor.

    data: a data set with one feature

    >>> import gdtutor as gd
    >>> "θ = (-3.9, 1.19)" in gd.plot.bowl(gd.load("food_truck")).description
    True
    """
    one_feature(data)
    surface = diagnose(data).raw
    picture, ax = _solid(
        "The cost as a surface over θ₀ and θ₁: a bowl with its lowest point at "
        f"θ = {numbers(surface.bottom, 3)}. Its contours are drawn on the floor beneath.",
        ["θ₀", "θ₁", "cost J"],
        azimuth=-22,
    )
    # Rings and spokes make a level rim, which reads as a bowl. A square grid looks like a fold.
    levels = (
        surface.least
        + (3 * surface.cost(np.zeros(2)) - surface.least or 1) * np.linspace(0, 1, 9) ** 2
    )
    rings = Plane(surface).rings(levels, points=61)
    costs = np.broadcast_to(levels[:, None], rings.shape[:2])
    floor = -0.35 * levels[-1]
    for ring in rings[2::2]:
        ax.plot(*ring.T, floor, color=GREY, linewidth=1)
    ax.plot(*np.repeat(surface.bottom[:, None], 2, 1), [floor, surface.least], ":", color=INK)
    ax.plot_surface(
        *rings.transpose(2, 0, 1), costs, cstride=2, rstride=1, color="#9CCBE8", edgecolor=BLUE,
        linewidth=0.5, alpha=0.55, shade=False,
    )  # fmt: skip
    ax.plot(*surface.bottom, surface.least, "*", color=INK, markersize=16)
    ticks = [z for z in ax.get_zticks() if 0 <= z <= levels[-1]]
    ax.set(zticks=ticks, zlim=(floor, levels[-1]))
    return picture


def axes(data: Dataset) -> Picture:
    """The map of a line's cost, to scale, with the bowl's two axes and their curvatures.

    data: a data set with one feature

    >>> import gdtutor as gd
    >>> gd.plot.axes(gd.load("food_truck")).description.split(": ")[1]
    'across it, L = 82.2, and along it, μ = 0.18.'
    """
    surface = line_problem(as_dataset(data)).raw
    stability = Stability.of(surface)
    if stability.condition_number > 2000:
        raise too_narrow("to draw to scale")
    L, mu = number(stability.steepest, 3), number(stability.gentlest, 3)
    picture = Picture(
        "The valley of the cost, with its two axes at right angles. The curvatures are: "
        f"across it, L = {L}, and along it, μ = {mu}.",
        (9, 4.6),
    )
    reach = float(np.linalg.norm(surface.bottom)) or 1.0
    window = surface.bottom[:, None] + 0.55 * reach * np.array([-1, 1])
    ground = BowlMap(Plane(surface), window, "The bowl's two axes", (760, 360), to_scale=True)
    marks = []
    names = [f"across: L = {L}", f"along: μ = {mu}"]
    for direction, name, pen, length in zip(
        surface.svd[2], names, SERIES[::2], (0.42, 0.85), strict=False
    ):
        move = length * reach * direction * np.sign(direction[abs(direction).argmax()])
        for way in (move, -move):
            marks += ground.arrow(surface.bottom, way, Pen(pen.ink, 3.5))
        x, y = surface.bottom + 0.85 * move
        marks += ground.words(x, y, name, pen.ink, "start" if length < 0.5 else "end", (0.8, 1.3))
    ax = picture.add_axes((0.1, 0.13, 760 / 900, 360 / 460))
    draw(ax, ground, marks + ground.star(*surface.bottom))
    return picture


def plane(data: Dataset, theta: ArrayLike) -> Picture:
    """Two features against the target, with the plane that θ predicts.

    data:  a data set with two features
    theta: (θ₀, θ₁, θ₂)

    >>> import gdtutor as gd
    >>> gd.plot.plane(gd.load("thirty_samples"), [7, 1, 0]).description
    'The samples as dots in space, each tied to the plane y = 7 + 1 × x1 + 0 × x2.'
    """
    if len(as_dataset(data).features) != 2:
        raise InputError(f"A plane needs two features, but the data have {len(data.features)}.")
    theta, rows = as_hypothesis(theta, 2, data.names), some_rows(len(data.y), 400)
    picture, ax = _solid(
        f"The samples as dots in space, each tied to the plane {equation(theta, data, 3)}.",
        [*data.features, data.target],
        azimuth=-50,
    )
    x1, x2, h = heights(lambda x: theta[0] + theta[1:] @ x, [span(x) for x in data.X.T], 7)
    ax.plot_surface(
        *np.meshgrid(x1, x2), h, color=RED, alpha=0.22, edgecolor=RED, linewidth=0.5, shade=False
    )
    X, y = data.X[rows], data.y[rows]
    strokes = np.column_stack([y, add_intercept(X) @ theta, np.full(len(y), np.nan)]).ravel()
    ax.plot(*np.repeat(X, 3, axis=0).T, strokes, color=INK, linewidth=1)
    ax.plot(*X.T, y, "o", color=BLUE, markersize=6 if len(y) < 100 else 3)
    return picture


def curves(
    x: ArrayLike | None, ys: Mapping[str, ArrayLike], xlabel: str, ylabel: str, log: str = ""
) -> Picture:
    """Any curves, by name.

    x:      the x that they share, or None for 0, 1, 2, …
    ys:     the heights of each curve, by name
    xlabel: the name of the horizontal axis
    ylabel: the name of the vertical axis
    log:    "x", "y" or "xy", for the axes that get a log scale

    >>> import gdtutor as gd
    >>> gd.plot.curves(None, {"halving": [8, 4, 2]}, "step", "size").description
    'size against step: halving starts at 8 and ends at 2.'
    """
    values = {name: as_vector(y, name or ylabel) for name, y in ys.items()}
    if not values:
        raise InputError('There is no curve to draw. Pass some by name, as in {"cost": costs}.')
    xs = np.arange(max(map(len, values.values()))) if x is None else as_vector(x, "x")
    if x is not None and any(len(y) != len(xs) for y in values.values()):
        raise InputError(f"Each curve needs {len(xs)} values, one for each x.")
    story = "; ".join(
        f"{name or 'the curve'} starts at {number(y[0], 2)} and ends at {number(y[-1], 2)}"
        for name, y in values.items()
    )
    picture, [ax] = _figure(f"{ylabel} against {xlabel}: {story}.")
    scales = [" (log scale)" if which in log else "" for which in "xy"]
    dress(ax, "", xlabel + scales[0], ylabel + scales[1]).locator_params("x", nbins=12)
    for (name, y), pen in zip(values.items(), cycle(SERIES)):
        style = styled(pen, 1 if len(y) < 300 else 0.8)
        ax.plot(xs[: len(y)], y, label=name, marker="o" if len(y) < 20 else "", **style)
    ax.autoscale()
    for which, shown in [("x", xs), ("y", np.concatenate([*values.values()]))]:
        if which in log and (shown > 0).any():
            low, high = np.exp(span(np.log(shown[shown > 0])))
            logarithmic(ax, which, low, high)
    _key(ax, values)
    return picture


def costs(runs: Runs, log: bool = False) -> Picture:
    """The cost at each step.

    runs: a run, or several by name
    log:  True for a log scale of cost

    >>> import gdtutor as gd
    >>> gd.plot.costs(gd.descend([[1, 1], [1, 3]], [2, 6], 0.1, 1)).description
    'cost J against step: the curve starts at 10 and ends at 1.8.'
    """
    pairs = named_runs(runs)
    numbered = [f"run {i + 1}" for i in range(len(pairs))] if len(pairs) > 1 else [""]
    named = {name or numbered[i]: run.costs for i, (name, run) in enumerate(pairs)}
    return curves(None, named, "step", "cost J", "y" if log else "")


def rates(data: Dataset, alphas: ArrayLike) -> Picture:
    """The first steps and their cost, at several learning rates side by side.

    data:   any data set
    alphas: up to five rates

    >>> import gdtutor as gd
    >>> gd.plot.rates(gd.load("food_truck"), [0.05]).description
    'The first steps of descent, above, and their cost, below: diverging at α = 0.05.'
    """
    alphas, surface = as_vector(alphas, "alphas"), diagnose(data).raw
    if len(alphas) > 5:
        raise InputError(f"There is room for five rates side by side, not {len(alphas)}.")
    view, stability = Plane(surface), Stability.of(surface)
    names = [explanation(stability, alpha)[0] for alpha in alphas]
    kinds = [f"{name} at α = {number(alpha)}" for name, alpha in zip(names, alphas, strict=True)]
    picture = Picture(
        f"The first steps of descent, above, and their cost, below: {listed(kinds)}.",
        (10, 4.8),
        layout="constrained",
    )
    axes = picture.subplots(2, len(alphas), squeeze=False, sharex=True, sharey="row")
    for (top, bottom), alpha, name in zip(axes.T, alphas, names, strict=True):
        run = descend_bowl(surface, alpha, 12)
        swings = FirstSteps(view, view.window(run.thetas[0]), (150, 150), steps=12)
        swings.title = f"α = {number(alpha, digits_apart(alpha, alphas))}\n{name}"
        draw(top, swings, swings.floor(run.thetas) + swings.of(run.thetas, off=""))
        chart = Panel("", swings.x, Axis(0, 2.5 * run.costs[0] or 1, "cost J"), swings.size)
        steps = range(run.steps + 1)
        marks = chart.dots(steps, run.costs, "blue", 6)
        draw(bottom, chart, marks + chart.line(steps, run.costs, Pen("blue", 1.5), off=""))
        top.label_outer()
        bottom.label_outer()
    return picture


def paths(
    f: Function, window: ArrayLike, runs: Runs, names: Sequence[str] = ("θ₀", "θ₁")
) -> Picture:
    """Runs on a map of a function.

    f:      a function that takes an array of two numbers and returns one number
    window: the part of the map to show, as [(left, right), (low, high)]
    runs:   a run, or several. One with more than two parameters is drawn by its last two
    names:  the names of the two axes

    >>> import gdtutor as gd
    >>> run = gd.minimize(lambda t: t @ t, None, [1, 1], 0.1, 50)
    >>> gd.plot.paths(lambda t: t @ t, [(-2, 2), (-2, 2)], run).description
    'Paths of descent on a map of the function: a path ends at (0, 0).'
    """
    named = named_runs(runs)
    if any(len(run.theta) < 2 for _, run in named):
        raise InputError("A path on a map needs a run with two parameters.")
    story = "; ".join(
        f"{name or 'a path'} ends at {numbers(run.theta[-2:].round(2), 3)}"
        for name, run in named[:5]
    )
    picture, [ax] = _figure(f"Paths of descent on a map of the function: {story}.", height=4.6)
    ground = SurfaceMap(f, window, "Darker is lower. ■ start, ● end", (560, 320))
    ground.x, ground.y = replace(ground.x, label=names[0]), replace(ground.y, label=names[1])
    marks = []
    for (name, run), pen in zip(named, cycle(SERIES if named[0][0] else SERIES[:1])):
        x, y = run.thetas[:, -2:].T
        marks += ground.trail(run.thetas[:, -2:], pen, width=2.8)
        marks += ground.dots(x[0], y[0], "text", 8, square=True)
        marks += ground.spot(run.theta[-2:], pen.ink)
        ax.plot([], [], label=name, **styled(pen))
    draw(ax, ground, marks)
    _key(ax, dict(named))
    return picture


def fit(model: Model) -> Picture:
    """Three checks of a fit: its cost curve, predicted against actual, and its residuals.

    model: what gd.fit returned

    >>> import gdtutor as gd
    >>> len(gd.plot.fit(gd.fit(gd.load("cars"))).axes)
    3
    """
    if not isinstance(model, Model):
        raise InputError("gd.plot.fit needs a model from gd.fit. For a run, use gd.plot.costs.")
    rows = some_rows(len(model.data.y), MOST_DOTS)
    y, h = model.data.y[rows], model.predict(model.data.X[rows])
    target = short(model.data.target, 14)
    picture, (left, middle, right) = _figure(
        f"Three checks of the fit to {model.data.target}: the cost falls from "
        f"{number(model.costs[0], 3)} until it is level; predicted is plotted against actual; "
        "and the residuals are plotted against the predictions.",
        columns=3,
        height=3.7,
    )
    dress(left, "The cost", "step (log scale)", "J")
    left.plot(model.checkpoints, model.costs, "o-", color=RED, linewidth=2, markersize=4)
    steps = Axis(-0.1, 1.2 * max(model.steps, 10), scale="steps")
    left.set_xscale("symlog", linthresh=1, linscale=0.5)
    left.set_xticks(*zip(*steps.ticks(3), strict=True))
    left.set_xticks([], minor=True)
    left.set_xlim(steps.low, steps.high)
    left.set_ylim(bottom=0)
    dress(middle, "Predicted and actual", f"actual {target}", f"predicted {target}")
    dress(
        right,
        f"Residuals{of_rows(len(y), len(model.data.y))}",
        f"predicted {target}",
        "actual − predicted",
    )
    for ax, across, up, ideal in [(middle, y, h, span(y)), (right, h, y - h, (0, 0))]:
        ax.plot(across, up, "o", color=BLUE, markersize=4, mew=0, alpha=0.7)
        ax.plot(span(across), ideal, color=INK, dashes=DASHED, linewidth=1.4)
        ax.locator_params(axis="x", nbins=3)
    return picture
