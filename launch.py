"""Set up gdtutor in a folder called .venv, beside this file, and run it.

python launch.py         opens the course; any arguments go to the gdtutor command
python launch.py test    runs the tests; any further arguments go to pytest
"""

import os
import signal
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python, to say so)
    sys.exit("gdtutor needs Python 3.11 or newer. This is Python " + sys.version.split()[0] + ".")

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(testing):
    """A receipt records each install, so that later starts need no network."""
    wanted = os.fsencode(CHECKOUT) + (CHECKOUT / "pyproject.toml").read_bytes()
    receipts = [VENV / "installed", VENV / "installed-for-tests"][: 1 + testing]
    if Path(PYTHON).exists() and receipts[-1].exists() and receipts[-1].read_bytes() == wanted:
        return
    print("Installing gdtutor in .venv. This needs the network, and a few minutes.", flush=True)
    made = Path(PYTHON).exists() and receipts[0].exists()
    if not made and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    target = ".[test]" if testing else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", target], cwd=CHECKOUT):
        sys.exit("The install failed: pip says why above. Check the network, or delete .venv.")
    for receipt in receipts:
        receipt.write_bytes(wanted)


testing = sys.argv[1:2] == ["test"]
try:
    install(testing)
except KeyboardInterrupt:
    sys.exit("Stopped. Run this again to finish the install.")
if testing:
    os.chdir(CHECKOUT)
command = [PYTHON, "-m", "pytest" if testing else "gdtutor"] + sys.argv[1 + testing :]
if os.name != "nt":
    os.execv(PYTHON, command)  # become the command, so that signals reach it
signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl-C to the command too
sys.exit(subprocess.call(command))
