"""Time the import, each lesson's Run All and the export: python tools/benchmark_course.py"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from timeit import timeit

from lab import chromium, jupyterlab, run_all

from gdtutor.course.lessons import copy_missing, originals


def python(*arguments: str) -> float:
    run = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    return timeit(run, number=1)


if __name__ == "__main__":
    for code in ["import numpy", "import gdtutor", "from gdtutor import explore"]:
        print(f"{code}: {min(python('-c', code) for _ in range(5)):.2f} s")
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        copy_missing(Path(scratch), solutions=True)
        with jupyterlab(browser, Path(scratch)) as lab:
            for lesson in originals():
                with lab.open(lesson.name) as page:
                    print(f"{lesson.stem}: {timeit(partial(run_all, page), number=1):.1f} s")
        print(f"export: {python('-m', 'gdtutor', 'export', str(Path(scratch, 'site'))):.0f} s")
