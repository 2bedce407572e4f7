"""What one column holds, and its numbers if it has any."""

import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.inputs import Array
from .cells import GAP, MEASURE, NUMBER, TEXT, kind, proofs, reading, shown
from .table import Column

Cells = NDArray[Any]  # floats where the source has already settled that, otherwise objects
Kinds = NDArray[np.int8]

TRUTH = {"true": 1.0, "false": 0.0}
CODE = re.compile(r"([A-Z][A-Z./\d]*?)[ -]?\d+")
DATE_OR_TIME = re.compile(r"\d{1,4}([-/.]\w{1,3}[-/.]\d|年|:\d\d)")
DATE_NAME = re.compile(r"(?i)(.*[ _])?(date|datum|fecha|日期)")
ID_NAME = re.compile(r"(?i:(.*[ _.-])?id|unnamed: \d+)|.*[a-z]I[dD]|.*(序号|编号|学号|行号)")
COUNTER_NAME = re.compile(
    r"(?i)((.*[ _.-])?(no|nr)|#|№|n[°º]|num|number|idx|index|obs|s/?n|serial"
    r"|row.?(num\w*|names)?|)\.?"
)


def kinds_of(cells: Cells) -> Kinds:
    if cells.dtype != object:
        return np.int8(NUMBER) * ~np.isnan(cells)
    sample = Counter(map(kind, cells[:: len(cells) // 100 + 1]))
    if sample[TEXT] > 30 and not sample[NUMBER] + sample[MEASURE]:  # spares reading every word
        return np.full(len(cells), TEXT, np.int8)
    return np.fromiter(map(kind, cells), np.int8, len(cells))


def holds_numbers(cells: Cells, kinds: Kinds) -> bool:
    """Are half of the filled cells numbers? 12 kg counts, but not among codes like 12A, 7F, 3C."""
    # Among tickets like PC 17599 and A/5 21171, a plain 113803 is a ticket too.
    codes = [code[1] for cell in cells[kinds == TEXT][:1000] if (code := CODE.fullmatch(str(cell)))]
    if len(set(codes)) > 1 and 10 * len(codes) >= min(len(cells), 1000):
        return False
    numbers = np.count_nonzero(kinds == NUMBER)
    measures = cells[kinds == MEASURE]
    if len({reading(cell).unit for cell in measures}) <= 3:
        numbers += len(measures)
    return bool(0 < np.count_nonzero(kinds) <= 2 * numbers)


def other_column(name: str, cells: Cells, kinds: Kinds, rows: Cells) -> Column:
    """A column that does not hold numbers."""
    at = next((i for i in np.flatnonzero(kinds) if kind(cells[i]) == TEXT), np.argmax(kinds))
    example = shown(cells[at])
    if kinds[at] == GAP:
        return Column(name, np.empty(0), "empty", f"column {name!r} is empty.")
    if example.lower() in TRUTH:
        truth = {cell: TRUTH.get(shown(cell).lower(), np.nan) for cell in set(cells.tolist())}
        if all(kind(cell) == GAP or value >= 0 for cell, value in truth.items()):
            values = np.fromiter(map(truth.get, cells.tolist()), float)
            note = f"In {name}, true is 1 and false is 0."
            return Column(name, values, "true or false", note=note)
    held = "dates or times" if DATE_OR_TIME.match(example) else "text"
    problem = f"column {name!r} holds {held}, not numbers: row {rows[at]} has {example[:60]!r}."
    return Column(name, np.empty(0), held, f"{problem} Choose another column.")


def number_column(
    name: str, cells: Cells, rows: Cells, decimal: str | None, file_mark: str | None, separator: str
) -> Column:
    """`decimal` is the user's word on the decimal mark, and `file_mark` the other columns'."""

    def refuse(wrong: NDArray[np.bool_], advice: str) -> Column:
        at = np.argmax(wrong)
        cell = f"column {name!r}, row {rows[at]}, holds {shown(cells[at])[:60]!r}"
        return Column(name, values, problem=f"{cell}, {advice}")

    values, notes = cells, []
    stray = (
        "which is not a plain number. Write it like 12 or -3 (a unit belongs in the column's name),"
        " empty it, or choose other columns with target= and features=[...]."
    )
    if cells.dtype == object:
        readings = list(map(reading, cells))
        kinds, point, comma, units = map(np.array, zip(*readings, strict=True))
        proof, two_ways = proofs(readings), (point < comma) | (point > comma)
        proven = 10 * proof.total() > two_ways.sum()
        mark = decimal or (max(".,", key=proof.__getitem__) if proven else file_mark)
        values = comma if mark == "," else point
        if (wrong := (kinds != GAP) & np.isnan(values)).any():
            if kinds[np.argmax(wrong)] == NUMBER:
                used = "comma" if mark == "," else "point"
                return refuse(wrong, f"but the decimal mark here is a {used}. Write all alike.")
            if np.argmax(wrong) == 0 and kinds[0] == TEXT and separator:
                stray += f" If this row holds the column names, pass header={rows[0]}."
            return refuse(wrong, stray)
        if two_ways.any():
            at = np.argmax(two_ways)
            example, grouped = shown(cells[at]), "," in cells[at]
            if not mark and (separator == ";" or grouped and separator != ","):
                return refuse(
                    two_ways,
                    f'which could mean {point[at]:.15g} or {comma[at]:.15g}. Pass decimal="." '
                    'for the first or decimal="," for the second.',
                )
            if grouped or mark == "," or not mark and separator == "\t":
                doubt = "" if mark else ' (pass decimal="," if that is wrong)'
                notes.append(f"{example} is read as {values[at]:.15g}{doubt}")
        if (units != "").any():
            at = np.argmax(units != "")
            same = (units == units[at]) | (kinds == GAP) | (units == "") & (units[at] != "%")
            if not same.all():
                other = f"{shown(cells[at])!r} in row {rows[at]}"
                return refuse(~same, f"which is not in the unit of {other}. Write them alike.")
            notes = notes or [f"{shown(cells[at])} is read as {values[at]:.15g}"]
    if np.isinf(values).any():
        return refuse(np.isinf(values), "which is not a finite number. Correct or empty the cell.")
    return Column(name, values, note=f"In {name}, {notes[0]}." if notes else "")


def not_a_measurement(heading: str, values: Array, first: bool) -> str:
    """Why numbers under this heading are no feature, or "" if they are one."""
    labels = ID_NAME.fullmatch(heading) or first and not heading
    if not (labels or COUNTER_NAME.fullmatch(heading) or DATE_NAME.fullmatch(heading)):
        return ""
    filled = values[~np.isnan(values)]
    if not heading and 2 * len(filled) < len(values):
        return "unnamed and mostly empty"
    if not len(filled) or (filled != np.floor(filled)).any():
        return ""
    if DATE_NAME.fullmatch(heading):
        # Written as 20240131, or as a spreadsheet's count of days since 1900.
        return "dates or times" if filled.min() > 20_000 else ""
    ordered = np.sort(filled)  # the rows may have been sorted or shuffled since they were numbered
    numbered = counts_up(filled) or counts_up(ordered) or labels and np.diff(ordered).all()
    return "row numbers" if numbered else ""


def counts_up(values: Array) -> bool:
    """Are half of the steps +1? A repeat counts against it, since 2, 3, 3, 4 is not a count."""
    steps = np.diff(values)
    return bool(2 * (np.sum(steps == 1) - np.sum(steps == 0)) >= len(steps))
