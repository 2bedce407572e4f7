"""Time the checker on right answers, typical slips and its worst searches.

python tools/benchmark_checker.py
"""

from statistics import median
from timeit import repeat

import numpy as np

import gdtutor as gd


def right_cost(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2


def right_descent(x, y, alpha, steps):
    theta0 = theta1 = 0
    for _ in range(steps):
        errors = [theta0 + theta1 * x[i] - y[i] for i in range(len(y))]
        theta0, theta1 = theta0 - alpha * np.mean(errors), theta1 - alpha * np.mean(errors * x)
    return theta0, theta1


def times_m(X, y, theta):
    return 1 / 2 * len(y) * np.sum((X @ theta - y) ** 2)


def index_lost(x, y, theta0, theta1):
    total = 0
    for i in range(len(y)):
        total += (theta0 + theta1 * x[i] - y) ** 2
    return total / (2 * len(y))


def brackets_missing(x, y, theta0, theta1):
    h = theta0 + theta1 * x
    return np.mean(h - y), np.mean(h - y * x)


def one_step_short(X, y, alpha, steps):
    theta = np.zeros(X.shape[1])
    for _ in range(1, steps):
        theta = theta - alpha * gd.gradient(X, y, theta)
    return theta


def climbs(X, y, theta, alpha):
    return theta + alpha * X.T @ (X @ theta - y) / len(y)


def beyond_repair(x, y, alpha, steps):
    a = b = 0
    for t in range(steps):
        for i in range(len(y)):
            error = np.tanh(a + b * x[i] - y[i])
            a, b = a - alpha * error / (t + 3), b - alpha * error * x[i] / 7
    return a, b


def endless_and_beyond_repair(X, y, alpha, steps):
    theta = np.zeros(X.shape[1])
    while True:
        theta = np.tanh(theta - alpha * gd.gradient(X, y, theta))


GROUPS = {
    "a right answer": [("cost", right_cost), ("line_descend", right_descent)],
    "a typical slip": [
        ("cost", times_m),
        ("line_cost", index_lost),
        ("line_gradient", brackets_missing),
        ("descend", one_step_short),
        ("step", climbs),
    ],
    "a search that finds nothing": [
        ("line_descend", beyond_repair),
        ("descend", endless_and_beyond_repair),
    ],
}


def seconds(name, answer):
    return min(repeat(lambda: gd.check(name, answer), number=1, repeat=3))


if __name__ == "__main__":
    for group, answers in GROUPS.items():
        times = [seconds(*each) for each in answers]
        print(f"{group}: median {median(times):.3f} s, worst {max(times):.3f} s")
