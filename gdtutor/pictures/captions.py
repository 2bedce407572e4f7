"""Say in words what a learning rate is doing."""

from .._numerics.run import Run
from .._support.inputs import Array
from .._support.words import count, digits_apart, number, numbers
from ..curvature import Stability


def factor_text(stability: Stability, alpha: float) -> str:
    """1 − αL, which looks like 1 or −1 only if it is."""
    factor = round(stability.factor(alpha), 12)
    return number(factor, digits_apart(factor, [-1, 1], least=3))


def explanation(
    stability: Stability, alpha: float, bottom: str = "valley floor"
) -> tuple[str, str]:
    """What this rate does, in a word, and why."""
    factor, regime = stability.factor(alpha), stability.regime(alpha)
    crosses = f"each step crosses the {bottom} and lands"
    swing = factor_text(stability, alpha).lstrip("-")
    if regime == "diverges":
        return "diverging", f"Above 2/L, {crosses} {swing} times as far out."
    if regime == "edge":
        return "on the edge", f"At 2/L, {crosses} just as far out, for ever."
    if regime == "zigzag":
        return "zigzag", f"Above 1/L, {crosses} only {swing} times as far out."
    if factor < 1e-12:
        return "smooth", f"At 1/L, the first step lands exactly on the {bottom}."
    percent = 100 * alpha * stability.steepest
    share = number(percent, digits_apart(percent, [100], least=3))
    goes = f"each step goes {share}% of the way to the {bottom}, never across it."
    if factor > 0.9:
        return "slow", f"Far below 1/L, {goes}"
    return "smooth", f"Below 1/L, {goes}"


def progress(run: Run, least: float, show_theta: bool = False, explained: bool = True) -> str:
    """Where a run has got to."""
    if run.ending == "escaped":
        return f"The run was stopped after {count(run.steps, 'step')}, before J could overflow."
    digits = 2 if run.outcome == "diverged" else 5
    theta = f"θ = {numbers(run.theta, min(digits, 4))} and " if show_theta else ""
    where = f"After {count(run.steps, 'step')}, {theta}J = {number(run.cost, digits)}"
    if not explained or run.outcome == "diverged":
        return f"{where}."
    if run.outcome == "converged":
        return f"{where}: converged."
    return f"{where}, still {number(run.cost - least, 2)} above the least."


def comparison(own: Array, correct: Array) -> str:
    """Where a learner's path first leaves the correct one."""
    for t, (mine, right) in enumerate(zip(own, correct, strict=False)):
        if abs(mine - right).max() > 1e-6 * abs(correct[: t + 1]).max():
            j = abs(mine - right).argmax()
            digits = digits_apart(mine[j], [right[j]])
            return (
                f"Your path leaves the correct one at step {t}: you have "
                f"θ = {numbers(mine, digits)}, and it should be {numbers(right, digits)}."
            )
    return "Your path lies exactly on the correct one."
