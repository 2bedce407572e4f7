"""Where a table comes from: a bundled set, a DataFrame, or the bytes of a file."""

import io
import os
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from .._support.bundled import bundled
from .._support.inputs import InputError
from .._support.words import listed
from .cells import as_cell
from .sheet import Sheet, tidy
from .table import Column, Table, check_size

MOST_BYTES = 200_000_000

BUNDLED = {  # name: (target, note)
    "food_truck": (
        "profit",
        "Simulated towns: population in 10,000s of people, profit in units of $10,000.",
    ),
    "thirty_samples": (
        "y",
        "Made-up features (x2 = 2·x1); y is 30 profits, in $10,000s, from Andrew Ng's course.",
    ),
    "cars": (
        "mpg",
        "Auto MPG (Quinlan, 1993): miles per US gallon of 1970–82 cars; weight in pounds.",
    ),
}


def bundled_table(name: str) -> Table:
    target, note = BUNDLED[name]
    data = np.genfromtxt(bundled("data") / f"{name}.csv", delimiter=",", names=True)
    columns = [Column(column, data[column]) for column in data.dtype.names or ()]
    return Table(name, columns, np.arange(len(data)) + 2, [note], usual_target=target)


def frame_table(frame: Any, decimal: str | None) -> Table:
    names = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame.columns]
    columns = [
        column.to_numpy(float, na_value=np.nan)
        if column.dtype.kind in "iuf"
        else np.array([as_cell(cell) for cell in column], dtype=object)
        for _, column in frame.items()
    ]
    sheet = Sheet("DataFrame", names, columns, frame.index.to_numpy())
    if frame.index.dtype.kind == "O":
        levels = map(frame.index.get_level_values, range(frame.index.nlevels))
        sheet.row_labels = [np.array(list(map(as_cell, level)), object) for level in levels]
    return tidy(sheet, decimal)


def contents(source: Any) -> tuple[str, bytes, str | None]:
    """A file's name without its folder, its bytes, and its path if that is what was given."""
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        try:
            if path.is_dir():
                raise InputError(f"{path} is a folder. Give the path of one file inside it.")
            if not path.is_file():
                raise InputError(
                    f"There is no file called {path.name!r} in the folder {path.absolute().parent}."
                    " Check the spelling and the ending (such as .csv), or give the whole path. "
                    f"The bundled data sets are {listed([repr(name) for name in BUNDLED])}."
                )
            with path.open("rb") as file:
                return path.name, contents(file)[1], str(path.absolute())
        except OSError as error:
            raise InputError(
                f"{path.name[:80]} cannot be opened ({error.strerror}). "
                "If another program has it open, close it there."
            ) from None
    if not hasattr(source, "seek") or isinstance(source, io.TextIOBase) or source.closed:
        raise InputError(
            "gd.load takes the name of a bundled data set, a path, a DataFrame or a file that is "
            f'open in "rb" mode, not this {type(source).__name__}. For arrays use gd.Dataset(X, y).'
        )
    name = PureWindowsPath(str(getattr(source, "name", "Your file"))).name  # splits at / and \
    size = source.seek(0, os.SEEK_END)
    check_size(name, size, MOST_BYTES, "bytes")
    source.seek(0)
    return name, source.read(size), None
