"""What a code cell showed, as HTML."""

import json
import re
from html import escape
from typing import Any

from nbformat import NotebookNode

from ..pictures.widget import BOOK
from . import prose
from .lessons import tagged


def shown(cell: NotebookNode) -> list[str]:
    if tagged(cell, "exercise"):  # a starter has nothing to say until it is filled in
        return []
    return [piece for output in cell.outputs for piece in _pieces(output)]


def _pieces(output: NotebookNode) -> list[str]:
    if output.output_type == "stream":
        # Warnings name files on the exporting computer, and mean nothing to a reader.
        return [_text(output.text)] if output.name == "stdout" else []
    if output.output_type == "error":
        return [_text(f"{output.ename}: {output.evalue}")]
    data = output.data
    if BOOK in data:
        return [_explorer(data[BOOK])]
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
    """The view makes the explorer from its book. No < in there can end the script early."""
    data = json.dumps(book, ensure_ascii=False).replace("</", "<\\/").replace("<!", "\\u003c!")
    return f'<figure class="gd-explorer"><script type="application/json">{data}</script></figure>'
