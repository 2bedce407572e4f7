"""What `gdtutor start` and `gdtutor fresh` put in a folder."""

import os
import subprocess
import sys
from pathlib import Path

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
    assert cells(bare) == [cell for cell in cells(full) if not lessons.tagged(cell, "solution")]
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
    names = sorted(path.name for path in tmp_path.glob("*.ipynb"))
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
def test_an_error_is_one_line(tmp_path, monkeypatch, capsys, arguments, cause):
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


def rename_all(folder, pattern):
    for number, path in enumerate(sorted(folder.glob("*.ipynb"))):
        target = folder / pattern.format(number)
        target.parent.mkdir(exist_ok=True)
        path.rename(target)


def delete(folder, pattern):
    for path in folder.glob(pattern):
        path.unlink()


def add_lessons(folder):
    assert copy(folder) == 0 and main(["fresh", "3", str(folder)]) == 0
    assert (folder / LESSON).exists() and (folder / "03_learning_rate_fresh.ipynb").exists()


@pytest.mark.parametrize("new_name", ["mine {}.ipynb", "done/{}.ipynb"])
@pytest.mark.parametrize("is_released", [False, True])
def test_a_handout_is_known_by_its_notebooks(tmp_path, capsys, is_released, new_name):
    if is_released:
        for path in (Path(__file__).parent / "released/lessons").glob("*.ipynb"):
            notebook = nbformat.read(path, as_version=4)
            notebook.cells = [
                cell for cell in notebook.cells if not lessons.tagged(cell, "solution")
            ]
            nbformat.write(notebook, tmp_path / path.name)
    else:
        copy(tmp_path, "--no-solutions")
    delete(tmp_path, ".*")
    rename_all(tmp_path, new_name)
    add_lessons(tmp_path)
    assert not solutions(tmp_path)
    assert "made without solutions" in capsys.readouterr().out


@pytest.mark.parametrize("lost", [["*.ipynb"], [".*", "0[1-9]*", "10*"]])
def test_a_handout_that_has_lost_its_exercises_stays_one(tmp_path, lost):
    copy(tmp_path, "--no-solutions")
    for pattern in lost:
        delete(tmp_path, pattern)
    add_lessons(tmp_path)
    assert not solutions(tmp_path)


def test_one_odd_notebook_does_not_change_a_folders_kind(tmp_path, capsys):
    full, bare = tmp_path / "full", tmp_path / "bare"
    copy(full)
    copy(bare, "--no-solutions")
    delete(bare, ".*")
    (full / LESSON).rename(tmp_path / "solved.ipynb")
    (bare / LESSON).rename(full / "unsolved.ipynb")
    (tmp_path / "solved.ipynb").rename(bare / "solved.ipynb")
    add_lessons(full)
    add_lessons(bare)
    assert "solved.ipynb" in capsys.readouterr().err
    for name in (LESSON, "03_learning_rate_fresh.ipynb"):
        assert b'"solution"' in (full / name).read_bytes()
        assert b'"solution"' not in (bare / name).read_bytes()


def test_solutions_in_a_damaged_lesson_are_named_too(tmp_path, capsys):
    (tmp_path / LESSON).write_bytes(lessons.find("3").read_bytes()[:-50])
    copy(tmp_path, "--no-solutions")
    assert "03_learning_rate_damaged.txt" in capsys.readouterr().err


def test_a_fresh_copy_beside_the_originals_is_no_new_lesson(tmp_path, monkeypatch):
    copy(tmp_path)
    monkeypatch.setattr(lessons, "bundled", lambda _: tmp_path)
    before = lessons.originals()
    assert main(["fresh", "3", str(tmp_path)]) == 0
    assert lessons.originals() == before


def test_start_says_which_lessons_have_a_newer_edition(tmp_path, capsys):
    copy(tmp_path)
    copy(tmp_path)
    assert "newer edition" not in capsys.readouterr().out and "梯度" in (
        tmp_path / "glossary.md"
    ).read_text("utf-8")
    for path in (Path(__file__).parent / "released/lessons").glob("0[35]*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    copy(tmp_path)
    assert "newer edition of 03 and 05." in capsys.readouterr().out
    main(["fresh", "3", str(tmp_path)])
    copy(tmp_path)
    assert "newer edition of 05." in capsys.readouterr().out
