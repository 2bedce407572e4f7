"""Which rows are totals or statistics of the others, and which only might be."""

import warnings

import numpy as np

from .._support.inputs import Array
from .cells import Cells, shown
from .clues import Clues, named_statistic
from .footers import LONGEST_BLOCK, best_block, borne_out, lives_up_to_its_name, statistics_of
from .patterns import Flags, Positions, numbered
from .totals import DOUBTFUL, SURE, best_chains, matches

MOST_LEVELS = 8  # of totals within totals
LONG = 3000  # rows


def summary_rows(values: Array, clues: Clues) -> tuple[Flags, Flags]:
    """The rows to leave out, and the rows to point out. `values` is (columns, rows)."""
    found, doubtful = np.zeros((2, values.shape[1]), bool)
    # Each search looks at the rows above a summary, so each is also made on the table upside down.
    views = [
        (values, clues, found, doubtful),
        (values[:, ::-1], clues.upside_down(), found[::-1], doubtful[::-1]),
    ]
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        for _ in range(2):  # a total may come to light once a row of statistics is gone
            mark_totals(values, clues, found, doubtful)
            before = found.sum()
            for view in views:
                mark_block(*view)
                mark_named(*view)
            if found.sum() == before or len(found) >= LONG:
                break
    return found, doubtful & ~found


def mark_totals(values: Array, clues: Clues, found: Flags, doubtful: Flags) -> None:
    """Subtotals first, then the totals of what is left."""
    doubtful[:] = False
    for level in range(MOST_LEVELS):
        rest = np.flatnonzero(~found)
        if len(rest) < 4:
            return
        borders = np.append(clues.borders[rest] | np.append(True, found)[rest], True)
        searches = [
            totals_among(order, values, clues.rarity, edges, whole_groups=bool(level))
            for order, edges in [(rest, borders), (rest[::-1], borders[::-1])]
        ]
        _, sure, _ = max(searches)
        if not sure:
            doubtful[[row for *_, unsure in searches for row in unsure]] = True
            return
        found[sure] = True


def totals_among(
    rows: Positions, values: Array, rarity: Array, borders: Flags, whole_groups: bool = False
) -> tuple[float, list[int], list[int]]:
    """The surprise to spare, the rows that are sure to be totals, and those that may be."""
    values, rarity, every = values.take(rows, axis=1), rarity[rows], np.ones(len(rows), bool)
    tried = every.copy()
    if len(rows) >= LONG:  # try the likeliest rows, and the others only if those show subtotals
        tried[300:-300] = rarity[300:-300] < 0.05
        tried[np.fmax(abs(values), 0).argmax(axis=1)] = True
    possible = matches(values, rarity, borders, tried)
    if whole_groups:
        possible = [m for m in possible if borders[m.start] and borders[m.row : m.row + 2].any()]
    spare, sure = best_chains(possible, borders, -np.log(SURE))
    if not tried.all() and any(total.start > LONGEST_BLOCK for total in sure):
        possible = matches(values, rarity, borders, every)
        spare, sure = best_chains(possible, borders, -np.log(SURE))
    unsure = [] if sure else best_chains(possible, borders, -np.log(DOUBTFUL))[1]
    return spare, [rows[total.row] for total in sure], [rows[total.row] for total in unsure]


def mark_block(values: Array, clues: Clues, found: Flags, doubtful: Flags) -> None:
    if found.any():  # a careless last total also counts the subtotals
        last = values[:, -1:]
        careless = borne_out(last, statistics_of(values[:, :-1], ["sum"]))["sum"]
        found[-1] |= careless.any() and (careless & (last != 0) | np.isnan(last)).all()
    chance, no_samples, different = best_block(values, clues, found)
    block = slice(len(found) - len(no_samples), None)
    if chance < SURE and different > 1:
        found[block] |= no_samples
    if chance < DOUBTFUL / 3 and different:
        doubtful[block] = True


def mark_named(values: Array, clues: Clues, found: Flags, doubtful: Flags) -> None:
    """Rows with one label stand or fall together: "average" may be a grade, like "good"."""
    named = np.flatnonzero(clues.named != "")
    labels, which = numbered(clues.labels[named].tolist())
    for label in range(len(labels)):
        rows = named[which == label]
        proved = [found[row] or lives_up_to_its_name(row, values, clues, found) for row in rows[:9]]
        if 2 * sum(proved) > len(proved):
            found[rows] = True
        elif len(rows) == 1 or clues.named[rows[0]] == "sum":
            doubtful[rows] = True


def worth_searching(columns: list[Array], texts: list[Cells]) -> bool:
    """A quick look at a long table. Any summaries would show at its edges."""
    if len(columns[0]) < LONG:
        return True
    labels = {cell for cells in texts for cell in [*cells[:200], *cells[-200:]]}
    if any(named_statistic(shown(label)) for label in labels):
        return True
    edges = np.array([np.append(x[:LONGEST_BLOCK], x[-LONGEST_BLOCK:]) for x in columns]).T
    sample = np.array([x[LONGEST_BLOCK : -LONGEST_BLOCK : len(x) // 300] for x in columns]).T
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        means = np.array([np.nanmean(x) if np.isnan(x.sum()) else x.mean() for x in columns])
        spread = np.nanmax(sample, axis=0) - np.nanmin(sample, axis=0)
        central = (abs(edges - means) < 0.01 * spread) | np.isnan(edges)
        if (abs(edges - means) > 3 * spread).any() or central.all(axis=1).any():
            return True
        top = np.array([x[:200] for x in columns])
        typical = np.sort(abs(top))[:, [80]]
        if not (2 * np.sum(abs(top) > 2.5 * typical, axis=0) >= len(top)).any():
            return False  # no row towers over the others
        rows, borders = np.arange(200), np.arange(201) % 200 == 0
        return any(
            totals_among(order, top, np.ones(200), borders)[1] for order in (rows, rows[::-1])
        )
