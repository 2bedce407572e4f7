"""Retake the README's picture in real JupyterLab: python tools/make_screenshot.py"""

import tempfile
from pathlib import Path

from lab import chromium, jupyterlab, run_all, write_notebook

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "explorer.png"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        source = "import gdtutor as gd\ngd.explore.learning_rate(alpha=0.0234)"
        write_notebook(Path(folder, "explorer.ipynb"), source)
        with jupyterlab(browser, Path(folder)) as lab, lab.open("explorer.ipynb", scale=2) as page:
            run_all(page)
            page.locator(".gd-marks").wait_for()
            page.locator(".gd-explorer").screenshot(path=PICTURE)
