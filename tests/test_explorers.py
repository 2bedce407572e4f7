"""Every explorer, without a browser: both ends of every control, and what the lessons say of it."""

import html
import math
import re
from datetime import datetime
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from pytest import approx
from reference import random_problem, seeds

import gdtutor as gd
from gdtutor.pictures.marks import FINE, Dots, Line

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "error::UserWarning", "ignore::DeprecationWarning"
)
explore = gd.explore


def two_dips(theta):
    return (theta[0] ** 2 - 1) ** 2 + 0.3 * theta[0] + theta[1] ** 2


def sequential(x, y, theta0, theta1, alpha):
    theta0 = theta0 - alpha * np.mean(theta0 + theta1 * x - y)
    return theta0, theta1 - alpha * np.mean((theta0 + theta1 * x - y) * x)


def race():
    data = gd.load("food_truck")
    X = gd.add_intercept(data.X)
    runs = {
        "<small>": gd.descend(X, data.y, 0.01, 200, batch_size=10),
        "wild": gd.descend(X, data.y, 5, 200),
    }
    return explore.race(runs, data)


EXPLORERS = {
    "learning_rate": explore.learning_rate,
    "several features": lambda: explore.learning_rate(gd.load("cars")),
    "dependent features": lambda: explore.learning_rate(gd.load("thirty_samples")),
    "constant feature": lambda: explore.learning_rate(gd.Dataset([2, 2, 2], [1, 2, 4])),
    "exact fit": lambda: explore.learning_rate(gd.Dataset([1, 2, 3], [2, 4, 6])),
    "nothing to learn": lambda: explore.learning_rate(gd.Dataset([1, 2, 3], [0, 0, 0])),
    "own step": lambda: explore.learning_rate(step=sequential),
    "line_by_hand": explore.line_by_hand,
    "slope": explore.slope,
    "player": explore.player,
    "one_parameter": explore.one_parameter,
    "valley_to_bowl": explore.valley_to_bowl,
    "polynomial_degree": explore.polynomial_degree,
    "batch_size": explore.batch_size,
    "momentum": explore.momentum,
    "race": race,
    "landscape": lambda: explore.landscape(two_dips),
    "half a landscape": lambda: explore.landscape(lambda t: t @ t - math.log(t[0])),
}


def page(explorer):
    return explorer.pages.children[explorer.sliders[0].index].value


def caption(explorer, *values):
    for slider, value in zip(explorer.sliders, values, strict=False):
        slider.value = value
    return html.unescape(re.sub("<.*?>", "", page(explorer).split("</svg><p")[-1].split(">", 1)[1]))


def test_every_explorer_is_tested():
    assert set(explore.__all__) - {"choose_data"} <= set(EXPLORERS)


@pytest.mark.parametrize("name", EXPLORERS)
def test_both_ends_of_every_control(name):
    explorer = EXPLORERS[name]()
    for ticks in product([False, True], repeat=len(explorer.switches)):
        for switch, on in zip(explorer.switches, ticks, strict=True):
            switch.value = on
        seen = set()
        for ends in product([0, 1], repeat=len(explorer.sliders)):
            for slider, end in zip(explorer.sliders, ends, strict=True):
                slider.index = end * (len(slider.options) - 1)
            ElementTree.fromstring(f"<div>{page(explorer)}</div>")
            assert not re.search(r"\b(nan|inf)\b", page(explorer))
            assert not re.search(r"\d{6}", " ".join(re.findall(r' d="(.*?)"', page(explorer))))
            seen.add(page(explorer))
        assert len(seen) > 2 ** (len(explorer.sliders) - 1)
    bundle, _ = explorer._repr_mimebundle_()
    assert caption(explorer) in bundle["text/plain"] and len(bundle["image/png"]) > 10_000


@settings(max_examples=8)
@given(seeds)
def test_the_caption_reports_the_real_run_on_any_data(seed):
    X, y = random_problem(seed, tall=True)
    alpha = gd.stability(X).overshoot * 1.5
    text = caption(explore.learning_rate(gd.Dataset(X[:, 1:], y), alpha=alpha, steps=7))
    cost = float(re.search(r"J = ([\d.,e-]*\d)", text)[1].replace(",", ""))
    assert "zigzag" in text and cost == approx(gd.descend(X, y, alpha, 7).cost, rel=1e-4)


def test_the_landmarks_can_be_reached_exactly(trucks):
    explorer, s = explore.learning_rate(), gd.stability(trucks[0])
    rates = np.array([value for _, value in explorer.sliders[0].options])
    edge = rates[abs(rates - s.limit).argmin()]
    assert edge == approx(s.limit, rel=1e-14) and "on the edge" in caption(explorer, edge)
    assert "smooth" in caption(explorer, 0.01) and "3.11 times" in caption(explorer, 0.05)
    assert ((rates > s.overshoot) & (rates < s.limit)).mean() > 1 / 3


def test_any_rate_can_be_typed():
    explorer = explore.learning_rate()
    for typed, words in [
        ("0.0243", "zigzag"),
        ("0.0244", "diverging"),
        ("0.024324", "on the edge"),
    ]:
        explorer.box.value = typed
        assert f"α = {typed}: {words}" in caption(explorer)
    for typed in ["-1", "0", "fast", "nan", "0,02"]:
        explorer.box.value = typed
        assert "number > 0" in explorer.box.placeholder and "on the edge" in caption(explorer)
    explorer.box.value = "1e9"
    explorer.catch_up()
    for (label, _), shown in zip(explorer.sliders[0].options, explorer.pages.children, strict=True):
        assert f"α = {label}:" in shown.value


def test_hidden_pages_catch_up_with_another_slider():
    explorer = explore.learning_rate()
    explorer.sliders[1].value = 3
    explorer.catch_up()
    assert all("After 3 steps" in shown.value for shown in explorer.pages.children)


def test_hidden_marks_give_nothing_away_until_the_box_is_ticked():
    explorer = explore.learning_rate(marks=False)
    everything = "".join(shown.value for shown in [*explorer.pages.children, explorer._ruler])
    assert not re.search("/L|zigzag|diverg|edge", everything)
    explorer.box.value = "0.0233"
    explorer.switches[0].value = True
    assert "α = 0.0233: zigzag" in caption(explorer) and "2/L = 0.02432" in explorer._ruler.value


def test_standardizing_keeps_the_place_on_the_slider():
    explorer = explore.learning_rate(gd.load("cars", features=["horsepower", "weight", "year"]))
    explorer.sliders[0].index = 50
    assert "above the least" in caption(explorer)
    explorer.switches[1].value = True
    assert "zigzag" in caption(explorer) and "converged" in caption(explorer)


def endless(X, y, theta, alpha):
    while True:
        pass


@pytest.mark.parametrize(
    "step, words",
    [
        (lambda X, y, theta, alpha: theta - alpha * gd.gradient(X, y, theta), "exactly on"),
        (lambda X, y, theta, alpha: theta + alpha * gd.gradient(X, y, theta), "at step 1"),
        (sequential, "at step 1"),
        (lambda X, y, theta, alpha: ..., "still returns"),
        (lambda X, y, theta, alpha: None, "2 numbers"),
        (lambda X, y, theta, alpha: {}["<b>"], "KeyError: '<b>'"),
        (endless, "still running"),
    ],
)
def test_a_learners_step_drives_the_picture(step, words):
    assert words in caption(explore.learning_rate(step=step))


def test_marks_land_where_matplotlib_puts_them():
    picture = explore.slope().scene.picture
    ax = picture.axes[1]
    x, y = ax.transData.transform((1.0, 20.0))
    expected = f"M{round(x * FINE)} {round((picture.bbox.height - y) * FINE)}"
    assert expected in Dots(ax, 1.0, 20.0).svg()
    assert expected in Line(ax, [1.0, 1e140], [20.0, 1e140]).svg()


def test_a_runaway_path_leaves_no_stray_lines():
    ax = explore.slope().scene.picture.axes[1]
    swings = (-4.0) ** np.arange(120)  # every point lies on one line through (1, 20)
    steps = re.search(r' d="(.*?)"', Line(ax, 1 + swings / 10, 20 + 10 * swings).svg())[1]
    pixels = np.array(re.findall(r"(-?\d+) (-?\d+)", steps), dtype=float) / [FINE, -FINE]
    x, y = ax.transData.inverted().transform(pixels + [0, ax.figure.bbox.height]).T
    assert len(x) > 4 and x == approx(1 + (y - 20) / 100, abs=0.01)


def test_what_lesson_06_says_of_the_polynomials():
    explorer = explore.polynomial_degree()
    misses = [re.findall(r"by ([\d.]+) mpg", caption(explorer, degree)) for degree in range(1, 11)]
    trained, tested = np.array(misses, dtype=float).T
    assert (np.diff(trained) <= 0).all() and sorted(tested.argsort()[:2] + 1) == [2, 3]
    assert "test cars by 4.36" in caption(explorer, 8, 294)


def test_what_lesson_09_says_of_noise_and_momentum():
    explorer = explore.batch_size()

    def floor(*values):
        return float(re.search(r"averages (\S+)", caption(explorer, *values))[1])

    assert floor(1, 0.1, 1) > floor(1, 0.1, 0) > floor(1, 0.02, 0) > floor(1, 0.1, 0.05)
    assert floor(1, 0.1, 0) > floor(10, 0.1, 0) > floor(49, 0.1, 0)

    explorer = explore.momentum()
    found = {
        b: re.search(r"in (\d+) steps", caption(explorer, b))
        for _, b in explorer.sliders[0].options
    }
    needed = {beta: int(match[1]) for beta, match in found.items() if match}
    assert 0.75 < min(needed) < 0.8 and min(needed, key=needed.get) == 0.89 and 0.99 not in needed
    assert "diverges" in caption(explorer, 0.6, 0.04) and "within" in caption(explorer, 0.65)


def test_what_lesson_10_says_of_the_ridge():
    explorer = explore.landscape(two_dips, start=[1.5, 1])
    assert "θ = (0.96, 0)" in caption(explorer, 0.1) and "θ = (-1.036, 0)" in caption(explorer, 0.0)


def upload(chooser, text):
    file = {"name": "mine.csv", "type": "", "size": 0, "last_modified": datetime.now()}
    chooser.upload.value = ({**file, "content": memoryview(text.encode())},)


def test_the_chooser_follows_the_form_and_never_serves_stale_data():
    chooser = explore.choose_data("cars")
    assert (chooser.data.target, len(chooser.data.features)) == ("mpg", 6)
    upload(chooser, "<i>a;b;c\n1,5;2;3\n4,5;5;7\n7,5;9;8\n")
    assert chooser.data.X[:, 0].tolist() == [1.5, 4.5, 7.5] and "<i>" not in chooser.summary.value
    chooser.target.value = "b"
    chooser.features.children[0].value = False
    assert (chooser.data.features, chooser.data.target) == (["c"], "b")
    upload(chooser, "nothing\nbut\nwords\n")
    with pytest.raises(gd.InputError, match="mine.csv"):
        _ = chooser.data


def test_what_lessons_05_and_08_say_of_standardizing():
    cars = gd.load("cars", features=["horsepower", "weight", "year"])
    explorer = explore.learning_rate(cars, standardize=True)
    working = [
        rate for _, rate in explorer.sliders[0].options if "converged" in caption(explorer, rate)
    ]
    assert 0.03 < min(working) < 0.06 and 0.94 < max(working) < 0.951

    explorer = explore.learning_rate(gd.load("cars").split(seed=0)[0], steps=5000)
    assert not any("converged" in shown.value for shown in explorer.pages.children)
    explorer.switches[1].value = True
    assert "converged" in caption(explorer, min(explorer.scene.sliders[0].ticks), 700)


def test_what_lesson_10_says_of_the_plateau():
    explorer = explore.landscape(lambda t: 1 - np.exp(-t @ t), None, [(-4, 4)] * 2, [3, 1], 0.2)
    assert "θ = (0, 0)" in caption(explorer, 2.2)
    assert "f = 0.9" in caption(explorer, 2.4) and "f = 0.9" in caption(explorer, 3.0, 1.0, 2.0)


def test_a_race_reports_the_true_gap_of_a_short_run_beside_a_far_one(trucks):
    short = gd.descend(*trucks, 0.002, 90, batch_size=1)
    far = gd.descend(*trucks, 0.01, 1, start=[1e7, 1e7])
    gap = short.cost - gd.cost(*trucks, gd.least_squares(*trucks))
    assert f"run 1 {gap:.2g};" in caption(explore.race([short, far], gd.load("food_truck")), 1)
