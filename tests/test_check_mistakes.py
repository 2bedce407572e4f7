"""Write learners' programs with each mistake, alone and in pairs, and see what the checker says.

A template is a right program with {slots}. A slip fills some of the slots differently.
"""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import gdtutor as gd
from gdtutor.exercises.catalogue import CATALOGUE
from gdtutor.exercises.diagnosis import as_table, candidates, imitate
from gdtutor.exercises.functions import EXERCISES
from gdtutor.exercises.recipe import UNKNOWN

RIGHT = {
    "m": "len(y)",
    "h": "X @ theta",
    "line": "theta0 + theta1 * x",
    "e": "h - y",
    "total": "np.sum(e ** 2)",
    "half": "1 / 2",
    "over": "/ m",
    "weighted": "X.T @ e",
    "by_x": "e * x",
    "twice": "1",
    "sign": "1",
    "alpha": "alpha",
    "at": "theta",
    "line_at": "theta0, theta1",
    "parts": "[slice(None)]",
    "second": "g1",
    "again": "pass",
    "line_again": "pass",
    "gather": "=",
    "loop": "for t in range(1, steps + 1)",
    "early": "pass",
    "v": "v",
    "share": "1",
    "by": "v",
    "keep": "pass",
    "hats": "a / (1 - 0.9 ** t), b / (1 - 0.999 ** t)",
    "rows": "X_train",
    "axis": "axis=0",
    "spread": "std",
    "scaled": "scaled",
    "spoil": "pass",
    "give": "return",
}

SLOPE = """
def slope(X, y, theta, whole=None):
    m = {m}
    h = {h}
    e = {e}
    return {sign} * {twice} * ({weighted}) {over}
"""
LINE_SLOPES = """
def slopes(x, y, theta0, theta1):
    m = {m}
    h = {line}
    e = {e}
    return [{sign} * {twice} * np.sum(terms) {over} for terms in (e, {by_x})]
"""
MOVE = """
        for part in {parts}:
            g[part] {gather} slope(X, y, {at})[part]
            theta[part] -= {alpha} * g[part]
        {again}
"""
LINE_MOVE = """
        g1 = slopes(x, y, {line_at})[1]
        total0 {gather} slopes(x, y, {line_at})[0]
        theta0 -= {alpha} * total0
        total1 {gather} {second}
        theta1 -= {alpha} * total1
        {line_again}
"""
FROM_ZEROS = """
    theta, start, g = np.zeros((3, X.shape[1]))
    v = a = b = t = 0
    {loop}:
"""
END = "\n    {spoil}\n    {give}(result)"
END_LOOP = "\n        {early}\n    result = theta"

TEMPLATES = {
    "predict": "def f(X, theta):\n    result = {h}",
    "line_predict": "def f(x, theta0, theta1):\n    result = {line}",
    "cost": "def f(X, y, theta):\n    m = {m}; h = {h}; e = {e}\n"
    "    result = {half} {over} * {total}",
    "line_cost": "def f(x, y, theta0, theta1):\n    m = {m}; h = {line}; e = {e}\n"
    "    result = {half} {over} * {total}",
    "gradient": SLOPE + "def f(X, y, theta):\n    result = slope(X, y, theta)",
    "batch_gradient": SLOPE
    + "def f(X, y, theta, rows):\n    result = slope(X[rows], y[rows], theta, len(y))",
    "line_gradient": LINE_SLOPES
    + "def f(x, y, theta0, theta1):\n    result = slopes(x, y, theta0, theta1)",
    "step": SLOPE
    + "def f(X, y, theta, alpha):\n    theta, g = theta.copy(), 0 * theta\n    if True:"
    + MOVE
    + "    result = theta",
    "line_step": LINE_SLOPES
    + "def f(x, y, theta0, theta1, alpha):\n    if True:"
    + LINE_MOVE
    + "    result = theta0, theta1",
    "descend": SLOPE + "def f(X, y, alpha, steps):" + FROM_ZEROS + MOVE + END_LOOP,
    "line_descend": LINE_SLOPES
    + "def f(x, y, alpha, steps):\n    theta0 = theta1 = total0 = total1 = 0\n    {loop}:"
    + LINE_MOVE
    + "        {early}\n    result = theta0, theta1",
    "momentum": SLOPE
    + "def f(X, y, alpha, beta, steps):"
    + FROM_ZEROS
    + "        g {gather} slope(X, y, {at}); old, v = v, beta * {v} + {share} * g\n"
    + "        theta = theta - {alpha} * {by}"
    + END_LOOP,
    "adam": SLOPE
    + "def f(X, y, alpha, steps):"
    + FROM_ZEROS
    + "        g {gather} slope(X, y, {at}); a = 0.9 * a + 0.1 * g; b = 0.999 * b + 0.001 * g * g\n"
    + "        p, q = {hats}; theta = theta - {alpha} * p / (q ** 0.5 + 1e-8); {keep}"
    + END_LOOP,
    "standardize": "def f(X_train, X_new):\n"
    "    scaled = (X_new - {rows}.mean({axis})) / {rows}.{spread}({axis}, ddof=1)\n"
    "    result = {scaled}.copy()",
}

COLUMN_Y, COLUMN_H = "h - y.reshape(-1, 1)", "h.reshape(-1, 1) - y"
SLIPS = [
    ("times-m", "cost", {"over": "* m"}),
    ("not-averaged", "", {"over": ""}),
    ("factor-two", "cost", {"half": "1"}),
    ("factor-two", "", {"twice": "2"}),
    ("divided-by-features", "^(?!line)", {"m": "X.shape[1]"}),
    ("batch-divided-by-m", "batch", {"m": "whole"}),
    ("not-squared", "", {"total": "np.linalg.norm(e)"}),
    ("not-squared", "", {"total": "np.sum(e)"}),
    ("not-squared", "", {"total": "np.abs(e).sum()"}),
    ("sum-then-square", "", {"total": "e.sum() ** 2"}),
    ("not-summed", "", {"total": "e ** 2"}),
    ("norm-of-predictions", "cost", {"e": "y - np.linalg.norm(h)"}),
    *[("broadcast", "cost|gradient|line", {"e": e}) for e in (COLUMN_Y, COLUMN_H)],
    ("broadcast", "", {"e": COLUMN_Y, "total": "np.mean(e ** 2)", "over": ""}),
    ("broadcast", "", {"e": COLUMN_Y, "weighted": "(X.T @ e).sum(axis=1)"}),
    ("broadcast", "", {"e": COLUMN_H, "weighted": "(X.T @ e).mean(axis=1)"}),
    ("sign-flipped", "", {"sign": "-1"}),
    ("feature-factor-missing", "", {"weighted": "e.sum() * np.ones(len(theta))"}),
    ("feature-factor-missing", "", {"by_x": "e"}),
    ("intercept-ignored", "", {"h": "X[:, 1:] @ theta[1:]"}),
    ("intercept-ignored", "", {"line": "theta1 * x"}),
    ("sequential-update", "", {"parts": "range(len(theta))"}),
    ("sequential-update", "", {"second": "slopes(x, y, theta0, theta1)[1]", "line_at": None}),
    ("intercept-updated-twice", "", {"again": "theta[0] -= {alpha} * g[0]"}),
    ("intercept-updated-twice", "", {"line_again": "theta0 -= {alpha} * total0"}),
    *[("alpha-ignored", "", {"alpha": rate}) for rate in ("1", "0.003", "0.37")],
    ("accumulator-not-reset", "descend|momentum|adam", {"gather": "+="}),
    ("stale-gradient", "descend|momentum|adam", {"at": "start"}),
    ("stale-gradient", "descend", {"line_at": "0, 0"}),
    ("wrong-step-count", "", {"early": "break"}),
    ("wrong-step-count", "", {"loop": "for t in range(1, steps)"}),
    ("wrong-step-count", "", {"loop": "for t in range(1, steps + 2)"}),
    ("velocity-reset", "", {"v": "0"}),
    ("velocity-averaged", "", {"share": "(1 - beta)", "v": None}),
    ("moved-before-velocity", "", {"by": "old", "v": None, "at": None, "early": None}),
    ("averages-overwritten", "", {"keep": "a, b = p, q", "hats": None}),
    ("no-bias-correction", "", {"hats": "a, b"}),
    ("no-bias-correction", "", {"hats": "a / (1 - 0.9 ** t), b"}),
    ("power-missing", "", {"hats": "a / 0.1, b / 0.001"}),
    ("wrong-axis", "", {"axis": "axis=None"}),
    ("wrong-axis", "", {"axis": "axis=1, keepdims=True", "rows": None}),
    ("variance-not-std", "", {"spread": "var"}),
    ("own-statistics", "", {"rows": "X_new"}),
    ("returns-input", "", {"scaled": "X_new"}),
    ("mutates-input", "^(?!.*predict|standardize)", {"spoil": "y -= 1"}),
    ("no-return", "", {"give": "print"}),
]  # None keeps a slot as it is, and bars other slips from it

ONE_LINERS = [
    ("intercept-not-converted", "to_raw", lambda t, mean, std: [t[0], *t[1:] / std]),
    ("intercept-from-scaled", "to_raw", lambda t, m, s: [t[0] - sum(t[1:] * m), *t[1:] / s]),
    ("unexplained-share", "r_squared", lambda y, h: sum((y - h) ** 2) / sum((y - y.mean()) ** 2)),
    ("root-missing", "rmse", lambda y, h: np.mean((y - h) ** 2)),
    ("root-missing", "rmse", lambda y, h: np.mean((y - h) ** 2) ** 1 / 2),
    ("half-kept", "rmse", lambda y, h: np.sqrt(sum((y - h) ** 2) / (2 * len(y)))),
    (
        "slopes-doubled",
        "finite_differences",
        lambda f, t: [(f(t + h) - f(t - h)) / 1e-3 for h in 1e-3 * np.eye(len(t))],
    ),
    ("batch-ignored", "batch_gradient", lambda X, y, t, rows: gd.gradient(X, y, t)),
    ("height-not-point", "best_start", lambda f, ends: min(f(end) for end in ends)),
    ("sigmoid-missing", "logistic_gradient", gd.gradient),
    (
        "sigmoid-of-error",
        "logistic_gradient",
        lambda X, y, t: X.T @ (1 / (1 + np.exp(y - X @ t))) / len(y),
    ),
]

CONSTANT_FACTORS = {"not-averaged", "factor-two", "divided-by-features"}
NEED_A_SECOND_STEP = {
    "stale-gradient",
    "accumulator-not-reset",
    "velocity-reset",
    "averages-overwritten",
    "power-missing",
    "intercept-ignored",
}
HIDDEN_BY = {  # the first leaves no trace of the others
    "not-averaged": {"divided-by-features", "batch-divided-by-m"},
    "alpha-ignored": {"factor-two"},
    "stale-gradient": {"sequential-update", "intercept-ignored"},
    "intercept-ignored": {"sequential-update"},
    "returns-input": {"wrong-axis", "variance-not-std", "own-statistics"},
}


def slips_for(name):
    return [
        (mistake, slots)
        for mistake, where, slots in SLIPS
        if re.search(where, name) and all(f"{{{slot}}}" in TEMPLATES[name] for slot in slots)
        if not (name == "adam" and mistake in CONSTANT_FACTORS)
    ]


def program(name, *slips):
    slots = RIGHT | {slot: text for _, changes in slips for slot, text in changes.items()}
    slots = {slot: RIGHT[slot] if text is None else text for slot, text in slots.items()}
    scope = {"np": np}
    exec((TEMPLATES[name] + END).format(**slots).format(**slots), scope)
    return scope["f"]


def hides(first, second):
    (one, slots), (other, _) = first, second
    if "early" in slots:  # one step, from zeros
        return other in NEED_A_SECOND_STEP
    if "mean" in str(slots):  # np.mean has done the dividing
        return other in CONSTANT_FACTORS
    return other in HIDDEN_BY.get(one, ())


def may_tie(name, made):
    """At θ = 0, or in a plain sum, broadcasting is only a factor of m."""
    if name == "standardize":
        return made == {"wrong-axis", "returns-input"}
    others = {"stale-gradient", "wrong-step-count", "feature-factor-missing"}
    if name == "batch_gradient":
        return "feature-factor-missing" in made and made & {"broadcast", "not-averaged"}
    return "broadcast" in made and made & others


@pytest.mark.parametrize("name", TEMPLATES)
def test_the_template_is_right(name):
    assert gd.check(name, program(name)).passed


@pytest.mark.parametrize("name", TEMPLATES)
def test_each_mistake_alone_is_named(name):
    slips = slips_for(name)
    named = [gd.check(name, program(name, slip)).mistakes for slip in slips]
    assert named == [[mistake] for mistake, _ in slips]


@pytest.mark.parametrize("name", TEMPLATES)
def test_both_of_a_pair_are_named_unless_one_hides_the_other(name):
    wrong = []
    for first, second in combinations(slips_for(name), 2):
        if first[0] == second[0] or first[1].keys() & second[1].keys():
            continue
        feedback = gd.check(name, program(name, first, second))
        named, made = set(feedback.mistakes), {first[0], second[0]}
        partly = hides(first, second) or hides(second, first)
        least = 0 if may_tie(name, made) else 1 if partly else 2
        if feedback.passed or not named <= made or len(named) < least:
            wrong.append(f"{first} {second} -> {named}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("name", [name for name in TEMPLATES if name.startswith("line_")])
def test_one_feature_feedback_never_speaks_of_matrices(name):
    for slip in slips_for(name):
        assert not re.search(r"\bX\b|@|matri|θ|\{", repr(gd.check(name, program(name, slip))))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", TEMPLATES)
def test_no_catalogue_entry_behaves_like_another_or_like_the_right_answer(name):
    exercise = EXERCISES[name]
    for [entry], changes in candidates(name, 1):
        if not any(value is UNKNOWN for value in changes.values()):
            recipe = replace(exercise.recipes[0], **changes)
            results = [(c, imitate(exercise.formula, recipe, as_table(c))) for c in exercise.cases]
            if all(result.size for _, result in results):
                assert {each.ids for each in exercise.explain(results)} == {frozenset([entry.id])}


@pytest.mark.parametrize(("mistake", "name", "answer"), ONE_LINERS)
def test_a_mistake_in_a_short_exercise_is_named(mistake, name, answer):
    assert gd.check(name, answer).mistakes == [mistake]


def test_every_id_has_a_program_here():
    assert {mistake.id for mistake in CATALOGUE} <= {
        mistake for mistake, _, _ in SLIPS + ONE_LINERS
    }
