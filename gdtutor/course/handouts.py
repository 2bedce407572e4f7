"""A handout is a working folder without solutions. Whatever is added to it has none either."""

import re
from pathlib import Path

from . import whole_files
from .lessons import NO_SOLUTIONS

MARKER = ".gdtutor-no-solutions"


def mark(folder: Path) -> None:
    """Keep the folder a handout even if all its lessons are deleted."""
    whole_files.create(folder / MARKER, b"gdtutor adds no solutions to this folder.\n")


def is_handout(folder: Path) -> bool:
    """Hidden files get lost on the way to a class, so the notebooks are asked too, by majority."""
    if (folder / MARKER).exists():
        return True
    for pattern in ("*.ipynb", "*/*.ipynb"):  # the lessons may have been tidied into a sub-folder
        answers = [_has_solutions(path) for path in folder.glob(pattern)]
        if True in answers or False in answers:
            return answers.count(False) >= answers.count(True)
    return False


def holding_solutions(folder: Path) -> list[Path]:
    """JupyterLab's hidden checkpoints count too: they get handed out with the folder."""
    patterns = ["*.ipynb", ".ipynb_checkpoints/*.ipynb", "*_damaged*.txt"]
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    return sorted(filter(_has_solutions, paths))


def _has_solutions(path: Path) -> bool | None:
    """None for a file that never had any to leave out, or that cannot be read."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    if _holds_tag(content, "solution"):
        return True
    if _holds_tag(content, "hints") or f'"{NO_SOLUTIONS}"'.encode() in content:
        return False
    return None


def _holds_tag(content: bytes, tag: str) -> bool:
    """Search the text instead of parsing it, so that a damaged notebook counts too."""
    return bool(re.search(rf'"tags":\s*\[[^\]]*"{tag}"'.encode(), content))
