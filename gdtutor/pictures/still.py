"""Draw panels and marks with matplotlib, for figures and for an explorer's stored picture."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from .inks import Pen, on_white
from .marks import GLYPHS, Area, Dots, Glyph, Line, Mark, Words
from .panel import Panel
from .picture import TEXT_SIZE, Picture, dress, legend, verbatim
from .scene import Frame, Scene

POINT = 0.72  # in a pixel
TYPE_SIZE = 10.5  # points, in an explorer
MARGINS = {"left": 62, "right": 14, "top": 26, "bottom": 42}  # pixels round a panel's axes
ALIGNED = {"start": "left", "middle": "center", "end": "right"}


def styled(pen: Pen, zoom: float = 1) -> dict:
    """A pen, in matplotlib's words."""
    dashes = (0, pen.dashes) if pen.dashes else "-"
    return {"color": on_white(pen.ink), "linewidth": zoom * pen.width, "linestyle": dashes}


def _dotted(dots: Dots, zoom: float) -> dict:
    shape = {"marker": "s" if dots.square else "o", "ms": zoom * dots.size, "mew": 0}
    return {"color": on_white(dots.ink), "linestyle": "", **shape}


def _shade(fill: str | float) -> str | tuple:
    if isinstance(fill, str):
        return on_white(fill)
    low, high = (np.array(to_rgb(on_white(end))) for end in ("low", "high"))
    return tuple(low + fill * (high - low))


def _draw(ax: Axes, mark: Mark, type_size: float, layer: int) -> None:
    zoom = POINT * type_size / TYPE_SIZE
    place: dict = {"transform": ax.transAxes, "zorder": 1 + layer / 10_000}
    if isinstance(mark, Words):
        shift = tuple(type_size * np.array(mark.shift))
        words = ax.annotate(mark.text, (mark.x, mark.y), shift, "axes fraction", "offset points")
        words.set(color=on_white(mark.ink), ha=ALIGNED[mark.anchor], va="center", in_layout=False)
        words.set(annotation_clip=False, path_effects=[withStroke(linewidth=2.5, foreground="w")])
        verbatim(words, type_size)
    elif isinstance(mark, Glyph):
        outline = GLYPHS[mark.shape]
        glyph = Line2D([mark.x], [mark.y], color=on_white(mark.ink), clip_on=False, **place)
        size = 2 * type_size * abs(outline).max()
        glyph.set(marker=np.vstack([outline, outline[:1]]), ms=size, mec="white", mew=0.7)
        ax.add_artist(glyph)
    elif isinstance(mark, Dots):
        ax.add_artist(Line2D(mark.points[:, 0], mark.points[:, 1], **_dotted(mark, zoom), **place))
    elif len(mark.points):
        path = Path(mark.points, np.where(mark.starts, Path.MOVETO, Path.LINETO))
        if isinstance(mark, Line):
            ax.add_artist(PathPatch(path, fill=False, **styled(mark.pen, zoom), **place))
        if isinstance(mark, Area):
            edge = on_white("contour") if mark.outlined else "none"
            ax.add_artist(PathPatch(path, fc=_shade(mark.fill), ec=edge, linewidth=0.5, **place))


def draw(ax: Axes, panel: Panel, marks: list[Mark], type_size: float = TEXT_SIZE) -> None:
    """Linear axes get their true limits, so that a user can add to the figure."""
    dress(ax, panel.title, panel.x.label, panel.y.label, type_size)
    for name, axis, ticks in zip("xy", (panel.x, panel.y), panel.ticks(), strict=True):
        values, texts = [value for value, _ in ticks], [text for _, text in ticks]
        is_linear = axis.scale == "linear"
        getattr(ax, f"set_{name}ticks")(values if is_linear else axis.share(values), texts)
        getattr(ax, f"set_{name}lim")((axis.low, axis.high) if is_linear else (0, 1))
    if not panel.x.numbered:  # its frames number it
        ax.xaxis.labelpad = 1.6 * type_size
    for layer, mark in enumerate([*panel.fixed, *marks]):
        _draw(ax, mark, type_size, layer)
    if panel.key:
        lines = [
            Line2D(
                [], [], **(styled(look, POINT) if isinstance(look, Pen) else _dotted(look, POINT))
            )
            for look in panel.key.values()
        ]
        legend(
            ax,
            type_size,
            handles=lines,
            labels=list(panel.key),
            loc="upper right",
            labelspacing=0.2,
        )


def still(scene: Scene, frame: Frame) -> Picture:
    """One frame of an explorer, laid out as it is on a laptop."""
    beside, above = MARGINS["left"] + MARGINS["right"], MARGINS["top"] + MARGINS["bottom"]
    heights = [sum(panel.size[1] + above for panel in column) for column in scene.columns]
    width, height = sum(column[0].size[0] + beside for column in scene.columns), max(heights)
    picture = Picture(f"{scene.description} {frame.words}", (width / 100, height / 100))
    left = 0.0
    for column, filled in zip(scene.columns, heights, strict=True):
        top = (height + filled) / 2
        for panel in column:
            top -= panel.size[1] + above
            box = np.array([left + MARGINS["left"], top + MARGINS["bottom"], *panel.size])
            ax = picture.add_axes(tuple(box / [width, height, width, height]))
            draw(ax, panel, frame.marks.get(panel, []), TYPE_SIZE)
        left += column[0].size[0] + beside
    return picture
