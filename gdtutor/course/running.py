"""Run lessons from top to bottom, each in a kernel of its own."""

import re
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from .._support.inputs import InputError
from . import kernel, lessons

AT_ONCE = 2
SECONDS_PER_CELL = 600


def execute(
    notebook: NotebookNode,
    name: str,
    variables: dict[str, str] | None = None,
    before_each_cell: Callable[..., None] | None = None,
) -> None:
    """Give the notebook new outputs, from a kernel that has these extra environment variables."""
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=kernel.ThisPython()),
        timeout=SECONDS_PER_CELL,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        on_cell_start=before_each_cell,
    )
    environment = kernel.environment() | (variables or {})
    try:
        # A lesson may save files. Windows can hold on to the folder after the kernel has gone.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            client.execute(cwd=scratch, env=environment, stderr=subprocess.DEVNULL, cleanup_kc=True)
    except CellExecutionError as error:
        cause = re.sub(r"\s+", " ", f"{error.ename}: {error.evalue}")
        raise InputError(f"A cell of {name} failed with {cause}") from error
    except (RuntimeError, TimeoutError) as error:  # the kernel died, or never answered
        raise InputError(f"{name} did not finish: {error}") from error
    for cell in notebook.cells:  # a pyplot figure cannot describe itself, so its cell does
        for output in cell.get("outputs", []):
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata["image/png"] = {"alt": cell.metadata["alt"]}


def run(paths: list[Path], solutions: bool) -> Iterator[tuple[Path, NotebookNode]]:
    """Each lesson with fresh outputs, in order."""
    abandoned = threading.Event()

    def stop_if_abandoned(**_: Any) -> None:
        if abandoned.is_set():
            raise InterruptedError

    def run_one(path: Path) -> tuple[Path, NotebookNode]:
        if lessons.needs_extra(path):  # its stored outputs will do
            return path, lessons.read(path, solutions, outputs=True)
        notebook = lessons.read(path, solutions)
        execute(notebook, path.name, {"GDTUTOR_EXPORT": "1"}, stop_if_abandoned)
        return path, notebook

    with ThreadPoolExecutor(AT_ONCE) as pool:
        try:
            yield from pool.map(run_one, paths)
        finally:
            abandoned.set()
