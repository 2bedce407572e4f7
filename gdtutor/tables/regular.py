"""A faster way to the columns of a long text file. The tests hold it equal to the usual way."""

import io
import warnings

import numpy as np

from .cells import MISSING, Cells
from .table import MOST_CELLS, check_size

GAPS = {spelling for gap in MISSING for spelling in (gap, gap.upper(), gap.title())} | {"NaN"}
GAPS.remove("-")  # it may be a level, as in + and -
SPARE = "\x1f"  # stands in for a separator of several bytes, which pandas cannot use


def quick_columns(
    name: str,
    data: bytes,
    path: str | None,
    separator: str,
    top: list[list[str]],
    start: int,
    mark: str | None,
) -> list[Cells] | None:
    """The columns, with bare numbers converted by pandas, or None if the file is irregular.

    `path` holds the same bytes as `data`. Given a path, newer pandas reads on several cores.
    """
    import pandas as pd

    width = max(map(len, top[start:]))
    lines = int(np.count_nonzero(np.frombuffer(data, np.uint8)[:-1] == ord("\n"))) + 1
    check_size(name, lines * width, MOST_CELLS, "cells")
    spaced, quoted = separator == " ", b'"' in data
    if not separator.isascii():
        if quoted:
            return None
        data, path, separator = data.replace(separator.encode(), SPARE.encode()), None, SPARE
    if mark == separator:
        mark = None
    # Older pandas counts leading zeros among its 17 digits, unless told to take its time.
    old = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
    tiny = old and f"0{mark}00000".encode() in data
    care = {"float_precision": "round_trip"} if tiny else {}
    # Any skiprows slows pandas by half, so a simple header is passed over as a header.
    skip = {"header": 0} if start == 1 and len(top[0]) == width else {"skiprows": start}
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                path or io.BytesIO(data),
                compression=None,
                sep=r"\s+" if spaced else separator,
                names=range(width),
                skip_blank_lines=False,
                skipinitialspace=quoted,  # slow, and needed only before a quote
                decimal=mark or "\1",  # while the mark is in doubt, 1.234 stays text
                na_values=[""] if spaced else GAPS,  # between spaces, only a short row is blank
                keep_default_na=False,
                **skip,
                **care,
            )
    except (ValueError, OverflowError, OSError):
        return None
    if (spaced or quoted) and lines != start + len(frame):
        return None  # an open quote may have swallowed rows
    return [np.asarray(c, float if c.dtype.kind in "iuf" else object) for _, c in frame.items()]
