"""The lessons in real JupyterLab, on a 1280×720 screen."""

import re

import nbformat
import pytest
from lab import NOTEBOOK, Slider, jupyterlab, run_all, show_cell, write_notebook
from playwright.sync_api import expect

from gdtutor._support.bundled import bundled

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)
LESSONS = sorted(bundled("notebooks").glob("*.ipynb"))
BOXES = """card => ['.gd-backdrop', '.gd-marks'].map(
    part => card.querySelector(part).getBoundingClientRect().toJSON())"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for path in LESSONS:
        (folder / path.name).write_bytes(path.read_bytes())
    return folder


@pytest.fixture(scope="module")
def lab(browser, folder):
    with jupyterlab(browser, folder) as running:
        yield running


def widgets_of(page, path, selector=".gd-explorer"):
    """Scroll to each cell that makes an explorer, because JupyterLab draws only what is in view."""
    for index, cell in enumerate(nbformat.read(path, as_version=4).cells):
        wanted = ("choose_data" in cell.source) != (selector == ".gd-explorer")
        if cell.cell_type == "code" and "gd.explore." in cell.source and wanted:
            show_cell(page, index)
            widget = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] {selector}')
            expect(widget).to_be_visible()
            widget.scroll_into_view_if_needed()
            yield widget


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_run_all_and_move_every_slider(lab, path):
    with lab.open(path.name) as page:
        assert run_all(page) == []
        for explorer in widgets_of(page, path):
            caption, marks = explorer.locator(".gd-caption"), explorer.locator(".gd-marks")
            expect(caption).to_be_visible()
            height = explorer.bounding_box()["height"]
            assert height <= page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
            for label in explorer.locator(".widget-hslider .widget-label").all():
                assert label.evaluate("words => words.scrollWidth <= words.clientWidth")
            for handle in explorer.locator(".noUi-handle").all():
                for end, step_back in [(1.02, "ArrowLeft"), (-0.02, "ArrowRight")]:
                    Slider(handle).drag_to(end)
                    bound = handle.get_attribute("aria-valuemax" if end > 0 else "aria-valuemin")
                    expect(handle).to_have_attribute("aria-valuenow", bound)
                    handle.press(step_back)
                    expect(handle).not_to_have_attribute("aria-valuenow", bound)
                    assert explorer.bounding_box()["height"] == height
                    assert caption.evaluate("words => words.scrollHeight <= words.clientHeight + 1")
                before = marks.inner_html()
                Slider(handle).drag_to(0.45)
                expect(marks).not_to_have_js_property("innerHTML", before)
            backdrop, overlay = explorer.evaluate(BOXES)
            assert overlay == pytest.approx(backdrop, abs=0.6)
        assert not page.locator(".jp-RenderedText[data-mime-type$='stderr']").count()
    assert lab.outside == []


def test_lesson_03_converges_oscillates_and_diverges(lab):
    with lab.open(LESSONS[3].name, scale=2) as page:
        assert run_all(page) == []
        explorer = next(widgets_of(page, LESSONS[3]))
        caption, ruler = explorer.locator(".gd-caption"), explorer.locator(".gd-ruler")
        alpha, steps = (Slider(explorer.locator(".noUi-handle").nth(i)) for i in range(2))
        expect(ruler).to_have_text("")
        explorer.get_by_label("Show marks").check()
        expect(caption).to_contain_text("α = 0.01: smooth")

        for share, words in [(0.1, "crawling"), (0.6, "zigzag"), (0.95, "diverging")]:
            alpha.drag_to(share)
            expect(caption).to_contain_text(words)
        mark = ruler.get_by_text("2/L").bounding_box()
        alpha.drag_to((mark["x"] + mark["width"] / 2 - alpha.track["x"]) / alpha.track["width"])
        expect(caption).to_contain_text("on the edge")
        alpha.handle.press("ArrowRight")
        expect(caption).to_contain_text("diverging")

        # The browser holds back a slider's last move until the kernel has answered the one before.
        # Typing within that moment, as no person could, would let the move arrive last and win.
        page.wait_for_timeout(2000)
        for typed in ["0.0233", "0.0232", "7", "1e-9"]:
            explorer.get_by_label("Type α").fill(typed)
            explorer.get_by_label("Type α").press("Enter")
            expect(caption).to_contain_text(f"α = {typed}:")
            expect(explorer.locator(".gd-main .widget-readout")).to_have_text(typed)
        alpha.drag_to(1.02)
        expect(caption).to_contain_text("α = 7:")

        steps.drag_to(1.02)
        alpha.drag_to(0.5)
        expect(caption).to_contain_text(re.compile("After 5,000 steps.*converged"))


def test_the_main_slider_works_while_the_kernel_is_busy(lab, folder):
    busy = """
import pathlib
while not pathlib.Path("done").exists():
    gd.plot.bowl(gd.load("food_truck")).encoded("png")
"""
    write_notebook(folder / "busy.ipynb", "import gdtutor as gd\ngd.explore.learning_rate()", busy)
    with lab.open("busy.ipynb") as page:
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        caption, handles = page.locator(".gd-caption"), page.locator(".noUi-handle")
        expect(caption).to_be_visible()
        Slider(handles.nth(0)).drag_to(0.6)
        expect(caption).to_contain_text("zigzag")
        Slider(handles.nth(1)).drag_to(-0.02)
        (folder / "done").touch()
        expect(caption).to_contain_text("After 1 step,")
        expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[2]:")
        assert page.evaluate(f"{NOTEBOOK}.model.toJSON().cells[1].outputs") == []


def test_the_player_plays(lab):
    with lab.open(LESSONS[2].name) as page:
        assert run_all(page) == []
        *_, player = widgets_of(page, LESSONS[2])
        player.locator(".widget-play button").first.click()
        expect(player.locator(".gd-caption")).to_contain_text(re.compile(r"Step \d\d"))


def test_lesson_08_runs_on_an_uploaded_file(lab, tmp_path):
    rows = [f"{i},5;{i * i % 7};{2 * i + 1 + 3 * (i * i % 7)}" for i in range(40)]
    (tmp_path / "flats.csv").write_text("\n".join(["面积;$ <b>;price", *rows]), encoding="utf-8")
    with lab.open(LESSONS[8].name) as page:
        assert run_all(page) == []
        button = next(widgets_of(page, LESSONS[8], ".widget-upload"))
        with page.expect_file_chooser() as dialog:
            button.click()
        dialog.value.set_files(tmp_path / "flats.csv")
        expect(page.get_by_text("flats.csv: 40 samples")).to_be_visible()
        expect(page.get_by_label("$ <b>")).to_be_checked()
        page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 3")
        assert run_all(page, "run-all-below") == []
        assert "2 × 面积 + 3 × $ <b>" in str(page.evaluate(f"{NOTEBOOK}.model.toJSON()"))
