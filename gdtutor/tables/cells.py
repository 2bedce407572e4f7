"""What one cell holds: a number, a number with a unit, text or nothing."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from numbers import Real
from typing import NamedTuple

Cell = str | float
GAP, TEXT, MEASURE, NUMBER = range(4)  # in this order, so that `>= MEASURE` means "has a number"

MISSING = {"", "?", "-", "--", "—", ".", "..", "na", "n/a", "n.a.", "nan", "<na>", "nat", "null"}
MISSING |= {"none", "missing", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}

# Not NFKC, which would turn 10² into 102.
TO_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–’\xa0\u2009\u202f\u3000￥", "--'    ¥", "\u200b\u200e\u200f\ufeff"
)
WHOLE_PART = r"\d+|[1-9]\d{0,2}(?P<group>[%s '])\d{3}(?:(?P=group)\d{3})*"
WITH_POINT = re.compile(
    rf"[+-]?(?:(?:{WHOLE_PART % ','}|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
)
WITH_COMMA = re.compile(rf"[+-]?(?:{WHOLE_PART % '.'})(?:,\d+)?(?:e[+-]?\d+)?")
SYMBOL = re.compile(r"([+-]?) ?([a-z]{0,2}\$|[€£¥₹₩]) ?(.+)|(.+?) ?([$€£¥₹₩%])")
IN_BRACKETS = re.compile(r"([$€£¥₹₩]?) ?\((.+)\)")
ODD_NEGATIVE = re.compile(r"\(\d[\d.,]*%?\)|\d[\d.,]*-")
WITH_UNIT = re.compile(
    r"(?!(?:19|20)\d\d年$)"  # a year
    r"(?:[<>~≈]|[a-z]{0,2}[$€£¥]|usd|eur|gbp|rmb|rs\.?)? ?[+-]?\d[\d.,]* ?"
    r"(?!(?:st|nd|rd|th|am|pm|月|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$)"
    r"((?:(?:sq\.?|square|cubic|us) )?(?:[^\W\d]|[°℃℉㎡'\"*])(?:[^\W\d]|[/.]){0,9}|[ck]?m[23]|)"
)


class Reading(NamedTuple):
    """A cell's kind, and its value if the decimal mark is a point and if it is a comma."""

    kind: int
    point: float = math.nan
    comma: float = math.nan
    unit: str = ""


def plain(value: object) -> Cell:
    """A workbook's or DataFrame's cell. Dates and truth values must not pass for numbers."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        return float(value)
    return str(value)


def shown(cell: Cell) -> str:
    """A cell as one line of text."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.15g}"
    return " ".join(str(cell).replace("\ufeff", "").split())


def to_float(digits: str, mark: str) -> float:
    """The value of a match of WITH_POINT or WITH_COMMA."""
    digits = digits.replace(" ", "").replace("'", "")
    return float(digits.replace("," if mark == "." else ".", "").replace(",", "."))


@lru_cache(maxsize=4096, typed=True)
def reading(cell: Cell) -> Reading:
    if isinstance(cell, float):
        return Reading(GAP if math.isnan(cell) else NUMBER, cell, cell)
    cell = str(cell)  # pandas leaves truth values and huge integers as they are
    text = (cell if cell.isascii() else cell.translate(TO_ASCII)).strip().lower().removeprefix("'")
    if text in MISSING:
        return Reading(GAP)
    if text.lstrip("+-") in ("inf", "infinity", "∞"):
        return Reading(NUMBER, math.inf, math.inf)
    if (loss := IN_BRACKETS.fullmatch(text)) and SYMBOL.fullmatch(loss[1] + loss[2]):
        text = f"-{loss[1]}{loss[2]}"  # accountants write -$5 as ($5)
    digits, unit = text, ""
    if parts := SYMBOL.fullmatch(text):
        digits, unit = parts[4] or parts[1] + parts[3], parts[2] or parts[5]
    point = comma = math.nan
    if WITH_POINT.fullmatch(digits):
        point = to_float(digits, ".")
    if WITH_COMMA.fullmatch(digits):
        comma = to_float(digits, ",")
    if not (math.isnan(point) and math.isnan(comma)):
        scale = 100 if unit == "%" else 1
        return Reading(NUMBER, point / scale, comma / scale, unit)
    if ODD_NEGATIVE.fullmatch(text):
        return Reading(MEASURE)
    measure = WITH_UNIT.fullmatch(text)
    if measure and (measure[1] or not text[0].isdigit()):
        return Reading(MEASURE, unit=measure[1])
    return Reading(TEXT)


def kind(cell: Cell) -> int:
    return reading(cell).kind


def proofs(readings: Iterable[Reading]) -> Counter[str]:
    """For each decimal mark, the cells that need it: 1.5 needs a point, 1.234 does not."""
    return Counter(
        "." if math.isnan(r.comma) else ","
        for r in readings
        if math.isnan(r.point) != math.isnan(r.comma)
    )


def usual_mark(rows: Iterable[Iterable[Cell]]) -> str | None:
    """The decimal mark that the first rows agree on. One slip among many rows proves nothing."""
    first = list(islice(rows, 50))
    proof = proofs(reading(cell) for row in first for cell in row)
    return min(proof) if len(proof) == 1 and 10 * proof.total() >= len(first) else None
