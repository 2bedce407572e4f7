"""Every explorer, without a browser: its controls, its handles, and what the lessons say of it."""

import gc
import json
import math
import re
import subprocess
import sys
import tracemalloc
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from pytest import approx
from reference import plain_cost, plain_loop, random_problem, seeds

import gdtutor as gd
from gdtutor.pictures.marks import Area, Glyph, Line, Words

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
    "gradient": explore.gradient,
    "bowl": explore.bowl,
    "ball": explore.ball,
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


WITH_DATA = set(explore.__all__) - {"ball", "choose_data", "landscape", "race"}


def caption(explorer, *values):
    for slider, value in zip(explorer.sliders, values, strict=False):
        slider.value = value
    return explorer.caption


def ask(explorer, **request):
    """Do as the view does: send a request, and put the sliders where the reply says."""
    replies = []
    explorer.send = replies.append
    known = {"edition": explorer.book["edition"], "places": explorer.places, "ticket": 1}
    explorer._on_request(None, known | request, [])
    [reply] = json.loads(json.dumps(replies, allow_nan=False))
    for slider, place in zip(explorer.sliders, reply.get("places", []), strict=False):
        slider.index = place
    return reply


def shown(explorer):
    return ask(explorer)["frames"][0][1]


def marks(explorer, panel, kind):
    drawn = explorer.session.frame(explorer.places).marks[explorer.session.scene.panels[panel]]
    return [mark for mark in drawn if isinstance(mark, kind)]


def visit_every_corner(explorer):
    seen = set()
    for ends in product([0, 1], repeat=len(explorer.sliders)):
        for slider, end in zip(explorer.sliders, ends, strict=True):
            slider.index = end * (len(slider.options) - 1)
        frame = shown(explorer)
        drawing = "".join(frame["marks"])
        ElementTree.fromstring(f"<svg>{drawing}</svg>")
        assert not re.search(r"\b(nan|inf)\b|{", f"{drawing} {explorer.caption}")
        assert not re.search(r"\d{5}", " ".join(re.findall(r' d="(.*?)"', drawing)))
        seen.add(str(frame))
    return len(seen)


def test_every_explorer_is_tested():
    assert set(explore.__all__) - {"choose_data"} <= set(EXPLORERS)


@pytest.mark.parametrize("name", EXPLORERS)
def test_both_ends_of_every_control(name):
    explorer = EXPLORERS[name]()
    ElementTree.fromstring(f"<div>{explorer.book['stage']}</div>")
    bundle, _ = explorer._repr_mimebundle_()
    assert caption(explorer) in bundle["text/plain"] and len(bundle["image/png"]) > 10_000
    assert visit_every_corner(explorer) >= 2 ** (len(explorer.sliders) - 1)
    for label, on in explorer.book["switches"]:
        ask(explorer, switch=label, on=not on)
        assert visit_every_corner(explorer) >= 2 ** (len(explorer.sliders) - 1)
    largest, *others = sorted(
        (np.prod(p.size) for p in explorer.session.scene.panels), reverse=True
    )
    assert largest > 2 * max(others, default=0)


def test_every_scene_and_frame_needs_neither_matplotlib_nor_widgets():
    code = """
import sys
for name in ("matplotlib", "ipywidgets", "anywidget", "IPython", "traitlets", "pandas"):
    sys.modules[name] = None
import gdtutor as gd
trucks = gd.load("food_truck")
needs = {
    "race": [gd.descend(gd.add_intercept(trucks.X), trucks.y, 0.01, 9), trucks],
    "landscape": [lambda t: t @ t],
    "learning_rate": [trucks, None, None, None, True, None, lambda X, y, theta, alpha: theta],
}
for name in set(gd.explore.__all__) - {"choose_data"}:
    session = getattr(gd.explore, name)(*needs.get(name, []))
    print(len(session.book(session.opening)["frames"]))
"""
    lengths = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert len(lengths) == len(explore.__all__) - 1 and min(map(int, lengths)) >= 10


K = np.arange(40.0)
ODD_DATA = {
    "weights": lambda: gd.load("cars", features=["weight"]),
    "six features": lambda: gd.load("cars"),
    "years": lambda: gd.Dataset(1985 + K, 340 + 1.8 * K + np.sin(K)),
    "timestamps": lambda: gd.Dataset(1.7e9 + 60 * K, 20 + np.sin(K) + K / 10),
    "tiny and falling": lambda: gd.Dataset(1e-6 * K, 1e7 * (np.cos(K) - K)),
    "far targets": lambda: gd.Dataset(K - 20, 5000 + np.cos(K) + K / 10),
    "exact": lambda: gd.Dataset(K / 10, K / 5),
    "level": lambda: gd.Dataset(K / 10, 0 * K),
    "two rows": lambda: gd.Dataset([1, 3], [2, 6]),
    "constant": lambda: gd.Dataset(0 * K + 2, K),
}


@pytest.mark.parametrize("data", ODD_DATA)
@pytest.mark.parametrize("name", sorted(WITH_DATA))
def test_any_data_are_drawn_or_refused_with_advice_that_works(name, data):
    data = ODD_DATA[data]()
    try:
        explorer = getattr(explore, name)(data=data)
    except gd.InputError as error:
        assert re.search("one feature|varies|Standardize", str(error))
        if advice := re.search(r"gd\.Dataset\(.*\)", str(error)):
            assert getattr(explore, name)(data=eval(advice[0])).caption
    else:
        assert "population" not in json.dumps(explorer.book) + explorer.caption
        assert visit_every_corner(explorer) > 1


@pytest.mark.parametrize("name", ["weights", "tiny and falling", "far targets"])
def test_a_good_line_can_be_reached_by_hand_on_other_data(name):
    data = ODD_DATA[name]()
    explorer, X = explore.line_by_hand(data), gd.add_intercept(data.X)
    best = np.linalg.lstsq(X / abs(X).max(axis=0), data.y, rcond=None)[0] / abs(X).max(axis=0)
    star = explorer.session.scene.panels[1].places(*best)[0].tolist()
    ask(explorer, drag=2, grabbed=explorer.places, to=star)
    cost = plain_cost(X, data.y, [slider.value for slider in explorer.sliders[::-1]])
    assert cost < plain_cost(X, data.y, best) + 0.01 * data.y.var()
    assert float(re.search(r"J = (\S+)", explorer.caption)[1].replace(",", "")) == approx(
        cost, 0.01
    )


@pytest.mark.parametrize("name", [name for name in EXPLORERS if name.isidentifier()])
def test_a_handle_goes_where_it_is_dragged_and_obeys_the_arrow_keys(name):
    explorer = EXPLORERS[name]()
    assert bool(explorer.book["handles"]) == (name not in ("ball", "race", "polynomial_degree"))
    for i, handle in enumerate(explorer.book["handles"]):
        follows = [axis in handle["directions"] for axis in "xy"]
        for to in [(0.55, 0.42), (0.45, 0.48)]:
            reply = ask(explorer, drag=i, grabbed=explorer.places, to=to)
            here = np.array(reply["frames"][0][1]["handles"][i])
            assert here[follows] == approx(np.array(to)[follows], abs=0.016)
        for by in np.eye(2, dtype=int)[follows].tolist():
            there = ask(explorer, nudge=i, by=by)["frames"][0][1]["handles"][i]
            assert 0 < (there - here) @ by < 0.03
            here = np.array(there)


def test_a_line_turns_about_the_end_that_is_not_held():
    explorer = explore.line_by_hand()
    left, _, dot = shown(explorer)["handles"]
    ask(explorer, drag=1, grabbed=explorer.places, to=[0.9, 0.8])
    assert shown(explorer)["handles"][0] == approx(left, abs=0.008)
    assert shown(explorer)["handles"][2][1] > dot[1] + 0.3


@settings(max_examples=15)
@given(seeds)
def test_the_gradient_is_its_parts_sum_and_crosses_the_contour_squarely(seed):
    explorer, rng = explore.gradient(), np.random.default_rng(seed)
    ground = explorer.session.scene.panels[0]
    ask(explorer, drag=0, grabbed=explorer.places, to=(0.5 + rng.uniform(0.02, 0.08, 2)).tolist())
    theta, alpha = np.array([s.value for s in explorer.sliders[:2]]), explorer.sliders[2].value
    trucks = gd.load("food_truck")
    X = gd.add_intercept(trucks.X / 10)
    g = X.T @ (X @ theta - trucks.y) / len(X)
    pixels_per_unit = ground.size[0] / (ground.x.high - ground.x.low)
    here = ground.places(*theta)[0]
    tips = {head.fill: (head.points[0] - here) * ground.size for head in marks(explorer, 0, Area)}
    assert tips["text"] == approx(g * pixels_per_unit) and tips["red"] == approx(
        -alpha * tips["text"]
    )
    assert tips["green"] + tips["pink"] == approx(tips["text"]) and tips["green"][1] == 0
    contour = (marks(explorer, 0, Line)[0].points - here) * ground.size
    assert (contour @ tips["text"]).max() < 1e-6  # it touches the right angle, and never crosses it
    assert np.hypot(*contour.T).min() < 6


def test_the_bowl_from_above_is_the_contour_map(trucks):
    explorer = explore.bowl()
    assert "map" in caption(explorer, 90)
    solid = explorer.session.scene.panels[0]
    for ring in [mark for mark in marks(explorer, 0, Line) if mark.pen.ink == "contour"]:
        x, y = ring.points.T
        thetas = np.column_stack([solid.x.value(x), solid.along.value(solid.y.value(y))])
        costs = [plain_cost(*trucks, theta) for theta in thetas]
        assert costs == approx([costs[0]] * len(costs))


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
    for typed, words in [("0.0243", "zigzag"), ("0.0244", "diverging"), ("1e9", "diverging")]:
        ask(explorer, typed=typed)
        assert f"α = {typed}: {words}" in caption(explorer)
    for typed in ["-1", "0", "fast", "nan", "0,02"]:
        assert "number above 0" in ask(explorer, typed=typed)["notice"]
    for (label, _), frame in zip(explorer.sliders[0].options, explorer.book["frames"], strict=True):
        assert f"α = {label}:" in frame["headline"]


@pytest.mark.parametrize(
    "make, printed",
    [(explore.learning_rate, ["0.02432", "0.024324"]), (explore.one_parameter, ["0.02457"])],
)
def test_a_printed_landmark_means_that_landmark(make, printed):
    explorer = make()
    one, two = (name.split(" = ")[1] for _, name in explorer.book["ticks"])
    for typed, words in [
        (one, "lands exactly"),
        *((text, "on the edge") for text in [two, *printed]),
    ]:
        ask(explorer, typed=typed)
        assert words in caption(explorer)
    assert "on the edge" in explore.learning_rate(alpha=0.024324).caption


def test_rates_with_different_verdicts_look_different():
    explorer = explore.learning_rate()
    for typed in ["0.0243238", "0.02432395"]:
        ask(explorer, typed=typed)
    frames = [f for f in explorer.book["frames"] if f["headline"].startswith("α = 0.02432")]
    rates, verdicts = zip(*(frame["headline"][4:].split(": ") for frame in frames), strict=True)
    assert verdicts == ("zigzag.", "on the edge.", "diverging.")
    assert float(rates[0]) < float(rates[1]) < float(rates[2])
    assert not any(" 1 times" in frame["caption"] for frame in frames)


def test_a_request_about_an_earlier_book_is_ignored_and_a_failure_is_reported():
    explorer = explore.learning_rate()
    ask(explorer, typed="0.0233")
    assert "frames" not in ask(explorer, edition=0)

    def fragile(theta):
        return {}["<b>"] if theta[1] == 1.95 else theta @ theta

    explorer = explore.landscape(fragile)
    explorer.sliders[1].value = 1.95
    assert ask(explorer)["notice"] == "KeyError: '<b>'"


def test_hidden_marks_give_nothing_away_until_the_box_is_ticked():
    explorer = explore.learning_rate(marks=False)
    assert not re.search("/L|zigzag|diverg|edge", json.dumps(explorer.book))
    ask(explorer, typed="0.0233")
    ask(explorer, switch="Show marks and explanation", on=True)
    assert "α = 0.0233: zigzag" in caption(explorer) and "2/L = 0.024324" in str(explorer.book)


def test_what_leaves_a_panel_says_so_at_the_edge():
    explorer = explore.learning_rate(alpha=0.05)
    assert "stopped after 150 steps" in caption(explorer)
    swings = marks(explorer, 1, Line)[-1]
    assert swings.points[:, 0].max() > 0.9
    lost = explore.landscape(two_dips, start=[2, 2], alpha=0.25)
    for figure, panel in [*((explorer, panel) for panel in range(4)), (lost, 0), (lost, 1)]:
        assert "off the chart" in [words.text for words in marks(figure, panel, Words)]
        arrows = [glyph for glyph in marks(figure, panel, Glyph) if glyph.shape != "star"]
        assert arrows and all({round(a.x, 6), round(a.y, 6)} & {0, 1} for a in arrows)


@pytest.mark.parametrize("alpha", [0.0234, 0.024, 0.0243, 0.024324])
def test_a_zigzag_keeps_its_swings_apart_and_joins_only_true_steps(trucks, alpha):
    explorer = explore.learning_rate(alpha=alpha)
    ground, [path] = explorer.session.scene.panels[2], marks(explorer, 2, Line)
    pixels = path.points * ground.size
    peaks = pixels[1:-1][(pixels[1:-1, 1] > pixels[:-2, 1] + 20)]
    assert len(peaks) >= 3 and abs(np.diff(peaks[:, 0])).min() > 6
    true = ground.places(*plain_loop(*trucks, explorer.sliders[0].value, 1500)[0].T)
    assert all(abs(true - point).max(axis=1).min() < 1e-9 for point in path.points)


def test_a_still_shows_a_telling_state():
    assert "Step 1,500" in explore.player()._repr_mimebundle_()[1]["image/png"]["alt"]


@pytest.mark.parametrize("name", [name for name in EXPLORERS if name.isidentifier()])
def test_a_rerun_keeps_less_than_a_megabyte(name):
    EXPLORERS[name]()
    tracemalloc.start()
    explorer = EXPLORERS[name]()
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert explorer.book["frames"] and kept < 1e6


@pytest.mark.parametrize("percent", [0, 30, 70, 100])
def test_the_valleys_count_of_steps_is_that_of_a_real_run(trucks, percent):
    X, y = trucks
    x = X[:, 1]
    z = (x - min(percent / 50, 1) * x.mean()) / x.std() ** max(percent / 50 - 1, 0)
    Z = gd.add_intercept(z)
    costs = plain_loop(Z, y, 1 / np.linalg.eigvalsh(Z.T @ Z / len(y))[-1], 4000)[1]
    needed = (costs > costs[-1] * 1.000001).sum()
    said = re.search(r"needs (\S+) step", caption(explore.valley_to_bowl(), percent))[1]
    assert int(said.replace(",", "")) == approx(needed, abs=1, rel=0.002)


def test_momentum_is_said_to_converge_only_if_it_stays_there(trucks):
    explorer, least = explore.momentum(), gd.cost(*trucks, gd.least_squares(*trucks))
    for beta, alpha in product([0.8, 0.9, 0.95, 0.96, 0.97], [0.01, 0.02, 0.03, 0.04]):
        if said := re.search(r"Converged in (\d+)", caption(explorer, beta, alpha)):
            onward = gd.descend(*trucks, alpha, 3000, rule=gd.Momentum(beta)).costs
            assert np.flatnonzero(onward > least * 1.000001)[-1] + 1 == int(said[1])
    assert "not settled" in caption(explorer, 0.96, 0.03)


def test_standardizing_keeps_the_place_on_the_slider():
    explorer = explore.learning_rate(gd.load("cars", features=["horsepower", "weight", "year"]))
    explorer.sliders[0].index = 50
    assert "above the least" in caption(explorer)
    ask(explorer, switch="Standardize", on=True)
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
    assert "θ = (0.96, 0)" in caption(explorer, 0.1) and "θ = (-1.036, 0)" in caption(
        explorer, 0.05
    )


def test_what_lessons_05_and_08_say_of_standardizing():
    cars = gd.load("cars", features=["horsepower", "weight", "year"])
    explorer = explore.learning_rate(cars, standardize=True)
    working = [
        rate for _, rate in explorer.sliders[0].options if "converged" in caption(explorer, rate)
    ]
    assert 0.03 < min(working) < 0.06 and 0.94 < max(working) < 0.951

    explorer = explore.learning_rate(gd.load("cars").split(seed=0)[0], steps=5000)
    assert not any("converged" in frame["caption"] for frame in explorer.book["frames"])
    ask(explorer, switch="Standardize", on=True)
    assert "converged" in caption(explorer, min(explorer.session.sliders[0].ticks), 700)


def test_what_lesson_10_says_of_the_plateau():
    explorer = explore.landscape(lambda t: 1 - np.exp(-t @ t), None, [(-4, 4)] * 2, [3, 1], 0.2)
    assert "f = 0. " in caption(explorer, 2.3)
    assert "f = 0.9" in caption(explorer, 2.4) and "f = 0.9" in caption(explorer, 3.0, 1.0, 2.0)


def test_a_race_reports_the_true_gap_of_a_short_run_beside_a_far_one(trucks):
    short = gd.descend(*trucks, 0.002, 90, batch_size=1)
    far = gd.descend(*trucks, 0.01, 1, start=[1e7, 1e7])
    gap = short.cost - gd.cost(*trucks, gd.least_squares(*trucks))
    assert f"run 1 {gap:.2g};" in caption(explore.race([short, far], gd.load("food_truck")), 1)
