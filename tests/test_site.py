"""The exported course, opened from file:// in a real browser."""

import re
from urllib.parse import unquote, urldefrag

import pytest
from lab import SMALLEST_TEXT, swipe
from playwright.sync_api import expect

from gdtutor.course import lessons
from gdtutor.course.command import main

pytestmark = pytest.mark.browser

PAGES = [f"{path.stem}.html" for path in lessons.originals()]
DECKS = [f"slides/{name}" for name in PAGES]
RATES = "03_learning_rate.html"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
PROSE = """() => {
    const copy = document.body.cloneNode(true);
    copy.querySelectorAll('pre, code, script, figure').forEach(part => part.remove());
    return [copy, ...copy.querySelectorAll('math')].map(part => part.textContent);
}"""
OVERFLOWING = """[...document.querySelectorAll('.slide:not([hidden])')]
    .flatMap(slide => [slide, ...slide.querySelectorAll('pre, .formula, .wide')])
    .filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
    .map(box => box.innerText.slice(0, 80))"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):  # asks for the browser, so as to skip before the slow part
    folder = tmp_path_factory.mktemp("site")
    assert main(["export", str(folder)]) == 0
    return folder


@pytest.fixture
def visit(browser, site):
    """Open a page. The test fails if it logs an error, or asks for anything outside the site."""
    pages, trouble = [], []

    def note_if_outside(request):
        if not request.url.startswith((site.as_uri(), "data:")):
            trouble.append(request.url)

    def opened(name, **device):
        page = browser.new_page(offline=True, **device)
        pages.append(page)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", note_if_outside)
        page.goto(f"{site.as_uri()}/{name}")
        return page

    yield opened
    for page in pages:
        page.close()
    assert trouble == []


def frame(explorer):
    """The caption that a reader sees. There must be just one."""
    return explorer.locator(".gd-caption:visible").inner_text()


def along(slider, fraction):
    box = slider.bounding_box()
    return box["x"] + fraction * box["width"], box["y"] + box["height"] / 2


def move_by_keys_and_mouse(page, explorer):
    slider = explorer.get_by_role("slider", name=re.compile(r"\S"))
    slider.press("Home")
    first, spoken, card = frame(explorer), slider.get_attribute("aria-valuetext"), size(explorer)
    slider.press("ArrowRight")
    assert slider.input_value() == "1"
    assert slider.get_attribute("aria-valuetext") != spoken
    slider.scroll_into_view_if_needed()
    page.mouse.move(*along(slider, 0.1))
    page.mouse.down()
    page.mouse.move(*along(slider, 1), steps=3)
    page.mouse.up()
    assert slider.input_value() == slider.get_attribute("max")
    assert frame(explorer) != first
    assert explorer.evaluate(SMALLEST_TEXT) >= 12
    assert size(explorer) == card


def size(element):
    return element.evaluate("box => [box.offsetWidth, box.offsetHeight]")


@pytest.mark.parametrize("name", ["index.html", *PAGES, *DECKS])
def test_every_file_is_small_and_complete(visit, site, name):
    assert (site / name).stat().st_size < 3e6
    page = visit(name)
    assert page.locator("h1").count() == 1
    assert page.locator("details[open]").count() == 0
    prose, *formulas = page.evaluate(PROSE)
    assert not re.findall(r"\\[a-zA-Z]+|\$[^\d\s][^$]*\$|[_^]\{|\*\*", prose)
    assert not [formula for formula in formulas if re.search(r"[\\&$]", formula)]
    assert page.evaluate("[...document.images].every(image => image.alt && image.naturalWidth)")
    files = {path.as_uri(): path for path in site.rglob("*.html")}
    for link in page.evaluate("[...document.links].map(link => link.href)"):
        address, anchor = urldefrag(link)
        if not address.startswith("https://"):
            assert address in files
            assert not anchor or f'id="{unquote(anchor)}"' in files[address].read_text("utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_its_sliders_move(visit, name):
    page = visit(name, viewport=PHONE["viewport"])
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    cells = lessons.read(lessons.find(name[:2]), solutions=True).cells
    calls = [cell for cell in cells if cell.cell_type == "code" and "explore." in cell.source]
    explorers = page.locator(".gd-explorer").all()
    assert bool(explorers) == bool(calls)
    for explorer in explorers:
        move_by_keys_and_mouse(page, explorer)


@pytest.mark.parametrize("name", DECKS)
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_every_slide_fits_and_its_slider_moves(visit, name, width, height):
    page = visit(name, viewport={"width": width, "height": height})
    page.evaluate(UNFOLD)  # a slide must fit even with its hints and solution open
    page.keyboard.press("Home")
    for number in range(1, page.locator(".slide").count() + 1):
        assert page.evaluate(OVERFLOWING) == [], f"slide {number}"
        for explorer in page.locator(".slide:not([hidden]) .gd-explorer").all():
            move_by_keys_and_mouse(page, explorer)
        assert page.evaluate("location.hash") == f"#{number}"
        page.keyboard.press("PageDown")


def test_a_finger_moves_a_slider(visit):
    page = visit(RATES, **PHONE)
    page.evaluate(UNFOLD)
    explorer = page.locator(".gd-explorer").first
    slider = explorer.get_by_role("slider")
    slider.press("Home")
    slider.scroll_into_view_if_needed()
    before = frame(explorer)
    swipe(page, along(slider, 0.02), along(slider, 0.9))
    expect(slider).not_to_have_value("0")
    assert frame(explorer) != before


def test_a_scroll_that_starts_on_a_track_leaves_the_slider_alone(visit):
    page = visit(RATES, **PHONE)
    slider = page.locator(".gd-explorer").first.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    before, (x, y) = slider.input_value(), along(slider, 0.9)
    swipe(page, (x, y), (x, y - 60))
    assert slider.input_value() == before


def test_the_point_on_the_u_can_be_dragged_without_python(visit):
    page = visit("02_gradient_descent.html")
    explorer = page.locator(".gd-explorer").first
    explorer.locator(".gd-handle").hover()
    page.mouse.down()
    page.mouse.move(*along(explorer.locator(".gd-main-panel .gd-plot"), 0.8), steps=3)
    assert "positive" in frame(explorer)


def test_the_player_runs_to_the_end_and_stops(visit):
    page = visit("02_gradient_descent.html")
    page.evaluate(UNFOLD)
    explorer = page.locator(".gd-explorer:has(.gd-play)").first
    slider = explorer.get_by_role("slider")
    for key in ("End", "ArrowLeft", "ArrowLeft"):
        slider.press(key)
    explorer.get_by_role("button", name="Play").click()
    expect(slider).to_have_value(slider.get_attribute("max"))
    expect(explorer.locator(".gd-play")).to_have_text("Play")


def test_every_way_to_turn_a_slide(visit):
    page = visit(f"slides/{RATES}#3", has_touch=True)
    place = page.locator("#place")
    for key, number in [("ArrowRight", 4), ("ArrowLeft", 3), ("PageUp", 2), ("Space", 3)]:
        page.keyboard.press(key)
        expect(place).to_have_text(re.compile(f"^{number} /"))
    for name, number in [("Next slide", 4), ("Previous slide", 3)]:
        page.get_by_role("button", name=name).tap()
        expect(place).to_have_text(re.compile(f"^{number} /"))
    swipe(page, (700, 10), (400, 10))
    expect(place).to_have_text(re.compile("^4 /"))
    assert page.evaluate("location.hash") == "#4"


def test_a_dark_screen_gets_a_dark_page(visit):
    def brightness(scheme):
        page = visit("index.html", color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0])

    assert brightness("dark") < 50 < 200 < brightness("light")
