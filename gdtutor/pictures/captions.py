"""Say in words what a learning rate is doing."""

from .._numerics.run import Run
from .._support.inputs import Array
from .._support.words import count, number, numbers
from ..curvature import Stability


def explanation(
    stability: Stability, alpha: float, bottom: str = "valley floor"
) -> tuple[str, str]:
    """What this rate does, in a word, and why."""
    factor, regime = stability.factor(alpha), stability.regime(alpha)
    digits = next((d for d in range(3, 13) if number(-factor, d) != "1"), 3)  # 1.0001 is not 1
    swing, share = number(abs(factor), digits), number(100 * alpha * stability.steepest, 3)
    if regime == "diverges":
        return (
            "diverging",
            f"Above 2/L, each step crosses the {bottom} and lands {swing} times as far out.",
        )
    if regime == "edge":
        return (
            "on the edge",
            f"At 2/L, each step crosses the {bottom} and lands just as far out, for ever.",
        )
    if regime == "zigzag":
        return "zigzag", (
            f"Above 1/L, each step crosses the {bottom}. "
            f"It lands only {swing} times as far out, so the swings die away."
        )
    if factor < 1e-12:
        return "smooth", f"At 1/L, the first step lands exactly on the {bottom}."
    name, where = ("crawling", "Far below") if factor > 0.9 else ("smooth", "Below")
    return (
        name,
        f"{where} 1/L, each step goes {share}% of the way to the {bottom}, never across it.",
    )


def progress(run: Run, least: float, show_theta: bool = False, explained: bool = True) -> str:
    """Where a run has got to."""
    digits = 2 if run.outcome == "diverged" else 5
    theta = f"θ = {numbers(run.theta, min(digits, 4))} and " if show_theta else ""
    where = f"After {count(run.steps, 'step')}, {theta}J = {number(run.cost, digits)}"
    if not explained or run.outcome == "diverged":
        return f"{where}."
    if run.outcome == "converged":
        return f"{where}: converged."
    return f"{where}, still {number(run.cost - least, 2)} above the least possible."


def comparison(own: Array, correct: Array) -> str:
    """Where a learner's path first leaves the correct one."""
    for t, (mine, right) in enumerate(zip(own, correct, strict=False)):
        if abs(mine - right).max() > 1e-6 * abs(correct[: t + 1]).max():
            return (
                f"Your path leaves the correct one at step {t}: "
                f"you have θ = {numbers(mine)}, and it should be {numbers(right)}."
            )
    return "Your path lies exactly on the correct one."
