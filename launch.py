"""Set up gdtutor in a folder called .venv, beside this file, and run it.

python launch.py         opens the course; any arguments go to the gdtutor command
python launch.py test    runs the tests; any further arguments go to pytest
"""

import os
import signal
import subprocess
import sys
import time

if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python, to say so)
    sys.exit("gdtutor needs Python 3.11 or newer. This is Python " + sys.version.split()[0] + ".")

from importlib.util import find_spec
from pathlib import Path

WINDOWS = sys.platform == "win32"
CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if WINDOWS else "bin/python"))
RECEIPT, TEST_RECEIPT = VENV / "installed", VENV / "installed-for-tests"
UNFINISHED = VENV / "unfinished"
LOG = VENV / "install.log"
SECONDS_BETWEEN_REPORTS = 3
LONG_PATH = 90  # Windows allows 259 characters, and JupyterLab's files add over 160 to the folder's


def can_run(code: str) -> bool:
    try:
        return subprocess.call([PYTHON, "-c", code], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv() -> None:
    # A .venv dies with the Python that made it, and pip takes half a package for a whole one.
    from_scratch = UNFINISHED.exists() or not can_run("pass")
    if not find_spec("ensurepip"):
        sys.exit("This Python cannot make .venv. On Debian or Ubuntu, install python3-venv first.")
    print(f"Making {VENV}", flush=True)
    options = ["--clear"] if from_scratch else []
    if subprocess.call([sys.executable, "-m", "venv", *options, str(VENV)]):
        give_up("Could not make .venv: the reason is above.")
    if from_scratch:
        UNFINISHED.touch()
    RECEIPT.unlink(missing_ok=True)
    TEST_RECEIPT.unlink(missing_ok=True)


def pip_install(target: str) -> None:
    """Show pip's errors, and now and then the latest of its hundreds of other lines."""
    print("Installing gdtutor. This needs the network, and a few minutes.", flush=True)
    command = [PYTHON, "-u", "-m", "pip", "install", "--progress-bar=off", "-e", target]
    began = time.monotonic()
    with LOG.open("wb") as log, subprocess.Popen(command, cwd=CHECKOUT, stdout=log) as pip:
        while pip.returncode is None:
            try:
                pip.wait(SECONDS_BETWEEN_REPORTS)
            except subprocess.TimeoutExpired:
                latest = LOG.read_text("ascii", "ignore").strip().rpartition("\n")[2].strip()
                print(f"{time.monotonic() - began:5.0f} s  {latest[:70]}", flush=True)
    if pip.returncode:
        give_up(f"The install failed: pip says why above, and more in {LOG}")


def give_up(what_failed: str) -> None:
    if WINDOWS and len(str(CHECKOUT)) > LONG_PATH:
        sys.exit(
            f"{what_failed}\nThis folder's path has {len(str(CHECKOUT))} characters, which is "
            "probably too long for Windows. Move the folder to a shorter path, such as "
            "C:\\gdtutor, and run this again."
        )
    sys.exit(f"{what_failed}\nPut that right and run this again. Or delete .venv to start over.")


def install(testing: bool) -> None:
    """A receipt records each install, so that later starts need no network."""
    if UNFINISHED.exists() or not can_run("import pip"):
        make_venv()
    wanted = os.fsencode(CHECKOUT) + (CHECKOUT / "pyproject.toml").read_bytes()
    receipts = [RECEIPT, TEST_RECEIPT] if testing else [RECEIPT]
    if all(receipt.exists() and receipt.read_bytes() == wanted for receipt in receipts):
        return
    pip_install(".[test]" if testing else ".")
    for receipt in receipts:
        receipt.write_bytes(wanted)
    UNFINISHED.unlink(missing_ok=True)


def main(arguments: list[str]) -> None:
    testing = arguments[:1] == ["test"]
    try:
        install(testing)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish the install.")
    except OSError as error:
        give_up(f"The install failed: {error}")
    # Both name the checkout, as macOS can hide the .pth file through which Python would find it.
    if testing:
        os.chdir(CHECKOUT)
        os.environ["PYTHONPATH"] = str(CHECKOUT)
        command = [PYTHON, "-m", "pytest", *arguments[1:]]
    else:
        command = [PYTHON, str(CHECKOUT / "gdtutor"), *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)  # become the command, so that signals reach it
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl-C to the command too
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
