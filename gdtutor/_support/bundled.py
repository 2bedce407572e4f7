"""Where the lessons and the data sets are."""

from pathlib import Path
from typing import Literal


def bundled(folder: Literal["notebooks", "data"]) -> Path:
    """A wheel carries the folder inside the package; a checkout keeps it next door."""
    package = Path(__file__).resolve().parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
