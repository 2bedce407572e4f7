"""Find the row of column names among the titles and notes at the top of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from .._support.inputs import InputError
from .cells import GAP, MEASURE, NUMBER, TEXT, Cell, Cells, kind, reading, shown
from .table import rows_note

Row = Sequence[Cell]

TOP = 300  # rows in which the table must begin
UNIT = re.compile(
    r"(?i)[(\[（].*[)\]）]|.*[/%°$€£¥²³].*|units?|[kcmµun]?([mgslvawjΩ]|wh|pa|hz|mol|cal)|nm|[nkch]"
    r"|(kilo|centi|milli)?(gram|met(er|re)|lit(er|re)|volt|sec(ond)?|dollar|euro|year|day|hour)s?"
    r"|min(utes)?|ft|feet|in(ch|ches)?|lbs?|pounds|miles"
    r"|sq\.? ?ft|m[23]|mph|rpm|ppm|bar|psi|deg ?[cf]?|usd|eur|万?元|平方米"
)
YEAR = re.compile(r"(?i)(?:fy|q\d|[a-z]{3,9}[ -])? ?(?:19|20)\d\d(?:年.*|[ /-]?[qmh]?\d\d?| \[.*)?")
TRANSPOSE = "Give each a column instead (in a spreadsheet: Paste Special, Transpose)"


class Layout(NamedTuple):
    names: list[str]  # empty if there is no header
    start: int  # the index of the first row below the header
    width: int
    notes: list[str]


def layout(source: str, top: Sequence[Row], header: int | None, spaced: bool = False) -> Layout:
    """`spaced` says that spaces separate the cells, so a title falls apart into many."""
    sample = typical_rows(top[header or 0 :])
    if not sample:
        below = f" below row {header}" if header else ""
        where = f" in its first {TOP} rows" if len(top) >= TOP else ""
        raise InputError(f"{source} has no rows of numbers{below}{where}.")
    width = usual_length(sample)
    numeric = {}  # position: the kind of most of its cells
    for j, cells in enumerate(zip_longest(*sample, fillvalue="")):
        seen = Counter(map(kind, cells))
        if j < width and seen[NUMBER] + seen[MEASURE] > seen[TEXT]:
            numeric[j] = NUMBER if seen[NUMBER] >= seen[MEASURE] else MEASURE
    at, start = (header - 1, header) if header else guess(top, numeric, width if spaced else None)
    if header is False and at is not None:
        start = at if NUMBER in map(kind, top[at]) else start
        at = None
    names = [] if at is None else [shown(cell) for cell in top[at]] or [""]
    if at is not None and header is None:
        for upper in (at, at - 1):
            if upper >= 0 and (merged := merged_names(top[upper], top[upper + 1], numeric)):
                names, at, start = merged, upper, upper + 2
                break
    above = [i + 1 for i in range(start if at is None else at) if any(map(shown, top[i]))]
    notes = [rows_note(above, "above the table")] if above else []
    if at is None:
        if header is None and is_sideways(top[start:]):
            raise InputError(
                f"{source} seems to have a variable in each row, such as {shown(top[start][0])!r}. "
                f"{TRANSPOSE}, or if each row is a sample, pass header=False."
            )
        doubt = "" if header is False else f" {if_names(start)}"
        return Layout([], start, width, [*notes, f"No header row.{doubt}"])
    names[0] = re.sub("^# (?!of )", "", names[0])  # as numpy.savetxt writes it
    if start - at == 2:
        notes.append(f"Rows {at + 1} and {start} are read as one header.")
    if header is None and any(kind(name) == NUMBER for name in names):
        notes.append(f"Row {at + 1} is read as column names. If it is data, pass header=False.")
    if header is None:
        notes += years_across(source, [names[j] for j in numeric if j < len(names)], top, start)
        for rival in (at - 1, start):  # it is hard to tell names from units, or from a title
            if rival in range(len(top)) and all(is_word(top[rival], j) for j in numeric):
                notes.append(if_names(rival))
    return Layout(names, start, len(names), notes)


def if_names(row: int) -> str:
    return f"If row {row + 1} holds the names, pass header={row + 1}."


def is_word(row: Row, j: int) -> bool:
    return j < len(row) and kind(row[j]) == TEXT


def years_across(source: str, names: list[str], top: Sequence[Row], start: int) -> list[str]:
    """Statistical tables often have a column for each year, and a row for each variable."""
    years = [name for name in names if YEAR.fullmatch(name)]
    if len(years) < max(3, len(names) - 1):
        return []
    across = f"a column for each date, such as {years[0]!r}"
    if sum(NUMBER in map(kind, row) for row in top[start:]) < len(years):
        raise InputError(
            f"{source} has {across}, and seems to have a variable in each row. {TRANSPOSE}, "
            f"or if each row is a sample, pass header={start}."
        )
    return [f"There is {across}. Is each row a variable, and not a sample? {TRANSPOSE}."]


def typical_rows(top: Sequence[Row]) -> list[Row]:
    """Some rows that show the table's shape: the last ones with numbers."""
    rows = [row for row in top if any(kind(cell) >= MEASURE for cell in row)][-40:]
    # Above a short table, settings like "Points,3" can outnumber the samples.
    bare = [row for row in rows if TEXT not in map(kind, row)]
    return bare if len(bare) > 1 and bare[-2:] == rows[-2:] else rows


def usual_length(rows: Sequence[Row]) -> int:
    return Counter(map(len, reversed(rows))).most_common(1)[0][0] if rows else 0


def merged_names(upper: Row, lower: Row, numeric: dict[int, int]) -> list[str]:
    """The names in a header of two rows, where some cells span both rows and some span columns."""
    pairs = [(shown(a), shown(b)) for a, b in zip_longest(upper, lower, fillvalue="")]
    tall = any(a and not b for a, b in pairs)
    wide = any(
        b and not a and j in numeric and j > 0 and all(pairs[j - 1])
        for j, (a, b) in enumerate(pairs)
    )
    if not (tall and wide) or is_remark(upper, None) or NUMBER in map(kind, [*upper, *lower]):
        return []
    return [b or a for a, b in pairs]


def is_sideways(rows: Sequence[Row]) -> bool:
    """A few long rows of numbers, each after a label of its own."""
    rows = [filled for row in rows if (filled := [cell for cell in row if shown(cell)])]
    labels = {row[0] for row in rows if kind(row[0]) == TEXT and len(row) > 2 * len(rows) + 1}
    return len(labels) == len(rows) > 1


def guess(
    top: Sequence[Row], numeric: dict[int, int], longest: int | None
) -> tuple[int | None, int]:
    """The index of the header, if there is one, and of the first row that may be data."""

    def tally(row: Row) -> tuple[int, int]:
        """How many numbers, and how many words, stand in the columns of numbers."""
        kinds = [(kind(row[j]), usual) for j, usual in numeric.items() if j < len(row)]
        numbers = sum(found in (usual, NUMBER) for found, usual in kinds)
        return numbers, sum(found != GAP for found, _ in kinds) - numbers

    def is_heading(i: int) -> bool:
        """Words over half of the columns of numbers, or over all if an empty row follows."""
        numbers, words = tally(top[i])
        if longest and len(top[i]) > longest or not any(map(shown, top[i][1:])):
            return False
        set_apart = not any(map(shown, top[i + 1]))
        return words > numbers and words >= len(numeric) / (1 if set_apart else 2) - numbers

    def merit(i: int) -> tuple[int, int, int]:
        """Of headings that touch, prefer more names, then fewer units.

        A tie goes to the upper row, unless it is short enough to be a setting, like "Author,Li".
        """
        words = [shown(top[i][j]) for j in numeric if is_word(top[i], j)]
        units = sum(bool(UNIT.fullmatch(word)) for word in words)
        return (
            len(set(words)),
            -units,
            -i if len(top[i]) > 2 and not is_remark(top[i], longest) else i,
        )

    with_numbers, first = [], None  # `first` is the first row that is clearly a sample
    for i, (numbers, words) in enumerate(map(tally, top)):
        if numbers > words:
            with_numbers.append(i)
        if not words and 2 * numbers > len(numeric):
            first = i
            break
    if first is None:
        first = with_numbers[0] if with_numbers else min(1, len(top) - 1)
    if headings := [i for i in range(first) if is_heading(i)]:
        block = [i for n, i in enumerate(reversed(headings)) if i == headings[-1] - n]
        best = max(block, key=merit)
        return best, best + 1
    for i in range(min(first, len(top) - 2), -1, -1):
        if are_labels(top[i], top[i + 1]):
            return i, i + 1
    while first and tally(top[first - 1])[0] and not is_remark(top[first - 1], longest):
        first -= 1  # a first sample with a gap or a slip in it is still a sample
    return None, first


def is_remark(row: Row, longest: int | None) -> bool:
    return bool(longest and len(row) != longest and kind(row[0]) == TEXT) or bool(
        re.match(r"# |.*:$", shown(row[0]))
    )


def are_labels(row: Row, below: Row) -> bool:
    """Numbers that name columns: a run of years, or the 0, 1, 2 that pandas writes."""
    pairs = [
        (reading(a).value(), reading(b).value())
        for a, b in zip(row, below, strict=False)
        if kind(a) == NUMBER
    ]
    if len(pairs) < 2:
        return False
    labels, values = np.nan_to_num(pairs).T
    if labels.tolist() == list(range(len(labels))):
        return len(row) > 2 and (not shown(row[0]) and shown(below[0]) == "0" or any(values % 1))
    years = all(1800 <= label <= 2100 and label % 1 == 0 for label in labels)
    steps = set(np.diff(labels)) if years else set()
    return steps in ({1}, {-1}, {5}, {10}) and any(np.abs(values - labels) > 100)


def by_column(rows: Sequence[Row]) -> list[Cells]:
    return [np.array(cells, dtype=object) for cells in zip_longest(*rows, fillvalue="")]
