"""CSV, TSV and space-separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ..inputs import InputError
from .cells import MEASURE, TEXT, kind, usual_mark
from .header import TOP, by_column, layout
from .sheet import Sheet, tidy
from .shortcut import quick_columns
from .sources import MOST_CELLS, check_size
from .table import Table

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "gb18030": "GBK", "cp1252": "Windows-1252"}
SEPARATORS = ";\t|,， "  # a comma or a space may be part of a number, so they come last


def text_table(
    name: str,
    data: bytes,
    path: str | None,
    encoding: str | None,
    header: int | None,
    decimal: str | None,
) -> Table:
    text, encoding = decode(name, data, encoding)
    if encoding != "UTF-8" or "\0" in text:
        data, path = text.replace("\0", " ").encode(errors="replace"), None
    first_lines = list(islice(lines_of(data), TOP))
    try:
        separator = choose_separator(first_lines)
        top = list(islice(split(lines_of(data), separator), TOP))
        check_quotes(name, top, separator)
        names, start, width, notes = layout(name, top, header, spaced=separator == " ")
        if names and len(top[start]) == width + 1 and re.match(r'"\d+"', first_lines[start]):
            names, width = ["", *names], width + 1  # R gives its row numbers no heading at all

        mark, columns = decimal or usual_mark(top[start:]), None
        if len(top) == TOP:
            assumed = mark or ("." if separator in (",", " ") else None)
            columns = quick_columns(name, data, path, separator, top, start, assumed)
        if columns is None:
            rows = list(islice(split(lines_of(data), separator), start, None))
            check_quotes(name, rows, separator, start)
            check_size(name, len(rows) * max(map(len, rows)), MOST_CELLS, "cells")
            columns = by_column(rows)
    except csv.Error:
        raise InputError(
            f'{name} has a cell far too long for a table. Look for a quote (") that is not closed.'
        ) from None
    numbers = np.arange(len(columns[0])) + start + 1
    table = tidy(Sheet(name, names, columns, numbers, notes, separator, width, mark), decimal)
    table.encoding_note = (
        f'Read as {encoding} text. If names look garbled, pass another encoding="...".'
    )
    return table


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the everyday name of its encoding."""
    from charset_normalizer import from_bytes

    advice = 'Save it from your spreadsheet as "CSV UTF-8" or .xlsx, or pass its encoding="...".'
    if encoding is not None:
        try:
            text = data.decode(encoding)
        except (LookupError, TypeError, ValueError):
            raise InputError(f"{name} cannot be read with {encoding=}. {advice}") from None
    elif match := from_bytes(data, cp_isolation=list(ENCODINGS), preemptive_behaviour=False).best():
        text, encoding = str(match), ENCODINGS.get(match.encoding, match.encoding)
    if encoding is None or len(re.findall("[\0-\b]", text[:2000])) > len(text[:2000]) / 50:
        raise InputError(f"{name} is not a workbook, nor text that can be read. {advice}")
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    return text, encoding


def lines_of(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig")


def split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (re.sub(r"\s{2,}|\t", " ", line.strip()) + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def choose_separator(lines: list[str]) -> str:
    """The one that cuts the lines into equal rows of numbers.

    csv.Sniffer is led astray by titles, and by commas inside numbers.
    """
    if lines and (told := re.match(r'"?sep=([^\w\n"])', lines[0])):
        return told[1]
    sample = [line for line in lines if re.search(r"\d", line)][-30:]
    cut, numeric, wordless = {}, {}, {}
    for separator in [s for s in SEPARATORS if s == " " or s in "".join(sample)]:
        rows = [[kind(cell) for cell in next(split([line], separator))] for line in sample]
        rows = [row for row in rows if len(row) > 1]
        cut[separator] = len(rows)
        rows = [row for row in rows if sum(cell >= MEASURE for cell in row) > 1]
        numeric[separator] = len(rows)
        wordless[separator] = max(
            Counter(len(r) for r in rows if TEXT not in r).values(), default=0
        )
    scores = numeric if 2 * max(numeric.values()) >= max(cut.values()) > 0 else cut
    best = next(s for s, score in scores.items() if 2 * score >= max(scores.values()))
    return " " if wordless[" "] > wordless[best] + len(sample) / 10 else best


def check_quotes(name: str, rows: list[list[str]], separator: str, skipped: int = 0) -> None:
    """A quote left open swallows the rows after it into one cell."""
    for number, row in enumerate(rows, skipped + 1):
        if "\n" not in "".join(row):
            continue
        for line in "".join(row).split("\n")[1:]:
            cells = line.split(separator.strip(" ") or None)
            if sum(kind(cell) >= MEASURE for cell in cells) >= max(2, len(cells) / 3):
                raise InputError(
                    f'{name}: row {number} opens a quote (") that swallows the rows below it. '
                    "Close the quote or remove it."
                )
