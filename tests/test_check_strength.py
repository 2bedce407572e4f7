"""The test inputs are strong: no small edit of a solution changes its results and still passes."""

import re

import numpy as np
import pytest
from learner import run_cell, written

from gdtutor.course import lessons
from gdtutor.exercises.challenges import CHALLENGES
from gdtutor.exercises.draft import apply, runnable
from gdtutor.exercises.functions import EXERCISES
from gdtutor.exercises.isolation import Program
from gdtutor.exercises.repair import RULES, _Search
from gdtutor.exercises.trials import is_right, returned, run_one

LINE = "e = theta0 + theta1 * x - y\n"
LOOP = "theta, v, s = np.zeros(X.shape[1]), 0, 0\nfor t in range(1, steps + 1):\n"
SLOPE = "    g = X.T @ (X @ theta - y) / len(y)\n"
SOLUTIONS = {
    "add_up": "total = 0\nfor number in numbers:\n    total += number\nreturn total",
    "line_predict": "return theta0 + theta1 * x",
    "line_cost": "m, total = len(y), 0\nfor i in range(m):\n"
    "    total += (theta0 + theta1 * x[i] - y[i]) ** 2\nreturn total / (2 * m)",
    "line_gradient": LINE + "return np.mean(e), np.mean(e * x)",
    "line_step": LINE + "return theta0 - alpha * np.mean(e), theta1 - alpha * np.mean(e * x)",
    "line_descend": "a, b = 0, 0\nfor _ in range(steps):\n    e = a + b * x - y\n"
    "    a = a - alpha * np.mean(e)\n    b = b - alpha * np.mean(e * x)\nreturn a, b",
    "predict": "return X @ theta",
    "cost": "e = X @ theta - y\nreturn e @ e / (2 * len(y))",
    "gradient": "e = X @ theta - y\nreturn [np.mean(e * X[:, j]) for j in range(len(theta))]",
    "step": "return theta - alpha * X.T @ (X @ theta - y) / len(y)",
    "descend": LOOP + SLOPE + "    theta = theta - alpha * g\nreturn theta",
    "standardize": "return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)",
    "batch_gradient": "return X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)",
    "momentum": LOOP + SLOPE + "    v = beta * v + g\n    theta = theta - alpha * v\nreturn theta",
    "adam": LOOP + SLOPE + "    v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g**2\n"
    "    theta = theta - alpha * v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)\n"
    "return theta",
    "logistic_gradient": "return X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y)",
    "to_raw": "slopes = theta[1:] / std\nreturn np.append(theta[0] - slopes @ mean, slopes)",
    "normal_equation": "return np.linalg.solve(X.T @ X, X.T @ y)",
    "r_squared": "return 1 - np.sum((y - predictions) ** 2) / np.sum((y - y.mean()) ** 2)",
    "rmse": "return np.sqrt(np.mean((predictions - y) ** 2))",
    "finite_differences": "slopes = np.zeros(len(theta))\nfor j in range(len(theta)):\n"
    "    nudge = np.zeros(len(theta))\n    nudge[j] = 1e-5\n"
    "    slopes[j] = (f(theta + nudge) - f(theta - nudge)) / 2e-5\nreturn slopes",
    "best_start": "best, lowest = ends[0], f(ends[0])\nfor end in ends:\n    if f(end) < lowest:\n"
    "        best, lowest = end, f(end)\nreturn best",
}


def solution_of_challenge(name):
    for path in lessons.originals():
        cells = lessons.read(path, solutions=True).cells
        for starter, solution in zip(cells, cells[2:], strict=False):
            if lessons.tagged(starter, "exercise") and f'"{name}"' in starter.source:
                code = re.search(r"```python\n(.*?)```", solution.source, re.S)[1]
                return re.sub(r"def \w+", "def answer", code)


def random_case(rng, name):
    case = _random_case(rng, name == "logistic_gradient")
    X, y = case["X"], case["y"]
    if name == "line_search":
        case["alpha"] = rng.uniform(0.1, 30)
    if name == "fill_gaps":
        case["X_new"][rng.integers(4, size=2), 0] = case["X_train"][0, -1] = np.nan
    W = rng.normal(size=(3, X.shape[1]))
    return case | {
        "counts": 1.0 * rng.integers(1, 9, len(y)), "rounds": case["steps"] % 4 + 1, "numbers": y,
        "g": y, "s": rng.random(len(y)), "towers": rng.normal(size=X.shape), "distances": abs(y),
        "Z": X, "W": W, "b": rng.normal(size=3), "w": rng.normal(size=3), "c": rng.normal(),
    }  # fmt: skip


def _random_case(rng, labels):
    m, n = rng.integers(6, 10), rng.integers(2, 6)
    X, centre = np.column_stack([np.ones(m), rng.normal(size=(m, n - 1))]), rng.normal(size=n)
    theta, y = rng.normal(size=n), 3 * rng.normal(size=m)
    return {
        "X": X, "x": X[:, 1], "y": 1.0 * (y > 0) if labels else y, "predictions": X @ theta,
        "theta": theta, "theta0": theta[0], "theta1": theta[1], "rows": rng.permutation(m)[:4],
        "alpha": rng.uniform(0.01, 0.2), "beta": rng.uniform(), "steps": int(rng.integers(1, 14)),
        "X_train": 5 * X[:, 1:] - 2, "X_new": rng.normal(size=(4, n - 1)),
        "mean": rng.normal(size=n - 1), "std": rng.uniform(0.1, 3, n - 1),
        "f": lambda t: float(np.sum((t - centre) ** 2) - 6), "ends": list(rng.normal(size=(m, n))),
    }  # fmt: skip


def test_every_exercise_has_a_solution_here():
    assert SOLUTIONS.keys() == EXERCISES.keys()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [*SOLUTIONS, *CHALLENGES])
def test_an_edit_that_passes_changes_no_result(name):
    exercise, rng = (EXERCISES | CHALLENGES)[name], np.random.default_rng(1)
    source = written(name, SOLUTIONS[name]) if name in SOLUTIONS else solution_of_challenge(name)
    program = Program(run_cell(source)["answer"], 0)
    search = _Search(exercise, program, exercise.cases[0])
    draft, expected = search.observed(program.text), [exercise.rights(c) for c in exercise.cases]
    edited = {apply(draft.text, [change]) for rule in RULES for change in draft.changes(rule)}
    others = [random_case(rng, name) for _ in range(12)]
    rights = [exercise.rights(case) for case in others]

    def passes(function):
        trials = []
        for case, results in zip(exercise.cases, expected, strict=True):
            trials.append(run_one(exercise, function, case, 20_000))
            if not search.matches(trials[-1], results):
                return False
        return is_right(exercise, trials)

    def same(function):
        results = returned(exercise, [run_one(exercise, function, c, 20_000) for c in others])
        slack = 10 * exercise.tolerance
        return all(
            got is not None
            and got.size == right.size
            and abs(got.ravel() - right.ravel()).max() <= slack * abs(right).max()
            for got, (right, *_) in zip(results, rights, strict=True)
        )

    assert len(edited) > 20 and passes(program.loader(program.text)())
    survivors = []
    for text in sorted(edited):
        try:
            function = program.loader(runnable(text))()
        except SyntaxError:
            continue
        if passes(function) and not same(function):
            survivors.append(text)
    assert not survivors, "\n".join(survivors)
