"""launch.py, in a small project whose install needs no network."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCH = Path(__file__).parents[1] / "launch.py"
PIP = """
import pathlib, sys, time
print("Collecting numpy", flush=True)
time.sleep(0.3)
with open("installs", "a") as installs:
    print(sys.argv[-1], file=installs)
if pathlib.Path("offline").exists():
    sys.exit("ERROR: no connection")
"""


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """A copy of launch.py. It makes a real .venv, but the pip in it only notes what it is asked."""
    shutil.copy(LAUNCH, tmp_path)
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("launch", tmp_path / "launch.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    real_call = subprocess.call

    def call(command, **options):
        if command[1:3] != ["-m", "venv"]:
            return real_call(command, **options)
        status = real_call([*command, "--without-pip"])
        for packages in module.VENV.glob("[Ll]ib/**/site-packages"):
            (packages / "pip.py").write_text(f"if __name__ == '__main__': exec({PIP!r})")
        return status

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return module


def installs(launch):
    return (launch.CHECKOUT / "installs").read_text().split()


def test_it_installs_only_when_it_must(launch):
    for testing in (False, False, True, True, False):
        launch.install(testing)
    assert installs(launch) == [".", ".[test]"]
    (launch.CHECKOUT / "pyproject.toml").write_text("second")
    launch.install(True)
    launch.install(False)
    assert installs(launch) == [".", ".[test]", ".[test]"]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["fresh", "a b"], "gdtutor ['fresh', 'a b']"), (["test", "-q"], "pytest ['-q']")],
)
def test_it_passes_on_arguments_and_the_exit_status(launch, arguments, shown):
    (launch.CHECKOUT / "gdtutor").mkdir()
    for name, file in [("gdtutor", "gdtutor/__main__.py"), ("pytest", "pytest.py")]:
        code = f"import sys; print({name!r}, sys.argv[1:]); sys.exit(7)"
        (launch.CHECKOUT / file).write_text(code)
    launch.install(True)
    done = subprocess.run([sys.executable, launch.__file__, *arguments], capture_output=True)
    assert (done.returncode, done.stdout.decode().strip()) == (7, shown)


def test_it_shows_progress(launch, capsys):
    launch.SECONDS_BETWEEN_REPORTS = 0.02
    launch.install(False)
    assert re.search(r"\d s  Collecting numpy\n", capsys.readouterr().out)


def test_it_starts_over_when_its_python_has_been_removed(launch):
    launch.install(True)
    gone = launch.CHECKOUT / "removed"
    (launch.VENV / "pyvenv.cfg").write_text(f"home = {gone}\n")  # Windows follows this
    for link in filter(Path.is_symlink, list(launch.VENV.glob("bin/python*"))):
        link.unlink()
        link.symlink_to(gone / "python")
    assert not launch.can_run("pass")
    launch.install(False)
    launch.install(True)
    assert launch.can_run("import pip") and installs(launch) == [".[test]", ".", ".[test]"]


def test_it_keeps_a_working_venv_that_it_did_not_make(launch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", launch.VENV], check=True)
    (launch.VENV / "my package").touch()
    (launch.CHECKOUT / "offline").touch()
    for _ in range(2):
        with pytest.raises(SystemExit, match="The install failed"):
            launch.install(False)
    assert (launch.VENV / "my package").exists()


def test_a_failed_first_install_is_explained_and_begun_afresh(launch, capfd):
    (launch.CHECKOUT / "offline").touch()
    with pytest.raises(SystemExit, match="The install failed: pip says why above"):
        launch.install(False)
    assert "no connection" in capfd.readouterr().err
    (launch.VENV / "half a package").touch()
    (launch.CHECKOUT / "offline").unlink()
    launch.install(False)
    assert installs(launch) == [".", "."] and not (launch.VENV / "half a package").exists()


def test_python3_venv_is_advised_only_when_it_is_missing(launch):
    launch.VENV.touch()
    with pytest.raises(SystemExit, match="Could not make .venv") as refusal:
        launch.install(False)
    assert "python3-venv" not in str(refusal.value)
    launch.find_spec = lambda _: None
    with pytest.raises(SystemExit, match="install python3-venv"):
        launch.install(False)


@pytest.mark.parametrize(
    ("windows", "length", "is_blamed"), [(True, 98, True), (True, 40, False), (False, 98, False)]
)
def test_a_long_path_is_named_as_the_cause_on_windows(launch, windows, length, is_blamed):
    launch.WINDOWS, launch.CHECKOUT = windows, Path("x" * length)
    with pytest.raises(SystemExit) as refusal:
        launch.give_up("The install failed.")
    assert (f"{length} characters" in str(refusal.value)) == is_blamed


def test_it_refuses_an_old_python():
    script = f"import runpy, sys; sys.version_info = (3, 10); runpy.run_path({os.fspath(LAUNCH)!r})"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1 and "needs Python 3.11 or newer" in done.stderr
