"""Bundled data sets and users' files. `load` is `read`, then `select`."""

from collections.abc import Iterable
from typing import Any

from .._support.dataset import Dataset
from .._support.inputs import InputError, whole
from .sources import BUNDLED, bundled_table, contents, frame_table
from .table import Choice, Table
from .text import text_table
from .workbook import SIGNATURES, workbook_table

__all__ = ["Dataset", "Table", "load", "read"]


def load(
    source: Any,
    target: Choice | None = None,
    features: Choice | Iterable[Choice] | None = None,
    encoding: str | None = None,
    *,
    decimal: str | None = None,
    header: int | None = None,
    sheet: Choice | None = None,
) -> Dataset:
    """Load a table, and choose its target and its features.

    source:   "food_truck", "thirty_samples", "cars", a path, an open file or a DataFrame
    target:   a column's name, or its position from 0; left alone, the last column of numbers
    features: names or positions; left alone, the other columns of numbers. A category becomes
              columns of 0 and 1, and a date becomes the days since the first date

    The rest overrule a guess:

    encoding: of a text file, such as "cp1251"
    decimal:  the decimal mark, "." or ","
    header:   the row of names, counted from 1, or False for none
    sheet:    of a workbook, by name or by position from 0

    >>> import gdtutor as gd
    >>> data = gd.load("cars", target="mpg", features=["weight", "year"])
    >>> data.X.shape, data.y.shape
    ((392, 2), (392,))
    """
    table = read(source, encoding, decimal=decimal, header=header, sheet=sheet)
    return table.select(target, features)


def read(
    source: Any,
    encoding: str | None = None,
    *,
    decimal: str | None = None,
    header: int | None = None,
    sheet: Choice | None = None,
) -> Table:
    """Read every column of what `load` takes, leaving the choice among them for later.

    The arguments are those of `load`.

    >>> import gdtutor as gd
    >>> gd.tables.read("food_truck").numeric
    ['population', 'profit']
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    if header is not None and header is not False:
        header = whole(header, "header (the row of names, or False for none)", least=1)
    if isinstance(source, str) and source in BUNDLED:
        return bundled_table(source)
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        return frame_table(source, decimal)
    name, data, path = contents(source)
    if data.startswith(SIGNATURES):
        return workbook_table(name, data, sheet, header, decimal)
    return text_table(name, data, path, encoding, header, decimal)
