"""Deal a lesson's cells out onto slides.

Sizes are estimated here, not measured, so that a slide has the same number on every screen.
deck.js then shrinks the type of any slide that turns out too full.
"""

import math
import re
from dataclasses import dataclass, field
from html import escape

from nbformat import NotebookNode

from . import prose
from .lessons import tagged
from .pages import Lesson, blocks, document, link

LINES, LETTERS = 14, 76  # what fits on a slide in full-size type, and on one of its lines
FIGURE = 10  # lines


@dataclass
class Slide:
    section: str
    kind: str
    blocks: list[str] = field(default_factory=list)


def _is_heading(block: str) -> bool:
    return bool(re.match(r"<h\d", block))


def _lines(block: str) -> float:
    """About how many lines of text a block is as tall as."""
    if block.startswith("<figure"):
        return FIGURE
    if block.startswith("<pre"):
        return 0.7 * block.count("\n") + 1.6
    if block.startswith("<details") or _is_heading(block):
        return 2
    rows = re.split(r"</(?:p|li|tr|mtr|pre)>", block)
    text = sum(math.ceil(len(prose.words(row)) / LETTERS) for row in rows)
    return text + 0.5 + 1.2 * block.count('class="formula"') + 0.3 * block.count("<tr")


def _kind(cell: NotebookNode) -> str:
    """Cells of different kinds never share a slide."""
    if tagged(cell, "hints") or tagged(cell, "solution"):
        return "help"
    return next((tag for tag in ("predict", "reveal") if tagged(cell, tag)), "plain")


def _deal(cells: list[NotebookNode]) -> list[Slide]:
    slides: list[Slide] = []
    section = ""
    for cell in cells:
        kind, pieces = _kind(cell), blocks(cell)
        if any(piece.startswith('<figure class="gd-explorer') for piece in pieces):
            pieces = pieces[1:] if "\n" not in cell.source.strip() else pieces  # a bare call
        new_idea = cell.cell_type == "markdown" and kind != "help"
        for block in pieces:
            held = slides[-1].blocks if slides else []
            if _is_heading(block):
                section = prose.words(block)
            if held and all(map(_is_heading, held)):  # a heading never stands alone
                slides[-1].kind = kind
            elif not held or new_idea or kind != slides[-1].kind or not _fits(block, held):
                slides.append(Slide(section, kind, _lead_in(block, slides, kind, new_idea)))
            slides[-1].blocks.append(block)
            new_idea = False
    return slides


def _fits(block: str, held: list[str]) -> bool:
    if _is_heading(block) or block.startswith('<figure class="gd-explorer'):
        return False
    return sum(map(_lines, [*held, block])) <= LINES and "gd-explorer" not in held[-1]


def _lead_in(block: str, slides: list[Slide], kind: str, new_idea: bool) -> list[str]:
    """Take from the last slide a closing block that only makes sense beside this one."""
    if new_idea or not slides or slides[-1].kind != kind or len(slides[-1].blocks) < 2:
        return []
    *others, last = slides[-1].blocks
    introduces = prose.words(last).endswith(":") or block.startswith('<span class="formula"')
    produces = last.startswith('<pre class="code"') and not block.startswith('<pre class="code"')
    movable = _fits(block, [last]) and not all(map(_is_heading, others))
    return [slides[-1].blocks.pop()] if movable and (introduces or produces) else []


def deck(lesson: Lesson) -> str:
    sections = "".join(
        f'<section class="slide {slide.kind}" hidden>'
        + f"<header>{escape(slide.section)}</header>" * (not _is_heading(slide.blocks[0]))
        + f"{''.join(slide.blocks)}</section>\n"
        for slide in _deal(lesson.cells)
    )
    controls = (
        link(f"../{lesson.page}", lesson.title)
        + '<button type="button" id="back" aria-label="Previous slide">←</button>'
        '<span id="place" role="status"></span>'
        '<button type="button" id="onward" aria-label="Next slide">→</button>'
    )
    return document(
        f"Slides: {lesson.title}",
        f'<main>{sections}</main><nav aria-label="Slides">{controls}</nav>',
        "deck",
        scripts=("explorer.js", "deck.js"),
    )
