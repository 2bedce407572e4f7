"""What a code cell showed, as HTML."""

import re
from html import escape
from typing import Any

from nbformat import NotebookNode

from ..pictures.widget import FLIPBOOK
from . import prose
from .lessons import tagged


def shown(cell: NotebookNode) -> list[str]:
    if tagged(cell, "exercise"):  # a starter has nothing to say until it is filled in
        return []
    return [piece for output in cell.outputs for piece in _pieces(output)]


def _pieces(output: NotebookNode) -> list[str]:
    if output.output_type == "stream":
        # Warnings name files on the exporting computer, and mean nothing to a reader.
        return [_text(output.text)] * (output.name == "stdout")
    if output.output_type == "error":
        return [_text(f"{output.ename}: {output.evalue}")]
    data = output.data
    if FLIPBOOK in data:
        return [_explorer(data[FLIPBOOK])]
    if "image/png" in data:
        alt = escape(output.metadata.get("image/png", {}).get("alt") or data["text/plain"])
        source = f"data:image/png;base64,{data['image/png']}"
        return [f'<figure><img alt="{alt}" src="{source}"></figure>']
    if markup := data.get("text/html"):
        repeats_alt = markup.startswith('<p class="gd-alt"')
        return [] if repeats_alt else [f'<div class="output wide">{markup}</div>']
    if source := data.get("text/markdown") or data.get("text/latex"):
        return prose.blocks(source)
    return [_text(data.get("text/plain", ""))]


def _text(text: str) -> str:
    kind = "output columns" if re.search(r"\S  +\S", text) else "output"
    return f'<pre class="{kind}">{escape(text.rstrip())}</pre>'


def _explorer(book: dict[str, Any]) -> str:
    """Every frame is on the page, and explorer.js shows the one that the slider is at."""
    label, start = escape(book["label"]), book["index"]
    value = escape(book["values"][start])
    frames = "".join(
        f'<div class="gd-frame{" current" * (index == start)}" data-value="{escape(text)}">'
        f"{frame}</div>"
        for index, (text, frame) in enumerate(zip(book["values"], book["frames"], strict=True))
    )
    play = '<button type="button" class="gd-play">Play</button>' * book["player"]
    fixed = f"Fixed here: {', '.join(book['fixed'])}. The other controls need JupyterLab."
    note = f'<p class="gd-fixed">{escape(fixed)}</p>' * bool(book["fixed"])
    return f"""<figure class="gd-explorer">
<div class="gd-control">
<b class="gd-readout" aria-hidden="true">{label} = <span>{value}</span></b>{play}
<div class="gd-track">
<input type="range" max="{len(book["frames"]) - 1}" value="{start}" autocomplete="off"
 aria-label="{label}" aria-valuetext="{value}">{book["ruler"]}
</div></div>
<div class="gd-stage">{book["backdrop"]}<div class="gd-frames">{frames}</div></div>
{note}</figure>"""
