"""Time the numerics against their usual alternatives: python tools/benchmark_numerics.py"""

import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import SGDRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gdtutor as gd

rng = np.random.default_rng(0)


def textbook(X, y, alpha, steps):
    """One set of errors a step serves for both the cost and the gradient."""
    theta, thetas, costs, m = np.zeros(X.shape[1]), [], [], len(y)
    for _ in range(steps + 1):
        errors = X @ theta - y
        thetas.append(theta)
        costs.append(errors @ errors / (2 * m))
        theta = theta - alpha * (X.T @ errors) / m
    return np.array(thetas), np.array(costs)


def bare(f, grad, theta, alpha, steps, rule):
    """The same history as `minimize` keeps, with no checks and the rule written in."""
    thetas, costs, v, s = [theta], [f(theta)], 0, 0
    for t in range(1, steps + 1):
        g = grad(theta)
        if rule is None:
            theta = theta - alpha * g
        elif rule == "momentum":
            v = 0.9 * v + g
            theta = theta - alpha * v
        else:
            v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g**2
            theta = theta - alpha * (v / (1 - 0.9**t)) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
        thetas.append(theta)
        costs.append(f(theta))
    return np.array(thetas), np.array(costs)


def bare_batches(X, y, alpha, passes, size):
    """Keeps every θ, but no cost."""
    thetas = [np.zeros(X.shape[1])]
    for _ in range(passes):
        order = rng.permutation(len(y))
        for first in range(0, len(y), size):
            rows = order[first : first + size]
            batch = X[rows]
            thetas.append(thetas[-1] - alpha * batch.T @ (batch @ thetas[-1] - y[rows]) / len(rows))
    return np.array(thetas)


def rosenbrock(t):
    return (1 - t[0]) ** 2 + 100 * (t[1] - t[0] ** 2) ** 2


def rosenbrock_gradient(t):
    bend = 200 * (t[1] - t[0] ** 2)
    return np.array([2 * (t[0] - 1) - 2 * t[0] * bend, bend])


def simulated(m, n):
    X = rng.normal(size=(m, n)) * rng.uniform(0.5, 2, n) + 1
    return X, X @ rng.normal(size=n) + rng.normal(size=m)


def contests() -> Iterator[tuple[str, str, Callable, Callable]]:
    trucks, thirty = gd.load("food_truck"), gd.load("thirty_samples")
    for name, X, y, alpha, steps in [
        ("`food_truck`", trucks.X, trucks.y, 0.01, 1500),
        ("`thirty_samples`", thirty.X, thirty.y, 0.001, 100_000),
        ("200,000 × 20", *simulated(200_000, 20), 0.01, 500),
        ("2,000 × 200", *simulated(2000, 200), 0.001, 500),
        ("50 × 2,000", *simulated(50, 2000), 0.0001, 500),
    ]:
        problem = gd.add_intercept(X), y, alpha, steps
        title = f"`descend`, {name}, {steps:,} steps"
        yield title, "textbook loop", partial(gd.descend, *problem), partial(textbook, *problem)

    walk = rosenbrock, rosenbrock_gradient, np.array([-1.2, 1.0]), 0.001, 10_000
    for name, rule in {None: None, "momentum": gd.Momentum(), "Adam": gd.Adam()}.items():
        ours = partial(gd.minimize, *walk, rule=rule)
        yield (
            f"`minimize`, {name or 'plain'}, 10,000 steps",
            "bare loop",
            ours,
            partial(bare, *walk, name),
        )

    X, y = simulated(32_000, 10)
    X = gd.add_intercept(X)
    ours = partial(gd.descend, X, y, 0.01, 5000, batch_size=32)
    yield (
        "`descend`, batches of 32, 5,000 steps",
        "bare loop",
        ours,
        partial(bare_batches, X, y, 0.01, 5, 32),
    )

    pipeline = make_pipeline(StandardScaler(), SGDRegressor(random_state=0))
    for m in (100_000, 1_000_000):
        data = simulated(m, 10)
        yield (
            f"`fit`, {m:,} × 10",
            "scikit-learn",
            partial(gd.fit, *data),
            partial(pipeline.fit, *data),
        )


def peak_megabytes(call: Callable) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    print("| job | ours | peak memory | compared with | theirs | theirs / ours |")
    print("| --- | --: | --: | --- | --: | --: |")
    for job, peer, *calls in contests():
        rounds = [[timeit.timeit(call, number=1) for call in calls] for _ in range(7)]
        ours, theirs = 1000 * np.min(rounds, axis=0)
        row = [job, f"{ours:.3g} ms", f"{peak_megabytes(calls[0]):.1f} MB", peer]
        print("| " + " | ".join([*row, f"{theirs:,.1f} ms", f"{theirs / ours:.3g}x"]) + " |")
