"""The form of lesson 08, by itself and in JupyterLab."""

import re
import shutil
from datetime import datetime
from pathlib import Path

import nbformat
import pytest
from lab import NOTEBOOK, jupyterlab, run_all, show_cell
from playwright.sync_api import expect

import gdtutor as gd
from gdtutor._support.bundled import bundled

LESSON = bundled("notebooks") / "08_your_own_data.ipynb"
FLATS = "size,town,price\n" + "".join(
    f"{size},{'AB'[size % 2]},{2 * size + 9 * (size % 2)}\n" for size in range(40, 60)
)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def upload(chooser, text, name="mine.csv"):
    file = {"name": name, "type": "", "size": 0, "last_modified": datetime.now()}
    chooser.upload.value = ({**file, "content": memoryview(text.encode())},)
    return chooser


def test_the_chooser_follows_the_form_and_never_serves_stale_data():
    chooser = gd.explore.choose_data("cars")
    assert (chooser.data.target, len(chooser.data.features)) == ("mpg", 6)
    upload(chooser, "<i>a;b;c\n1,5;2;3\n4,5;5;7\n7,5;9;8\n")
    assert chooser.data.X[:, 0].tolist() == [1.5, 4.5, 7.5] and "<i>" not in chooser.summary.value
    assert "The target is a guess" in chooser.summary.value
    chooser.target.value = "b"
    chooser.features.children[0].value = False
    assert (chooser.data.features, chooser.data.target) == (["c"], "b")
    upload(chooser, "nothing\nbut\nwords\n", "words.csv")
    with pytest.raises(gd.InputError, match="words.csv"):
        _ = chooser.data


def test_categories_dates_and_truth_values_can_be_ticked():
    text = "x,town,day,new,y\n" + "".join(
        f"{i * i},{'AB'[i % 2]},2031-03-{i + 10},{i < 3},{i % 4}\n" for i in range(8)
    )
    chooser = upload(gd.explore.choose_data(), text)
    assert chooser.data.features == ["x"]
    for box in chooser.features.children:
        box.value = True
    assert chooser.data.features == ["x", "(town is B)", "day (days since 2031-03-10)", "new"]


def test_an_x_called_number():
    chooser = upload(gd.explore.choose_data(), "number,price\n1,5\n2,9\n3,8\n")
    assert (chooser.data.features, chooser.data.target) == (["number"], "price")


def test_an_upload_is_kept_overwrites_nothing_and_survives_a_rerun():
    Path("mine.csv").write_text("my own work")
    for _ in range(2):
        upload(gd.explore.choose_data(), FLATS, "../mine.csv")
    saved = {path.name: path.read_text() for path in Path().iterdir()}
    assert saved == {"mine.csv": "my own work", "mine (2).csv": FLATS}
    assert gd.explore.choose_data().data.source == "mine (2).csv"
    assert gd.explore.choose_data("cars").data.source == "cars"


def test_the_advice_in_a_refusal_works():
    chooser = upload(gd.explore.choose_data(), "a;b\n1;2.104\n2;1.600\n")
    assert "choose_data(&#x27;mine.csv&#x27;)" in chooser.summary.value
    assert 'decimal=","' in repr(chooser)
    chooser = gd.explore.choose_data("mine.csv", decimal=",", target="a")
    assert chooser.data.X.tolist() == [[2104], [1600]]
    assert upload(chooser, "a,b\n1,0.5\n2,2.104\n").data.y.tolist() == [0.5, 2.104]


def test_an_upload_that_cannot_be_saved(monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(gd.InputError, match="mine.csv could not be saved.*No space"):
        _ = upload(gd.explore.choose_data(), FLATS).data
    assert not list(Path().iterdir())


def test_the_lesson_gives_no_result_for_an_earlier_file():
    cells = [cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    sources = [source for source in cells[1:] if re.search(r"\b(data|train|model)\b", source)]
    sources = [source for source in sources if not re.search(r"gd\.(plot|explore)", source)]
    names = {}
    for source in [cells[0], *sources]:
        exec(source, names)
    upload(names["chooser"], "nothing\nbut\nwords\n")
    for source in sources:
        with pytest.raises((gd.InputError, AttributeError)):
            exec(source, names)


@pytest.mark.browser
def test_uploads_in_jupyterlab(browser, tmp_path):
    rows = [f"{i},5;{i * i % 7};{2 * i + 1 + 3 * (i * i % 7)}" for i in range(40)]
    (tmp_path / "flats.csv").write_text("\n".join(["面积;$ <b> $;price", *rows]), encoding="utf-8")
    (tmp_path / "huge.csv").write_text("x,y\n" + "1,2\n" * 3_000_000)
    (course := tmp_path / "course").mkdir()
    shutil.copy(LESSON, course)
    (course / "jupyter_server_config.py").write_text(  # the limit of Notebook 7
        "c.ServerApp.tornado_settings = {'websocket_max_message_size': 10 * 2**20}"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_CONFIG_PATH", str(course))
        with jupyterlab(browser, course) as lab, lab.open(LESSON.name) as page:

            def send(name):
                show_cell(page, 2)
                with page.expect_file_chooser() as dialog:
                    page.locator(".widget-upload").click()
                dialog.value.set_files(tmp_path / name)

            assert run_all(page) == []
            send("flats.csv")
            expect(page.get_by_text("flats.csv: 40 samples")).to_be_visible()
            expect(page.get_by_label("$ <b> $")).to_be_checked()
            assert run_all(page) == []
            shown = str(page.evaluate(f"{NOTEBOOK}.model.toJSON()"))
            assert "2 × 面积 + 3 × $ <b> $" in shown and "flats.csv: predicted price" in shown
            send("huge.csv")
            expect(page.get_by_text("huge.csv has not arrived")).to_be_visible(timeout=30_000)
    assert (course / "flats.csv").read_bytes() == (tmp_path / "flats.csv").read_bytes()
