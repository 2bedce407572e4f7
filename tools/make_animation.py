"""Film the README's animation in real JupyterLab: python tools/make_animation.py"""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from lab import Slider, chromium, jupyterlab, run_all, write_notebook
from PIL import Image
from playwright.sync_api import Page

FILM = Path(__file__).resolve().parent.parent / "docs" / "explorer.gif"
MOVING, PAUSED = 130, 1100  # milliseconds


def performance(page: Page) -> Iterator[int]:
    """Raise α until descent diverges, come back, and drag the start. Yields how long to look."""
    alpha = Slider(page.locator(".noUi-handle").first)
    alpha.grab()
    for shares in (np.linspace(0.1, 0.72, 14), np.linspace(0.74, 0.84, 5), [0.78, 0.74, 0.72]):
        for share in shares:
            alpha.move(share)
            yield PAUSED if share == shares[-1] else MOVING
    page.mouse.up()

    start = page.locator(".gd-handle").bounding_box()
    page.locator(".gd-handle").hover()
    page.mouse.down()
    for turn in np.linspace(0, 1, 14):
        page.mouse.move(start["x"] + 14 + 90 * turn**2, start["y"] + 14 - 140 * turn**0.7)
        page.locator(".gd-stage[aria-busy=false]").wait_for()
        yield PAUSED if turn == 1 else MOVING


if __name__ == "__main__":
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        source = "import gdtutor as gd\ngd.explore.learning_rate()"
        write_notebook(Path(folder, "explorer.ipynb"), source)
        with (
            jupyterlab(browser, Path(folder)) as lab,
            lab.open("explorer.ipynb", 1280, 800) as page,
        ):
            run_all(page)
            page.locator(".noUi-handle").first.wait_for()
            for duration in performance(page):
                shot = page.locator(".gd-explorer").screenshot()
                frames.append(Image.open(io.BytesIO(shot)).convert("RGB"))
                durations.append(duration)
    palette = frames[-1].quantize(255)  # one for all, or they flicker
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FILM, save_all=True, append_images=rest, duration=durations, loop=0)
