"""Say truthfully how a run ended."""

from collections.abc import Iterator

import numpy as np

from .._support.inputs import Array
from .._support.words import digits_apart, number
from ..curvature import Stability
from ..optimizers import Momentum, is_ours
from .bowl import Bowl
from .ground import NEARBY, Place, negligible, place_of
from .run import CEILING, History, Method, Run

TOLERANCE = 1e-6  # a run has converged when its cost is within this share of the least cost
LOOK_AHEAD = 300  # further steps tried, and thrown away, where the history leaves a doubt
MOST_DIRECTIONS = 500
SWINGING = "θ is still swinging from side to side."
Verdict = tuple[str, str]  # the outcome, and the reason in words


def judge(history: History, method: Method) -> Run:
    """A linear model's least cost is known. On any other function, only nearby ground counts."""
    if isinstance(method.f, Bowl):
        limit = Stability.of(method.f).limit_with(_beta(method))
        digits = digits_apart(method.alpha, [limit])
        name = "2(1 + β)/L" if _beta(method) else "2/L"
        verdict = _on_a_bowl(method.f, history, method, f"{name} = {number(limit, digits)}")
        return Run(*history, method.alpha, *verdict, digits)
    finite = np.isfinite(history.thetas).all(axis=1)
    if not finite.all():
        history = History(history.thetas[finite], history.costs[finite], "escaped")
    return Run(*history, method.alpha, *_on_any_function(history, method))


def good_enough(bowl: Bowl) -> float:
    """The highest cost that counts as converged."""
    exact_fit = TOLERANCE**2 * bowl.variance + TOLERANCE**4 * float(bowl.b @ bowl.b)
    return bowl.least * (1 + TOLERANCE) + (exact_fit or TOLERANCE**4)


def steps_to_converge(bowl: Bowl, costs: Array) -> int:
    """The step from which the costs of a converged run stay good enough."""
    return int(np.flatnonzero(np.append(True, costs > good_enough(bowl)))[-1])


def _beta(method: Method) -> float:
    return method.rule.beta if type(method.rule) is Momentum else 0.0


def _costs_to_come(history: History, method: Method) -> Iterator[float]:
    """Carry the run on. A learner's own rule may print or count, so it gets no extra calls."""
    if method.rule is not None and not is_ours(method.rule):
        return
    theta, taken = history.thetas[-1], len(history.costs) - 1
    for t in range(taken, taken + LOOK_AHEAD):
        rate = method.alpha / (1 + method.decay * t)
        theta = theta - rate * method.direction(method.grad(theta))
        yield method.f(theta)


def _stays_below(height: float, history: History, method: Method) -> bool:
    """Speed or noise can carry θ through the bottom and out again."""
    if len(history.costs) > LOOK_AHEAD and history.costs[-LOOK_AHEAD:].max() <= height:
        return True
    to_come = list(_costs_to_come(history, method)) or history.costs[-3:]
    return all(cost <= height for cost in to_come)


def _runs_away(history: History, method: Method) -> bool:
    """Does the cost go on to ever greater heights? A swing or a bad first step does not."""
    costs = np.append(history.costs, list(_costs_to_come(history, method)))
    if not abs(costs).max() < CEILING:
        return True
    rises, last_quarter = costs - costs[0], 3 * len(costs) // 4
    return bool(rises[last_quarter:].max() > 1.2 * rises[:last_quarter].max())


def _turned_back(thetas: Array) -> bool:
    """Did the last step undo part of the one before?"""
    return len(thetas) > 2 and bool((thetas[-1] - thetas[-2]) @ (thetas[-2] - thetas[-3]) < 0)


def _regime(bowl: Bowl, start: Array, method: Method) -> str:
    """What the rate does to a run at a fixed rate on whole batches, plain or with momentum."""
    # A start that is exactly on the valley floor never feels the steep sides.
    _, s, V = bowl.svd
    slopes = abs(V @ bowl.gradient(start))
    felt = float(s[slopes >= 1e-13 * slopes.max()][0]) ** 2
    return Stability(felt, bowl.gentlest).regime(method.alpha / (1 + _beta(method)))


def _on_a_bowl(bowl: Bowl, history: History, method: Method, limit: str) -> Verdict:
    thetas, costs, ending = history
    noisy, good = method.grad != bowl.gradient, good_enough(bowl)
    at_the_bottom = costs[-1] <= good and ending != "escaped" and not bowl.in_doubt
    may_leave = noisy or method.rule is not None
    if at_the_bottom and (not may_leave or _stays_below(good, history, method)):
        return "converged", "The cost is the least possible, to one part in a million."
    if at_the_bottom:
        return "unfinished", "The cost is at its least just now, but θ has not come to rest there."

    has_a_limit = not (noisy or method.decay) and type(method.rule) in (type(None), Momentum)
    regime = _regime(bowl, thetas[0], method) if has_a_limit else None
    if regime == "diverges":
        reason = f"α is above the limit for this data, {limit}."
        if ending == "escaped":
            reason += " The run was stopped before its numbers overflowed."
        return "diverged", reason
    # Noise raises the cost a little. Adam, or a rate that has yet to decay, may raise it a lot.
    far_out = costs[-1] > 1000 * max(costs[0], bowl.b @ bowl.b)
    if ending == "escaped" or (far_out and not has_a_limit and _runs_away(history, method)):
        advice = f"On whole batches at a fixed rate, the limit would be {limit}."
        return "diverged", f"The cost has run away: try a smaller α. {advice}"

    lines = [_gap(bowl, costs[-1])]
    if ending == "epsilon":
        lines.insert(
            0, "The ε rule stopped the run, but small steps do not prove that it has arrived."
        )
    if regime == "edge":
        lines.append(f"α is at the limit, {limit}: the swings never die.")
        return "oscillating", "\n".join(lines)
    if far_out:
        lines.append("The first steps were too long, and threw θ far out. Try a smaller α.")
    elif noisy:
        lines.append("Small batches jitter above a floor, which a smaller or decaying rate lowers.")
    if not noisy and _turned_back(thetas):
        return "oscillating", "\n".join([*lines, SWINGING])
    return "unfinished", "\n".join(lines)


def _gap(bowl: Bowl, cost: float) -> str:
    if bowl.in_doubt:
        return "The columns of X are so nearly dependent that rounding hides the least cost."
    least = number(bowl.least if bowl.least > good_enough(bowl) / 2 else 0, 5)
    return (
        f"The least possible cost is {least}: this run is {number(cost - bowl.least, 2)} above it."
    )


def _on_any_function(history: History, method: Method) -> Verdict:
    thetas, costs, ending = history
    if ending == "escaped":
        return "diverged", (
            "The next step led to a huge or undefined value. "
            "Either α is too large, or f has no bottom that way."
        )
    theta, fallen = thetas[-1], costs[0] - costs[-1]
    lengths = np.linalg.norm(np.diff(thetas[-4:], axis=0), axis=1)
    moving = ending == "steps" and (lengths > NEARBY * max(1.0, abs(theta).max())).any()
    if moving and fallen < -1e-12 * abs(costs[0]) and _runs_away(history, method):
        return "diverged", "f is rising, and the steps only take it higher. Try a smaller α."

    place = None
    if len(theta) <= MOST_DIRECTIONS:
        rate = method.alpha / (1 + method.decay * len(costs)) if method.rule is None else 0.0
        place = place_of(method.f, method.grad, theta, fallen, rate)
    if place is Place.BOTTOM:
        rest = costs[-1] + negligible(costs[-1], max(fallen, 1e-9))
        if method.rule is None or _stays_below(rest, history, method):
            return "converged", "θ rests at the bottom of a dip. A deeper one may lie elsewhere."

    if moving and _turned_back(thetas):
        return "oscillating", SWINGING
    if place in (Place.BOTTOM, Place.NEAR_A_BOTTOM):
        return "unfinished", "θ is near the bottom of a dip, but has not yet come to rest there."
    if moving or (ending == "steps" and not lengths.size):
        return "unfinished", "θ was still on the move when the steps ran out."
    if place is None:
        return "unfinished", "θ has almost stopped, with too many directions to look in."
    stop = "The ε rule fired" if ending == "epsilon" else "θ has almost stopped"
    return "unfinished", (
        f"{stop}, but not at the bottom of a dip. "
        "This may be a saddle, a plateau or a gentle slope."
    )
