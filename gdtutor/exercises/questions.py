"""The exercises whose answer is a value, in the order of the lessons."""

import numpy as np

from .._numerics.conditioning import bowl_of
from .._numerics.polynomials import Overfitting
from .._numerics.verdicts import steps_to_converge
from .._support.inputs import Array, InputError, positive, whole
from .._support.words import listed, number
from ..curvature import stability
from ..descent import descend, minimize
from ..fitting import fit
from ..model import add_intercept, cost, r_squared
from ..optimizers import Momentum
from ..scaling import Scaler, scaler
from ..tables import load
from .values import Prediction, Target

Verdict = tuple[bool, str]
TWO_TOWNS = add_intercept([1, 3]), [2, 6]


def _problem(name: str, *features: str) -> tuple[Array, Array]:
    data = load(name, features=features or None)
    return add_intercept(data.X), data.y


def line_by_hand(theta0: float, theta1: float) -> Verdict:
    J = cost(*_problem("food_truck"), [theta0, theta1])
    advice = "The target is below 4.6. Change one number a little, and see which way J goes."
    return J < 4.6, f"Your line has a cost of {number(J)}. {advice * (J >= 4.6)}".strip()


def beat_the_clock(alpha: float) -> Verdict:
    run = descend(*_problem("food_truck"), alpha, 500)
    if run.outcome == "diverged":
        return False, f"Descent diverges. {run.reason}"
    result = f"After 500 steps the cost is {number(run.cost)}."
    if run.cost < 4.5:
        return True, result
    if run.outcome == "oscillating":
        return False, f"{result} The zigzag has not died out yet."
    return False, f"{result} Descent is still creeping along the valley."


def choose_epsilon(epsilon: float) -> Verdict:
    run = descend(*_problem("thirty_samples"), 0.001, 100_000, epsilon=epsilon)
    result = f"Descent ends after {run.steps:,} steps, at θ₀ = {run.theta[0]:.4f}."
    if run.theta[0] <= 7.5:
        return False, f"{result} That is too early: θ₀ must be above 7.5."
    if run.steps >= 30_000:
        return False, f"{result} That is too late: it must take fewer than 30,000."
    return True, result


def seventy_steps(alpha: float) -> Verdict:
    X, y = _problem("cars", "horsepower", "weight", "year")
    run = descend(add_intercept(scaler(X[:, 1:]).apply(X[:, 1:])), y, alpha, 70)
    return run.outcome == "converged", f"After 70 steps: {run.outcome}. {run.reason}"


def overfit(degree: float) -> Verdict:
    if degree not in Overfitting.degrees:
        raise InputError("The degree is a whole number from 1 to 10.")
    misses = Overfitting(load("cars", features=["horsepower"]), 15).misses
    trained, tested = misses[int(degree) - 1]
    result = f"The training RMSE is {number(trained, 3)}, and the test RMSE {number(tested, 3)}."
    return trained < 2 and tested > 100, result


def near_the_limit(alpha: float) -> Verdict:
    share = positive(alpha, "alpha") / stability(_problem("cars", "horsepower")[0]).limit
    if share >= 1:
        return False, "That is not below the limit 2/L for this data, so descent cannot settle."
    result = f"That is {number(100 * share, 3)}% of the limit 2/L"
    return share >= 0.9, f"{result}{'.' if share >= 0.9 else ': stable, but aim for 90% or more.'}"


def two_features(first: float, second: float) -> Verdict:
    model = fit(load("cars", features=[whole(j, "A position", least=1) for j in (first, second)]))
    names = listed(model.data.features)
    return model.r_squared > 0.8, f"With {names}, R² = {model.r_squared:.3f}."


def beat_the_formula(alpha: float, beta: float) -> Verdict:
    X, y = _problem("food_truck")
    run = descend(X, y, alpha, 400, rule=Momentum(beta))
    if run.outcome != "converged":
        return False, f"After {run.steps} steps: {run.outcome}. {run.reason}"
    steps = steps_to_converge(bowl_of(X, y), run.costs)
    return steps <= 110, f"Descent converges in {steps} steps."


def jump_the_ridge(alpha: float) -> Verdict:
    def two_dips(theta: Array) -> float:
        return (theta[0] ** 2 - 1) ** 2 + 0.3 * theta[0] + theta[1] ** 2

    run = minimize(two_dips, None, [1.5, 1], alpha, 150)
    if run.outcome != "converged":
        return False, f"Descent has not settled. {run.reason}"
    deep = run.theta[0] < 0
    return deep, f"Descent settles in the {'deep' if deep else 'shallow'} dip."


QUESTIONS: dict[str, Prediction | Target] = {
    "two_point_cost": Prediction(
        right=lambda: cost(*TWO_TOWNS, [0, 1]),
        nudge="Find the error h − y at each point, square both, add them and divide by 2m.",
        success="The errors are −1 and −3, so J = (1 + 9) / (2 · 2) = 2.5.",
        slips={
            10: "That is the sum of the squared errors. One operation is still to come.",
            5: "That is the sum of the squared errors divided by 2. What is 2m here?",
            4: "That is what you get if you add the errors first and square afterwards.",
        },
    ),
    "line_by_hand": Target(line_by_hand),
    "second_step": Prediction(
        right=lambda: descend(*TWO_TOWNS, 0.1, 2).theta,
        nudge="Find the errors of the new line, then both slopes, and only then move.",
        success="The slopes are gentler now, so this step is shorter than the first.",
        tolerance=0.002,
        slips={
            (0.8, 2): "That repeats the first step. The slopes have changed since then.",
            (0.24, 0.58): "That goes uphill. The slopes are negative, and we subtract them.",
            (0.56, 1.388): "θ₁ was updated from the new θ₀. Find both slopes first.",
            (-1.6, -4.2): "Those are the right slopes. Now take the step.",
            (0.16, 0.42): "That is how far each parameter moves. Where does it land?",
            (0.72, 1.84): "The slopes are averages: divide each sum by m.",
        },
    ),
    "three_steps": Prediction(
        right=lambda: 8 * (1 - 0.375 * 4) ** 3,
        nudge="Each step multiplies d by the factor 1 − αL.",
        success="The factor is −0.5, so each step crosses the bottom and halves the distance.",
        slips={
            1: "The size is right. On which side of the bottom are you after three crossings?",
            -4: "That is d after one step.",
            2: "That is d after two steps.",
        },
    ),
    "change_of_units": Prediction(
        right=lambda: stability([[1], [2]]).limit / stability([[10], [20]]).limit,
        nudge="The limit is 2/L. How does L depend on x?",
        success="L is the mean of x², so ten times the x means a hundredth of the limit.",
        slips={
            0.01: "That is what the limit is multiplied by. What is it divided by?",
            10: "That is what happens to x. But L is the mean of x squared.",
        },
    ),
    "beat_the_clock": Target(beat_the_clock),
    "shape_of_transpose": Prediction(
        right=lambda: add_intercept(np.zeros((200, 5))).T.shape,
        nudge="X has a row for each sample and a column for each parameter.",
        success="Xᵀ has a row for each parameter, so Xᵀ times the errors gives a slope for each.",
        tolerance=0,
        slips={
            (200, 6): "That is the shape of X itself.",
            (5, 200): "The column of ones counts too.",
        },
    ),
    "choose_epsilon": Target(choose_epsilon),
    "line_in_raw_units": Prediction(
        right=lambda: Scaler(np.array([10.0]), np.array([2.0])).to_raw([50, 6]),
        nudge="Replace z by (x − mean) / std, and multiply out.",
        success="Both forms predict 50 at x = 10, and 56 at x = 12.",
        slips={
            (50, 3): "The slope is right. But 50 is the height at z = 0, not at x = 0.",
            (-10, 3): "The slope is right. The mean has to be divided by the std too.",
            (3, 20): "The right numbers, in the wrong order: θ₀ comes first.",
        },
    ),
    "seventy_steps": Target(seventy_steps),
    "leave_out_a_twin": Prediction(
        right=lambda: np.dot([3, 4], [1, 2]),
        nudge="Write the hypothesis with x₁ alone.",
        success="The data only ever fixed θ₁ + 2θ₂.",
        slips={7: "Each unit of x₁ brings two units of x₂ with it."},
    ),
    "backwards_r_squared": Prediction(
        right=lambda: r_squared([1, 2, 3], [3, 2, 1]),
        nudge="Divide the model's sum of squares by that of the mean, and subtract from 1.",
        success="The model's squared residuals are four times those of predicting the mean.",
        slips={4: "That is the ratio of the two sums. One operation is still to come."},
    ),
    "overfit": Target(overfit),
    "near_the_limit": Target(near_the_limit),
    "same_column_twice": Prediction(
        right=lambda: "same",
        choices=["higher", "lower", "same"],
        nudge="Does the second column tell the model anything that the first does not?",
        success="The two columns can make exactly the predictions that one can.",
    ),
    "two_features": Target(two_features),
    "steps_in_a_pass": Prediction(
        right=lambda: (len(range(0, 1000, 64)), 1000 % 64),
        nudge="Every row is used exactly once in a pass.",
        success="The last gradient is an average over 40 rows, not 64.",
        tolerance=0,
        slips={(15, 40): "The short batch gets a step too."},
    ),
    "beat_the_formula": Target(beat_the_formula),
    "jump_the_ridge": Target(jump_the_ridge),
}
