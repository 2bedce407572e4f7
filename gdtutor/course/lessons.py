"""The lessons, and a learner's copies of them. No copy is ever overwritten."""

import json
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .._support.bundled import bundled
from .._support.inputs import InputError

UNFOLD = "<b>Run the cell above, then open this to see why</b>"


def originals() -> list[Path]:
    folder = bundled("notebooks")
    paths = sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    if not paths:
        raise InputError(f"There are no lessons in {folder}. Install gdtutor again.")
    return paths


def find(name: str) -> Path:
    """The lesson that is called 3, 03, 03_learning_rate or 03_learning_rate.ipynb."""
    for path in originals():
        if name.zfill(2) in (path.name[:2], path.stem, path.name):
            return path
    names = ", ".join(path.stem for path in originals())
    raise InputError(f"There is no lesson {name!r}. The lessons are {names}.")


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def read(path: Path, solutions: bool) -> NotebookNode:
    """A lesson with no outputs, which would give away the answers to its predictions."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if solutions or not tagged(cell, "solution")]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def for_a_learner(path: Path, solutions: bool) -> NotebookNode:
    """The explanation after a prediction would give it away too, so it is folded."""
    notebook = read(path, solutions)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and tagged(cell, "reveal"):
            cell.source = f"<details><summary>{UNFOLD}</summary>\n\n{cell.source}\n\n</details>"
    return notebook


def _create(notebook: NotebookNode, path: Path) -> bool:
    """Write a new file. Says False, and writes nothing, if the name is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            nbformat.write(notebook, file)
    except FileExistsError:
        return False
    return True


def copy_missing(folder: Path, solutions: bool) -> int:
    """Copy the lessons that the folder lacks, and count them."""
    return sum(_create(for_a_learner(path, solutions), folder / path.name) for path in originals())


def copy_fresh(lesson: Path, folder: Path, solutions: bool) -> Path:
    notebook = for_a_learner(lesson, solutions)
    names = (f"{lesson.stem}_fresh{f'_{n}' * (n > 1)}.ipynb" for n in count(1))
    return next(folder / name for name in names if _create(notebook, folder / name))


def holding_solutions(folder: Path) -> list[Path]:
    """JupyterLab's hidden checkpoints count too: they get handed out with the folder."""
    paths = [*folder.glob("*.ipynb"), *folder.glob(".ipynb_checkpoints/*.ipynb")]
    return sorted(filter(_has_solution, paths))


def _has_solution(path: Path) -> bool:
    try:
        return any(tagged(cell, "solution") for cell in json.loads(path.read_bytes())["cells"])
    except (OSError, ValueError, KeyError, TypeError):  # not a readable notebook
        return False
