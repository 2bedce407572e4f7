"""The pictures' colours, by name, on a light page and on a dark one."""

from dataclasses import dataclass

# The hues are Okabe and Ito's, which colour-blind readers can tell apart.
INKS = {
    "paper": ("#FFFFFF", "#16181C"),
    "text": ("#1A1A1A", "#EEF0F2"),
    "grey": ("#5C6168", "#AAB2BB"),
    "pale": ("#9FB3C2", "#66788A"),
    "blue": ("#0072B2", "#62B8F0"),
    "red": ("#C94F00", "#FF9A4D"),
    "green": ("#007A58", "#4FD6A8"),
    "pink": ("#B0468A", "#F0A0D0"),
    # A map is darker where it is lower, in both themes.
    "low": ("#78AFDB", "#071220"),
    "high": ("#F8FBFE", "#3F566F"),
    "contour": ("#5B8DB8", "#6F8FB0"),
}


@dataclass(frozen=True)
class Pen:
    """`width` is in pixels, and `dashes` are in widths."""

    ink: str = "red"
    width: float = 2.5
    dashes: tuple[float, ...] = ()


DASHED = (4, 2)
RED, GUIDE = Pen(), Pen("grey", 1.3, DASHED)
# Series differ in their dashes too, so that no picture relies on colour alone.
SERIES = [
    RED,
    Pen("blue", dashes=(4, 1.5)),
    Pen("green", dashes=(1, 1.2)),
    Pen("pink", dashes=(5, 1, 1, 1)),
    Pen("text", dashes=(8, 2)),
]


def on_white(ink: str) -> str:
    return INKS[ink][0]
