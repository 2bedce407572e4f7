"""Numbers and names as a reader wants to see them."""

from collections.abc import Iterable, Sequence

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(index: int) -> str:
    return str(index).translate(SUBSCRIPTS)


def number(value: float, digits: int = 5) -> str:
    """Rounded to significant digits: 4.4834, 12,300, 2.1e-7."""
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0.0 turns -0 into 0
    if 1000 <= abs(rounded) < 1e9:
        return f"{rounded:,.10g}"
    figures, _, power = f"{rounded:.{max(digits, 4)}g}".partition("e")
    return f"{figures}e{int(power)}" if power else figures


def numbers(values: Iterable[float], digits: int = 5, most: int = 8) -> str:
    texts = [number(value, digits) for value in values]
    return f"({', '.join(texts[:most] + ['…'] * (len(texts) > most))})"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'s' * (amount != 1)}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
