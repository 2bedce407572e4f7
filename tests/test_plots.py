import io
import os

import numpy as np
import pytest
from matplotlib import font_manager
from pytest import approx

import gdtutor as gd
from gdtutor.pictures.fonts import USUAL, families
from gdtutor.pictures.still import still

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "error::UserWarning", "ignore::DeprecationWarning"
)


def still_of(explorer):
    return still(explorer.session.scene, explorer.session.frame(explorer.places))


def svg_text(figure):
    """matplotlib writes each text into its SVG as a comment."""
    file = io.StringIO()
    figure.savefig(file, format="svg")
    return file.getvalue()


@pytest.mark.parametrize("name", [r"$\frac$", "$ or $", "面积"])
def test_a_column_name_stays_text(name):
    rng = np.random.default_rng(0)
    one = gd.Dataset(rng.random(9), rng.random(9), [name], name)
    two = gd.Dataset(rng.random((9, 2)), rng.random(9), [name, "b"], name)
    for figure in [
        gd.plot.data(one, {name: (0, 1)}),
        gd.plot.plane(two, [0, 1, 1]),
        gd.plot.fit(gd.fit(two)),
        still_of(gd.explore.learning_rate(one)),
    ]:
        assert f"{name} -->" in svg_text(figure)


def test_markup_in_a_name_does_not_reach_the_page():
    stage = gd.explore.slope(gd.Dataset([1, 2, 4], [1, 2, 3], ["<i>"], '"><i>')).book["stage"]
    assert "<i>" not in stage and stage.count("&lt;i&gt;") == 2


def test_chinese_names_get_a_font_that_has_them():
    found = families("面积")
    if found == [USUAL] and not os.environ.get("CI"):
        pytest.skip("This machine has no Chinese font.")
    assert font_manager.get_font(font_manager.findfont(found[-1])).get_char_index(ord("积"))


def test_fit_draws_the_real_predictions_and_residuals(cars):
    X, y = cars
    h = X @ np.linalg.lstsq(X, y, rcond=None)[0]
    cost, agreement, residuals = gd.plot.fit(gd.fit(X[:, 1:], y)).axes
    assert cost.lines[0].get_ydata()[[0, -1]] == approx([y @ y / 784, np.mean((h - y) ** 2) / 2])
    assert agreement.lines[0].get_xydata() == approx(np.column_stack([y, h]))
    assert residuals.lines[0].get_ydata() == approx(y - h, abs=1e-6)


@pytest.mark.parametrize("log", [False, True])
def test_cost_curves_of_any_run_can_be_drawn(trucks, log):
    runs = [gd.descend(*trucks, alpha, steps) for alpha, steps in [(0.01, 0), (0.01, 50), (5, 999)]]
    figure = gd.plot.costs(runs, log=log)
    assert [len(line.get_xdata()) for line in figure.axes[0].lines] == [len(r.costs) for r in runs]
    assert "run 3" in svg_text(figure)


@pytest.mark.parametrize(
    "draw, cause",
    [
        (lambda: gd.plot.data(gd.load("cars")), "one feature"),
        (lambda: gd.plot.data([1, 2]), "data set"),
        (lambda: gd.plot.plane(gd.load("cars"), [0, 0, 0]), "two features"),
        (lambda: gd.plot.costs([3, 2, 1]), "run"),
        (lambda: gd.plot.fit(None), "gd.fit"),
        (lambda: gd.explore.learning_rate("cars"), "gd.load"),
        (lambda: gd.explore.learning_rate(alpha=0), "alpha"),
        (lambda: gd.explore.learning_rate(steps=10**6), "100,000"),
        (lambda: gd.explore.learning_rate(step=len), "theta0"),
        (lambda: gd.explore.landscape(lambda t: t @ t, window=[(1, 0), (0, 1)]), "rising"),
    ],
)
def test_a_picture_names_what_it_cannot_draw(draw, cause):
    with pytest.raises(gd.InputError, match=cause):
        draw()


@pytest.mark.parametrize("scale", [1e-7, 1, 3e5, 1e12])
def test_ticks_carry_their_whole_value(scale):
    figure = gd.plot.data(gd.Dataset([1, 2, 3], np.array([-1, 0, 2]) * scale))
    figure.draw_without_rendering()
    axis = figure.axes[0].yaxis
    shown = [label.get_text().replace("−", "-") for label in axis.get_ticklabels()]
    shown = [text.replace("k", "e3").replace("M", "e6") for text in shown]
    assert np.array(shown, dtype=float) / scale == approx(axis.get_ticklocs() / scale)
    assert "0" in shown and not axis.get_offset_text().get_text()
