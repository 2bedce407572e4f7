"""What nbval cannot see: the stored form of each lesson, its links and its exercises."""

import re

import nbformat
import pytest

from gdtutor._support.bundled import bundled

LESSONS = sorted(bundled("notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def tags(cell):
    return cell.metadata.get("tags", [])


@each_lesson
def test_stored_form(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert cell.cell_type != "code" or cell.execution_count
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr"
            assert not any("widget" in kind for kind in output.get("data", {}))
            if "image/png" in output.get("data", {}):
                assert len(output.metadata["image/png"]["alt"]) > 20
        for target in re.findall(r"\]\(([^)]+)\)", cell.source):
            assert (path.parent / target).exists()


@each_lesson
def test_a_prediction_comes_before_each_reveal(path):
    cells = nbformat.read(path, as_version=4).cells
    assert any("predict" in tags(cell) for cell in cells)
    for before, cell in zip(cells, cells[1:], strict=False):
        assert "reveal" not in tags(cell) or {"predict", "reveal"} & {*tags(before)}


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_each_starter_fails_and_each_solution_passes(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(path, as_version=4).cells
    names, exercises = {}, 0
    for i, cell in enumerate(cells):
        if cell.cell_type == "code":
            exec(cell.source, names)
        if "exercise" in tags(cell):
            check = cell.source.splitlines()[-1]
            starter = eval(check, names)
            assert not starter.passed and not starter.attempted
            assert [tags(cells[i + 1]), tags(cells[i + 2])] == [["hints"], ["solution"]]
            [solution] = re.findall(r"```python\n(.*?)```", cells[i + 2].source, re.S)
            exec(solution, names)
            assert eval(check, names).passed, check
            exercises += 1
    assert 3 <= exercises <= 5
