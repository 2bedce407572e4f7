from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from reference import curvatures, plain_cost, random_problem, seeds

import gdtutor as gd
from gdtutor.descent import deal
from gdtutor.pictures.explore.stochastic import passes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@given(seeds, st.floats(0, 0.99))
def test_momentum_is_the_heavy_ball(seed, beta):
    X, y = random_problem(seed)
    alpha = 1 / curvatures(X)[-1]
    before = theta = np.zeros(X.shape[1])
    for _ in range(25):  # Polyak's form, which has no velocity
        slope = X.T @ (X @ theta - y) / len(y)
        before, theta = theta, theta - alpha * slope + beta * (theta - before)
    assert gd.descend(X, y, alpha, 25, rule=gd.Momentum(beta)).theta == approx(theta, abs=1e-9)


@given(seeds)
def test_adam_follows_kingma_and_ba(seed):
    X, y = random_problem(seed, tall=True)
    theta, seen = np.zeros(X.shape[1]), []
    for t in range(1, 16):  # the corrected moments are weighted averages of the gradients so far
        seen.append(X.T @ (X @ theta - y) / len(y))
        ages = np.arange(t)[::-1]
        mean = np.average(seen, axis=0, weights=0.9**ages)
        square = np.average(np.square(seen), axis=0, weights=0.999**ages)
        theta = theta - 0.05 * mean / (np.sqrt(square) + 1e-8)
    assert gd.descend(X, y, 0.05, 15, rule=gd.Adam()).theta == approx(theta, abs=1e-8)


@pytest.mark.parametrize("rule", [gd.Momentum(), gd.Adam()])
def test_a_rule_keeps_nothing_between_runs(trucks, rule):
    first, second = (gd.descend(*trucks, 0.01, 20, rule=rule) for _ in range(2))
    assert np.array_equal(first.thetas, second.thetas)


@pytest.mark.parametrize("make", [lambda: gd.Momentum(1), lambda: gd.Adam(beta2=-0.1)])
def test_beta_is_from_zero_up_to_one(make):
    with pytest.raises(gd.InputError, match="beta"):
        make()


@given(seeds, st.integers(1, 45), st.floats(0, 1))
def test_batches_and_decay_match_a_plain_loop(seed, size, decay):
    X, y = random_problem(seed)
    alpha, rng = 0.5 / (X**2).sum(axis=1).max(), np.random.default_rng(seed)
    theta, t = np.zeros(X.shape[1]), 0
    for _ in range(3):
        for rows in np.split(rng.permutation(len(y)), range(size, len(y), size)):
            slope = np.mean([(X[i] @ theta - y[i]) * X[i] for i in rows], axis=0)
            theta, t = theta - alpha / (1 + decay * t) * slope, t + 1
    run = gd.descend(X, y, alpha, t, batch_size=size, seed=seed, decay=decay)
    assert run.theta == approx(theta, abs=1e-10)
    assert run.cost == approx(plain_cost(X, y, theta), abs=1e-10)


def test_passes_count_the_rows_dealt():
    sizes = [len(rows) for rows in islice(deal(10, 4, np.random.default_rng(0)), 7)]
    assert sizes == [4, 4, 2, 4, 4, 2, 4]
    assert passes(7, 10, 4) == approx(np.cumsum([0, *sizes]) / 10)


def test_momentum_has_a_wider_limit(trucks):
    limit = gd.stability(trucks[0]).limit * 1.8
    outcomes = [
        gd.descend(*trucks, share * limit, 3000, rule=gd.Momentum(0.8)).outcome
        for share in (0.99, 1, 1.01)
    ]
    assert outcomes == ["converged", "oscillating", "diverged"]


def test_two_over_l_does_not_bind_adam_or_a_decaying_rate(trucks):
    assert gd.descend(*trucks, 0.3, 500, rule=gd.Adam()).outcome == "converged"
    assert gd.descend(*trucks, 500, 40, rule=gd.Adam()).outcome != "diverged"
    assert gd.descend(*trucks, 0.03, 2000, decay=0.01).outcome == "unfinished"


@given(seeds)
def test_noise_is_not_divergence(seed):
    data = gd.load("food_truck")
    X = gd.add_intercept(data.X)
    best = gd.least_squares(X, data.y)
    run = gd.descend(X, data.y, 0.005, 200, start=best, batch_size=1, seed=seed)
    assert run.cost > run.costs[0] and run.outcome == "unfinished"


class Rule:
    def __init__(self, direction):
        self.direction = direction

    def begin(self):
        return self.direction


def test_a_learners_rule_is_followed_and_called_once_a_step(trucks):
    X, y = trucks
    seen = []

    def halved(g):
        seen.append(g)
        g /= 2
        return list(g)

    run = gd.descend(X, y, 0.04, 4000, rule=Rule(halved))
    assert run.thetas == approx(gd.descend(X, y, 0.02, 4000).thetas)
    assert (run.outcome, len(seen)) == ("converged", 4000)
    assert gd.descend(X, y, 0.1, 50, rule=Rule(halved)).outcome == "diverged"
    assert gd.minimize(np.sum, None, [0, 0], 1, 3, rule=Rule(np.sign)).theta == approx([-3, -3])


@pytest.mark.parametrize(
    "rule, cause",
    [
        (Rule, r"write rule=Rule\(\)"),
        (np.sign, "method begin"),
        (Rule(None), "begin must return a function"),
        (Rule(lambda g: None), "must return 2 numbers"),
        (Rule(lambda g: g[0]), "must return 2 numbers"),
    ],
)
def test_a_misshapen_rule_is_explained(trucks, rule, cause):
    with pytest.raises(gd.InputError, match=cause):
        gd.descend(*trucks, 0.01, 5, rule=rule)
