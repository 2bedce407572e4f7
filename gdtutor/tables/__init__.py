"""Bundled data sets and users' files. `load` is `read`, then `select`."""

from collections.abc import Iterable
from typing import Any

from .._support.dataset import Dataset
from .._support.inputs import InputError, whole
from .sources import BUNDLED, bundled_table, contents, frame_table
from .table import Choice, Table
from .text import text_table
from .workbook import SIGNATURES, workbook_table

__all__ = ["Table", "load", "read"]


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
    """Load "food_truck", "thirty_samples", "cars", a path, an open file or a DataFrame.

    Choose `target` and `features` by name, or by position from 0. Left alone, the last column
    of numbers is the target and the others are the features. The rest overrule a guess:
    `encoding` of a text file, `decimal` ("." or ","), `header` (the row of names, counted
    from 1, or False for none) and `sheet` of a workbook.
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
    """Read every column of what `load` takes, leaving the choice among them for later."""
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
