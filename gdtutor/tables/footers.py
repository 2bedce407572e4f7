"""Find rows of statistics: a block of them at the bottom, or one whose label names it."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from .._support.inputs import Array
from .clues import Clues
from .patterns import Flags
from .totals import DOUBTFUL, SURE, grain, last_digit, luck_of_choice, own_spread

LONGEST_BLOCK = 14

STATISTICS: dict[str, Callable[[Array], list]] = {  # of one column, sorted, in each usual version
    "sum": lambda x: [x.sum()],
    "mean": lambda x: [x.mean()],
    "median": lambda x: [quantiles(x)[1]],
    "min": lambda x: [x[0]],
    "max": lambda x: [x[-1]],
    "sd": lambda x: [x.std(), x.std(ddof=1)],
    "count": lambda x: [len(x)],
    "variance": lambda x: [x.var(), x.var(ddof=1)],
    "standard error": lambda x: [x.std(ddof=1) / np.sqrt(len(x))],
    "range": lambda x: [x[-1] - x[0]],
    "lower quartile": lambda x: [quantiles(x)[0]],
    "upper quartile": lambda x: [quantiles(x)[2]],
}
COMMON = list(STATISTICS)[:6]


def quantiles(x: Array) -> Array:
    """The three quartiles of sorted values."""
    places = np.array([0.25, 0.5, 0.75]) * (len(x) - 1)
    return np.interp(places, np.arange(len(x)), x) if len(x) else np.full(3, np.nan)


def statistics_of(samples: Array, names: Iterable[str] = STATISTICS) -> dict[str, Array]:
    """Each is (columns, 1, versions), to compare with rows that are (columns, rows, 1)."""
    columns = [np.sort(x[~np.isnan(x)]) for x in samples]
    columns = [x if len(x) else np.array([np.nan]) for x in columns]
    return {name: np.array([[STATISTICS[name](x)] for x in columns]) for name in names}


def borne_out(rows: Array, statistics: dict[str, Array]) -> dict[str, Flags]:
    """For each statistic, which cells of the rows equal it, but for rounding."""
    rounding = np.minimum(last_digit(rows) / 2, 0.1 * abs(rows)) + 1e-9 * abs(rows)
    equal = {}
    for name, exact in statistics.items():
        error = abs(rows[..., None] - exact).min(axis=2)
        equal[name] = error <= rounding
        if name == "sum":  # the samples were rounded too
            equal[name] |= error <= 0.005 * abs(rows)
    return equal


def chance_of(row: Array, matched: Flags, samples: Array) -> float:
    """The chance that one more sample would hit given values in these columns, as the row does."""
    samples = samples[:, :500]
    together = np.column_stack([row, samples])
    step = np.maximum(grain(together), last_digit(row))
    ties = (np.sum(samples == row[:, None], axis=1) - 1) / samples.shape[1]
    lower, middle, upper = np.array([quantiles(x[~np.isnan(x)]) for x in np.sort(samples)]).T
    reach = np.fmax(2 * (upper - lower), abs(row - middle))
    own = 4 * own_spread(samples - np.nanmean(samples, axis=1, keepdims=True))
    alone, given_others = (np.fmin(np.fmax(step / s, ties), 1)[matched] for s in (reach, own))
    chance = min(np.maximum(alone, given_others).prod(), alone.min(initial=1))
    return float(chance * luck_of_choice(matched.sum(), np.sum(~np.isnan(row))))


def block_of(size: int, values: Array, clues: Clues, found: Flags) -> tuple[float, Flags, int]:
    """Take the last rows for statistics of the rest.

    Returns the chance of so good a match, which of the rows are no samples, and how many of them
    are different statistics.
    """
    samples, rows = values[:, :-size][:, ~found[:-size]], values[:, -size:]
    equal, filled = borne_out(rows, statistics_of(samples)), ~np.isnan(rows)
    explained = found[-size:] & found[-size]
    # Below a total, a statistic is no great surprise.
    chance, different = (DOUBTFUL, 1) if explained.any() else (1.0, 0)
    sized = False  # would one sample more or fewer have spoilt a match?
    for i in np.flatnonzero(~explained).tolist():
        statistic = max(equal, key=lambda name: equal[name][:, i].sum())
        matched, row = equal[statistic][:, i], rows[:, [i]]
        if 2 * matched.sum() < filled[:, i].sum() or not matched.any():
            chance *= 100
            continue
        luck = chance_of(row[:, 0], matched, samples) * (6 if statistic in COMMON else 60)
        if not (whole := (matched == filled[:, i]).all()):
            luck *= 10  # with a dozen statistics, some cell of most rows equals one
        if (samples == row)[matched].all(axis=0).any() and statistic != "mean":
            # It may be a repeated measurement, above all in a table that has others.
            repeats = np.unique(samples[matched, :500], axis=1).shape[1] < samples[:, :500].shape[1]
            label = clues.labels[i - size]
            own_label = label and np.sum(clues.labels[-500:] == label) == 1
            extreme = statistic in ("min", "max") and own_label and not repeats
            luck = max(luck, 0.03 if extreme and matched.all() else 1)
        explained[i] = whole or luck < 0.1
        fresh = (matched & (rows[:, :i] != row).all(axis=1)).any()
        chance *= min(luck, 2) if fresh else 2
        different += bool(fresh and explained[i])
        sized |= statistic in ("sum", "mean", "sd") and luck < SURE
    if not (explained[0] or sized):
        return 1.0, explained, 0
    low, high = np.fmin.reduce(samples, axis=1), np.fmax.reduce(samples, axis=1)
    unlike_samples = ((low > rows.T) | (high < rows.T)).any(axis=1)
    return chance * clues.rarity[-size], explained | unlike_samples, different


def best_block(values: Array, clues: Clues, found: Flags) -> tuple[float, Flags, int]:
    """What `block_of` says of the size that fits best."""
    sizes = [size for size in range(1, LONGEST_BLOCK + 1) if np.sum(~found[:-size]) >= 3]
    if np.sum(~found) > 1000:  # so many rows have nearly the same statistics, whatever the size
        rough = statistics_of(values[:, :-LONGEST_BLOCK][:, ~found[:-LONGEST_BLOCK]])
        last = values[:, -LONGEST_BLOCK:, None]
        near = [np.isclose(last, x, 0.03, 0.05 * rough["sd"][..., :1]) for x in rough.values()]
        most = np.max([cells.any(axis=2).sum(axis=0) for cells in near], axis=0)
        likely = most > 0.7 * np.sum(~np.isnan(last[..., 0]), axis=0)
        sizes = [size for size in sizes if likely[-size] and not found[-size:].all()]
    judged = map(partial(block_of, values=values, clues=clues, found=found), sizes)
    return min(judged, key=lambda block: block[0], default=(1.0, found[:0], 0))


def lives_up_to_its_name(row: int, values: Array, clues: Clues, found: Flags) -> bool:
    """Is the row the statistic that its label names, of its group or of all the rows above?"""
    statistic, labelled = clues.named[row], found | (clues.named != "")
    end = row
    while end and labelled[end - 1]:
        end -= 1
    opens = clues.borders[:end] | np.append(True, labelled)[:end]
    # In the middle of a run of samples, a row called Max is probably a person.
    in_place = clues.borders[row + 1] or labelled[row + 1] or np.sum(clues.named == statistic) > 1
    places = 1 if in_place else 3 * len(found)
    cells, everything = values[:, row], values[:, np.flatnonzero(~labelled)[:500]]
    for start, stop in {(0, row), (0, end), (np.flatnonzero(opens).max(initial=0), end)}:
        samples = values[:, start:stop][:, ~found[start:stop]]
        if not samples.size or not everything.size:
            continue
        equal = borne_out(cells[:, None], statistics_of(samples, {statistic, "mean"}))
        matched, averaged = equal[statistic][:, 0], equal["mean"][:, 0]
        one_column_will_do = statistic not in ("min", "max") and samples.shape[1] > 1
        if matched.any() and (one_column_will_do or (matched | np.isnan(cells)).all()):
            if places * chance_of(cells, matched, everything) <= 1:
                return True
        # A table of averages calls its overall average the total.
        elif statistic == "sum" and places * chance_of(cells, averaged, everything) < SURE:
            return True
    return False
