"""The published figures that the course reproduces."""

import numpy as np
import pytest
from pytest import approx

import gdtutor as gd


def test_the_simulated_towns_have_the_classic_moments(trucks):
    x, y = trucks[0][:, 1], trucks[1]
    assert (len(x), x.mean(), y.mean()) == approx((97, 8.159800, 5.839135), abs=1e-5)
    covariance = [14.821607, 17.682676, 17.682676, 30.049970]
    assert np.cov(x, y, ddof=0).ravel() == approx(covariance, abs=1e-5)


def test_food_truck_costs_and_run(trucks):
    assert [gd.cost(*trucks, t) for t in ([0, 0], [-1, 2])] == approx([32.0727, 54.2425], abs=1e-4)
    run = gd.descend(*trucks, 0.01, 1500)
    assert [*run.theta, run.cost] == approx([-3.6303, 1.1664, 4.4834], abs=1e-4)
    assert run.outcome == "unfinished"
    assert gd.predict(gd.add_intercept([3.5, 7]), run.theta) == approx([0.4520, 4.5342], abs=1e-4)
    assert gd.least_squares(*trucks) == approx([-3.8958, 1.1930], abs=1e-4)


def test_food_truck_rates(trucks):
    s = gd.stability(trucks[0])
    landmarks = [s.overshoot, s.fastest, s.limit, s.condition_number]
    assert landmarks == approx([0.012162, 0.024271, 0.024324, 456.1], rel=1e-4)
    rates = [0.01, s.overshoot, 0.02, s.limit, 0.024324]
    assert [s.regime(a) for a in rates] == ["smooth", "smooth", "zigzag", "edge", "diverges"]
    swings = gd.descend(*trucks, 0.05, 4).thetas[1:, 1]
    assert swings == approx([3.27, -6.88, 24.70, -73.55], abs=0.01)


def test_thirty_samples_to_every_digit(thirty):
    theta = [7.51769165, 0.01716882, 0.03433763]
    run = gd.descend(*thirty, 0.001, 100_000)
    assert run.theta == approx(theta, abs=5e-9)
    assert (run.cost, run.outcome) == (approx(20.699282, abs=5e-7), "converged")
    assert gd.least_squares(*thirty) == approx(theta, abs=2e-8)
    moved = gd.descend(*thirty, 0.001, 100_000, start=[0, 1, -1])
    assert moved.theta == approx([7.517692, 1.217169, -0.565662], abs=1e-6)
    assert gd.stability(thirty[0]).limit == approx(0.00126856, abs=1e-8)


@pytest.mark.parametrize("epsilon, steps, theta0", [(1e-3, 2439, 3.3092), (1e-6, 31510, 7.5135)])
def test_thirty_samples_stop_rule(thirty, epsilon, steps, theta0):
    run = gd.descend(*thirty, 0.001, 100_000, epsilon=epsilon)
    assert (run.steps, run.theta[0]) == (steps, approx(theta0, abs=1e-4))


def test_cars(cars):
    X, y = cars
    assert gd.least_squares(X, y) == approx([-13.719360, -0.00499977, -0.00644775, 0.748705], 1e-6)
    raw = gd.stability(X)
    scaled = gd.stability(gd.add_intercept(gd.scaler(X[:, 1:]).apply(X[:, 1:])))
    assert [raw.condition_number, scaled.condition_number] == approx([5.6e9, 16.5], rel=0.01)
    assert [raw.limit, scaled.limit] == approx([2.1e-7, 0.95], rel=0.01)
    assert gd.fit(X[:, 1:], y).r_squared == approx(0.8083, abs=1e-4)
