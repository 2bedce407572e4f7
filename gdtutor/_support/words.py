"""Numbers and names as a reader wants to see them."""

from collections.abc import Iterable, Sequence

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(index: int) -> str:
    return str(index).translate(SUBSCRIPTS)


def number(value: float, digits: int | None = None) -> str:
    """A number as text, rounded for reading.

    value:  the number
    digits: how many significant digits to keep. Left out, it is 5, or all those of a whole number

    >>> import gdtutor as gd
    >>> gd.number(4.483388), gd.number(12345.6, 3), gd.number(0.00000021), gd.number(1700000060)
    ('4.4834', '12,300', '2.1e-7', '1,700,000,060')
    """
    if digits is None:
        would_lose_some = abs(value) < 2**53 and value % 1 == 0 and float(f"{value:.5g}") != value
        digits = len(f"{abs(value):.0f}") if would_lose_some else 5
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0.0 turns -0 into 0
    if 1000 <= abs(rounded) < 10.0 ** max(9, digits):
        return f"{rounded:,.{max(digits, 10)}g}"
    figures, _, power = f"{rounded:.{max(digits, 4)}g}".partition("e")
    return f"{figures}e{int(power)}" if power else figures


def digits_apart(value: float, others: Iterable[float], least: int = 5) -> int:
    """Enough digits to tell a number from each of some others, unless only rounding parts them."""
    distinct = [other for other in others if abs(other - value) > 1e-13 * abs(value)]
    for digits in range(least, 17):
        if all(number(value, digits) != number(other, digits) for other in distinct):
            return digits
    return 17


def numbers(values: Iterable[float], digits: int = 5, most: int = 8) -> str:
    texts = [number(value, digits) for value in values]
    if len(texts) > most:
        texts = [*texts[:most], "…"]
    return f"({', '.join(texts)})"


def count(amount: int, noun: str) -> str:
    return f"1 {noun}" if amount == 1 else f"{amount:,} {noun}s"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
