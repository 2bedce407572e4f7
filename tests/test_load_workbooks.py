"""gd.load on Excel workbooks."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest

import gdtutor as gd
from gdtutor.tables import workbook

TABLE = [["x", "y"], [1, 2.125], [2, 4.5], [4, 9]]


def saved(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file


def test_an_untidy_sheet():
    rows = [
        ["Flats"],
        [],
        [None, "size", "price", "sold", "new"],
        [None, 50, 1.125, date(2024, 1, 1), True],
        [None, "60", "#DIV/0!", date(2024, 1, 2), False],
        [None, " 70 ", 3, date(2024, 1, 3), False],
        ["Total", 180, 4.125],
    ]
    data = gd.load(saved(flats=rows), features=0)
    assert (data.X.tolist(), data.y.tolist(), data.target) == ([[50], [70]], [1.125, 3], "price")
    assert "Left out 1 row with a gap in price: row 5." in data.notes


@pytest.mark.parametrize("cell", [date(2024, 5, 1), True])
def test_a_date_or_truth_value_is_not_a_number(cell):
    with pytest.raises(gd.InputError, match=f"column 'y', row 5, holds '{cell}"):
        gd.load(saved(flats=[*TABLE, [5, cell]]))


def test_formulas_that_were_never_calculated():
    file = saved(flats=[["x", "y", "z"], [1, 2, "=A2*B2"], [3, 5, "=A3*B3"]])
    with pytest.raises(gd.InputError, match="column 'z' has no values.*never calculated"):
        gd.load(file)
    assert gd.load(file, "y", "x").y.tolist() == [2, 5]
    assert gd.load(saved(flats=[["x", "y", "z"], [1, 2], [3, 5]])).target == "y"


def test_sheets():
    file = saved(notes=[["Read me"]], blank=[], first=TABLE, second=[["a", "b"], [1, 7], [2, 8]])
    assert gd.load(file).source.endswith("sheet 'first'")
    assert "'second'" in gd.load(file).notes[-1]
    assert gd.load(file, sheet="Second").target == gd.load(file, sheet=3).target == "b"
    with pytest.raises(gd.InputError, match="no sheet 'third'. It has 'notes', 'blank'"):
        gd.load(file, sheet="third")
    with pytest.raises(gd.InputError, match="sheet 'blank' has no rows of numbers"):
        gd.load(file, sheet="blank")


def test_an_opendocument_sheet():
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return f'<table:table-cell office:value-type="float" office:value="{value}">'

    rows = ["".join(cell(value) + "</table:table-cell>" for value in row) for row in TABLE]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as parts:
        parts.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        parts.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        parts.writestr("content.xml", f'<table:table table:name="flats">{body}</table:table>')
    assert gd.load(file).y.tolist() == [2.125, 4.5, 9]


def test_broken_workbooks():
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as contents:
        contents.writestr("flats.csv", "x,y\n1,2\n")
    for file in (archive, io.BytesIO(saved(flats=TABLE).getvalue()[:900])):
        with pytest.raises(gd.InputError, match="cannot be read as a workbook"):
            gd.load(file)


def test_a_small_file_that_unpacks_to_a_large_one(monkeypatch):
    file = saved(flats=TABLE * 500)
    monkeypatch.setattr(workbook, "MOST_BYTES", 2 * len(file.getvalue()))
    with pytest.raises(gd.InputError, match="too large.*once unpacked"):
        gd.load(file)


def test_one_cell_far_away():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ40000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(gd.InputError, match="too large: it has 28,080,000 cells"):
        gd.load(file)
