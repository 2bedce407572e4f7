"""Time every slider in JupyterLab, move to paint: python tools/benchmark_sliders.py [NAME ...]"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from lab import Lab, Slider, chromium, jupyterlab, run_all, write_notebook
from peers import PEERS
from playwright.sync_api import Locator

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
SET_UP = """
import numpy as np
import gdtutor as gd
rng = np.random.default_rng(0)
big = rng.normal(size=(100_000, 5)) * [1, 2, 3, 4, 5]
big = gd.Dataset(big, big.sum(axis=1) + rng.normal(size=len(big)))
trucks = gd.load("food_truck")
X = gd.add_intercept(trucks.X)
runs = {
    "batch": gd.descend(X, trucks.y, 0.02, 200),
    "mini-batch": gd.descend(X, trucks.y, 0.01, 2000, batch_size=10),
    "momentum": gd.descend(X, trucks.y, 0.02, 200, rule=gd.Momentum(0.88)),
    "Adam": gd.descend(X, trucks.y, 0.3, 200, rule=gd.Adam()),
}
def two_dips(t): return (t[0] ** 2 - 1) ** 2 + 0.3 * t[0] + t[1] ** 2
def step(X, y, theta, alpha): return theta - alpha * X.T @ (X @ theta - y) / len(y)
"""
OURS = [
    "learning_rate()", "learning_rate(big)", "learning_rate(step=step)", "line_by_hand()",
    "slope()", "player()", "one_parameter()", "valley_to_bowl()", "polynomial_degree()",
    "batch_size()", "momentum()", "race(runs, trucks)", "landscape(two_dips)", "gradient()",
    "bowl()",
]  # fmt: skip


def delays(slider: Slider, moves: int) -> list[float]:
    """Jump about the track with the handle held, then put it back."""
    share = float(slider.handle.get_attribute("aria-valuenow"))
    low, high = (float(slider.handle.get_attribute(f"aria-value{end}")) for end in ("min", "max"))
    slider.handle.evaluate(STOPWATCH)
    slider.grab()
    found = []
    for i in range(moves + 2):
        slider.move((0.1 + i * 0.618034) % 1)
        found.append(slider.handle.page.evaluate("lastDelay()"))
    slider.move((share - low) / (high - low))
    slider.mouse.up()
    slider.handle.page.wait_for_timeout(1500)
    return [delay for delay in found[2:] if delay is not None]  # the first two warm up


def drag_delays(handle: Locator, moves: int) -> list[float]:
    """The same for a handle in a picture. The ring itself never waits: this times its path."""
    page, plot = handle.page, handle.locator("..").bounding_box()
    handle.evaluate(STOPWATCH)
    handle.hover()
    page.mouse.down()
    found = []
    for i in range(moves + 2):
        across, down = 0.2 + 0.6 * (i * 0.618034 % 1), 0.3 + 0.4 * (i * 0.414214 % 1)
        page.mouse.move(plot["x"] + across * plot["width"], plot["y"] + down * plot["height"])
        found.append(page.evaluate("lastDelay()"))
    page.mouse.up()
    return [delay for delay in found[2:] if delay is not None]


def measure(lab: Lab, folder: Path, source: str, set_up: str = "") -> tuple[float, list, list]:
    """Seconds from running the cell to seeing it, and the median ms of sliders and handles."""
    name = f"{len(list(folder.iterdir()))}.ipynb"
    write_notebook(folder / name, set_up, source)
    with lab.open(name, 1450, 800) as page:
        problems = run_all(page, "run-cell-and-select-next")
        began = time.perf_counter()
        if problems := problems + run_all(page, "run-cell"):
            raise RuntimeError(problems)
        page.locator(".jp-OutputArea :is(.gd-marks, .bqplot, .jp-RenderedImage)").first.wait_for()
        ready = time.perf_counter() - began
        page.wait_for_timeout(1500)
        knobs, handles = page.locator(".noUi-handle").all(), page.locator(".gd-handle").all()
        sliders = [median(delays(Slider(knob), 20 if i else 40)) for i, knob in enumerate(knobs)]
        return ready, sliders, [median(drag_delays(handle, 30)) for handle in handles[-1:]]


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        with jupyterlab(browser, folder) as lab:
            interact, bqplot = (measure(lab, folder, source)[1][0] for source in PEERS.values())
            print(f"interact {interact:.0f} ms, bqplot {bqplot:.0f} ms\n")
            print(
                "| explorer | ready | main | vs interact | vs bqplot | others | drag | vs bqplot |"
            )
            print("| --- |" + " --: |" * 7)
            for call in OURS:
                if not call.startswith(tuple(names) or ""):
                    continue
                ready, (first, *others), handles = measure(
                    lab, folder, f"gd.explore.{call}", SET_UP
                )
                row = [f"`{call}`", f"{ready:.1f} s", f"{first:.1f} ms"]
                row += [f"{interact / first:.0f}x", f"{bqplot / first:.1f}x"]
                row += [f"{max(times):.0f} ms" if times else "" for times in (others, handles)]
                row += [f"{bqplot / max(others + handles):.1f}x" if others + handles else ""]
                print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
