"""What one cell holds: a number, a number with a unit, text or nothing."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .._support.words import listed

Cell = str | float
Cells = NDArray[Any]  # floats where the source has already settled that, otherwise objects
GAP, TEXT, MEASURE, NUMBER = range(4)  # in this order, so that `>= MEASURE` means "has a number"

MISSING = {"", "?", "-", "--", "—", ".", "..", "na", "n/a", "n.a.", "nan", "<na>", "nat", "null"}
MISSING |= {"missing", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
NO_NUMBER = re.compile(r"(?i)none|[-—*?./_…:]+|##+")  # a gap among numbers, but a level in text

# Not NFKC, which would turn 10² into 102.
TO_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–’\xa0\u2009\u202f\u3000￥", "--'    ¥", "\u200b\u200e\u200f\ufeff"
)
WHOLE_PART = r"\d+|[1-9]\d{0,2}(?P<group>[%s '])\d{3}(?:(?P=group)\d{3})*"
WITH_POINT = re.compile(
    rf"[+-]?(?:(?:{WHOLE_PART % ','}|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
)
WITH_COMMA = re.compile(rf"[+-]?(?:{WHOLE_PART % '.'})(?:,\d+)?(?:e[+-]?\d+)?")
SYMBOL = r"[a-z]{0,2}[$¢£¥฿₠-₿]"
# Letters before a number make it a code, such as p1 or LOT 7, unless they name a currency.
CURRENCY = (
    rf"{SYMBOL}|usd|eur|gbp|chf|jpy|cny|rmb|inr|[ac][au]d|[nh][zk]d|sgd|[snd][eok]k|pln|czk|huf|rub"
    r"|uah|try|brl|mxn|ars|clp|cop|zar|ngn|kes|egp|aed|sar|ils|krw|twd|thb|idr|myr|php|vnd|pkr|bdt"
    r"|(?:rs|rp|rm|kr|s?fr|ksh|tk|zł|kč)[. ]"
)
UNIT = (
    r"(?![²³¹⁰-⁹¼-¾⅐-⅞]|(?:st|nd|rd|th|am|pm|月|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$)"
    rf"(?:(?:sq\.?|square|cubic|fl\.?|us) )?(?:{SYMBOL}|[^\W\d]|[%‰°℃℉㎀-㏟'\"*/])"
    r"(?:[^\W\d]|[/.·€$]){0,11}(?:(?<=[ms])\^?[23])?"
)
QUANTITY = re.compile(
    rf"(?i)(?!\d{{4}}年$)(?P<vague>[<>~≈≤≥] ?)?(?P<sign>[+-]?) ?(?P<before>{CURRENCY})? ?"
    rf"(?P<digits>[+-]?\.?\d[\d., ']*?(?:e[+-]?\d+)?) ?(?P<after>{UNIT})?"
)
IN_BRACKETS = re.compile(rf"(?i)({CURRENCY}|) ?\((.+)\)")
ODD_NEGATIVE = re.compile(r"\(\d[\d.,]*\)|\d[\d.,]*-")
SIGN_OF_UNIT = re.compile(rf"(?i){SYMBOL}|%|")


class Reading(NamedTuple):
    """A cell's kind and unit, and its number as Python writes it, for each decimal mark."""

    kind: int
    point: str = ""  # empty if the cell is no number with this mark
    comma: str = ""
    unit: str = ""

    def written(self, mark: str | None) -> str:
        return self.comma if mark == "," else self.point

    def value(self, mark: str | None = ".") -> float:
        return float(self.written(mark) or "nan") / (100 if self.unit == "%" else 1)

    @property
    def proof(self) -> str:
        """The decimal mark that the cell needs: 1.5 needs a point, 1.234 does not."""
        if bool(self.point) == bool(self.comma):
            return ""
        return "." if self.point else ","

    @property
    def two_ways(self) -> bool:
        return not self.proof and self.point.rstrip(".") != self.comma


def as_cell(value: object) -> Cell:
    """A workbook's or DataFrame's cell. Dates and truth values must not pass for numbers."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value)


def shown(cell: Cell) -> str:
    """A cell as one line of text."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.15g}"
    return " ".join(str(cell).replace("\ufeff", "").split())


def few(items: Any, most: int = 10, form: Callable[[Any], str] = str) -> str:
    """A list in words, cut short if it is long."""
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*map(form, items[:most]), *more])


@lru_cache(maxsize=4096, typed=True)
def reading(cell: Cell) -> Reading:
    if isinstance(cell, float):
        return Reading(GAP) if math.isnan(cell) else Reading(NUMBER, str(cell), str(cell))
    cell = str(cell)  # pandas leaves truth values and huge integers as they are
    text = (cell if cell.isascii() else cell.translate(TO_ASCII)).strip().removeprefix("'")
    if text.lower() in MISSING or NO_NUMBER.fullmatch(text):
        return Reading(GAP)
    if text.lower().lstrip("+-") in ("inf", "infinity", "∞"):
        return Reading(NUMBER, "inf", "inf")
    if ODD_NEGATIVE.fullmatch(text):
        return Reading(MEASURE)
    if loss := IN_BRACKETS.fullmatch(text):  # accountants write -$5 as ($5)
        negative = reading(f"-{loss[1]}{loss[2]}")
        return negative if loss[1] or negative.kind == NUMBER and negative.unit else Reading(TEXT)
    if len(text) > 400 or not (parts := QUANTITY.fullmatch(text)):
        return Reading(TEXT)
    digits = (parts["sign"] + parts["digits"]).lower()
    bare = digits.replace(" ", "").replace("'", "")
    point = bare.replace(",", "") if WITH_POINT.fullmatch(digits) else ""
    comma = bare.replace(".", "").replace(",", ".") if WITH_COMMA.fullmatch(digits) else ""
    unit = f"{parts['before'] or ''}{parts['after'] or ''}".strip()
    if not (point or comma):
        return Reading(TEXT)
    if parts["vague"]:
        return Reading(MEASURE, unit=unit)
    return Reading(NUMBER if SIGN_OF_UNIT.fullmatch(unit) else MEASURE, point, comma, unit)


def kind(cell: Cell) -> int:
    return reading(cell).kind


def usual_mark(rows: Iterable[Iterable[Cell]]) -> str | None:
    """The decimal mark that the first rows agree on. One slip among many rows proves nothing."""
    first = list(islice(rows, 50))
    proofs = Counter(proof for row in first for cell in row if (proof := reading(cell).proof))
    return min(proofs) if len(proofs) == 1 and 10 * proofs.total() >= len(first) else None
