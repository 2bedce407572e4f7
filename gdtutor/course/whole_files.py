"""Write a file whole or not at all: as a hidden draft first, which then takes the file's name."""

import glob
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".gdtutor-draft"


def create(path: Path, content: bytes) -> bool:
    """Write a new file. Says False, and changes nothing, if the name is taken."""
    if os.path.lexists(path):
        _remove_drafts(path)
        return False
    with _draft(path, content) as draft:
        try:
            os.link(draft, path)  # unlike a rename, this never replaces a file
        except OSError:
            if os.path.lexists(path):
                return False
            draft.rename(path)  # USB sticks and some network drives have no hard links
    return True


def replace(path: Path, content: bytes) -> None:
    """Write a file, in place of any that has its name."""
    with _draft(path, content) as draft:
        draft.replace(path)


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}{DRAFT}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a network drive may not say that it is full until now
        yield draft
    except OSError as error:
        error.filename = str(path)  # the draft's name would mean nothing to the user
        raise
    finally:
        _remove_drafts(path)


def _remove_drafts(path: Path) -> None:
    """This run's draft, and any that a killed run left."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*{DRAFT}"):
        with suppress(OSError):
            draft.unlink()
