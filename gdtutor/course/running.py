"""Run lessons from top to bottom, each in a kernel of its own."""

import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from .._support.inputs import InputError
from . import lessons
from .kernel import ThisPython

AT_ONCE = 2
SECONDS_PER_CELL = 600


def run(paths: list[Path], solutions: bool) -> Iterator[tuple[Path, NotebookNode]]:
    """Each lesson with fresh outputs, in order."""
    abandoned = threading.Event()

    def stop_if_abandoned(**_: Any) -> None:
        if abandoned.is_set():
            raise InterruptedError

    def run_one(path: Path) -> tuple[Path, NotebookNode]:
        client = NotebookClient(
            lessons.read(path, solutions),
            km=AsyncKernelManager(kernel_spec_manager=ThisPython()),
            timeout=SECONDS_PER_CELL,
            coalesce_streams=True,
            store_widget_state=False,
            on_cell_start=stop_if_abandoned,
        )
        environment = os.environ | {"GDTUTOR_EXPORT": "1"}
        try:
            with tempfile.TemporaryDirectory() as scratch:  # a lesson may save files
                return path, client.execute(
                    cwd=scratch, env=environment, stderr=subprocess.DEVNULL, cleanup_kc=True
                )
        except CellExecutionError as error:
            cause = re.sub(r"\s+", " ", f"{error.ename}: {error.evalue}")
            raise InputError(f"A cell of {path.name} failed with {cause}") from error
        except (RuntimeError, TimeoutError) as error:  # the kernel died, or never answered
            raise InputError(f"{path.name} did not finish: {error}") from error

    with ThreadPoolExecutor(AT_ONCE) as pool:
        try:
            yield from pool.map(run_one, paths)
        finally:
            abandoned.set()
