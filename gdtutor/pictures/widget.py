"""Put a scene on screen, with core ipywidgets only.

The main slider turns the pages of a flipbook inside the browser, so it never waits for Python.
Any other control redraws the visible page at once, and the rest when the control comes to rest.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

import ipywidgets as widgets
from traitlets import Int

from .._support.words import number
from .scene import STYLE, Scene, Slider

REST = 0.6  # seconds without a move before the hidden pages are redrawn
FLIPBOOK = "application/vnd.gdtutor.flipbook+json"
TYPING_HINT = "any value, then Enter"


def _set(widget: widgets.SelectionSlider, slider: Slider) -> None:
    """The browser must learn the new range before the new place, or it clips the place."""
    place = min(widget.index, len(slider.values) - 1)
    with widget.hold_sync():
        widget.description = slider.label
        widget.options = [(number(value), value) for value in slider.values]
        widget.index = place
    widget.index = slider.index


def _styled(box: widgets.Widget, name: str) -> widgets.Widget:
    box.add_class(name)
    return box


class Pages(widgets.Stack):
    """Only the slider turns the pages. A late echo from the kernel could turn one back."""

    selected_index = Int(None, allow_none=True).tag(sync=True, echo_update=False)


class Explorer(widgets.VBox):
    """`build` makes the scene. It takes the state of each of `switches`, which are tick boxes."""

    def __init__(
        self, build: Callable[..., Scene], switches: dict[str, bool] | None = None
    ) -> None:
        switches = switches or {}
        self._build = cache(build)
        self.scene = self._build(*switches.values())
        super().__init__()
        self._lock = threading.RLock()  # callbacks and the timer run on different threads
        self._timer = threading.Timer(REST, self.catch_up)
        self._adjusting = False
        self._main = self.scene.sliders[0]  # with any values that were typed
        self._drawn: dict[int, tuple[int, list[float]]] = {}
        # Pages share these, because each new widget costs a message to the browser.
        self._look = {"layout": widgets.Layout(width="100%"), "style": widgets.HTML().style}

        self.sliders = [widgets.SelectionSlider(options=[0]) for _ in self.scene.sliders]
        for widget, slider in zip(self.sliders, self.scene.sliders, strict=True):
            _set(widget, slider)
        self.switches = [
            widgets.Checkbox(on, description=label, indent=False) for label, on in switches.items()
        ]
        self.box = widgets.Text(
            description=f"Type {self._main.label}", placeholder=TYPING_HINT, continuous_update=False
        )
        self._ruler = widgets.HTML(self._main.ruler())
        self._backdrop = widgets.HTML(self.scene.backdrop)
        self.pages = Pages(
            [self._page(index) for index in range(len(self._main.values))],
            selected_index=self._main.index,
        )
        self._arrange()

        widgets.jsdlink((self.sliders[0], "index"), (self.pages, "selected_index"))
        self.sliders[0].observe(self._on_page_turn, "index")
        for widget in self.sliders[1:]:
            widget.observe(self._on_slide, "value")
        for switch in self.switches:
            switch.observe(self._on_switch, "value")
        self.box.observe(self._on_typing, "value")

    def _arrange(self) -> None:
        extras = [self.box] * self._main.typed + self.switches
        if self._main.player:
            end = len(self._main.values) - 1
            play = widgets.Play(value=self._main.index, max=end, interval=250, show_repeat=False)
            widgets.jslink((self.sliders[0], "index"), (play, "value"))
            extras.insert(0, play)
        others, last = (_styled(widgets.HBox(row), "gd-row") for row in (self.sliders[1:], extras))
        stage = _styled(widgets.VBox([self._backdrop, _styled(self.pages, "gd-pages")]), "gd-stage")
        # The ruler has to touch the main slider. Without one, all the sliders sit together.
        ruled = self._main.ticks or self._main.typed
        self.children = [
            widgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"}),
            _styled(self.sliders[0], "gd-main"),
            *([self._ruler, stage, others] if ruled else [others, stage]),
            last,
        ]
        self.add_class("gd-explorer")

    def _values(self, index: int) -> list[float]:
        return [self._main.values[index], *(widget.value for widget in self.sliders[1:])]

    def _page(self, index: int) -> widgets.HTML:
        values = self._values(index)
        self._drawn[index] = id(self.scene), values
        return widgets.HTML(self.scene.overlay(*values), **self._look)

    def _redraw(self, index: int) -> bool:
        """Bring a page up to date. Says whether it needed that."""
        with self._lock:
            wanted = id(self.scene), self._values(index)
            if self._drawn[index] == wanted:
                return False
            self.pages.children[index].value = self.scene.overlay(*wanted[1])
            self._drawn[index] = wanted
            return True

    def catch_up(self) -> None:
        """Redraw every page that is out of date, nearest first, until a control moves again."""
        timer, here = self._timer, self.sliders[0].index
        for index in sorted(range(len(self._main.values)), key=lambda index: abs(index - here)):
            with self._lock:
                if self._timer is not timer:
                    return
                self._redraw(index)

    def _refresh(self, after: float) -> None:
        """Redraw the visible page now, and the others after a wait."""
        self._timer.cancel()
        self._timer = timer = threading.Timer(after, self.catch_up)
        self._redraw(self.sliders[0].index)
        timer.daemon = True
        timer.start()

    def _on_slide(self, _: Any) -> None:
        if not self._adjusting:
            self._refresh(after=REST)

    def _on_page_turn(self, _: Any) -> None:
        if not self._adjusting and self._redraw(self.sliders[0].index):
            self._refresh(after=0)

    @contextmanager
    def _adjusted(self) -> Iterator[None]:
        """Change several controls as one, then show the result."""
        with self._lock:
            self._adjusting = True
            try:
                yield
                have = len(self.pages.children)
                self.pages.children += tuple(map(self._page, range(have, len(self._main.values))))
                self._redraw(self._main.index)
                self._ruler.value = self._main.ruler()
                _set(self.sliders[0], self._main)
            finally:
                self._adjusting = False
            self._refresh(after=0)

    def _on_switch(self, _: Any) -> None:
        with self._adjusted():
            old, self.scene = self.scene, self._build(*(box.value for box in self.switches))
            self._backdrop.value = self.scene.backdrop
            was, now, value = old.sliders[0], self.scene.sliders[0], self.sliders[0].value
            if was.values == now.values:
                self._main = replace(now, values=self._main.values, value=value)
            else:  # new units: stay at the same place along the slider
                place = min(sum(v < value for v in was.values), len(now.values) - 1)
                self._main = replace(now, value=now.values[place])
            for i, slider in enumerate(self.scene.sliders[1:], start=1):
                if slider != old.sliders[i]:
                    _set(self.sliders[i], slider)

    def _on_typing(self, _: Any) -> None:
        text = self.box.value.strip()
        if not text:
            return
        try:
            value = float(text)
        except ValueError:
            value = 0.0
        usable = 1e-100 < value < 1e100
        self.box.placeholder = TYPING_HINT if usable else "Needs a number > 0, like 0.02"
        self.box.value = ""
        if usable:
            # Typing the rounded figure of a tick, such as 2/L, means that tick exactly.
            exact = {float(f"{tick:.5g}"): tick for tick in self._main.values}
            with self._adjusted():
                self._main = replace(self._main, value=exact.get(value, value))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        with self._lock:
            png, words = self.scene.still(*self._values(self.sliders[0].index))
            bundle = super()._repr_mimebundle_(**options) | {"image/png": png, "text/plain": words}
            if os.environ.get("GDTUTOR_EXPORT"):
                bundle[FLIPBOOK] = self.scene.flipbook()
                bundle[FLIPBOOK]["fixed"] += [
                    f"{box.description}: {'on' if box.value else 'off'}" for box in self.switches
                ]
        return bundle, {"image/png": {"alt": words}}

    def __repr__(self) -> str:
        return f"<Explorer: {self.scene.picture.description}>"
