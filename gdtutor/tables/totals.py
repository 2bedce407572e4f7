"""Find the rows that add up the rows above them.

Small whole numbers often add up by luck, so each match is weighed: its *surprise* is minus the
logarithm of the chance that an ordinary sample would match as well as it does.
"""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from .._support.inputs import Array
from .patterns import Flags, Positions

# The chances of a coincidence below which a row is left out, and below which it is pointed out.
SURE, DOUBTFUL = 1e-3, 3e-2
NEAR = 0.04  # the share by which rounding may move a total. A looser match is less surprising


class Match(NamedTuple):
    row: int
    start: int  # the first row of its group
    surprise: float


def last_digit(values: Array) -> Array:
    """The worth of each value's last written digit: 0.1 for 66.7."""
    worth, unknown = np.full(values.shape, 1e-12), ~np.isnan(values)
    for places in range(12):
        ends_here = unknown & (abs(values.round(places) - values) <= 1e-13 * abs(values))
        worth[ends_here] = 10.0**-places
        if not (unknown := unknown & ~ends_here).any():
            break
    return worth


def grain(values: Array) -> Array:
    """For each column, the largest step of which all values are multiples: 50 for 150, 400, 250."""
    values = np.nan_to_num(values[:, :500])
    unit = 10.0 ** np.ceil(np.log10(abs(values).max(axis=1, keepdims=True) + 1e-200) - 12)
    return np.gcd.reduce(np.round(values / unit).astype(np.int64), axis=1).clip(1) * unit[:, 0]


def own_spread(values: Array) -> Array:
    """The typical size of what each column adds to those before it. For y = 2x it is nothing."""
    sample = np.nan_to_num(values[:, :500])
    sizes = abs(np.diag(np.linalg.qr(sample.T, mode="r"))) / np.sqrt(max(sample.shape[1] - 1, 1))
    return np.pad(sizes, (0, len(values) - len(sizes)))


def luck_of_choice(matched: Array, filled: Array) -> Array:
    """How many times easier it is to match only some of the columns."""
    return np.where(
        matched < filled, 3 * np.float_power(filled, np.minimum(matched, filled - matched)), 1
    )


def running(values: Array | Flags) -> Array:
    """Entry i of each column is the sum of the rows above row i."""
    sums = np.zeros((len(values), values.shape[1] + 1))
    np.cumsum(values, axis=1, out=sums[:, 1:])
    return sums


def candidates(
    cells: Array, sums: Array, borders: Flags, tried: Positions
) -> tuple[Positions, Positions]:
    """Pairs of a row and the start of a group, such that some column nearly adds up."""
    height = cells.shape[1]
    last_border = np.maximum.accumulate(np.where(borders, np.arange(height + 1), 0))[tried - 1]
    pairs = [np.zeros(0, np.intp)]
    for column, total in zip(cells, sums, strict=True):
        if total[-1] < 0:
            column, total = -column, -total
        # Where the running sum only rises, a search finds the one start that could do.
        peaks = tried[column[tried] >= column[tried - 1]]
        found = np.searchsorted(total, total[peaks] - column[peaks]).clip(1, height)
        found -= total[found] + total[found - 1] > 2 * (total[peaks] - column[peaks])
        for rows, starts in [(peaks, found), (tried, last_border), (tried, 0 * tried)]:
            near = abs(total[rows] - total[starts] - column[rows]) < NEAR * abs(column[rows])
            pairs.append((rows * height + starts)[near & (starts < rows)])
    return np.divmod(np.unique(np.concatenate(pairs)), height)


def matches(values: Array, rarity: Array, borders: Flags, tried: Flags) -> list[Match]:
    """Each tried row that may be the sum of the rows just above it. `values` is (columns, rows)."""
    cells = np.where(np.isnan(values), 0, values)
    sums, squares = running(cells), running(cells**2)
    rows, starts = candidates(cells, sums, borders, np.flatnonzero(tried[1:]) + 1)
    total, members = values[:, rows], rows - starts
    error = abs(sums[:, rows] - sums[:, starts] - total)
    size = np.sqrt(squares[:, rows] - squares[:, starts])
    filled, near = ~np.isnan(total), error <= NEAR * abs(total)

    # Nothing is proved by a zero, by a copy of one cell, or by a series like 1, 2, 4, 8.
    before = [values[:, np.maximum(rows - back, 0)] for back in (1, 2, 3)]
    growth = [total / before[0], before[0] / before[1], before[1] / before[2]]
    series = np.ptp(growth, axis=0) < 0.15 * np.min(growth, axis=0)
    counts = running(cells != 0)
    telling = near & (total != 0) & (counts[:, rows] - counts[:, starts] > 1) & ~series

    # One row of 3.17 among whole numbers does not make the other rows' matches any finer.
    step = np.maximum(grain(values)[:, None], last_digit(np.array([total, before[0]])).min(axis=0))
    rounded = near & (error <= 0.75 * step * np.sqrt(members))
    width = np.where(telling, np.where(rounded, 2, 5) * error + step, np.inf)
    own = np.minimum(size, own_spread(values)[:, None] * np.sqrt(members))
    chance = np.fmin(np.fmin(width / own, 1).prod(axis=0), np.fmin(width / size, 1).min(axis=0))
    # A sample seldom towers over its neighbours, as a total of many must.
    chance *= np.where(telling, np.fmin(size / abs(total), 1), 1).min(axis=0) ** 4
    chance *= luck_of_choice(near.sum(axis=0), filled.sum(axis=0)) * rarity[rows]
    exact = np.nansum(error, axis=0) < 1e-9 * np.nansum(size, axis=0)
    # A spreadsheet's total fits all its columns, and most often sums the whole table.
    usual = (rounded == filled).all(axis=0) & (np.sum(width < own, axis=0) > 1)
    chance[usual] /= np.where(members[usual] == len(rarity) - 1, 8, 2.5)
    surprise = -np.log(np.where(members == 2, 6, 2) * chance + 1e-300)
    copies = exact & (members == 1)  # the total of a group of one proves nothing, but fits a chain
    surprise[copies] = 0.01 - np.log(rarity[rows[copies]])
    kept = telling.any(axis=0) & (surprise > -1) | copies
    return list(map(Match, rows[kept].tolist(), starts[kept].tolist(), surprise[kept].tolist()))


def best_chains(found: list[Match], borders: Flags, proof: float) -> tuple[float, list[Match]]:
    """The totals that best explain the table as groups, and their surprise to spare.

    Groups that follow one another form a chain, and share the burden of `proof`. A chain pays
    more if it begins or ends just anywhere, since there were so many places to try.
    """
    anywhere = np.where(borders, np.log(borders.sum() - 1), np.log(len(borders)))
    anywhere[[0, -1]] = 0
    fee = anywhere.tolist()
    # An explanation is (surprise to spare, its last total, the explanation before that).
    nothing: tuple = (0.0, None, None)
    ends, closed = [0], [nothing]  # the best explanation of the rows above each end
    chains: dict[int, tuple] = {}  # the same, for a chain that may go on from there
    lone: dict[int, tuple] = {}  # or one that has yet to sum three rows
    for match in found:
        row, start, surprise = match
        earlier = closed[bisect_right(ends, start) - 1]
        ways = [(chains if row - start > 2 else lone, earlier[0] - proof - fee[start], earlier)]
        if start in lone:
            ways.append((chains if row - start > 1 else lone, lone[start][0], lone[start]))
        if start in chains:
            ways.append((chains, chains[start][0], chains[start]))
        for state, spare, before in ways:
            if row + 1 not in state or spare + surprise > state[row + 1][0]:
                state[row + 1] = (spare + surprise, match, before)
        if row + 1 in chains and (spare := chains[row + 1][0] - fee[row + 1]) > closed[-1][0]:
            ends.append(row + 1)
            closed.append((spare, *chains[row + 1][1:]))
    totals, step = [], closed[-1]
    while step is not nothing:
        totals.append(step[1])
        step = step[2]
    return closed[-1][0], totals
