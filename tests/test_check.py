"""Right answers in odd spellings, broken ones, starters, and the two forms of the feedback."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gdtutor as gd
from gdtutor._support.inputs import positive
from gdtutor.exercises.functions import EXERCISES
from gdtutor.exercises.values import Target

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def slope(X, y, theta):
    return (X * (X.dot(theta) - y)[:, None]).mean(axis=0)


def cost_by_loop(X, y, theta, verbose=True):
    total = 0
    for row, target in zip(X.tolist(), y, strict=True):
        total += (target - sum(a * b for a, b in zip(row, theta, strict=True))) ** 2
    print("total", total)
    return total / 2 / len(y)


def cost_by_matrix(X, y, theta):
    e = np.matrix(X) * np.matrix(theta).T - np.matrix(y).T
    return e.T * e / (2 * len(y))


def recursive(X, y, alpha, steps):
    if not steps:
        return np.zeros(X.shape[1], dtype=np.float32)
    theta = recursive(X, y, alpha, steps - 1)
    return (theta - alpha * slope(X, y, theta)).astype(np.float32)


def with_history(X, y, alpha, *, steps=1500):
    theta, costs = np.zeros((X.shape[1], 1)), []
    for _ in range(steps):
        theta += alpha / len(y) * X.T @ (y[:, None] - X @ theta)
        costs.append(gd.cost(X, y, theta))
    return theta, costs


def line_with_history(x, y, alpha, steps):
    theta, costs = with_history(gd.add_intercept(x), y, alpha, steps=steps)
    return *theta.ravel(), costs


def adam(X, y, alpha, steps, root=lambda v: np.sqrt(v) + 1e-8, decay=0.999, folded=False):
    theta = m = v = np.zeros(X.shape[1])
    for t in range(1, steps + 1):
        g = slope(X, y, theta)
        m, v = m + 0.1 * (g - m), decay * v + (1 - decay) * g * g
        c1, c2 = 1 - 0.9**t, 1 - decay**t
        theta = theta - alpha / c1 * m / (root(v) / c2**0.5 if folded else root(v / c2))
    return theta


def one_sided(f, theta, h):
    slopes, here = [], f(theta)
    for j in range(len(theta)):
        theta[j] += h
        slopes.append((f(theta) - here) / h)
        theta[j] -= h
    return slopes


def inside_root(v):
    return np.sqrt(v + 1e-8)


RIGHT = [
    ("predict", np.dot),
    ("predict", lambda X, theta: (row @ theta for row in X)),
    ("cost", cost_by_loop),
    ("cost", cost_by_matrix),
    ("gradient", lambda X, y, theta: slope(X, y, theta)[None, :]),
    ("step", lambda X, y, t, a: tuple(t - a * slope(X, y, t))),
    ("descend", recursive),
    ("descend", with_history),
    ("descend", lambda X, y, a, steps: with_history(X, y, a, steps=steps)[::-1]),
    ("line_descend", line_with_history),
    ("standardize", lambda a, b: ((b - a.mean(0)) / a.std(0)).tolist()),
    ("adam", adam),
    ("adam", partial(adam, root=inside_root)),
    ("adam", partial(adam, root=inside_root, folded=True)),
    ("to_raw", lambda t, mean, std: [t[0] - sum(t[1:] * mean / std), *(t[1:] / std)]),
    ("normal_equation", lambda X, y: np.linalg.pinv(X) @ y),
    ("r_squared", lambda y, h: 1 - sum((y - h) ** 2) / sum((y - y.mean()) ** 2)),
    ("rmse", lambda y, h: np.linalg.norm(y - h) / np.sqrt(y.size)),
    *[("finite_differences", partial(one_sided, h=h)) for h in (1e-2, 1e-5, 1e-9)],
    ("logistic_gradient", lambda X, y, t: (0.5 + np.tanh(X @ t / 2) / 2 - y) @ X / len(y)),
    ("best_start", lambda f, ends: ends[np.argmin([f(end) for end in ends])]),
]
UNKNOWN = [
    ("cost", lambda X, y, t: np.sum((X @ t - y)[1:] ** 2) / (2 * len(y))),
    ("gradient", lambda X, y, t: slope(X, y, t)[::-1]),
    ("step", lambda X, y, t, a: t),
    ("step", lambda X, y, t, a: -a * slope(X, y, t)),
    ("descend", lambda X, y, a, steps: np.zeros(X.shape[1])),
    ("descend", lambda X, y, a, steps: np.linalg.pinv(X) @ y),
    ("adam", partial(adam, decay=0.99)),
    ("standardize", lambda a, b: (b - a.mean(0)) / np.ptp(a, axis=0)),
    ("r_squared", lambda y, h: np.corrcoef(y, h)[0, 1] ** 2),
    ("best_start", lambda f, ends: min(ends, key=lambda end: abs(f(end)))),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_is_right(name, answer, capsys):
    feedback = gd.check(name, answer)
    assert feedback.passed and feedback.attempted and feedback.mistakes == [], feedback
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("name", "answer"), UNKNOWN)
def test_an_unknown_mistake_gets_evidence_and_no_name(name, answer):
    feedback = gd.check(name, answer)
    assert not feedback.passed and feedback.mistakes == []
    assert "expected" in repr(feedback) and "yours" in repr(feedback)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.floats(1e-3, 2))
def test_any_fixed_rate_is_found(rate):
    feedback = gd.check("descend", partial(lambda X, y, _, n: with_history(X, y, rate, steps=n)))
    assert feedback.mistakes == ["alpha-ignored"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.floats(0.01, 5), st.integers(0, 1))
def test_an_arbitrary_error_is_located_but_not_named(offset, j):
    feedback = gd.check(
        "gradient", partial(lambda X, y, t: slope(X, y, t) + offset * (np.arange(len(t)) == j))
    )
    assert feedback.mistakes == []
    assert feedback.evidence[-1] == ("differs in", f"the slope for θ{'₀₁'[j]}")


def until_converged(X, y, alpha, steps, epsilon):
    theta, done = np.zeros(X.shape[1]), 0
    while (done < steps) | (np.linalg.norm(slope(X, y, theta)) > epsilon):
        theta, done = theta - alpha * slope(X, y, theta), done + 1
    return theta


def aliased(X, y, theta, alpha):
    temp = theta
    for j in range(len(theta)):
        temp[j] = theta[j] - alpha * slope(X, y, theta)[j]
    return temp


def column_theta(X, y, alpha, steps):
    theta = np.zeros((X.shape[1], 1))
    for _ in range(steps):
        theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
    return theta


def in_place(X, y, theta, alpha):
    theta -= alpha * slope(X, y, theta)


@pytest.mark.parametrize(
    ("name", "answer", "mistakes"),
    [
        *[
            ("descend", partial(until_converged, epsilon=epsilon), ["wrong-step-count"])
            for epsilon in (0.1, 1e-3, 1e-10)
        ],
        ("descend", lambda X, y, a, _: with_history(X, y, a), ["wrong-step-count"]),
        ("descend", column_theta, ["broadcast"]),
        ("step", lambda X, y, t, a: t - a * X.T @ (X @ t - y[:, None]) / len(y), ["broadcast"]),
        ("step", aliased, ["sequential-update", "mutates-input"]),
        ("step", in_place, ["no-return", "mutates-input"]),
        ("cost", lambda X, y, t: None, ["no-return"]),
        ("cost", lambda X, y: 0, ["other-arguments"]),
        ("batch_gradient", lambda X, y, t, rows: slope(X, y, t), ["batch-ignored"]),
        ("gradient", lambda X, y, t: slope(X, y, t) / 2, ["factor-two"]),
    ],
)
def test_mistakes_in_whole_programs(name, answer, mistakes):
    assert gd.check(name, answer).mistakes == mistakes


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "...",
        '"""The cost."""',
        "raise NotImplementedError",
        "return ...",
        "a = ...; return a, a",
        "errors = ...; return errors ** 2",
        "theta = ...; return np.eye(2) @ theta",
        "return ..., ...",
        "return [..., ...]",
        "m = len(arguments); errors = ...; return ...",
    ],
)
def test_a_starter_is_not_an_attempt(body):
    scope = {"np": np}
    exec(f"def f(*arguments): {body}", scope)
    for name in EXERCISES:
        feedback = gd.check(name, scope["f"])
        assert (feedback.attempted, feedback.passed, feedback.mistakes) == (False, False, [])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda X, y, t: X[99], "IndexError"),
        (lambda X, y, t: gd.cost(X, y, t[1:]), "they must match"),
        (lambda X, y, t: "9", "returns text"),
        (lambda X, y, t: {"J": 9}, "`dict`"),
        (lambda X, y, t: X, "6 numbers in the shape (3, 2)"),
        (lambda X, y, t: np.sqrt(-t[0]), "first goes wrong at line"),
    ],
)
def test_a_broken_function_is_explained_at_its_own_line(answer, words):
    feedback = gd.check("cost", answer)
    assert words in repr(feedback) and "lambda" in repr(feedback)
    assert not feedback.passed and feedback.mistakes == [] and ".py" not in repr(feedback)


def test_a_result_in_place_of_a_function():
    assert "needs a function" in repr(gd.check("cost", 32.07))


def test_html_escapes_the_learner_and_hides_addresses():
    def answer(X, y, theta):
        raise ValueError(f"<script> {object()}")

    html = gd.check("cost", answer)._repr_html_()
    assert "&lt;script&gt;" in html and "<script" not in html and "0x" not in html


def test_the_fix_comes_last_and_folded():
    feedback = gd.check("cost", partial(lambda X, y, t: 2 * gd.cost(X, y, t)))  # it has no source
    assert repr(feedback).splitlines()[-1].startswith("Fix:")
    assert "Divide by 2" in feedback._repr_html_().partition("<details>")[2]


def test_an_unknown_exercise_lists_the_real_ones():
    with pytest.raises(gd.InputError, match="line_cost.*two_point_cost"):
        gd.check("csot", 1)


def test_predictions():
    assert gd.check("two_point_cost", 2.5).passed
    assert not gd.check("two_point_cost", ...).attempted
    assert "sum of the squared errors" in repr(gd.check("two_point_cost", 10))
    for wrong in (3, "2.5", None, [1, 2], np.nan, len):
        feedback = gd.check("two_point_cost", wrong)
        assert not feedback.passed and "2.5" not in repr(feedback)


def test_targets():
    assert gd.check("line_by_hand", (-4, 1.2)).passed
    assert not gd.check("line_by_hand", (..., ...)).attempted
    assert gd.check("line_by_hand", (1.2, -4)).mistakes == ["numbers-exchanged"]
    assert not gd.check("line_by_hand", (1e200, 0)).passed
    assert "`theta0` and `theta1`" in repr(gd.check("line_by_hand", 3))
    rate = Target(lambda alpha: (positive(alpha, "alpha") < 1, "Judged."))
    assert rate.grade(0.5).passed and "greater than 0" in repr(rate.grade(-1))
