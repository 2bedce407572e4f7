"""An export keeps a ledger of what it wrote, so that the next one replaces nothing else."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from .._support.inputs import InputError

LEDGER = ".gdtutor-export.json"
PAGE_NAME = re.compile(r"(slides/)?\w+\.html")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _refusal(folder: Path, names: list[str]) -> InputError:
    return InputError(
        f"Nothing was written. These files in {folder} are not as an earlier export left them: "
        f"{', '.join(names)}. Move them away, or export to another folder."
    )


def _entries(folder: Path) -> dict[str, str]:
    try:
        entries = dict(json.loads((folder / LEDGER).read_bytes())["sha256"])
        if all(map(PAGE_NAME.fullmatch, entries)):
            return entries
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        pass
    raise _refusal(folder, [LEDGER])


def check(folder: Path, names: Iterable[str]) -> None:
    """Refuse if writing these pages, and removing the earlier ones, would lose someone's work."""
    entries = _entries(folder)

    def in_the_way(name: str) -> bool:
        path = folder / name
        if path.is_symlink() or path.is_dir():
            return True
        return path.exists() and _digest(path.read_bytes()) != entries.get(name)

    pages = sorted({*names, *entries})
    parents = {(folder / name).parent for name in pages}
    blocked = [path.name for path in parents if path.exists() and not path.is_dir()]
    if blocked := blocked + list(filter(in_the_way, pages)):
        raise _refusal(folder, blocked)


def write(folder: Path, pages: dict[str, str]) -> None:
    """Replace the earlier export, if any, with these pages."""
    check(folder, pages)
    entries = _entries(folder)
    try:
        for name in entries.keys() - pages.keys():
            (folder / name).unlink(missing_ok=True)
            del entries[name]
        for name, page in pages.items():
            content = page.encode()
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            entries[name] = _digest(content)
    finally:  # even after Ctrl-C, the next export must know which pages are its own
        (folder / LEDGER).write_text(json.dumps({"sha256": entries}, indent=1), encoding="utf-8")
