import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from reference import curvatures, plain_cost, plain_loop, random_problem, seeds

import gdtutor as gd

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@given(seeds)
def test_cost_and_gradient_follow_the_formulas(seed):
    X, y = random_problem(seed)
    theta = np.random.default_rng(seed).normal(size=X.shape[1])
    assert gd.cost(X, y, theta) == approx(plain_cost(X, y, theta))
    measured = gd.finite_differences(lambda t: plain_cost(X, y, t), theta)
    assert gd.gradient(X, y, theta) == approx(measured, rel=1e-5, abs=1e-5)


@given(seeds, st.floats(0.001, 2.3), st.integers(0, 130), st.sampled_from([None, 1e-2, 1e-4]))
def test_the_shortcut_and_the_loop_give_the_textbook_history(seed, share, steps, epsilon):
    X, y = random_problem(seed)
    start = np.random.default_rng(seed).normal(size=X.shape[1])
    alpha = share / curvatures(X)[-1]
    thetas, costs = plain_loop(X, y, alpha, steps, start, epsilon or 0)
    f, grad = (lambda t: gd.cost(X, y, t)), (lambda t: gd.gradient(X, y, t))
    for run in [
        gd.descend(X, y, alpha, steps, start, epsilon),
        gd.minimize(f, grad, start, alpha, steps, epsilon),
    ]:
        assert run.thetas == approx(thetas, abs=1e-9 * abs(thetas).max())
        assert run.costs == approx(costs, rel=1e-7, abs=1e-12 * costs[0])


@given(seeds, st.floats(0.001, 3), st.integers(0, 3000))
def test_verdicts_are_true(seed, share, steps):
    X, y = random_problem(seed, tall=True)
    run = gd.descend(X, y, share / curvatures(X)[-1], steps)
    least = plain_cost(X, y, np.linalg.lstsq(X, y, rcond=None)[0])
    excess = plain_cost(X, y, run.theta) / least - 1
    assert excess < 1.1e-6 if run.outcome == "converged" else excess > 0.9e-6
    if abs(share - 2) > 1e-9:
        assert (run.outcome == "diverged") == (share > 2)
    if run.outcome == "oscillating":
        assert share > 1


def test_many_rows_are_reduced_in_blocks_and_little_memory():
    rng = np.random.default_rng(0)
    X, y = gd.add_intercept(rng.normal(size=(50_001, 7))), rng.normal(size=50_001)
    tracemalloc.start()
    run = gd.descend(X, y, 0.3, 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.thetas == approx(plain_loop(X, y, 0.3, 20)[0], abs=1e-12)
    assert peak < X.nbytes


@pytest.mark.parametrize("alpha", [0.05, 1e6, 1e300])
@pytest.mark.parametrize("options", [{}, {"rule": gd.Momentum(0.5)}, {"batch_size": 10}])
def test_divergence_ends_finite_and_names_the_limit(trucks, alpha, options):
    run = gd.descend(*trucks, alpha, 5000, **options)
    assert run.outcome == "diverged" and run.steps < 5000
    assert np.isfinite(run.thetas).all() and np.isfinite(run.costs).all()
    assert ("0.036486" if "rule" in options else "0.024324") in repr(run)


def test_the_edge_oscillates_but_a_dead_zigzag_does_not(trucks):
    assert gd.descend(*trucks, gd.stability(trucks[0]).limit, 1500).outcome == "oscillating"
    assert gd.descend(*trucks, 0.024, 50).outcome == "oscillating"
    assert gd.descend(*trucks, 0.02, 500).outcome == "unfinished"


def test_a_fired_epsilon_rule_is_not_convergence(thirty):
    run = gd.descend(*thirty, 0.001, 100_000, epsilon=1e-3)
    assert run.outcome == "unfinished" and "ε rule" in run.reason


@pytest.mark.parametrize("y", [[3, 5, 7], [4, 4, 4], [0, 0, 0], [1e6, 1e6 + 1, 1e6 + 2]])
def test_an_exact_fit_converges_but_not_too_soon(y):
    X = gd.add_intercept([1, 2, 3])
    assert gd.descend(X, y, 0.1, 5000, start=[1, 1]).outcome == "converged"
    assert gd.descend(X, y, 0.1, 200, start=[1, 1]).outcome == "unfinished"


def test_lists_integers_and_columns_just_work():
    run = gd.descend([[1, 1], [1, 3]], [[2], [6]], 0.1, 1e0, start=[[0], [0]])
    assert run.theta == approx([0.4, 1])
    assert gd.cost(gd.add_intercept([1, 3]), [[2], [6]], (0, 1)) == 2.5


GOOD = {"X": [[1, 1], [1, 3]], "y": [2, 6], "alpha": 0.1, "steps": 5}


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"X": [[1, 1], [1, np.nan]]}, r"X\[1, 1\] is NaN"),
        ({"y": [2, np.inf]}, r"y\[1\] is infinite"),
        ({"y": [2, 6, 7]}, "2 rows but y has 3"),
        ({"y": [[1, 2], [3, 4]]}, "flat list"),
        ({"y": ["a", "b"]}, "only numbers"),
        ({"y": [1j, 2]}, "complex"),
        ({"y": np.array(["2024-01-01", "NaT"], dtype="datetime64[D]")}, "dates"),
        ({"X": [[1, 1], [1]]}, "equal length"),
        ({"X": [1, 3]}, "add_intercept"),
        ({"X": [], "y": []}, "empty"),
        ({"X": [[0], [0]]}, "all zeros"),
        ({"X": [[1, 1e200], [1, 3]]}, "larger units"),
        ({"alpha": 0}, "alpha"),
        ({"alpha": -1}, "alpha"),
        ({"alpha": np.nan}, "alpha"),
        ({"alpha": "0.1"}, "alpha"),
        ({"steps": 2.5}, "whole"),
        ({"steps": 10**12}, "25,000,000"),
        ({"start": [0, 0, 0]}, "add_intercept"),
        ({"start": [1e200, 0]}, "too far"),
        ({"epsilon": -1}, "epsilon"),
        ({"batch_size": 0}, "batch_size"),
        ({"batch_size": 1, "seed": -1}, "seed"),
        ({"decay": -1}, "decay"),
        ({"rule": gd.Adam}, r"gd\.Adam\(\)"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(gd.InputError, match=cause):
        gd.descend(**GOOD | change)


def test_minimize_takes_any_shape_of_number_and_gradient():
    run = gd.minimize(lambda t: (t - 3) ** 2, lambda t: [2 * (t[0] - 3)], 0, 0.25, 60)
    assert (run.theta, run.outcome) == (approx([3]), "converged")
    with pytest.raises(gd.InputError, match="2 slope"):
        gd.minimize(lambda t: t @ t, lambda t: t[0], [1, 1], 0.1, 5)
    with pytest.raises(gd.InputError, match="one number"):
        gd.minimize(lambda t: t**2, None, [1, 1], 0.1, 5)


@pytest.mark.parametrize(
    "f, start, alpha, outcome",
    [
        (lambda t: t @ t, [1, 2], 0.1, "converged"),
        (lambda t: t @ t, [1, 2], 1.0, "oscillating"),
        (lambda t: t @ t, [1, 2], 1.01, "diverged"),
        (lambda t: t @ t, [1, 2], 1e-9, "unfinished"),
        (lambda t: t[0] ** 2 - t[1] ** 2, [1, 0], 0.1, "unfinished"),  # a saddle
        (lambda t: t[0] * t[1], [0, 0], 0.1, "unfinished"),  # a saddle between the axes
        (lambda t: -t @ t, [0, 0], 0.1, "unfinished"),  # a peak
        (lambda t: t[0] ** 3, [0], 0.1, "unfinished"),
        (lambda t: 1 - np.exp(-t @ t), [4, 1], 0.1, "unfinished"),  # a plateau
        (lambda t: 1 - np.exp(-t @ t), [40, 1], 0.1, "unfinished"),
        (
            lambda t: t[0] ** 2 + 1 - np.exp(-(t[1] ** 2)),
            [1, 6],
            0.1,
            "unfinished",
        ),  # level one way
        (lambda t: (t[0] + 2 * t[1] - 1) ** 2 + 3, [1, 6], 0.1, "converged"),  # a valley floor
        (lambda t: (1e6 * t[0] - 1) ** 2, [0], 1e-16, "unfinished"),  # a very narrow dip
        (lambda t: (1e6 * t[0] - 1) ** 2, [0], 1e-13, "converged"),
        (lambda t: (1 - t[0]) ** 2 + 100 * (t[1] - t[0] ** 2) ** 2, [1, 1], 1e-3, "converged"),
        (lambda t: (t[0] - 1e5) ** 2 + (t[1] ** 2 - 1) ** 2, [0, 0], 0.1, "unfinished"),
        (lambda t: (t[0] - 1e5) ** 2 + 0.001 * (t[1] - 5) ** 2, [0, 0], 0.1, "unfinished"),
        (lambda t: (t[0] - 1) ** 2 + (t[1] * t[2] * t[3] - 1) ** 2, [0] * 4, 0.1, "unfinished"),
        (lambda t: 1 + np.exp(-t[0]), [40], 0.1, "unfinished"),
        (lambda t: t[0] ** 4 + 1, [0], 0.1, "converged"),
        (lambda t: t[0] ** 2 + 1e5, [1], 1.01, "diverged"),
        (lambda t: t[0] - math.log(t[0]), [3], 5, "diverged"),
        (lambda t: float(t[0]) ** 0.5, [1], 0.3, "diverged"),
        (lambda t: math.cosh(t[0]), [5], 1.0, "diverged"),
        (lambda t: np.log(t[0]), [1], 0.3, "diverged"),
    ],
)
def test_a_flat_spot_is_not_called_the_minimum(f, start, alpha, outcome):
    run = gd.minimize(f, None, start, alpha, 200)
    assert run.outcome == outcome
    assert np.isfinite(run.costs).all() and "least possible" not in repr(run)


def test_importing_loads_no_drawing_or_table_library():
    code = (
        "import sys, gdtutor; gdtutor.fit(gdtutor.load('cars'));"
        "print([name for name in ('matplotlib', 'ipywidgets', 'pandas') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_runaway_is_not_called_jitter(trucks):
    assert gd.descend(*trucks, 0.05, 40, batch_size=49).outcome == "diverged"
    thrown = gd.descend(*trucks, 0.05, 400, decay=0.01, batch_size=49)
    assert "threw θ far out" in thrown.reason and "jitter" not in thrown.reason


@pytest.mark.parametrize("alpha", [2, 3])
def test_a_run_that_never_leaves_the_valley_floor_does_not_swing(alpha):
    assert gd.descend(gd.add_intercept([-0.5, 0.5]), [-1, 1], alpha, 3).outcome == "unfinished"


def test_a_gradient_that_changes_theta_is_refused():
    def grad(theta):
        theta -= 3
        return 2 * theta

    start = np.zeros(1)
    with pytest.raises(gd.InputError, match="grad failed"):
        gd.minimize(lambda t: (t[0] - 3) ** 2, grad, start, 0.1, 50)
    assert start == [0]
