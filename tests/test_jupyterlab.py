"""The lessons in real JupyterLab, on a 1280×720 screen."""

import io
import re
from contextlib import contextmanager
from itertools import islice

import nbformat
import numpy as np
import pytest
from lab import (
    NOTEBOOK,
    SMALLEST_TEXT,
    Slider,
    jupyterlab,
    run_all,
    show_cell,
    swipe,
    write_notebook,
)
from matplotlib.image import imread
from playwright.sync_api import expect

from gdtutor.course import lessons

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)
LESSONS = [path for path in lessons.originals() if not lessons.needs_extra(path)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for path in [*LESSONS, lessons.glossary()]:
        (folder / path.name).write_bytes(path.read_bytes())
    return folder


@pytest.fixture(scope="module")
def lab(browser, folder):
    with jupyterlab(browser, folder) as running:
        yield running


def explorers_of(page, path):
    """Scroll to each cell that makes an explorer, because JupyterLab draws only what is in view."""
    page.evaluate("jupyterapp.commands.execute('notebook:expand-all-headings')")
    for index, cell in enumerate(nbformat.read(path, as_version=4).cells):
        if cell.cell_type == "code" and re.search(r"gd\.explore\.(?!choose)", cell.source):
            show_cell(page, index)
            widget = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .gd-explorer')
            expect(widget).to_be_visible()
            widget.scroll_into_view_if_needed()
            yield widget


@contextmanager
def opened(lab, folder, call, *more_cells, **screen):
    """A notebook in which one explorer has been made, and is called `shown`."""
    name = f"{len(list(folder.iterdir()))}.ipynb"
    write_notebook(
        folder / name, f"import gdtutor as gd\nshown = gd.explore.{call}\nshown", *more_cells
    )
    with lab.open(name, **screen) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        assert run_all(page, "run-cell") == []
        expect(page.locator(".noUi-handle").first).to_be_visible()
        yield page
        assert errors == []


def centre(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def drag(handle, by):
    handle.hover()
    handle.page.mouse.down()
    handle.page.mouse.move(*centre(handle) + by, steps=6)


def printed_by_cell_1(page):
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 1")
    assert run_all(page, "run-cell") == []
    return "".join(page.evaluate(f"{NOTEBOOK}.model.toJSON().cells[1].outputs[0].text")).strip()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_run_all_and_move_every_slider(lab, path):
    with lab.open(path.name) as page:
        assert run_all(page) == []
        for explorer in explorers_of(page, path):
            caption = explorer.locator(".gd-caption")
            height = explorer.bounding_box()["height"]
            assert height <= page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
            for knob in explorer.locator(".noUi-handle").all():
                for end, step_back in [(1.02, "ArrowLeft"), (-0.02, "ArrowRight")]:
                    Slider(knob).drag_to(end)
                    bound = knob.get_attribute("aria-valuemax" if end > 0 else "aria-valuemin")
                    expect(knob).to_have_attribute("aria-valuenow", bound)
                    knob.press(step_back)
                    expect(knob).not_to_have_attribute("aria-valuenow", bound)
                    assert caption.evaluate("words => words.scrollHeight <= words.clientHeight + 1")
                    assert explorer.bounding_box()["height"] == pytest.approx(height, abs=0.5)
                expect(explorer.locator(".gd-stage")).to_have_attribute("aria-busy", "false")
                before = explorer.locator(".gd-stage").inner_html()
                Slider(knob).drag_to(0.45)
                expect(explorer.locator(".gd-stage")).not_to_have_js_property("innerHTML", before)
            for handle in explorer.locator(".gd-handle").all():
                expect(explorer.locator(".gd-stage")).to_have_attribute("aria-busy", "false")
                before = explorer.locator(".gd-readout").all_inner_texts()
                drag(handle, [-25, 25])
                page.mouse.up()
                expect(explorer.locator(".gd-readout")).not_to_have_text(before)
            expect(caption).not_to_be_empty()
        assert not page.locator(".jp-RenderedText[data-mime-type$='stderr']").count()
    assert lab.outside == []


def test_lesson_03_converges_oscillates_and_diverges(lab):
    with lab.open(LESSONS[3].name, scale=2) as page:
        assert run_all(page) == []
        explorer = next(islice(explorers_of(page, LESSONS[3]), 1, None))
        caption, ruler = explorer.locator(".gd-caption"), explorer.locator(".gd-ruler")
        alpha, steps = (Slider(explorer.locator(".noUi-handle").nth(i)) for i in range(2))
        expect(ruler).to_have_text("")
        explorer.get_by_label("Show marks").check()
        expect(caption).to_contain_text("α = 0.01: smooth")

        for share, words in [(0.1, "slow"), (0.6, "zigzag"), (0.95, "diverging")]:
            alpha.drag_to(share)
            expect(caption).to_contain_text(words)
        mark = ruler.get_by_text("2/L").bounding_box()
        alpha.drag_to((mark["x"] + mark["width"] / 2 - alpha.track["x"]) / alpha.track["width"])
        expect(caption).to_contain_text("on the edge")
        alpha.handle.press("ArrowRight")
        expect(caption).to_contain_text("diverging")

        for typed in ["0.0233", "0.0232", "7", "8", "1e-9"]:
            explorer.get_by_label("Type α").fill(typed)
            explorer.get_by_label("Type α").press("Enter")
            expect(caption).to_contain_text(f"α = {typed}:")
            expect(explorer.locator(".gd-main .gd-readout")).to_have_text(typed)
        alpha.handle.press("End")
        expect(caption).to_contain_text("α = 8:")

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
        expect(
            page.locator(".gd-notice, .gd-caption").filter(has_text=re.compile("Waiting|1 step,"))
        ).to_be_visible()
        (folder / "done").touch()
        expect(caption).to_contain_text("After 1 step,")
        expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[2]:")
        assert page.evaluate(f"{NOTEBOOK}.model.toJSON().cells[1].outputs") == []


def test_going_deeper_starts_folded_and_the_glossary_opens(lab):
    with lab.open(LESSONS[3].name, height=4000) as page:
        expect(page.get_by_role("heading", name="Going deeper").first).to_be_visible()
        expect(page.locator("p", has_text="So that is the curvature")).to_be_hidden()
    with lab.open(LESSONS[0].name, height=4000) as page:
        page.get_by_role("link", name="glossary").first.click()
        # JupyterLab 4.2 opens it in the editor, and later versions as a page.
        expect(page.locator("td, .cm-line", has_text="梯度下降").first).to_be_visible()


def test_the_player_plays(lab):
    with lab.open(LESSONS[2].name) as page:
        assert run_all(page) == []
        *_, player = explorers_of(page, LESSONS[2])
        player.get_by_role("button", name="Play").click()
        expect(player.locator(".gd-caption")).to_contain_text(re.compile(r"Step \d\d"))


def test_a_dragged_start_stays_under_the_pointer_and_python_knows_of_it(lab, folder):
    values = "print([slider.value for slider in shown.sliders[2:]])"
    with opened(lab, folder, "learning_rate()", values) as page:
        handle, readouts = page.locator(".gd-handle"), page.locator(".gd-others .gd-readout")
        handle.hover()  # which may scroll
        target = centre(handle) + [-200, -120]
        drag(handle, [-200, -120])
        assert centre(handle) == pytest.approx(target, abs=1)
        page.mouse.up()
        expect(page.locator(".gd-stage")).to_have_attribute("aria-busy", "false")
        assert centre(handle) == pytest.approx(target, abs=3)
        before = readouts.all_inner_texts()
        handle.press("ArrowUp")
        expect(readouts.last).not_to_have_text(before[2])
        expect(handle).to_be_focused()
        start = [float(text) for text in readouts.all_inner_texts()[1:]]
        assert start[0] == float(before[1]) < -2 and start[1] > float(before[2]) > 1
        assert printed_by_cell_1(page) == str(start)


def test_a_slider_moved_while_other_frames_are_on_their_way(lab, folder):
    with opened(lab, folder, "momentum()") as page:
        rate = page.locator(".noUi-handle").nth(1)
        for pause in range(510, 590, 20):
            rate.press("ArrowLeft")
            page.wait_for_timeout(pause)
        expect(page.locator(".gd-caption")).to_contain_text("α = 0.012 ")


def test_python_moves_the_sliders_and_the_picture(lab, folder):
    move = "shown.sliders[1].value = 3\nshown.sliders[0].value = 0.02\nprint(shown.caption)"
    with opened(lab, folder, "learning_rate()", move) as page:
        expect(page.locator(".gd-caption")).to_have_text(printed_by_cell_1(page))


def test_standardizing_and_saving_from_the_box(lab, folder):
    with opened(lab, folder, "learning_rate(gd.load('cars'))") as page:
        page.get_by_label("Standardize").check()
        expect(page.locator(".gd-caption")).to_contain_text("converged")
        expect(page.locator(".gd-others .gd-readout")).to_have_text(["1,500", "0", "0"])
        page.get_by_label("Type α").fill("fast")
        page.keyboard.press("Enter")
        expect(page.locator(".gd-notice")).to_contain_text("must be a number")
        page.get_by_label("Type α").fill("0.123")
        page.keyboard.press("Enter")
        expect(page.locator(".gd-caption")).to_contain_text("α = 0.123:")
        assert not page.locator(".gd-explorer [contenteditable=true]:visible").count()
        page.keyboard.press("ControlOrMeta+s")
        page.wait_for_function(f"!{NOTEBOOK}.model.dirty")


def test_after_a_restart_the_picture_is_right_and_says_what_to_do(lab, folder):
    with opened(lab, folder, "learning_rate()") as page:
        page.get_by_role("button", name="Raise α").click()
        Slider(page.locator(".noUi-handle").nth(1)).drag_to(0)
        expect(page.locator(".gd-caption")).to_contain_text("After 1 step")
        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        expect(page.locator(".gd-explorer")).to_contain_text("run this cell again")
        Slider(page.locator(".noUi-handle")).drag_to(0.6)
        expect(page.locator(".gd-caption")).to_contain_text(re.compile("zigzag.*1,500 steps"))
        assert not page.locator(".gd-handle").count()
        assert run_all(page) == []
        expect(page.locator(".noUi-handle")).to_have_count(4)


def test_on_a_phone_panels_stack_and_a_finger_drags_a_handle(lab, folder):
    with opened(lab, folder, "line_by_hand()", width=390, height=800, touch=True) as page:
        plots = [plot.bounding_box() for plot in page.locator(".gd-plot").all()]
        assert plots[1]["y"] + plots[1]["height"] < plots[0]["y"]
        assert page.locator(".gd-explorer").evaluate(SMALLEST_TEXT) >= 12
        readouts, dot = page.locator(".gd-readout"), page.locator(".gd-handle").last
        track = centre(page.locator(".gd-main .gd-slot")) + [60, 0]
        swipe(page, track, track + [0, 40])
        expect(readouts).to_have_text(["0", "0"])
        page.get_by_role("button", name="Raise θ₀").tap()
        expect(readouts).to_have_text(["0", "0.1"])
        dot.scroll_into_view_if_needed()
        swipe(page, centre(dot), centre(dot) + [-60, -80])
        expect(readouts.last).to_contain_text("-")


def test_a_dark_theme_gets_a_dark_picture(lab, folder):
    def brightness(page):
        return imread(io.BytesIO(page.locator(".gd-explorer").screenshot()))[..., :3].mean()

    with opened(lab, folder, "gradient()") as page:
        assert brightness(page) > 0.7
        page.evaluate(
            "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
        )
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert brightness(page) < 0.3
