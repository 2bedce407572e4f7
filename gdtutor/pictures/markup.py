"""Write panels and marks for a browser: shapes as SVG that stretches, and text that does not."""

import html
from importlib.resources import files
from itertools import groupby

import numpy as np

from .._support.inputs import Array
from .inks import INKS, Pen
from .marks import GLYPHS, Area, Dots, Flags, Glyph, Line, Mark, Words
from .panel import Panel
from .scene import Scene

UNITS = 2000  # across a panel, so that whole numbers are precise enough
TYPE_SIZE = 14  # pixels, on the screen for which sizes are given
STRETCHED = f'<svg viewBox="0 0 {UNITS} {UNITS}" preserveAspectRatio="none">'


def source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


_COLOURS = "".join(
    f"--{ink}: color-mix(in srgb, {dark} var(--gd-dark, 0%), {light});"
    for ink, (light, dark) in INKS.items()
)
STYLE = f".gd-explorer {{{_COLOURS}}}\n{source('explorer.css')}"
VIEW = source("view.js")


def _text(words: str) -> str:
    """In ASCII, which Python keeps in half the memory."""
    return html.escape(words).encode("ascii", "xmlcharrefreplace").decode()


def _em(pixels: float) -> str:
    return f"{pixels / TYPE_SIZE:.2f}em"


def _at(x: float, y: float) -> str:
    return f'x="{100 * x:.2f}%" y="{100 - 100 * y:.2f}%"'


def _moves(points: Array) -> list[list[int]]:
    """From each point to the next. SVG counts from the top."""
    units = np.rint((points - [0, 1]) * [UNITS, -UNITS]).astype(int)
    return np.diff(units, axis=0, prepend=0).tolist()


def _outline(points: Array, starts: Flags) -> str:
    pens = np.where(starts, "m", " ").tolist()
    return "".join([f"{pen}{x} {y}" for pen, (x, y) in zip(pens, _moves(points), strict=True)])


def _stroke(pen: Pen) -> str:
    style = f"stroke:var(--{pen.ink});stroke-width:{_em(pen.width)}"
    if pen.dashes:
        style += f";stroke-dasharray:{' '.join(_em(dash * pen.width) for dash in pen.dashes)}"
    return style


def _dot(dots: Dots) -> str:
    cap = "square" if dots.square else "round"
    return f"{_stroke(Pen(dots.ink, dots.size))};stroke-linecap:{cap}"


def _sample(look: Pen | Dots) -> str:
    if isinstance(look, Dots):
        return f'<path d="M14 0h0" style="{_dot(look)}"/>'
    return f'<path d="M0 0h99" style="{_stroke(look)}"/>'


def _shape(mark: Line | Area | Dots) -> str:
    if not len(mark.points):
        return ""
    if isinstance(mark, Dots):  # a stroke of no length shows just its cap, which is a dot
        steps = "".join([f"m{x} {y}h0" for x, y in _moves(mark.points)])
        return f'<path d="{steps}" style="{_dot(mark)}"/>'
    steps = _outline(mark.points, mark.starts)
    if isinstance(mark, Line):
        return f'<path d="{steps}" style="{_stroke(mark.pen)}"/>'
    if isinstance(mark.fill, str):
        style = f"fill:var(--{mark.fill})"
    else:
        style = f"fill:color-mix(in srgb,var(--high) {mark.fill:.0%},var(--low))"
    if mark.outlined:
        style += ";stroke:var(--contour);stroke-width:.05em"
    return f'<path d="{steps}z" style="{style}"/>'


def _sign(mark: Glyph | Words) -> str:
    place = f'{_at(mark.x, mark.y)} style="fill:var(--{mark.ink})"'
    if isinstance(mark, Glyph):
        corners = " ".join(f"{x:.2f},{-y:.2f}" for x, y in GLYPHS[mark.shape].tolist())
        box = 'class="gd-glyph" width="1em" height="1em" viewBox="0 0 1 1"'
        return f'<svg {box} {place}><polygon points="{corners}"/></svg>'
    right, up = mark.shift
    shift = f'dx="{right}em" dy="{0.35 - up:.2f}em" text-anchor="{mark.anchor}"'
    return f"<text {place} {shift}>{_text(mark.text)}</text>"


def drawing(marks: list[Mark]) -> str:
    """The content of an <svg> that covers a panel."""
    parts, marks = [], sorted(marks, key=lambda mark: isinstance(mark, Words))  # words on top
    for is_sign, run in groupby(marks, lambda mark: isinstance(mark, Glyph | Words)):
        pieces = "".join(_sign(m) if isinstance(m, Glyph | Words) else _shape(m) for m in run)
        parts.append(pieces if is_sign else f"{STRETCHED}{pieces}</svg>")
    return "".join(parts)


def _panel(panel: Panel, is_main: bool) -> str:
    across, up = panel.ticks()
    ticks = [("x", "left", panel.x.share(value), text) for value, text in across]
    ticks += [("y", "bottom", panel.y.share(value), text) for value, text in up]
    numbers = "".join(
        f'<span class="gd-{axis}-tick" style="{side}:{share:.2%}">{text}</span>'
        for axis, side, share, text in ticks
    )
    key = "".join(
        f"<span><svg>{_sample(look)}</svg>{_text(name)}</span>" for name, look in panel.key.items()
    )
    kinds = {"gd-panel": True, "gd-main-panel": is_main, "gd-to-scale": panel.to_scale}
    letters = max([3, *(len(text) for _, text in up)])
    width, height = panel.size
    return (
        f'<div class="{" ".join(kind for kind in kinds if kinds[kind])}" '
        f'style="--shape:{width}/{height};--letters:{letters}">'
        f'<div class="gd-title"><b>{_text(panel.title)}</b>{key}</div>'
        f'<div class="gd-y-label"><span>{_text(panel.y.label)}</span></div>'
        f'<div class="gd-plot"><svg class="gd-backdrop" aria-hidden="true">{drawing(panel.fixed)}'
        f'</svg><svg class="gd-marks" aria-hidden="true"></svg>{numbers}</div>'
        f'<div class="gd-x-label">{_text(panel.x.label)}</div></div>'
    )


def stage(scene: Scene) -> str:
    """All that stands still."""
    return "".join(
        f'<div class="gd-column" style="flex-grow:{column[0].size[0]}">'
        f"{''.join(_panel(panel, panel is scene.main_panel) for panel in column)}</div>"
        for column in scene.columns
    )
