"""A verdict never contradicts the run. The judge knows each function's dips, and runs on itself."""

import numpy as np
import pytest
from hypothesis import given, settings
from reference import curvatures, plain_cost, random_problem, seeds

import gdtutor as gd

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
DIPS = np.sort(np.roots([4, 0, -4, 0.3]).real)[[0, 2]]
# Each has f, its gradient, and all its local minima.
SURFACES = {
    "bowl": (lambda t: t[0] ** 2 + 5 * t[1] ** 2, lambda t: t * [2, 10], [(0, 0)]),
    "far bowl": (lambda t: np.sum((t - 1e6) ** 2), lambda t: 2 * (t - 1e6), [(1e6, 1e6)]),
    "high bowl": (lambda t: t @ t + 1000, lambda t: 2 * t, [(0, 0)]),
    "two dips": (
        lambda t: (t[0] ** 2 - 1) ** 2 + 0.3 * t[0] + t[1] ** 2,
        lambda t: np.array([4 * t[0] * (t[0] ** 2 - 1) + 0.3, 2 * t[1]]),
        [(dip, 0) for dip in DIPS],
    ),
    "plateau": (lambda t: 1 - np.exp(-t @ t), lambda t: 2 * t * np.exp(-t @ t), [(0, 0)]),
    "flat dip": (lambda t: np.sum(t**4), lambda t: 4 * t**3, [(0, 0)]),
    "cone": (lambda t: np.sqrt(1 + t @ t), lambda t: t / np.sqrt(1 + t @ t), [(0, 0)]),
    "no bottom": (lambda t: np.exp(-t[0]) + t[1] ** 2, lambda t: [-np.exp(-t[0]), 2 * t[1]], []),
}


@np.errstate(all="ignore")
def heights(f, grad, theta, alpha, steps, beta, decay):
    v, seen = 0, [f(theta)]
    for t in range(steps):
        v = beta * v + np.asarray(grad(theta))
        theta = theta - alpha / (1 + decay * t) * v
        seen.append(f(theta))
    return np.nan_to_num(seen, nan=np.inf, posinf=np.inf)


def random_method(rng):
    beta, decay = rng.choice([0, 0, 0.5, 0.9, 0.96]), rng.choice([0, 0, 0, 0.02])
    return beta, decay, {"rule": gd.Momentum(beta) if beta else None, "decay": decay}


@pytest.mark.parametrize("name", SURFACES)
@settings(max_examples=80)
@given(seeds)
def test_verdicts_on_any_function(name, seed):
    rng = np.random.default_rng(seed)
    f, grad, minima = SURFACES[name]
    start, alpha = rng.uniform(-3, 3, 2), 10 ** rng.uniform(-2.5, 0.4)
    steps, (beta, decay, options) = int(10 ** rng.uniform(0, 2.7)), random_method(rng)
    run = gd.minimize(f, grad if seed % 2 else None, start, alpha, steps, **options)
    onward = heights(f, grad, start, alpha, steps + 300, beta, decay)[run.steps :]
    if name == "no bottom" and run.theta[0] > 20:  # level, to within rounding
        minima = [(run.theta[0], 0)]
    gaps = [(abs(run.theta - dip).max(), run.cost - f(np.array(dip))) for dip in minima]
    distance, above = min(gaps, default=(np.inf, np.inf))
    scale = max(1, abs(run.theta).max())

    if run.outcome == "converged":
        assert above < 1e-5 and distance < 0.05 and onward.max() < run.cost + 1e-5
    elif distance < 1e-7 and np.ptp(onward) < 1e-15 and name != "no bottom":
        pytest.fail(f"At rest at the bottom, but {run}")
    if run.outcome == "diverged" and run.costs.max() < 1e100:
        assert onward[-100:].max() > run.costs.max()
    if run.outcome == "oscillating":
        assert np.prod(np.diff(run.thetas[-3:], axis=0), axis=0).sum() < 0
    if "not at the bottom" in run.reason and name != "no bottom":
        assert distance > 0.04 * scale
    if "near the bottom" in run.reason:
        assert distance < 0.2 * scale


@settings(max_examples=200)
@given(seeds)
def test_verdicts_on_a_bowl_with_momentum_and_decay(seed):
    rng = np.random.default_rng(seed)
    X, y = random_problem(seed, tall=True)
    X[:, 1:] = (X[:, 1:] - X[:, 1:].mean(axis=0)) / X[:, 1:].std(axis=0)
    alpha, steps = rng.uniform(0.05, 4.2) / curvatures(X)[-1], int(10 ** rng.uniform(0, 2.7))
    beta, decay, options = random_method(rng)
    run = gd.descend(X, y, alpha, steps, **options)
    problem = (lambda t: plain_cost(X, y, t)), (lambda t: X.T @ (X @ t - y) / len(y))
    onward = heights(*problem, np.zeros(X.shape[1]), alpha, steps + 1000, beta, decay)[run.steps :]
    least = plain_cost(X, y, np.linalg.lstsq(X, y, rcond=None)[0])
    if run.outcome == "converged":
        assert onward.max() < least * (1 + 1.1e-6)
    else:
        assert onward.max() > least * (1 + 0.9e-6)
    if run.outcome == "diverged":
        assert onward.max() > run.costs.max()
    elif not decay:
        assert onward[-100:].max() <= max(run.costs.max(), onward[:-100].max())


def test_the_cases_that_once_misled(trucks):
    assert gd.minimize(lambda t: (t[0] - 1e6) ** 2, None, [0], 0.1, 60).outcome == "unfinished"
    assert gd.descend(*trucks, 0.05, 100, decay=0.02).outcome != "diverged"
    assert gd.minimize(lambda t: t @ t, None, [1, 2], 0.5, 1).outcome == "converged"
    passing = gd.descend(*trucks, 0.03, 400, rule=gd.Momentum(0.96))
    assert passing.outcome == "unfinished" and "not come to rest" in passing.reason
    for name, start, alpha in [("two dips", [1.5, 1], 0.025), ("plateau", [1, 1], 0.032)]:
        run = gd.minimize(SURFACES[name][0], None, start, alpha, 150)
        assert "at the bottom of a dip. A" in run.reason or "near the bottom" in run.reason


def test_a_rate_and_its_limit_never_look_the_same(trucks):
    words = repr(gd.descend(*trucks, 0.024324, 500))
    assert "α = 0.024324\n" in words and "2/L = 0.0243239." in words
