"""Drive a private JupyterLab in a real browser, for the tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import numpy as np
from playwright.sync_api import Browser, Locator, Page, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-quic", "--disable-gpu"]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
}
PRIVATE = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_SETTINGS_DIR"]
PRIVATE += ["JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
NOTEBOOK = "jupyterapp.shell.currentWidget"
SMALLEST_TEXT = """box => Math.min(...[...box.querySelectorAll('span, b, p, text, label')]
    .map(words => parseFloat(getComputedStyle(words).fontSize)))"""


def chromium_path() -> str | None:
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        yield browser
        browser.close()


@contextmanager
def firefox(path: str) -> Iterator[Browser]:
    """An ordinary Firefox, which Playwright drives through WebDriver BiDi."""
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        yield browser
        browser.close()


def write_notebook(path: Path, *sources: str) -> None:
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


class Lab:
    """A running JupyterLab. `outside` lists what its pages asked of any other host."""

    def __init__(self, browser: Browser, url: str, token: str) -> None:
        self.browser, self.url, self.token = browser, url, token
        self.outside: list[str] = []

    @contextmanager
    def open(
        self, name: str, width: int = 1280, height: int = 720, scale: int = 1, touch: bool = False
    ) -> Iterator[Page]:
        """A page on which the notebook is open and its kernel is ready."""
        size = {"width": width, "height": height}
        screen = {"viewport": size, "device_scale_factor": scale, "has_touch": touch}
        with self.browser.new_context(**screen) as context:
            context.route(
                lambda url: url.startswith("http") and urlsplit(url).hostname != "127.0.0.1",
                lambda route: (self.outside.append(route.request.url), route.abort()),
            )
            page = context.new_page()
            workspace = secrets.token_hex(4)
            page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{name}?token={self.token}")
            page.wait_for_function(
                f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel?.status"
                " === 'idle'",
                timeout=90_000,
            )
            page.evaluate(f"void (window.session = {NOTEBOOK}.sessionContext)")
            try:
                yield page
            finally:
                page.evaluate("session.shutdown()")


def run_all(page: Page, command: str = "run-all-cells") -> list[str]:
    """Run every cell. Returns whatever errors and warnings they gave."""
    page.evaluate(f"jupyterapp.commands.execute('notebook:{command}').then(() => 0)")
    return page.evaluate(
        f"""{NOTEBOOK}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
            .filter(output => output.output_type === 'error' || output.name === 'stderr')
            .map(output => String(output.evalue ?? output.text))"""
    )


def show_cell(page: Page, index: int) -> None:
    page.evaluate(f"i => {NOTEBOOK}.content.scrollToItem(i, 'end').then(() => 0)", index)


@contextmanager
def jupyterlab(browser: Browser, folder: Path) -> Iterator[Lab]:
    """Serve a folder on the loopback address, with settings that are thrown away afterwards."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        private = {name: str(Path(home, name)) for name in PRIVATE}
        for plugin, values in SETTINGS.items():
            file = Path(private["JUPYTERLAB_SETTINGS_DIR"], "@jupyterlab", plugin)
            file.parent.mkdir(parents=True)
            file.with_suffix(".jupyterlab-settings").write_text(json.dumps(values), "utf-8")
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--port={port}", f"--ServerApp.root_dir={folder}"]
        command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        log = Path(home, "log")
        with log.open("wb") as output:
            environment = os.environ | private | {"JUPYTER_TOKEN": token}
            server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + 90
            while b"is running at" not in log.read_bytes():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8')}")
                time.sleep(0.1)
            yield Lab(browser, f"http://127.0.0.1:{port}", token)
        finally:
            server.terminate()
            server.wait(30)


def swipe(page: Page, start: Sequence[float], end: Sequence[float]) -> None:
    """Move one finger, as only Chromium's own protocol can."""
    session = page.context.new_cdp_session(page)
    points = [{"x": float(x), "y": float(y)} for x, y in np.linspace(start, end, 4)]
    events = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
    for kind, touches in events:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


class Slider:
    """An ipywidgets slider, moved with the mouse."""

    def __init__(self, handle: Locator) -> None:
        self.handle, self.mouse = handle, handle.page.mouse

    def grab(self) -> None:
        for _ in range(5):  # a notebook that is still laying out its cells may move the handle away
            self.handle.hover()
            self.mouse.down()
            if "noUi-active" in self.handle.get_attribute("class"):
                break
            self.mouse.up()
        self.track = self.handle.locator(
            "xpath=ancestor::*[contains(@class, 'noUi-base')]"
        ).bounding_box()

    def move(self, share: float, steps: int = 1) -> None:
        track = self.track
        x, y = track["x"] + share * track["width"], track["y"] + track["height"] / 2
        self.mouse.move(x, y, steps=steps)

    def drag_to(self, share: float) -> None:
        self.grab()
        self.move(share, steps=4)
        self.mouse.up()
