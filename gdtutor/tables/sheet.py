"""From the cells under a header to a table: set aside the rows that are not samples."""

import re
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .._support.inputs import InputError
from .cells import MEASURE, NUMBER, TEXT, kind, reading, shown, usual_mark
from .columns import (
    Cells,
    Kinds,
    holds_numbers,
    kinds_of,
    not_a_measurement,
    number_column,
    other_column,
)
from .table import Column, Table, folded, rows_note

COMMENT = re.compile(r"(#|//)(?!\d).*|.*[:：=]")
SUMMARY = re.compile(
    r"(?i)((.* |sub-?)?totals?|totals? *\(.*|sum|summe|gesamt|mean|average|avg|median|min(imum)?"
    r"|max(imum)?|std\.? ?(dev)?|sd|count|合计|总计|小计|平均值?|均值)\W*"
)
SUBTOTALS = {"Total", "TOTAL", "total", "Subtotal", "SUBTOTAL", "subtotal", "小计", "合计"}


@dataclass
class Sheet:
    """The cells below the header, by column. Only a text file has a separator."""

    source: str
    names: list[str]  # empty if there is no header
    columns: list[Cells]
    rows: Cells
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    width: int | None = None  # the cells that a row of a text file should have
    mark: str | None = None  # a text file's usual decimal mark

    def filled(self, row: int) -> list[str]:
        return [text for cells in self.columns if (text := shown(cells[row]))]


def tidy(sheet: Sheet, decimal: str | None) -> Table:
    kinds = [kinds_of(cells) for cells in sheet.columns]
    keep, notes = samples(sheet, kinds) if kinds and len(sheet.rows) else (np.zeros(0, bool), [])
    if not keep.any():
        raise InputError(f"{sheet.source} has no rows of numbers.")
    kept = slice(None) if keep.all() else keep
    rows, columns = sheet.rows[kept], [cells[kept] for cells in sheet.columns]
    kinds = [column[kept] for column in kinds]
    numeric = [j for j, cells in enumerate(columns) if holds_numbers(cells, kinds[j])]
    check_alignment(sheet, rows, columns, kinds, numeric)

    mark = sheet.mark if sheet.separator else usual_mark(zip(*columns, strict=True))
    result: list[Column] = []
    taken: set[str] = set()
    for j, cells in enumerate(columns):
        heading = shown(sheet.names[j]) if j < len(sheet.names) else ""
        if not heading and not kinds[j].any():
            continue
        name = heading or f"column {len(result)}"
        while name in taken:
            name += f" (column {len(result)})"
        taken.add(name)
        if j not in numeric:
            result.append(other_column(name, cells, kinds[j], rows))
            continue
        column = number_column(name, cells, rows, decimal, mark, sheet.separator)
        if sheet.names:
            column.left_out = not_a_measurement(heading, column.values, first=not result)
        result.append(column)
    return without_sum(Table(sheet.source, result, rows, sheet.notes + notes))


def samples(sheet: Sheet, kinds: list[Kinds]) -> tuple[NDArray[np.bool_], list[str]]:
    """Which rows are samples, and notes on the others."""
    best = np.max(kinds, axis=0)
    keep = best >= MEASURE
    kept = slice(None) if keep.all() else keep
    first, last = np.argmax(keep), len(keep) - np.argmax(keep[::-1])
    numeric = [j for j, c in enumerate(sheet.columns) if holds_numbers(c[kept], kinds[j][kept])]
    odd = best < NUMBER
    for j in numeric:
        odd |= kinds[j] == TEXT
    aside: dict[int, str] = {}
    names = [folded(name) for name in sheet.names]
    for i in np.flatnonzero(odd).tolist():
        if not (texts := sheet.filled(i)):
            continue
        if folded("".join(texts)) == "".join(names):
            aside[i] = "repeating the header"
        elif keep[i]:
            if len(texts) == 1 or COMMENT.fullmatch(texts[0]):
                aside[i] = "of remarks"
        else:
            aside[i] = "with no numbers"
            # Units may follow a repeated header.
            if first < i < last and aside.get(i - 1) != "repeating the header":
                check_one_table(sheet, i, numeric)
    years = {j: reading(name).point for j, name in enumerate(names) if j in numeric}
    if len(years) > 1 and all(year > 1000 for year in years.values()):
        again = [(sheet.columns[j] == y) | (sheet.columns[j] == names[j]) for j, y in years.items()]
        aside |= dict.fromkeys(np.flatnonzero(np.all(again, axis=0)), "repeating the header")
    aside |= dict.fromkeys(summaries(sheet, kinds, keep), "of totals or averages")
    keep[list(aside)] = False
    reasons: dict[str, list[int]] = {}
    for i in sorted(aside):
        reasons.setdefault(aside[i], []).append(i)
    return keep, [rows_note(sheet.rows[found], why) for why, found in reasons.items()]


def summaries(sheet: Sheet, kinds: list[Kinds], keep: NDArray[np.bool_]) -> list[int]:
    """Rows that begin with Total anywhere, or with Mean and the like at the bottom."""
    labels = [cells for j, cells in enumerate(sheet.columns) if TEXT in kinds[j]][:2]
    found: list[int] = []
    for cells in labels:
        if not SUBTOTALS.isdisjoint(cells.tolist()):
            totals = [i for i, c in enumerate(cells) if c in SUBTOTALS and sheet.filled(i)[0] == c]
            found += totals if 2 * len(totals) < len(cells) else []
    for i in np.flatnonzero(keep)[::-1]:
        label = sheet.filled(i)[0]
        # A label is there once. "average" among "good" and "poor" is a category.
        if not SUMMARY.fullmatch(label) or any((cells == label).sum() > 1 for cells in labels):
            break
        found.append(i)
    return found


def without_sum(table: Table) -> Table:
    """Drop a last row that adds up the others without saying so."""
    numbers = [c.values for c in table.columns if not (c.left_out or c.problem)]
    last = [values for values in numbers if values[-1] and not np.isnan(values[-1])]
    with np.errstate(all="ignore"):
        is_sum = (abs(np.nansum(values[:-1]) / values[-1] - 1) < 1e-6 for values in last)
        if len(table.rows) < 5 or len(last) < 2 or not all(is_sum):
            return table
        shares = [values / values[-1] for values in last]
        if len(table.rows) < 10 and np.allclose(shares, shares[0]):
            return table  # x = 1, 2, 3, 4, 10 with y = 2x adds up by chance
    table.notes.append(rows_note(table.rows[-1:], "holding the sum of the others"))
    table.rows = table.rows[:-1]
    for column in table.columns:
        column.values = column.values[:-1]
    return table


def check_one_table(sheet: Sheet, row: int, numeric: list[int]) -> None:
    """Numbers under a new header would otherwise be filed under the old one."""
    cells = {folded(shown(c)): j for j in numeric if kind(c := sheet.columns[j][row]) == TEXT}
    if len(cells) < max(len(numeric), 2) or COMMENT.fullmatch(sheet.filled(row)[0]):
        return
    names = {folded(name): j for j, name in enumerate(sheet.names)}
    in_place = {names[text] == j for text, j in cells.items() if text in names}
    if in_place != {True}:
        raise InputError(
            f"{sheet.source}: row {sheet.rows[row]} holds {', '.join(sheet.filled(row))[:80]!r}, "
            "which looks like the header of a second table. Keep one table in the file, or if "
            f"yours starts here, pass header={sheet.rows[row]}."
        )


def check_alignment(
    sheet: Sheet, rows: Cells, columns: list[Cells], kinds: list[Kinds], numeric: list[int]
) -> None:
    """One separator too many or too few moves numbers into the wrong column."""
    for j in range(sheet.width or len(columns), len(columns)):
        if kinds[j][at := np.argmax(kinds[j])] == NUMBER:
            raise InputError(
                f"{sheet.source}: row {rows[at]} has more than the table's {sheet.width} cells; "
                f"{shown(columns[j][at])!r} is left over. Give every column a name, and put "
                'quotes around a cell that contains the separator, as in "1,200".'
            )
    if sheet.separator == " " and numeric:
        for at in np.flatnonzero(kinds[numeric[-1]] < TEXT):
            if not shown(columns[numeric[-1]][at]):
                raise InputError(
                    f"{sheet.source}: row {rows[at]} has too few cells, and with only spaces "
                    "between them there is no telling which is missing. Type NA in its place."
                )
