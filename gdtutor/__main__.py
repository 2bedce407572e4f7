"""`python -m gdtutor` is the `gdtutor` command, and so is `python PATH/TO/gdtutor`."""

import sys
from pathlib import Path

if not __package__:  # run by its path: Python is looking inside the package, not beside it
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from gdtutor.course.command import main

sys.exit(main())
