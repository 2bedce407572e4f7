"""`gdtutor start`, `gdtutor fresh` and launch.py."""

import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest

from gdtutor.course import lessons
from gdtutor.course.command import main

LESSON = "03_learning_rate.ipynb"


def cells(folder):
    paths = sorted(folder.glob("*.ipynb"))
    return [cell for path in paths for cell in nbformat.read(path, as_version=4).cells]


def solutions(folder):
    return [cell for cell in cells(folder) if lessons.tagged(cell, "solution")]


def copy(folder, *options):
    return main(["start", str(folder), "--copy-only", *options])


def test_copies_have_every_cell_and_no_output(tmp_path):
    assert copy(tmp_path / "new" / "folder") == 0
    copied, stored = cells(tmp_path / "new" / "folder"), cells(lessons.originals()[0].parent)
    for mine, original in zip(copied, stored, strict=True):
        if original.cell_type == "markdown" and lessons.tagged(original, "reveal"):
            assert mine.source.startswith("<details>") and original.source in mine.source
        else:
            assert mine.source == original.source
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copied)


def test_start_is_the_default_command_and_home_the_default_place(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert main(["--copy-only"]) == 0
    assert (tmp_path / "gdtutor-lessons" / LESSON).exists()


def test_a_learners_file_is_kept_and_a_missing_one_comes_back(tmp_path):
    copy(tmp_path)
    (tmp_path / LESSON).write_text("my work")
    (tmp_path / "00_start_here.ipynb").unlink()
    assert copy(tmp_path, "--no-solutions") == 0
    assert (tmp_path / LESSON).read_text() == "my work"
    assert (tmp_path / "00_start_here.ipynb").exists()


def test_no_solutions_drops_those_cells_alone(tmp_path, capsys):
    full, bare = tmp_path / "full", tmp_path / "bare"
    copy(full)
    copy(bare, "--no-solutions")
    assert solutions(full)
    assert cells(bare) == [cell for cell in cells(full) if cell not in solutions(full)]
    assert capsys.readouterr().err == ""


def test_no_solutions_names_the_notebooks_that_still_hold_them(tmp_path, capsys):
    copy(tmp_path)
    copy(tmp_path, "--no-solutions")
    warning = capsys.readouterr().err
    assert "still hold solutions" in warning and LESSON in warning


@pytest.mark.parametrize("name", ["3", "03", "03_learning_rate", LESSON])
def test_fresh_copies_take_new_names(tmp_path, name):
    (tmp_path / LESSON).write_text("my work")
    for _ in range(2):
        assert main(["fresh", name, str(tmp_path), "--no-solutions"]) == 0
    assert (tmp_path / LESSON).read_text() == "my work"
    (tmp_path / LESSON).unlink()
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["03_learning_rate_fresh.ipynb", "03_learning_rate_fresh_2.ipynb"]
    assert cells(tmp_path) and not solutions(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fresh", "42", "."], "no lesson '42'"),
        (["start", "file"], "is a file"),
        (["start", "file/inside"], "inside"),
    ],
)
def test_an_error_is_one_plain_line(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("gdtutor: ") and cause in line


@pytest.mark.parametrize("arguments", [["--port", "70000"], ["--port", "x"], ["exprot"]])
def test_bad_arguments_are_refused(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert repr(arguments[-1]) in capsys.readouterr().err


def test_a_console_that_knows_only_ascii(tmp_path):
    command = [sys.executable, "-m", "gdtutor", "start", str(tmp_path / "课程"), "--copy-only"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "课程" / LESSON).exists()


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_jupyterlab_opens_lesson_00_with_this_python_and_stops_cleanly(tmp_path, stop):
    home = tmp_path / "jupyter"
    decoy = home / "kernels" / "python3"
    decoy.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (decoy / "kernel.json").write_text(json.dumps(spec))
    careless = {"ServerApp": {"port_retries": 0}, "IdentityProvider": {"token": ""}}
    (home / "jupyter_server_config.json").write_text(json.dumps(careless))
    places = {f"JUPYTER_{name}": str(home) for name in ("PATH", "CONFIG_DIR", "RUNTIME_DIR")}
    command = [sys.executable, "-m", "gdtutor", "start", str(tmp_path), "--no-browser", "--port=0"]
    with subprocess.Popen(
        command, env=os.environ | places, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(line.strip() for line in server.stdout if "http" in line)
            form = r"(http://127\.0\.0\.1:\d+)/lab/tree/00_start_here\.ipynb\?token=(\w+)"
            origin, token = re.fullmatch(form, address).groups()

            def ask(path, token=token, data=None):
                request = Request(origin + path, data, {"Authorization": f"token {token}"})
                with build_opener(ProxyHandler({})).open(request) as answer:
                    return answer.read().decode()

            with pytest.raises(HTTPError, match="403") as refusal:
                ask("/api/contents", token="")
            refusal.value.close()
            assert LESSON in ask("/api/contents")
            settings = json.loads(re.search(r'config-data"[^>]*>([^<]*)', ask("/lab"))[1])
            assert settings["news"] == {"disabled": True}
            assert any("announcements" in name for name in settings["disabledExtensions"])
            assert not settings["extensionManager"]["can_install"]
            specs = json.loads(ask("/api/kernelspecs"))["kernelspecs"]
            assert [kernel["spec"]["argv"][0] for kernel in specs.values()] == [sys.executable]
            ask("/api/kernels", data=b"{}")
            assert list(home.glob("kernel-*.json"))
        finally:
            server.send_signal(stop)
    assert server.returncode == 0
    assert not [*home.glob("kernel-*.json"), *home.glob("jpserver-*")]


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Run a copy of launch.py. Its commands are listed, like "pip .", instead of being run."""
    shutil.copy(Path(__file__).parents[1] / "launch.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*arguments, failing=None):
        ran = []

        def call(command, **_):
            module, *rest = command[2:]
            ran.append(" ".join([module, *{"venv": [], "pip": rest[-1:]}.get(module, rest)]))
            for name in ("bin/python", "Scripts/python.exe"):
                (tmp_path / ".venv" / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / ".venv" / name).touch()
            return int(module == failing)

        monkeypatch.setattr(subprocess, "call", call)
        monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(call(command)))
        monkeypatch.setattr(sys, "argv", ["launch.py", *arguments])
        with pytest.raises(SystemExit) as ending:
            runpy.run_path(str(tmp_path / "launch.py"))
        return ending.value.code or ran

    return run


def test_launch_installs_only_when_it_must(launch, tmp_path):
    assert launch("--no-browser") == ["venv", "pip .", "gdtutor --no-browser"]
    assert launch() == ["gdtutor"]
    assert launch("test", "-q") == ["pip .[test]", "pytest -q"]
    assert launch("test") == ["pytest"]
    (tmp_path / "pyproject.toml").write_text("second")
    assert launch("test") == ["pip .[test]", "pytest"]
    assert launch() == ["gdtutor"]


def test_launch_explains_a_failed_install_and_tries_again(launch):
    assert "Could not make .venv" in launch(failing="venv")
    assert "The install failed" in launch(failing="pip")
    assert launch() == ["venv", "pip .", "gdtutor"]


def test_launch_refuses_an_old_python(launch, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 10, 0))
        message = launch()
    assert "needs Python 3.11 or newer" in message
