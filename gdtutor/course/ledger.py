"""An export keeps a ledger of what it wrote, so that the next one replaces nothing else."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from .._support.inputs import InputError
from . import whole_files

LEDGER = ".gdtutor-export.json"
PAGE_NAME = re.compile(r"(slides/)?\w+\.html")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _entries(folder: Path) -> set[tuple[str, str]] | None:
    """Each page's name and digest: two, after an unfinished export. None if it is no ledger."""
    try:
        ledger = json.loads((folder / LEDGER).read_bytes())
        entries = {*ledger["sha256"].items(), *ledger.get("pending", {}).items()}
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    return entries if all(PAGE_NAME.fullmatch(name) for name, _ in entries) else None


def _record(folder: Path, **digests: dict[str, str]) -> None:
    whole_files.replace(folder / LEDGER, json.dumps(digests, indent=1).encode())


def check(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """The digests of the earlier pages. Refuses if replacing them would lose someone's work."""
    entries, blocked = _entries(folder), []
    if entries is None:
        entries, blocked = set(), [LEDGER]
    pages = {name: folder / name for name in sorted({*names, *dict(entries)})}
    found = {name: _digest(path.read_bytes()) for name, path in pages.items() if path.is_file()}

    def in_the_way(name: str) -> bool:
        if pages[name].is_symlink() or pages[name].is_dir():
            return True
        return name in found and (name, found[name]) not in entries

    parents = {path.parent for path in pages.values()}
    blocked += [path.name for path in parents if path.exists() and not path.is_dir()]
    blocked += filter(in_the_way, pages)
    if blocked:
        raise InputError(
            f"Nothing was written. These files in {folder} are not as an earlier export left them: "
            f"{', '.join(blocked)}. Move them away, or export to another folder."
        )
    return found


def write(folder: Path, pages: dict[str, str]) -> None:
    """Replace the earlier export, if any, with these pages."""
    earlier = check(folder, pages)
    digests = {name: _digest(page.encode()) for name, page in pages.items()}
    # Recorded first, so that wherever this run stops, the next one knows every page as its own.
    _record(folder, sha256=earlier, pending=digests)
    for name in earlier.keys() - pages.keys():
        (folder / name).unlink()
    for name, page in pages.items():
        whole_files.replace(folder / name, page.encode())
    _record(folder, sha256=digests)
