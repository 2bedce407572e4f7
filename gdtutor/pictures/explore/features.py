"""Explorers that change the features, not the algorithm."""

from functools import cache

import numpy as np

from ..._numerics.conditioning import bowl_of
from ..._numerics.polynomials import Overfitting
from ..._numerics.verdicts import steps_to_converge
from ..._support.words import count, number
from ...curvature import Stability
from ...descent import descend_bowl
from ...model import add_intercept
from ...scaling import Scaler, scaler
from ...tables import load
from ..marks import Dots, Label, Line, Mark, trail
from ..panels import DASHED, grid, span, star_mark, to_scale
from ..picture import BLUE, GREEN, GREY, PALE, RED, dress, legend, logarithmic
from ..plane import Plane
from ..scene import Frame, Scene, Slider
from ..widget import Explorer


def valley_to_bowl() -> Explorer:
    """Centre the food trucks' feature, then shrink it, and watch the valley become round."""
    data = load("food_truck")
    full = scaler(data.X)
    picture, (left, right) = grid(
        "Left: the towns, sliding and squeezing as their feature is standardized. Right: the "
        "contours of the cost, changing from a narrow valley to circles, with 20 steps of descent.",
        rows=1,
        columns=2,
    )
    dress(left, "The data", "the feature", data.target).set(xlim=(-5, 24), ylim=span(data.y))
    left.axvline(0, color=GREY, linewidth=1)
    xlim, ylim = to_scale(right, np.array([(-6.0, 10.0), (-3.0, 8.0)]))
    dress(right, "20 steps at α = 1/L", "θ₀", "θ₁").set(xlim=xlim, ylim=ylim)

    def frame(percent: int) -> Frame:
        centred, shrunk = min(percent / 50, 1), max(percent / 50 - 1, 0)
        partial = Scaler(centred * full.mean, full.std**shrunk)
        z = partial.apply(data.X)
        bowl = bowl_of(add_intercept(z), data.y)
        plane, stability = Plane(bowl), Stability.of(bowl)
        run = descend_bowl(bowl, stability.overshoot, 5000)
        marks: list[Mark] = [Dots(left, z[:, 0], data.y, BLUE, 4.5)]
        rings = plane.rings(bowl.least + np.array([1, 4, 9, 16, 25, 36]) * 1.1, points=70)
        marks += [Line(right, x, y, PALE, width=1.4) for x, y in rings.transpose(0, 2, 1)]
        marks += [
            star_mark(right, plane.bottom),
            *trail(right, run.thetas[:21]),
        ]
        caption = (
            f"The feature is (population − {number(partial.mean[0], 3)}) / "
            f"{number(partial.std[0], 3)}. Descent converges to the star in "
            f"{count(steps_to_converge(bowl, run.costs), 'step')}."
        )
        return Frame(marks, f"Condition number {number(stability.condition_number, 3)}.", caption)

    ticks: dict[float, str] = {0: "raw", 50: "centred", 100: "standardized"}
    sliders = [Slider("% done", range(0, 101, 2), 0, ticks)]
    return Explorer(lambda: Scene(picture, sliders, frame))


def polynomial_degree() -> Explorer:
    """Fit ever more flexible curves to a few cars, and test them on cars they have not seen."""
    cars = load("cars", features=["horsepower"])
    experiment = cache(lambda m: Overfitting(cars, m))
    test, degrees = experiment(15).test, Overfitting.degrees
    xs = np.linspace(*span(cars.X, 0.02), 200)
    picture, (left, right) = grid(
        "Left: a polynomial fitted to a few training cars, with the test cars behind. "
        "Right: the training error and the test error for each degree.",
        rows=1,
        columns=2,
    )
    dress(left, "The curve", "horsepower", "mpg").set(xlim=span(xs, 0), ylim=(0, 56))
    Dots(left, [], [], BLUE, 7).draw("training")
    Dots(left, test.X[:, 0], test.y, PALE, 5, square=True).draw("test")
    legend(left, loc="upper right", ncols=2, columnspacing=0.5, handletextpad=0)
    dress(right, "A typical miss", "degree", "RMSE in mpg (log scale)").set(xlim=(0.5, 10.5))
    logarithmic(right, "y", 0.7, 100)
    Line(right, [], [], GREEN, DASHED).draw("test")
    Line(right, [], [], BLUE).draw("training")
    legend(right, loc="upper left")

    def frame(degree: int, m: int) -> Frame:
        fits = experiment(m)
        x, y, curves, misses = fits.x, fits.y, fits.curves, fits.misses
        trained, tested = misses[degree - 1]
        marks: list[Mark] = [Dots(left, x, y, BLUE, 7), Line(left, xs, curves[degree - 1](xs), RED)]
        so_far, (training, testing) = degrees[:degree], misses[:degree].T
        marks += [Line(right, so_far, training, BLUE), Dots(right, degree, trained, BLUE, 11)]
        marks += [Line(right, so_far, testing, GREEN, DASHED)]
        marks += [Dots(right, degree, min(tested, 99), GREEN, 10, square=True)]
        if tested > 100:
            marks.append(Label(right, 0.8, 0.55, "test: off the chart"))
        caption = (
            f"It misses the {m} training cars by {number(trained, 3)} mpg, and the "
            f"{len(test.y)} test cars by {number(tested, 3)} mpg."
        )
        return Frame(marks, f"Degree {degree}.", caption)

    sizes = [12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, len(cars.y) - len(test.y)]
    sliders = [Slider("degree", degrees, 1), Slider("training cars", sizes, 15)]
    return Explorer(lambda: Scene(picture, sliders, frame))
