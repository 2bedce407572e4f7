"""What nbval cannot see: the stored form of each lesson, its links and its exercises."""

import ast
import dis
import json
import re
from pathlib import Path

import nbformat
import pytest

from gdtutor._support.bundled import bundled
from gdtutor.course import lessons
from gdtutor.exercises.challenges import CHALLENGES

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


def solution_in(cell):
    [code] = re.findall(r"```python\n(.*?)```", cell.source, re.S)
    return code


def draws(cell):
    return cell.cell_type == "code" and bool(re.search(r"gd\.plot\.|plt\.", cell.source))


def do_the_lesson(cells, skipped):
    """Run the cells and solve the exercises, and count those."""
    names, exercises = {}, 0
    for i, cell in enumerate(cells):
        if cell.cell_type == "code" and not skipped(cell):
            exec(cell.source, names)
        if "exercise" in tags(cell):
            check = cell.source.splitlines()[-1]
            assert not eval(check, names).attempted
            assert [tags(cells[i + 1]), tags(cells[i + 2])] == [["hints"], ["solution"]]
            exec(solution_in(cells[i + 2]), names)
            assert eval(check, names).passed, check
            exercises += 1
    return exercises


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_each_starter_fails_and_each_solution_passes(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    cells = nbformat.read(path, as_version=4).cells
    imports = [i for i, cell in enumerate(cells) if "needs-extra" in tags(cell)]
    optional = cells[imports[0] :] if imports else []  # the exercises must work without these
    assert 3 <= do_the_lesson(cells, lambda c: c in optional and "exercise" not in tags(c)) <= 6


def names_in(cell, context):
    tree = ast.parse(cell.source)
    if context is ast.Load:
        inner = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        used = (n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Load))
        return {node.id for node in used if isinstance(node, ast.Name)} - inner
    code = compile(tree, "<cell>", "exec")
    return {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_NAME"}


@each_lesson
def test_no_later_cell_needs_a_figure_or_a_section_that_may_be_skipped(path):
    from_a_figure, from_an_aside = set(), set()
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type != "code":
            continue
        made = names_in(cell, ast.Store)
        needed = names_in(cell, ast.Load) - made
        assert not needed & from_a_figure, cell.source
        assert "deeper" in tags(cell) or not needed & from_an_aside, cell.source
        from_a_figure = from_a_figure | made if draws(cell) else from_a_figure - made
        from_an_aside = from_an_aside | made if "deeper" in tags(cell) else from_an_aside - made


@each_lesson
def test_a_fold_holds_just_the_cells_that_go_deeper(path):
    is_folded = False
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            is_folded = cell.metadata.get("jp-MarkdownHeadingCollapsed", False)
            assert is_folded == cell.source.startswith("### Going deeper")
        assert is_folded == ("deeper" in tags(cell)), cell.source


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_no_answer_is_printed_above_its_exercise(path):
    cells = nbformat.read(path, as_version=4).cells
    for i, cell in enumerate(cells):
        if "solution" in tags(cell) and "def " in cell.source:
            above = "\n".join(c.source for c in cells[: i - 2] if c.cell_type == "code")
            lines = solution_in(cell).splitlines()[1:]
            assert not all(line.strip().removeprefix("return ") in above for line in lines)


@pytest.mark.parametrize("path", LESSONS[2:], ids=lambda path: path.stem)
def test_a_lesson_ends_with_a_challenge_and_links_to_the_glossary(path):
    cells = nbformat.read(path, as_version=4).cells
    last = max(i for i, cell in enumerate(cells) if "exercise" in tags(cell))
    assert cells[last - 1].source.startswith("### Challenge")
    assert re.search(r'gd.check\("(\w+)"', cells[last].source)[1] in CHALLENGES
    assert any(f"({lessons.GLOSSARY})" in cell.source for cell in cells)


def words_on_the_main_path(path):
    cells = json.loads(path.read_bytes())["cells"]
    shown = [cell for cell in cells if "deeper" not in cell["metadata"].get("tags", [])]
    text = ""
    for cell in shown:
        text += " " + re.sub(r"(?s)<details><summary>(?!<b>Run).*", "", "".join(cell["source"]))
    return len(text.split())


def test_the_cores_main_path_is_no_longer_than_in_the_first_release():
    released = sorted(Path(__file__).parent.glob("released/lessons/0[0-5]*.ipynb"))
    now, then = (sum(map(words_on_the_main_path, paths)) for paths in (LESSONS[:6], released))
    assert now <= then - 300  # a released copy also has the words on its folds
