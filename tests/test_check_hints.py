"""Wrong answers that get a hint and no accusation, and answers that must not break the checker."""

import sys
import textwrap

import numpy as np
import pytest

import gdtutor as gd
from gdtutor.exercises.functions import EXERCISES


def check(name, body):
    scope = {"np": np, "gd": gd}
    exec(f"def f({EXERCISES[name].signature}):\n{textwrap.indent(body, '    ')}", scope)
    return gd.check(name, scope["f"])


def cost_loop(samples="range(m)", line="total += e[i] ** 2", end="total / (2 * m)"):
    start = "e, m, total = theta0 + theta1 * x - y, len(y), 0"
    return f"{start}\nfor i in {samples}:\n    {line}\nreturn {end}"


def adam_from_zero(gradient, rate):
    return f"""
theta = v = s = np.zeros(X.shape[1])
for t in range(steps):
    g = {gradient}
    v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g**2
    theta = theta - {rate} / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
return theta"""


HINTS = [
    ("line_cost", cost_loop(samples="range(1, m)"), "first sample is left out"),
    ("line_cost", cost_loop(samples="range(m - 1)"), "last sample is left out"),
    ("line_cost", cost_loop(line="total = e[i] ** 2"), "last sample alone"),
    ("line_cost", cost_loop(line="return e[i] ** 2 / (2 * m)"), "first sample alone"),
    ("line_cost", cost_loop(line="total += e ** 2"), "leave out `[i]`"),
    ("line_cost", cost_loop(line="total += np.sum(e ** 2)"), "leave out `[i]`"),
    ("cost", "return sum((X @ theta - y) ** 2 for i in y) / (2 * len(y))", "leave out `[i]`"),
    ("line_cost", cost_loop(line="total += e[i] ^ 2"), "a power as `**`"),
    ("line_cost", "return theta0 ^ 2", "a power as `**`"),
    ("line_gradient", "e = theta0 + theta1 * x - y; return np.mean(e * x), e.mean()", "reverse"),
    ("gradient", "return X[0] * (X[0] @ theta - y[0]) / len(y)", "first sample alone"),
    ("step", "return theta - alpha * X[-1] * (X[-1] @ theta - y[-1]) / len(y)", "last sample"),
    ("standardize", "return X_new - X_train.mean(0) / X_train.std(0)", "parentheses"),
    ("standardize", "return X_new - X_train.mean(0) / X_train.std(0, ddof=1)", "parentheses"),
    ("predict", "return X * theta", "`X @ theta`"),
    ("cost", "h = X * theta\nreturn np.mean((h - y) ** 2) / 2", "`X @ theta`"),
    ("batch_gradient", "return X[rows].T @ (X[rows] @ theta - y) / len(rows)", "`.shape`"),
    ("adam", adam_from_zero("gd.gradient(X, y, theta)", "alpha * v / (1 - 0.9**t)"), "from 1"),
    ("adam", adam_from_zero("(X @ theta - y) @ X", "alpha * v / (1 - 0.9**t)"), "from 1"),
    ("adam", adam_from_zero("(X @ theta - y) @ X", "alpha / (1 - 0.9**t) * v"), "from 1"),
]


@pytest.mark.parametrize(("name", "body", "words"), HINTS)
def test_a_hint_names_no_mistake(name, body, words):
    feedback = check(name, body)
    assert feedback.attempted and not feedback.passed and feedback.mistakes == []
    assert words in " ".join(feedback.nudges)


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("normal_equation", "return np.linalg.inv(np.ones((2, 2)))", "no inverse"),
        ("best_start", "return min(ends)", "one yes or no"),
        ("cost", "return gd.cost(X, y, theta * np.nan)", "division by zero"),
        ("adam", "return np.sqrt(-X[0])", "negative number"),
    ],
)
def test_an_error_gets_only_its_own_hint(name, body, words):
    [hint] = check(name, body).nudges
    assert words in hint and ".shape" not in hint


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("line_cost", cost_loop(end="total / 2")),
        ("gradient", "g = [0 for _ in theta]\nreturn g + X.T @ (X @ theta - y)"),
    ],
)
def test_a_sound_loop_does_not_excuse_a_missing_average(name, body):
    assert check(name, body).mistakes == ["not-averaged"]


@pytest.mark.parametrize(
    "body",
    [cost_loop(end="..."), cost_loop(end="total, ..."), "return ...\n" + cost_loop()],
)
def test_work_beside_a_leftover_blank_is_an_attempt(body):
    feedback = check("line_cost", body)
    assert feedback.attempted and "still returns `...`" in repr(feedback)


class Unreadable(Exception):
    def __float__(self):
        raise KeyError

    __str__ = __float__


def unprintable_error(*arguments):
    raise Unreadable


def shrinking(*arguments):
    if isinstance(arguments[0], np.ndarray) and arguments[0].flags.owndata:
        arguments[0].resize(0, refcheck=False)
    return np.ones((2, 2, 2))


def writing_bytes(*arguments):
    sys.stdout.write(b"1")


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "answer",
    [lambda *_: Unreadable(), lambda *_: int("a"), unprintable_error, shrinking, writing_bytes],
)
def test_no_answer_makes_the_checker_raise(name, answer):
    feedback = gd.check(name, answer)
    assert not feedback.passed and feedback._repr_html_()
