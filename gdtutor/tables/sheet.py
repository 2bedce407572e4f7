"""From the cells under a header to a table: set aside the rows that are not samples."""

import re
from dataclasses import dataclass, field

import numpy as np

from .._support.inputs import InputError
from .cells import MEASURE, NUMBER, TEXT, Cells, few, kind, reading, shown, usual_mark
from .clues import gather
from .columns import (
    beside_the_table,
    counts_up,
    holds_numbers,
    not_a_measurement,
    number_column,
    other_column,
)
from .patterns import Flags, Scan, scan
from .summaries import summary_rows, worth_searching
from .table import Column, Table, folded, rows_named, rows_note

COMMENT = re.compile(r"(#|//)(?!\d).*|.*[:：=]")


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
    row_labels: list[Cells] = field(default_factory=list)  # a DataFrame's index

    def filled(self, row: int) -> list[str]:
        return [text for cells in self.columns if (text := shown(cells[row]))]


def tidy(sheet: Sheet, decimal: str | None) -> Table:
    no_numbers = InputError(f"{sheet.source} has no rows of numbers.")
    if not sheet.columns or not len(sheet.rows):
        raise no_numbers
    mark = sheet.mark if sheet.separator else usual_mark(zip(*sheet.columns, strict=True))
    scans = [scan(cells, decimal, mark) for cells in sheet.columns]
    keep, notes = rows_of_numbers(sheet, scans)
    if not keep.any():
        raise no_numbers
    headings = [shown(name) for name in sheet.names] + [""] * (len(scans) - len(sheet.names))
    scans = [column.only(keep) for column in scans]
    beside = beside_the_table(headings, scans, numeric_among(scans))
    main = {j: column for j, column in enumerate(scans) if j not in beside}
    samples, summary_notes = without_summaries(sheet, headings, main, keep)
    rows, scans = sheet.rows[keep][samples], [column.only(samples) for column in scans]
    numeric = numeric_among(scans)
    check_alignment(sheet, rows, scans, numeric)

    columns: list[Column] = []
    taken: set[str] = set()
    for j, (heading, cells) in enumerate(zip(headings, scans, strict=False)):
        if not heading and not cells.kinds.any():
            continue
        name = heading or f"column {len(columns)}"
        while name in taken:
            name += f" (column {len(columns)})"
        taken.add(name)
        if j in numeric:
            column = number_column(name, cells, rows, sheet.separator, bool(sheet.names))
            if j in beside:
                column.left_out = "beside the table"
            elif sheet.names:
                column.left_out = not_a_measurement(heading, column.values, first=not columns)
        else:
            column = other_column(name, cells.cells)
        columns.append(column)
    # R's read.csv gives the name X to the row numbers that write.csv left unnamed.
    from_r = headings[0] == "X" and "Y" not in taken and len(numeric) > 2
    if from_r and scans[0].values[0] == 1 and counts_up(scans[0].values):
        columns[0].left_out = "row numbers"
    return Table(sheet.source, columns, rows, sheet.notes + notes + summary_notes)


def numeric_among(scans: list[Scan]) -> list[int]:
    return [j for j, column in enumerate(scans) if holds_numbers(column)]


def rows_of_numbers(sheet: Sheet, scans: list[Scan]) -> tuple[Flags, list[str]]:
    """Which rows are neither empty, nor remarks, nor headers, and notes on the others."""
    kinds = np.array([column.kinds for column in scans])
    best = kinds.max(axis=0)
    keep = best >= MEASURE
    first, last = np.argmax(keep), len(keep) - np.argmax(keep[::-1])
    numeric = numeric_among([column.only(keep) for column in scans])
    odd = best < NUMBER
    odd[odd] = np.sum(kinds[:, odd] == MEASURE, axis=0) < min(2, max(len(numeric), 1))
    odd |= (kinds[numeric] == TEXT).any(axis=0)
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
    years = {j: reading(name).value() for j, name in enumerate(names) if j in numeric}
    if len(years) > 1 and all(year > 1000 for year in years.values()):
        again = np.all([scans[j].values == year for j, year in years.items()], axis=0)
        aside |= dict.fromkeys(np.flatnonzero(again).tolist(), "repeating the header")
    keep[list(aside)] = False
    reasons: dict[str, list[int]] = {}
    for i in sorted(aside):
        reasons.setdefault(aside[i], []).append(i)
    return keep, [rows_note(sheet.rows[found], why) for why, found in reasons.items()]


def without_summaries(
    sheet: Sheet, headings: list[str], scans: dict[int, Scan], keep: Flags
) -> tuple[Flags, list[str]]:
    """Which of the kept rows are samples, and notes on the rest and on the doubtful."""
    numeric = [j for j, column in scans.items() if holds_numbers(column)]
    measured = [
        scans[j].values
        for j in numeric
        if not sheet.names or not not_a_measurement(headings[j], scans[j].values, first=j == 0)
    ]
    measured = measured[:: -(len(measured) // 24 + 1)][::-1]  # two dozen are proof enough
    texts = [column.cells for column in scans.values() if TEXT in column.kinds]
    texts += [labels[keep] for labels in sheet.row_labels]
    if not measured or not worth_searching(measured, texts):
        return np.ones(np.count_nonzero(keep), bool), []
    rows = sheet.rows[keep]
    breaks = np.append(False, np.diff(np.flatnonzero(keep)) > 1)
    clues = gather(list(scans.values()), texts, breaks)
    values = np.array(measured)
    found, doubtful = summary_rows(np.where(np.isinf(values), np.nan, values), clues)
    # "Total" where a number belongs cannot be a sample, whatever the row adds up to.
    found |= (clues.named != "") & np.any([scans[j].kinds == TEXT for j in numeric], axis=0)
    if found.all():
        found[:] = False
    notes = [rows_note(rows[found], "of totals or statistics")] if found.any() else []
    if (doubtful := doubtful & ~found).any():
        labels = list(dict.fromkeys(filter(None, map(shown, clues.labels[doubtful][:100]))))
        called = f" ({few(labels, 3, repr)})" if labels else ""
        notes.append(
            f"Kept {rows_named(rows[doubtful])}{called}, which may be a total or a statistic of "
            "other rows. Delete any row that is not a sample, and load again."
        )
    return ~found, notes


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


def check_alignment(sheet: Sheet, rows: Cells, scans: list[Scan], numeric: list[int]) -> None:
    """One separator too many or too few moves numbers into the wrong column."""
    columns, kinds = [column.cells for column in scans], [column.kinds for column in scans]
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
