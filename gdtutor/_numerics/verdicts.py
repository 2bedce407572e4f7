"""Say truthfully how a run ended."""

import numpy as np

from .._support.inputs import Array
from .._support.words import number
from ..curvature import Stability
from ..optimizers import Adam, Momentum, Rule
from .bowl import Bowl
from .landscape import Function
from .run import Run

TOLERANCE = 1e-6  # a run has converged when its cost is within this share of the least cost
NEARBY = 1e-4  # how far to look round for lower ground, as a share of the size of θ
STOPPED = "The ε rule stopped the run, but small steps do not prove that it has arrived.\n"


def good_enough(bowl: Bowl) -> float:
    """The highest cost that counts as converged."""
    exact_fit = TOLERANCE**2 * bowl.variance + TOLERANCE**4 * float(bowl.b @ bowl.b)
    return bowl.least * (1 + TOLERANCE) + (exact_fit or TOLERANCE**4)


def steps_to_converge(bowl: Bowl, costs: Array) -> int:
    """The step from which the costs of a converged run stay good enough."""
    return int(np.flatnonzero(np.append(True, costs > good_enough(bowl)))[-1])


def _turned_back(thetas: Array) -> bool:
    """Did the last step undo part of the one before?"""
    return len(thetas) > 2 and bool((thetas[-1] - thetas[-2]) @ (thetas[-2] - thetas[-3]) < 0)


def judge_bowl(
    bowl: Bowl,
    thetas: Array,
    costs: Array,
    alpha: float,
    ending: str,
    rule: Rule | None,
    decay: float,
    noisy: bool,
) -> Run:
    """The verdict on a linear model, whose least possible cost is known."""

    def verdict(outcome: str, reason: str) -> Run:
        return Run(thetas, costs, alpha, ending, outcome, reason)

    if costs[-1] <= good_enough(bowl) and ending != "escaped":
        return verdict("converged", "The cost is the least possible, to one part in a million.")

    stability = Stability.of(bowl)
    beta = rule.beta if isinstance(rule, Momentum) else 0.0
    limit = f"{'2(1 + β)/L' if beta else '2/L'} = {number(stability.limit_with(beta))}"
    regime = None
    if not (noisy or decay or isinstance(rule, Adam)):
        # A start that is exactly on the valley floor never feels the steep sides.
        _, s, V = bowl.svd
        slopes = abs(V @ bowl.gradient(thetas[0]))
        felt = float(s[slopes >= 1e-13 * slopes.max()][0]) ** 2
        regime = Stability(felt, stability.gentlest).regime(alpha / (1 + beta))
    if regime == "diverges":
        cut_short = " The run was stopped before its numbers overflowed." * (ending == "escaped")
        return verdict("diverged", f"α is above the limit for this data, {limit}.{cut_short}")
    # Noise raises the cost a little. Adam, and momentum within its limit, may raise it a lot.
    far_out = costs[-1] > 1000 * max(costs[0], bowl.b @ bowl.b)
    bounded = isinstance(rule, Adam) or (beta > 0 and regime is not None)
    if ending == "escaped" or (far_out and not bounded):
        advice = f"On whole batches at a fixed rate, the limit would be {limit}."
        return verdict("diverged", f"The cost has run away: try a smaller α. {advice}")

    least = number(bowl.least if bowl.least > good_enough(bowl) / 2 else 0)
    gap = f"{STOPPED * (ending == 'epsilon')}The least possible cost is {least}"
    if regime == "edge":
        return verdict("oscillating", f"{gap}. α is at the limit, {limit}: the swings never die.")
    if not noisy and _turned_back(thetas):
        return verdict("oscillating", f"{gap}. θ is still swinging from side to side.")
    jitter = "\nSmall batches jitter above a floor, which a smaller or decaying rate lowers."
    above = number(costs[-1] - bowl.least, 2)
    return verdict("unfinished", f"{gap}: this run is {above} above it.{jitter * noisy}")


def _at_a_bottom(f: Function, grad: Function, theta: Array, fallen: float) -> bool:
    """Look both ways along each axis of the ground's curvature: is there nowhere lower to go?"""
    here, g, radii = f(theta), grad(theta), NEARBY * np.maximum(1, abs(theta))
    bend = np.array([grad(theta + nudge) - g for nudge in np.diag(radii)]) * radii
    if not np.isfinite(bend).all():
        return False
    axes = np.linalg.eigh(bend + bend.T)[1].T * radii

    def rises(offsets: Array) -> Array:
        return np.array([[f(theta + d) - here, f(theta - d) - here] for d in offsets])

    near = rises(axes)
    rounding = 1e-14 * max(abs(here), abs(near).max())
    level = near.max(axis=1) <= rounding
    if not near.min() >= -rounding:
        return False
    if level.any():  # a valley floor, or a plateau? Look farther along it, and diagonally too
        mixes = np.random.default_rng(0).uniform(-1, 1, (8, level.sum()))
        far = rises(np.vstack([axes[level], mixes @ axes[level]]) / NEARBY)
        if (far < -rounding).any() or (level.all() and not (far.min(axis=1) > rounding).any()):
            return False
    # A dip narrower than our reach shows only in the slope: fit a parabola to see what is left.
    left = ((axes @ g)[~level] ** 2 / (2 * near.sum(axis=1)[~level])).sum()
    return bool(left <= TOLERANCE * abs(here) + TOLERANCE**1.5 * max(fallen, near.max()))


def judge_surface(
    f: Function, grad: Function, thetas: Array, costs: Array, alpha: float, ending: str
) -> Run:
    """The verdict on any function. Its least value is unknown, so only the nearby ground counts."""

    def verdict(outcome: str, reason: str) -> Run:
        return Run(thetas, costs, alpha, ending, outcome, reason)

    if ending == "escaped" or not np.isfinite(thetas[-1]).all():
        finite = np.isfinite(thetas).all(axis=1)
        thetas, costs = thetas[finite], costs[finite]
        return verdict(
            "diverged",
            "The next step led to a huge or undefined value. "
            "Either α is too large, or f has no bottom that way.",
        )
    lengths = np.linalg.norm(np.diff(thetas[-4:], axis=0), axis=1)
    growing = len(lengths) == 3 and (np.diff(lengths) > 0).all() and (np.diff(costs[-4:]) > 0).all()
    if growing and costs[-1] > costs[0]:
        return verdict("diverged", "The steps are growing and f is rising. Try a smaller α.")

    radius = NEARBY * max(1.0, abs(thetas[-1]).max())
    if ending == "steps" and (lengths > radius).any():
        if _turned_back(thetas):
            return verdict("oscillating", "θ is still swinging from side to side.")
        return verdict("unfinished", "θ was still on the move when the steps ran out.")
    if thetas.shape[1] > 500:
        return verdict("unfinished", "θ has almost stopped, with too many directions to look in.")
    if _at_a_bottom(f, grad, thetas[-1], fallen=costs[0] - costs[-1]):
        return verdict(
            "converged", "θ rests at the bottom of a dip. A deeper one may lie elsewhere."
        )
    return verdict(
        "unfinished",
        f"{'The ε rule fired' if ending == 'epsilon' else 'θ has almost stopped'}, but not at "
        "the bottom of a dip. This may be a saddle, a plateau or a gentle slope.",
    )
