"""Plain descent's whole history, without taking the steps one at a time.

Along an axis of the bowl with curvature λ, each step multiplies the slope by 1 − αλ. So t steps
move θ by the first slope times reach(t) = α [1 + (1 − αλ) + … + (1 − αλ)ᵗ⁻¹]. They leave
1 − λ reach(t) of that slope, and the next k steps work on what is left:

    reach(t + k) = reach(t) + (1 − λ reach(t)) · reach(k)

Knowing steps 1 to t therefore gives steps t + 1 to 2t at once.
"""

import numpy as np

from .._support.inputs import Array
from .bowl import Bowl
from .run import CEILING, History


def _slopes(bowl: Bowl, start: Array) -> tuple[Array, Array]:
    """The curvature of each axis that slopes at the start, and its share of the gradient."""
    U, s, V = bowl.svd
    slopes = s * ((bowl.A @ start - bowl.b) @ U)
    sloping = slopes != 0
    return s[sloping] ** 2, (slopes[:, None] * V)[sloping]


@np.errstate(all="ignore")
def history(bowl: Bowl, start: Array, alpha: float, steps: int, epsilon: float | None) -> History:
    """Every θ, every cost, and why the run ended."""
    curvatures, shares = _slopes(bowl, start)
    reach = np.zeros((len(curvatures), steps + 1))
    reach[:, 1:2], t = alpha, 1
    while t < steps:
        k = min(t, steps - t)
        left = 1 - curvatures * reach[:, t]
        reach[:, t + 1 : t + k + 1] = reach[:, t, None] + left[:, None] * reach[:, 1 : k + 1]
        t += k
    thetas = -shares.T @ reach  # a column for each step, which is quicker to work along
    thetas += start[:, None]
    costs = bowl.costs(thetas.T)

    stops = {"escaped": ~(costs[1:] < CEILING)}
    if epsilon:
        moves = alpha * shares.T @ (1 - curvatures[:, None] * reach[:, :-1])
        stops["epsilon"] = abs(moves).max(axis=0) < epsilon
    fired = [(int(stop.argmax()), name) for name, stop in stops.items() if stop.any()]
    if not fired:
        return History(thetas.T, costs, "steps")
    last, ending = min(fired)
    return History(thetas[:, : last + 1].T.copy(), costs[: last + 1].copy(), ending)


def milestones(bowl: Bowl, start: Array, alpha: float, doublings: int) -> Array:
    """θ after 1, 2, 4, …, 2^doublings steps, for a run too long to keep whole."""
    curvatures, shares = _slopes(bowl, start)
    reach = [np.full(len(curvatures), alpha)]
    for _ in range(doublings):
        reach.append(reach[-1] + (1 - curvatures * reach[-1]) * reach[-1])
    return start - np.array(reach) @ shares
