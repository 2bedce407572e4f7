"""Read a whole column at once. $1,250 and $3,975 have one pattern, $1,111, which is read once."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.inputs import Array
from .cells import GAP, MEASURE, NUMBER, TEXT, Cells, Reading, kind, reading

Flags = NDArray[np.bool_]
Positions = NDArray[np.intp]


@dataclass
class Scan:
    """A column's cells, with the kind and the value of each."""

    cells: Cells
    kinds: NDArray[np.int8]
    values: Array  # NaN where there is no number
    mark: str | None  # the decimal mark, if it is known
    readings: Sequence[Reading] = (Reading(NUMBER),)  # one for each pattern
    patterns: Positions | None = None  # for each cell, if there are several

    def where(self, test: Callable[[Reading], Any]) -> Flags:
        """The filled cells whose reading passes the test."""
        passes = np.array([bool(test(found)) for found in self.readings])
        return (self.kinds != GAP) & passes[0 if self.patterns is None else self.patterns]

    def only(self, rows: Flags) -> "Scan":
        if rows.all():
            return self
        parts = {name: getattr(self, name) for name in ("cells", "kinds", "values", "patterns")}
        return replace(self, **{name: a[rows] for name, a in parts.items() if a is not None})


def numbered(items: Sequence[Hashable]) -> tuple[list[Any], Positions]:
    """The distinct items, and the position of each item among them."""
    first_seen: dict[Hashable, int] = {}
    firsts = np.fromiter(map(first_seen.setdefault, items, count()), np.intp, len(items))
    positions = np.zeros(len(items), np.intp)
    positions[list(first_seen.values())] = np.arange(len(first_seen))
    return list(first_seen), positions[firsts]


def scan(cells: Cells, decimal: str | None, file_mark: str | None) -> Scan:
    """`decimal` is the user's word on the decimal mark, and `file_mark` the other columns'."""
    if cells.dtype != object:
        return Scan(cells, np.int8(NUMBER) * ~np.isnan(cells), cells, decimal or file_mark)
    values = np.full(len(cells), np.nan)
    if len(cells) > 1000:  # a long column of words need not be read word by word
        sample = Counter(map(kind, np.random.default_rng(0).choice(cells, 100)))
        if sample[TEXT] > 30 + 5 * (sample[NUMBER] + sample[MEASURE]):
            return Scan(cells, np.full(len(cells), TEXT, np.int8), values, None)
    floats = np.zeros(len(cells), bool)
    try:
        characters, forms, patterns = patterns_of(cells.tolist())
    except TypeError:  # not every cell is text
        floats = np.array([isinstance(cell, float) for cell in cells], bool)
        values[floats] = cells[floats]
        characters, forms, patterns = patterns_of(list(map(str, np.where(floats, "", cells))))
    readings = [reading(form.decode()) for form in forms]
    counts = np.bincount(patterns)

    proofs: Counter[str] = Counter()
    for found, cells_like_it in zip(readings, counts, strict=True):
        proofs["either" if found.two_ways else found.proof] += cells_like_it
    proven = 10 * (proofs["."] + proofs[","]) > proofs["either"]
    mark = decimal or (max(".,", key=proofs.__getitem__) if proven else file_mark)

    starts = np.flatnonzero(characters == 0) + 1
    groups = np.split(
        np.argsort(patterns.astype(np.min_scalar_type(len(forms))), kind="stable"),
        np.cumsum(counts)[:-1],
    )
    for form, found, rows in zip(forms, readings, groups, strict=True):
        if written := found.written(mark):
            numbers = fill_in(written, form, characters, starts[rows])
            values[rows] = numbers / 100 if found.unit == "%" else numbers
    kinds = np.array([found.kind for found in readings], np.int8)[patterns]
    kinds[floats & ~np.isnan(values)] = NUMBER
    return Scan(cells, kinds, values, mark, readings, patterns)


def patterns_of(texts: list[str]) -> tuple[NDArray[np.uint8], list[bytes], Positions]:
    """The texts as bytes, each after a zero byte; their patterns; and which one each has."""
    joined = ("\0" + "\0".join(texts)).encode(errors="replace")
    if b"\xef" in joined:  # a full-width digit begins so
        for digit in range(10):
            joined = joined.replace(chr(ord("０") + digit).encode(), b"%d" % digit)
    characters = np.frombuffer(joined, np.uint8)
    if np.count_nonzero(characters == 0) > len(texts):
        return patterns_of([text.replace("\0", "\ufffd") for text in texts])
    before, digits = characters[:-1], is_digit(characters)
    # A digit's value matters to the reading at the start of 0,125 and in the unit m2.
    matters = (characters[1:] == ord("0")) & (before != ord(",")) & (before != ord("."))
    matters = matters & ~digits[:-1] | (before >= ord("^")) & (before <= ord("z"))
    hidden = (digits[1:] & ~matters).view(np.uint8)
    masked = characters[1:] - hidden * (characters[1:] - np.uint8(ord("1")))
    return characters, *numbered(masked.tobytes().split(b"\0"))


def is_digit(characters: NDArray[np.uint8]) -> Flags:
    return (characters >= ord("0")) & (characters <= ord("9"))


def fill_in(written: str, form: bytes, characters: NDArray[np.uint8], starts: Positions) -> Array:
    """Put each cell's own digits into its pattern's number."""
    template = np.frombuffer(written.encode(), np.uint8)
    slots = np.flatnonzero(is_digit(template))
    places = np.flatnonzero(is_digit(np.frombuffer(form, np.uint8)))[: len(slots)]
    digits = characters[starts[:, None] + places]
    if len(slots) <= 15 and set(written) <= set("+-.0123456789"):  # exact, and much quicker
        whole = (digits - ord("0")) @ 10.0 ** np.arange(len(slots))[::-1]
        return whole / (-1 if "-" in written else 1) / 10.0 ** len(written.partition(".")[2])
    numbers = np.tile(np.append(template, np.uint8(ord(" "))), (len(starts), 1))
    numbers[:, slots] = digits
    return np.array(list(map(float, numbers.tobytes().decode().split())))
