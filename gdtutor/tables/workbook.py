"""Workbooks: .xlsx, .xls and .ods."""

import io
import re
import warnings
import zipfile
import zlib

import numpy as np

from .._support.inputs import InputError
from .cells import as_cell, few
from .header import TOP, by_column, layout
from .sheet import Sheet, tidy
from .sources import MOST_BYTES
from .table import MOST_CELLS, Choice, Table, check_size, folded

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, and .xls or a workbook with a password
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>/]*>')
# A formula with no saved result. One whose result is the empty text is marked t="str".
UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def workbook_table(
    name: str, data: bytes, sheet: Choice | None, header: int | None, decimal: str | None
) -> Table:
    """The chosen sheet, or else the first visible one with two columns of numbers."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(SIGNATURES[0]):
            check_unpacked_size(name, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        wanted = titles if sheet is None else [find_sheet(name, book.sheet_names, sheet)]
        refusals = []
        for title in wanted:
            # Newer calamine warns about a merged-cells option that older calamine rejects.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                cells = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
            rows = [[as_cell(cell) for cell in row] for row in cells]
            source = f"{name}, sheet {title!r}" if len(book.sheet_names) > 1 else name
            try:
                names, start, _, notes = layout(source, rows[:TOP], header)
            except InputError as refusal:
                refusals.append(refusal)
                continue
            numbers = np.arange(start, len(rows)) + 1
            table = tidy(Sheet(source, names, by_column(rows[start:]), numbers, notes), decimal)
            flag_uncalculated(table, data)
            if sheet is None and (others := [repr(t) for t in titles if t != title]):
                table.notes.append(f'Other sheets, to choose with sheet="...": {few(others)}.')
            if len(table.numeric) > 1 or len(wanted) == 1:
                return table
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError):
        raise InputError(
            f"{name} cannot be read as a workbook. If it is a zip archive, unpack it. Otherwise "
            "open it in your spreadsheet and save it as .xlsx or CSV, with no password."
        ) from None
    if len(wanted) == 1:
        raise refusals[0]
    raise InputError(f"No sheet of {name} has two columns of numbers.")


def find_sheet(name: str, titles: list[str], sheet: Choice) -> str:
    by_position = [title for position, title in enumerate(titles) if sheet == position]
    if found := by_position or [title for title in titles if folded(title) == folded(str(sheet))]:
        return found[0]
    raise InputError(f"{name} has no sheet {sheet!r}. It has {few([repr(t) for t in titles], 50)}.")


def flag_uncalculated(table: Table, data: bytes) -> None:
    """Formulas written by a program look empty, and the column before would become the target."""
    empty = [column for column in table.columns if column.left_out == "empty"]
    if not empty or not data.startswith(SIGNATURES[0]):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheets = (archive.read(part) for part in archive.namelist() if "worksheets/" in part)
        if not any(map(UNCALCULATED.search, sheets)):
            return
    for column in empty:
        column.left_out = ""
        column.problem = (
            f"column {column.name!r} has no values, and the workbook has formulas that were never "
            "calculated. Open it in your spreadsheet and save it, or choose other columns."
        )


def check_unpacked_size(name: str, data: bytes) -> None:
    """A small workbook can be huge in memory: it is zipped, and empty cells are not stored."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        check_size(name, sum(part.file_size for part in parts), MOST_BYTES, "bytes once unpacked")
        for part in parts:
            height = width = 0
            if "worksheets/" in part.filename:
                widest = b""
                for cell in FILLED_CELL.finditer(archive.read(part)):
                    height, widest = max(height, int(cell[2])), max(widest, cell[1].rjust(3, b"@"))
                width = sum((letter - ord("@")) * 26**i for i, letter in enumerate(widest[::-1]))
            check_size(name, height * width, MOST_CELLS, "cells up to its farthest filled one")
