"""`python -m gdtutor` is the `gdtutor` command."""

import sys

from .course.command import main

sys.exit(main())
