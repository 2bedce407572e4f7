"""A form for choosing a file, its target and its features."""

import html
import io
from typing import Any

import ipywidgets as widgets

from ..._support.dataset import Dataset
from ..._support.inputs import InputError
from ..._support.words import number
from ...tables import Table, read


class Chooser(widgets.VBox):
    """`data` is the data set that the form now describes."""

    def __init__(self, source: Any, options: dict[str, Any]) -> None:
        self.upload = widgets.FileUpload(description="Upload")
        self.target = widgets.Dropdown(description="Target")
        self.features = widgets.HBox(layout={"flex_flow": "row wrap"})
        self.summary = widgets.HTML()
        self._options, self._ready = options, False
        super().__init__(
            [self.upload, self.target, widgets.Label("Features"), self.features, self.summary]
        )
        self._open(source)
        self.upload.observe(self._on_upload, "value")
        self.target.observe(self._choose, "value")

    @property
    def data(self) -> Dataset:
        if self._problem:
            raise InputError(self._problem)
        return self._data

    def _on_upload(self, _: Any) -> None:
        for upload in self.upload.value:
            file = io.BytesIO(upload["content"])
            file.name = upload["name"]
            self._open(file)

    def _open(self, source: Any) -> None:
        self._ready = False
        self.target.options, self.features.children = [], []
        try:
            self._table: Table = read(source, **self._options)
            names = self._table.numeric
            if len(names) < 2:
                self._table.select()  # raises, and says what the file does hold
        except InputError as error:
            self._report(str(error))
            return
        self.target.options = names
        self.target.value = self._table.usual_target or names[-1]
        boxes = [widgets.Checkbox(True, description=name, indent=False) for name in names]
        for box in boxes:
            box.layout.width, box.layout.margin = "auto", "0 16px 0 0"
            box.observe(self._choose, "value")
        self.features.children, self._ready = boxes, True
        self._choose()

    def _choose(self, _: Any = None) -> None:
        if not self._ready:
            return
        for box in self.features.children:
            box.layout.display = "none" if box.description == self.target.value else None
        ticked = [box.description for box in self.features.children if box.value]
        features = [name for name in ticked if name != self.target.value]
        try:
            self._data = self._table.select(self.target.value, features)
        except InputError as error:
            self._report(str(error) if features else "Tick at least one feature.")
        else:
            self._report("")

    def _report(self, problem: str) -> None:
        self._problem = problem
        lines = [repr(self)]
        if not problem:  # a glimpse of the values tells apart columns that have no names
            data = self._data
            lines.append("\nThe first rows:")
            for name, column in zip(
                [*data.features, data.target], [*data.X.T, data.y], strict=True
            ):
                lines.append(f"  {name}: {'   '.join(number(value, 6) for value in column[:4])}")
        text = html.escape("\n".join(lines))
        self.summary.value = f'<pre style="white-space:pre-wrap;line-height:1.4">{text}</pre>'

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        words = "In JupyterLab, an Upload button and a choice of columns appear here."
        return super()._repr_mimebundle_(**options) | {"text/plain": self._problem or words}

    def __repr__(self) -> str:
        return f"✗ {self._problem}" if self._problem else repr(self._data)


def choose_data(source: Any = "cars", **options: Any) -> Chooser:
    """Choose a file and its columns with the mouse. `options` are those of `gd.load`'s reading:
    `encoding`, `decimal`, `header` and `sheet`."""
    return Chooser(source, options)
