"""Cut lines and areas down to what a panel can show: the unit square, at the eye's resolution."""

import numpy as np
from numpy.typing import NDArray

from .._support.inputs import Array
from .marks import Flags

FAR = 1e6  # panel widths; beyond this, rounding would bend a line on its way back
SLACK = 1e-9
FINEST = 4  # pixels: a curve needs no corners closer together than this
SWING_GAP = 5  # pixels between the swings of a zigzag, so that they do not run together


def inside(points: Array) -> Flags:
    within = abs(points - 0.5) <= 0.5 + SLACK
    return within[:, 0] & within[:, 1]


def first_only(length: int) -> Flags:
    return np.arange(length) == 0


@np.errstate(all="ignore")
def clip_line(points: Array) -> tuple[Array, Flags, Array]:
    """The visible corners, where the pen comes down, and where the line leaves. NaN lifts it."""
    if inside(points).all():
        return points, first_only(len(points)), points[:0]
    # A curve over the panel may be cut off at any height. Other far points keep their direction.
    points = points.copy()
    above = abs(points[:, 0] - 0.5) <= 0.5 + SLACK
    points[above, 1] = points[above, 1].clip(-FAR, FAR)
    reach = abs(points).max(axis=1)
    far = reach > FAR
    points[far] *= FAR / reach[far, None]

    origins, moves = points[:-1], np.diff(points, axis=0)
    to_low, to_high = (-SLACK - origins) / moves, (1 + SLACK - origins) / moves
    enter = np.minimum(to_low, to_high).max(axis=1).clip(min=0)
    leave = np.maximum(to_low, to_high).min(axis=1).clip(max=1)
    seen = (enter < leave) & ~(
        (far[:-1] | far[1:]) & (np.minimum(reach[:-1], reach[1:]) > FAR / 1000)
    )
    afresh = ((enter > 0) | ~np.append(False, seen[:-1]))[seen]
    shares = np.column_stack([enter, leave])[seen]
    ends = origins[seen, None] + shares[:, :, None] * moves[seen, None]
    wanted = np.column_stack([afresh, np.ones_like(afresh)])
    starts = np.column_stack([afresh, np.zeros_like(afresh)])
    return ends[wanted], starts[wanted], ends[shares[:, 1] < 1, 1]


def clip_convex(points: Array) -> Array:
    """The part of a convex outline that is in view, with its cut edges just out of sight."""
    for axis, side in [(0, -1), (0, 1), (1, -1), (1, 1)]:
        room = 0.52 - side * (points[:, axis] - 0.5)
        kept = room >= 0
        if kept.all():
            continue
        crosses = kept != np.roll(kept, -1)
        share = room / np.where(crosses, room - np.roll(room, -1), 1)
        crossings = points + share[:, None] * (np.roll(points, -1, axis=0) - points)
        points = np.stack([points, crossings], axis=1)[np.column_stack([kept, crosses])]
    return points


def simplify(points: Array, starts: Flags, size: tuple[int, int]) -> tuple[Array, Flags]:
    """Drop the corners that the eye would not miss."""
    if len(points) < 30:
        return points, starts
    lengths = np.hypot(*(np.diff(points, axis=0) * size).T)
    kept = np.append(True, np.diff(np.cumsum(lengths) // FINEST, prepend=0) > 0) | starts
    kept |= np.append((lengths > FINEST) | starts[1:], True)
    return points[kept], starts[kept]


@np.errstate(all="ignore")
def thin_swings(pixels: Array) -> NDArray[np.intp]:
    """Which points of a path to join, so that a tight zigzag stays a zigzag and not a blot.

    Swings are left out in pairs, until the path has moved on sideways or its swing has halved or
    doubled. Every point that is joined is a true one.
    """
    moves = np.diff(pixels, axis=0)
    lengths = np.hypot(*moves.T)
    (x0, y0), (x1, y1), before, after = moves[:-1].T, moves[1:].T, lengths[:-1], lengths[1:]
    swinging = (x0 * x1 + y0 * y1 < -0.8 * before * after) & (after > 3)
    # A noisy path turns back now and then. A zigzag does so at every step.
    swinging = np.convolve(~swinging, np.ones(9))[4:-4] == 0 if len(swinging) else swinging
    if swinging.sum() < 4:
        return np.arange(len(pixels))
    sideways = abs(x0 * y1 - y0 * x1) / before / 2
    news = np.maximum(sideways / SWING_GAP, abs(np.log2(after / before)))
    progress = np.cumsum(np.where(swinging, np.fmin(news, 1), 1))
    order = np.arange(1, int(progress[-1]) + 1)
    joined = np.searchsorted(progress, order) + 2
    joined += (joined - order - 1) % 2  # each lies on the other side from the last
    return np.concatenate([[0, 1], joined[joined < len(pixels) - 1], [len(pixels) - 1]])
