"""Find a font for names that matplotlib's own cannot draw, such as Chinese ones."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager

USUAL = "DejaVu Sans"


def _plain_first(path: str) -> tuple[bool, bool, str]:
    name = Path(path).name.lower()
    styled = any(word in name for word in ("bold", "light", "thin", "black", "italic", "serif"))
    return styled, not any(word in name for word in ("cjk", "msyh", "pingfang", "hei")), name


@cache
def _installed() -> list[str]:
    """Ask the system, because matplotlib's own list misses fonts installed after it."""
    paths = [path for path in font_manager.findSystemFonts() if "LastResort" not in path]
    return sorted(paths, key=_plain_first)


@cache
def _family_for(letter: str) -> str:
    if font_manager.get_font(font_manager.findfont(USUAL)).get_char_index(ord(letter)):
        return USUAL
    for path in _installed():
        with suppress(OSError, RuntimeError):  # some system fonts cannot be read
            font = font_manager.get_font(path)
            if font.scalable and font.get_char_index(ord(letter)):
                if all(entry.fname != path for entry in font_manager.fontManager.ttflist):
                    font_manager.fontManager.addfont(path)
                return font.family_name
    return USUAL


def families(text: str) -> list[str]:
    """Font families that between them can draw the text, as far as this machine allows."""
    unusual = [_family_for(letter) for letter in text if not letter.isascii()]
    return list(dict.fromkeys([USUAL, *unusual]))
