"""The mistakes that the checker knows in the exercises that have a recipe.

Each entry gives an id, the exercises where it can happen, the forms it takes, and then what is
wrong, a nudge and the fix. A form lists the fields of `Recipe` that it replaces, and two forms can
occur together if they replace different fields. Every sentence must stay true beside a second
mistake, and must mention no matrix if the entry covers the one-feature exercises.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .recipe import UNKNOWN, Recipe, sigmoid


@dataclass(frozen=True)
class Entry:
    id: str
    where: set[str]
    forms: Sequence[dict[str, Any]]
    finding: str  # here and below, {theta0}, {theta1} and {rate} are filled in
    nudge: str
    fix: str
    habit: bool = False  # right in other courses, so it does not count towards the limit


COSTS = {"cost", "line_cost"}
STEPS = {"step", "line_step"}
DESCENTS = {"descend", "line_descend"}
LOOPS = DESCENTS | {"momentum", "adam"}
UPDATES = STEPS | LOOPS
GRADIENTS = {"gradient", "line_gradient", "batch_gradient"} | UPDATES
SCALED = GRADIENTS - {"adam"}  # Adam divides out any constant factor of the gradient
LINES = {name for name in COSTS | GRADIENTS if name.startswith("line_")}

RIGHT = Recipe()  # a form that names one of these values rules out any mistake that changes it


def columns(X: Any) -> int:
    return X.shape[1]


def y_as_column(h: Any, y: Any) -> Any:
    return h - y[:, None]


def h_as_column(h: Any, y: Any) -> Any:
    return h.reshape(len(y), -1) - y


def whole_table(statistic: Any, X: Any) -> Any:
    return statistic(X)


def each_row(statistic: Any, X: Any) -> Any:
    return statistic(X, axis=1, keepdims=True)


def each_row_flat(statistic: Any, X: Any) -> Any:
    return statistic(X, axis=1)


def new_rows(X_train: Any, X_new: Any) -> Any:
    return X_new


def ways_to_broadcast(*afterwards: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"subtract": way} | rest for way in (y_as_column, h_as_column) for rest in afterwards]


BROADCAST = (
    "Your function subtracts every target from every prediction, which makes m × m errors instead "
    "of m. NumPy gives no warning when it stretches one shape to fit another. This is called "
    "broadcasting.",
    "Print the `.shape` of the predictions, of the targets and of their difference.",
    "Pair each prediction with its own target. Subtract two flat arrays, of shape (m,), or in a "
    "loop over the samples, two single numbers.",
)
INTERCEPT = (
    "Your predictions leave out the intercept, {theta0}.",
    "What should the prediction be for a sample whose features are all 0? What is yours?",
    "Every prediction is {hypothesis}.",
)

CATALOGUE = [
    Entry(
        "times-m", COSTS,
        [{"average": lambda total, m: total * m}],
        "Your cost multiplies by m where it should divide. That alone makes it m² times too large.",
        "Python works through `/` and `*` from left to right. What is `1 / 2 * 3`?",
        "Python reads `1 / 2 * m` as (1/2)·m. Write `1 / (2 * m)`, with the parentheses.",
    ),
    Entry(
        "not-averaged", COSTS | SCALED | {"logistic_gradient"},
        [{"average": lambda total, m: total, "size": RIGHT.size}],
        "Your function gives a total where the formula has an average: the division by m, the "
        "number of samples, is missing or is cancelled out. Some books leave 1/m out too, and use "
        "a smaller α to make up for it. This course averages, so that the same α still works when "
        "you collect more data.",
        "If every sample were listed twice, the result should stay the same. Would yours?",
        "Divide by the number of samples. Note that `np.mean` of something already summed, such "
        "as a dot product, divides only by 1.",
        habit=True,
    ),
    Entry(
        "factor-two", COSTS,
        [{"factor": 2}],
        "The factor ½ in your cost is missing or is cancelled out. Many books leave it out, and "
        "the best fit is the same, but this course uses J = (1/2m) Σ (h − y)².",
        "Compare the number in front of your sum with the one in that formula.",
        "Divide by 2 as well. The ½ cancels the 2 that appears when you differentiate a square.",
        habit=True,
    ),
    Entry(
        "factor-two", SCALED,
        [{"factor": 2}],
        "Your gradient has an extra factor of 2. That is right in books whose cost has no ½, but "
        "this course uses J = (1/2m) Σ (h − y)².",
        "Differentiate ½ (h − y)² with respect to h. What becomes of the ½?",
        "Remove the 2: the sum in the gradient is multiplied by 1/m.",
        habit=True,
    ),
    Entry(
        "factor-two", SCALED,
        [{"factor": 0.5}],
        "Your gradient has an extra factor of ½. In this course the cost has a ½, as in "
        "J = (1/2m) Σ (h − y)², but its gradient does not.",
        "Differentiate ½ (h − y)² with respect to h. What becomes of the ½?",
        "Divide the sum in the gradient by `m`, not by `2 * m`.",
    ),
    Entry(
        "divided-by-features", (COSTS | SCALED) - LINES,
        [{"size": columns}, {"size": lambda X: columns(X) - 1}],
        "Your m counts columns of X. It should count the samples, which are the rows.",
        "Print your m and `X.shape`. Which of the two numbers in the shape counts the samples?",
        "Count the rows that you sum over, with `len(...)` or `.shape[0]`.",
    ),
    Entry(
        "divided-by-features", LINES,
        [{"size": columns, "average": RIGHT.average, "rate": RIGHT.rate}],
        "Where the formula divides by m, the number of samples, your function divides by 2, "
        "however many samples there are.",
        "Print what you divide by. Does it change when `x` gets longer?",
        "Use `m = len(x)`, and divide by it.",
    ),
    Entry(
        "batch-divided-by-m", {"batch_gradient"},
        [{"counted": lambda X, batch: X, "size": RIGHT.size}],
        "Your function sums over the batch, but divides by the size of the whole data set.",
        "An average divides by the number of terms in its sum. How many terms has yours?",
        "Divide by `len(rows)`.",
    ),
    Entry(
        "not-squared", COSTS,
        [{"penalty": penalty} for penalty in (np.positive, np.negative, np.abs)]
        + [{"penalty": np.positive, "total": lambda errors: abs(errors.sum())}],
        "Your cost uses the errors without squaring them.",
        "An error twice as large should cost four times as much. Does it in your function?",
        "Square each error before you add them up: `np.sum(errors ** 2)`. It takes two stars: "
        "`* 2` only doubles.",
    ),
    Entry(
        "not-squared", COSTS,
        [{"penalty": np.positive, "total": np.linalg.norm}],
        "Your cost uses the square root of the sum of the squared errors, which undoes the "
        "squaring. That root is what `np.linalg.norm` gives.",
        "For errors of 3 and 4 the sum of squares is 25. What does your code make of them?",
        "Use the sum of squares itself: `np.sum(errors ** 2)`.",
    ),
    Entry(
        "sum-then-square", COSTS,
        [{"penalty": penalty, "total": lambda errors: errors.sum() ** 2}
         for penalty in (np.positive, np.abs)]
        + [{"penalty": np.positive, "total": lambda errors: errors.sum() ** 2 / len(errors),
            "average": RIGHT.average, "size": RIGHT.size, "subtract": RIGHT.subtract}],
        "Your cost adds up the errors first and squares afterwards. The order matters.",
        "Is (1 + 2)² the same as 1² + 2²?",
        "Put the square inside the sum: `np.sum(errors ** 2)`.",
    ),
    Entry(
        "not-summed", COSTS,
        [{"total": lambda penalties: penalties}],
        "Your cost is a whole array of terms. It should be one number for all the samples.",
        "Which part of your code does the work of the Σ in the formula?",
        "Add the terms up with `np.sum`.",
    ),
    Entry(
        "norm-of-predictions", COSTS,
        [{"subtract": lambda h, y: np.linalg.norm(h) - y}],
        "Your function collapses all the predictions into one number, their norm, and compares "
        "every target with that number.",
        "Each sample has a prediction of its own. Print what you compare `y` with.",
        "Subtract first, `errors = predictions - y`, and then square and add up the errors.",
    ),
    Entry(
        "broadcast", COSTS,
        ways_to_broadcast(
            {},
            {"total": np.mean, "average": lambda mean, m: mean, "size": RIGHT.size},
            {"average": lambda total, m: total / m**2, "size": RIGHT.size},
            {"total": sum},
            {"total": lambda penalties: penalties.sum(axis=1)},
            *({"penalty": square, "total": total}
              for square in (lambda e: e.T @ e, lambda e: e @ e) for total in (np.sum, np.array)),
        ),
        *BROADCAST,
    ),
    Entry(
        "broadcast", GRADIENTS,
        ways_to_broadcast(
            {},
            {"weigh": lambda X, errors: errors.T @ X},
            {"weigh": lambda X, errors: errors @ X},
        )
        + [{"subtract": h_as_column, "shape_theta": lambda theta: theta[:, None]}]
        + [{"subtract": lambda h, y, reduce=reduce, axis=axis: reduce(y_as_column(h, y), axis)}
           for reduce in (np.sum, np.mean) for axis in (0, 1)],
        *BROADCAST,
    ),
    Entry(
        "sign-flipped", (GRADIENTS - UPDATES) | {"logistic_gradient"},
        [{"sign": -1}],
        "Your gradient has the wrong sign.",
        "If the predictions are all too high, raising {theta0} raises the cost. Which sign should "
        "that slope have?",
        "The error is the prediction minus the target, h − y. Look for y − h or a stray minus.",
    ),
    Entry(
        "sign-flipped", UPDATES,
        [{"sign": -1}],
        "Your update has the wrong sign: it adds the gradient where it should subtract it.",
        "The gradient points uphill. Check two signs: the one in the error, and the one before α.",
        "Take the error as h − y and subtract the move. (Taking y − h and adding is just as good.)",
    ),
    Entry(
        "feature-factor-missing", GRADIENTS,
        [{"weigh": lambda X, errors: np.full(columns(X), errors.sum())}],
        "Your gradient uses the errors alone for every parameter. That is right only for {theta0}.",
        "If {theta1} goes up by 1, by how much does each prediction go up?",
        "Multiply each error by {feature} before you add up: {weighted}.",
    ),
    Entry(
        "intercept-ignored", COSTS | GRADIENTS | {"predict", "line_predict"},
        [{"hypothesis": lambda X, theta: X[:, 1:] @ theta[1:]}],
        *INTERCEPT,
    ),
    Entry(
        "intercept-ignored", {"gradient", "batch_gradient"},
        [{"hypothesis": lambda X, theta: X[:, 1:] @ theta[1:],
          "weigh": lambda X, errors: X[:, 1:].T @ errors}],
        *INTERCEPT,
    ),
    Entry(
        "sequential-update", STEPS | DESCENTS,
        [{"turns": lambda n: list(range(n))},
         {"turns": lambda n: list(range(n))[::-1]},
         {"turns": lambda n: [0, slice(1, None)]},
         {"turns": lambda n: [slice(1, None), 0]}],
        "Your function changes one parameter, and then uses its new value to work out the slope "
        "for another. In gradient descent, all the slopes of a step are measured at one point.",
        "When you work out the second slope, which of the parameters have already moved?",
        "Work out all the slopes first, and only then change the parameters.{aliasing}",
    ),
    Entry(
        "intercept-updated-twice", STEPS | DESCENTS,
        [{"intercept_again": lambda old, measure: old},
         {"intercept_again": lambda old, measure: measure()},
         {"turns": lambda n: [0, slice(None)], "rate": RIGHT.rate}],
        "Your function moves {theta0} twice in one step.",
        "Find every line that changes {theta0}, alone or with the other parameters.",
        "Remove the extra update: each parameter moves once in a step.",
    ),
    Entry(
        "alpha-ignored", UPDATES,
        [{"rate": UNKNOWN}],
        "Your result does not depend on `alpha`: the function behaves as if the learning rate "
        "were always {rate}.",
        "Follow `alpha` through your code. Is it ever used? Is it overwritten?",
        "Multiply the move by the `alpha` that is passed in.",
    ),
    Entry(
        "accumulator-not-reset", LOOPS,
        [{"leftover": lambda m: 1}, {"leftover": lambda m: 1 / m}],
        "From the second step on, your gradient contains leftovers from earlier steps.",
        "What does your running total hold when the second step begins?",
        "Set the total to zero inside the loop, at the start of every step.",
    ),
    Entry(
        "stale-gradient", LOOPS,
        [{"evaluate_at": lambda start, theta: start}],
        "Every step uses the gradient at the starting point, although the parameters have moved.",
        "Print the gradient at each step. Should it stay the same?",
        "Work out the predictions, the errors and the gradient inside the loop, from the current "
        "parameters.",
    ),
    Entry(
        "wrong-step-count", LOOPS,
        [{"steps": lambda steps: 1}],
        "Your result is that of one step, however many steps are asked for.",
        "Is `return` inside the loop? Does each step start where the last one ended?",
        "Carry the parameters from one step to the next, and return only after the loop.",
    ),
    Entry(
        "wrong-step-count", LOOPS,
        [{"steps": lambda steps: steps - 1}],
        "Your result is one step short.",
        "How many numbers are in `range(1, 3)`? Count how often your loop runs, and check that "
        "its first pass moves the parameters.",
        "Loop over `range(steps)` or `range(1, steps + 1)`, and return the latest parameters.",
    ),
    Entry(
        "wrong-step-count", LOOPS,
        [{"steps": lambda steps: steps + 1}],
        "Your function takes one step too many.",
        "Count how often the parameters change when `steps` is 1.",
        "Loop over `range(steps)`. A `while` loop that counts from 0 needs `<`, not `<=`.",
    ),
    Entry(
        "wrong-step-count", LOOPS,
        [{"steps": UNKNOWN, "evaluate_at": RIGHT.evaluate_at}],
        "Your result is where descent gets to after a different number of steps from the one "
        "asked for.",
        "What ends your loop? Count its passes when `steps` is 2.",
        "Take exactly `steps` steps: `for _ in range(steps):`.",
    ),
    Entry(
        "wrong-step-count", STEPS,
        [{"steps": UNKNOWN}],
        "Your result is where descent gets to after several steps. This exercise asks for one.",
        "How many times does your function move each parameter?",
        "Work out the slopes once, move once, and return the new parameters.",
    ),
    Entry(
        "velocity-reset", {"momentum"},
        [{"blend": lambda beta, velocity, g: g}],
        "Your steps remember nothing of earlier ones, so `beta` has no effect.",
        "What does v hold when the second step begins? Does θ move by v, or by g?",
        "Set v to zero once, before the loop. Inside the loop, write `v = beta * v + g`, and "
        "move θ by `alpha * v`.",
    ),
    Entry(
        "velocity-averaged", {"momentum"},
        [{"blend": lambda beta, velocity, g: beta * velocity + (1 - beta) * g}],
        "Your steps are scaled by 1 − β, as with `v = beta * v + (1 - beta) * g`. That is a valid "
        "convention in other books, which make up for it with a larger α, but this course adds "
        "the whole gradient.",
        "What should v be after the first step?",
        "Write `v = beta * v + g`.",
        habit=True,
    ),
    Entry(
        "moved-before-velocity", {"momentum"},
        [{"moves_late": True, "blend": RIGHT.blend, "evaluate_at": RIGHT.evaluate_at}],
        "Your θ moves by the old velocity, before the new gradient has been added to it.",
        "How far does your first step go?",
        "Update v first, and then θ, on separate lines.",
    ),
    Entry(
        "averages-overwritten", {"adam"},
        [{"keeps_corrected": True, "corrects": RIGHT.corrects}],
        "Your Adam carries the corrected averages into the next step, where they are corrected "
        "again.",
        "Which values should your two running averages hold when the second step begins?",
        "Give the corrected values names of their own, such as `v_hat` and `s_hat`, and use them "
        "for the move only.",
    ),
    Entry(
        "no-bias-correction", {"adam"},
        [{"corrects": which} for which in [(False, False), (True, False), (False, True)]],
        "Your Adam leaves one or both of its running averages without the bias correction. They "
        "start from zero, so at first they are too small.",
        "After one step the average of the gradients is 0.1 g. What would turn it back into g?",
        "At step t = 1, 2, …, divide the average of g by 1 − 0.9ᵗ and that of g² by 1 − 0.999ᵗ. "
        "Use the results for the move only, and keep the uncorrected averages for the next step.",
    ),
    Entry(
        "power-missing", {"adam"},
        [{"power": lambda t: 1, "corrects": RIGHT.corrects}],
        "Your bias correction is the same at every step. It is right for the first step only.",
        "After many steps the averages need no correction. What should you divide by then?",
        "At step t = 1, 2, …, divide by `1 - 0.9**t` and by `1 - 0.999**t`.",
    ),
    Entry(
        "wrong-axis", {"standardize"},
        [form for way in (whole_table, each_row, each_row_flat) for form in
         ({"mean_along": way, "spread_along": way}, {"mean_along": way}, {"spread_along": way})]
        + [{"mean_along": each_row, "spread_along": each_row,
            "mean_of": new_rows, "spread_of": new_rows}],
        "Your mean or your spread mixes different features. Each column needs its own.",
        "Print your mean and your spread. Is there one of each for every column?",
        "Use `X_train.mean(axis=0)` and `X_train.std(axis=0)`.",
    ),
    Entry(
        "variance-not-std", {"standardize"},
        [{"spread_power": 2}],
        "Your function divides by the variance, not by the standard deviation.",
        "If a feature is in metres, what are the units of its variance?",
        "Divide by the square root of the variance, which is what `.std` gives.",
    ),
    Entry(
        "own-statistics", {"standardize"},
        [{"mean_of": new_rows, "spread_of": new_rows}, {"mean_of": new_rows},
         {"spread_of": new_rows}],
        "Your function takes the mean, the spread or both from the new rows. A model understands "
        "only the scale on which it was trained.",
        "Should a new row's scaled values depend on which other rows arrive with it?",
        "Take both the mean and the standard deviation from `X_train`, and apply them to `X_new`.",
    ),
    Entry(
        "returns-input", {"standardize"},
        [{"scale": lambda X, mean, spread: X}],
        "Your function returns `X_new` just as it arrived.",
        "Which name holds the scaled table? Which name comes after `return`?",
        "Return the scaled table: `(X_new - mean) / std`.",
    ),
    Entry(
        "batch-ignored", {"batch_gradient"},
        [{"batch": lambda rows: slice(None), "counted": RIGHT.counted}],
        "Your result is the gradient on all the samples, whichever `rows` are asked for.",
        "Which samples should the sum run over?",
        "Work with `X[rows]` and `y[rows]` throughout.",
    ),
    Entry(
        "sigmoid-missing", {"logistic_gradient"},
        [{"logistic_error": lambda z, y: z - y}],
        "Your predictions never pass through the sigmoid, as in linear regression.",
        "A prediction here is a probability. Can `X @ theta` be less than 0, or more than 1?",
        "Predict with `1 / (1 + np.exp(-X @ theta))`.",
    ),
    Entry(
        "sigmoid-of-error", {"logistic_gradient"},
        [{"logistic_error": lambda z, y: sigmoid(z - y)}],
        "Your function subtracts y inside the sigmoid, and not after it.",
        "An error is a probability minus a label. Can your errors ever be negative?",
        "Close the parenthesis sooner: `sigmoid(X @ theta) - y`.",
    ),
]  # fmt: skip

LINE_WORDS = {
    "theta0": "`theta0`",
    "theta1": "`theta1`",
    "hypothesis": "`theta0 + theta1 * x`",
    "feature": "its x, in the slope for `theta1`,",
    "weighted": "`np.sum(errors * x)`",
    "aliasing": "",
}
MATRIX_WORDS = {
    "theta0": "θ₀",
    "theta1": "θ₁",
    "hypothesis": "a row of `X @ theta`, in which the column of ones brings in θ₀",
    "feature": "that sample's value of the feature",
    "weighted": "`X.T @ errors` does this for all the features at once",
    "aliasing": " Note that `temp = theta` is no copy: changing `temp[0]` changes `theta[0]` too.",
}
