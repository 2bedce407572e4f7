"""A matplotlib figure in the course's style, which can also describe itself in words."""

import base64
import html
import io
import warnings
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, Formatter, MaxNLocator, NullLocator

from .fonts import families
from .scales import Axis, in_full

TEXT_SIZE = 13
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)"


class Picture(Figure):
    """A figure that pyplot knows nothing of, so it can be drawn from any thread."""

    def __init__(self, description: str, size: tuple[float, float], **options: Any) -> None:
        super().__init__(size, dpi=100, facecolor="white", **options)
        self.description = description

    def draw(self, renderer: RendererBase) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # no font here has it
            super().draw(renderer)

    def encoded(self, format: str, **options: Any) -> str:
        """The image file, in base 64."""
        file = io.BytesIO()
        self.savefig(file, format=format, facecolor="white", **options)
        return base64.b64encode(file.getvalue()).decode()

    def _ipython_display_(self) -> None:
        image = {"image/png": self.encoded("png", dpi=150), "text/plain": "<Picture>"}
        details = {"width": round(90 * self.get_figwidth()), "alt": self.description}
        display(image, raw=True, metadata={"image/png": details})
        # JupyterLab gives an image no alt text, so screen readers get the words separately.
        words = f'<p class="gd-alt" style="{UNSEEN}">{html.escape(self.description)}</p>'
        display({"text/html": words, "text/plain": self.description}, raw=True)


class InFull(Formatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return in_full(float(f"{x:.9e}"))


def verbatim(text: Text, size: float = TEXT_SIZE) -> Text:
    """Show a text letter for letter: a $ in a column name is not mathematics."""
    text.set(parse_math=False, fontfamily=families(text.get_text()), fontsize=size)
    return text


def dress(ax: Axes, title: str, xlabel: str, ylabel: str, size: float = TEXT_SIZE) -> Axes:
    """Name the axes, in type large enough for a projector."""
    verbatim(ax.set_title(title, loc="left", fontweight="bold", y=1), size)
    verbatim(ax.set_xlabel(xlabel, labelpad=1), size)
    verbatim(ax.set_ylabel(ylabel, labelpad=3), size)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=size - 1)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(InFull())
    return ax


def logarithmic(ax: Axes, which: str, low: float, high: float) -> None:
    """Give the "x" or "y" axis a log scale, labelled in plain numbers."""
    ax.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    axis = ax.xaxis if which == "x" else ax.yaxis
    ticks = Axis(low, high, scale="log").ticks(6)
    axis.set_major_locator(FixedLocator([value for value, _ in ticks]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(InFull())


def legend(ax: Axes, size: float = TEXT_SIZE, **options: Any) -> None:
    box = ax.legend(fontsize=size - 1, framealpha=0.9, edgecolor="none", **options)
    for text in box.get_texts():
        verbatim(text, size - 1)
