"""gd.load on small files, as people save them."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gdtutor as gd
from gdtutor.tables import cells, read, regular, sources

ROWS = [[50, 1, 100.5], [62.5, 2, 1250], [80, 4, -30]]
BODY = "50,1,100.5\n62.5,2,1250\n80,4,-30\n"
CLEAN = "size,rooms,price\n" + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def load(text, *choice, saved_as="utf-8", **options):
    return gd.load(io.BytesIO(text.encode(saved_as)), *choice, **options)


def rows(data):
    return np.column_stack([data.X, data.y]).tolist()


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs used to line up": CLEAN.replace(",", "\t").replace("\t1\t", "\t\t1\t"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "padding": CLEAN.replace(",", " ,\xa0"),
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1250", "1.250"),
    "thousands spaces": EUROPEAN.replace("1250", "1\u202f250,0"),
    "thousands commas": CLEAN.replace("1250", '"1,250"'),
    "quoted decimal commas": CLEAN.replace("100.5", '"100,5"').replace("62.5", '"62,5"'),
    "sep line": "sep=;\n" + EUROPEAN,
    "titles": "Flats, 2024\nRows:,3\n\n" + CLEAN,
    "title between spaces": "The 3 flats that we saw\n" + CLEAN.replace(",", " "),
    "comments": "# by Li\n" + CLEAN.replace("80,", "# 70,3,1\n80,") + "# end\n",
    "savetxt": "# " + CLEAN.replace(",", " "),
    "group names": "Flat,,Sale\n" + CLEAN,
    "units row": "size,rooms,price\nm²,count,EUR\n" + BODY,
    "a full row of units": "size,rooms,price\nacres,number,crowns\n" + BODY,
    "stars for gaps": "size,rooms,price\n40,1,***\n" + BODY,
    "units": "size,rooms,price\n50㎡,1 room,CHF 100.5\n62.5㎡,2 rooms,CHF 1'250\n"
    "80㎡,4 rooms,CHF -30",
    "codes": "size,rooms,price,plot\n50,1,100.5,p1\n62.5,2,1250,p2\n80,4,-30,p3\n",
    "empty rows and columns": ",size,,rooms,price,\n\n,50,,1,100.5,\n,,,,,\n,62.5,,2,1250,\n"
    ",80,,4,-30,\n",
    "repeated header": CLEAN.replace("80,", "Part two\nSIZE,rooms , price\n80,"),
    "total": CLEAN + "Total,7,1320.5\nAverage,2.3,440\n\nSource: the council\n",
    "subtotal": "town,size,rooms,price\nA,50,1,100.5\nTotal,50,1,100.5\nB,62.5,2,1250\nC,80,4,-30",
    "note beside a row": CLEAN.replace("1250", "1250,check this"),
    "row numbers from R": '"size" "rooms" "price"\n"1" 50 1 100.5\n"2" 62.5 2 1250\n"3" 80 4 -30\n',
    "row names from R": '"size" "rooms" "price"\n"a b" 50 1 100.5\n"c" 62.5 2 1250\n"d" 80 4 -30',
    "printed by pandas": pd.DataFrame(ROWS, columns=["size", "rooms", "price"]).to_string(),
    "header lined up with tabs": CLEAN.replace("size,", "size,,").replace(",", "\t"),
    "more settings than samples": "Gain,2\nRange,10\nPoints,3\nStep,0.5\nRuns,1\n\n" + CLEAN,
    "long preamble between spaces": "Data: 1 Response Variable (y)\n2 Predictor Variables (x)\n"
    "Average Level of Difficulty\nCertified Values (lines 31 to 45)\nRegression 1 40.7 40.7 298.6\n"
    "\nData:    " + CLEAN.replace(",", " "),
    "merged header": "No,Flat,,price\n,size,rooms,\n1,50,1,100.5\n2,62.5,2,1250\n3,80,4,-30\n",
    "merged header with a long lower row": "Flat,,price\nsize,rooms,\n" + BODY,
    "tickets": "size,rooms,price,ticket\n50,1,100.5,A/5 21171\n62.5,2,1250,PC 17599\n80,4,-30,113\n"
    "?,1,1,373450\n?,1,1,330877\n",
    "Chinese years": "年,size,rooms,price\n2019年,50,1,100.5\n2020年,62.5,2,1250\n2021年,80,4,-30",
    "reais": EUROPEAN.replace("1250", "R$ 1.250,00"),
    "Unicode digits": CLEAN.replace("-30", "−３０"),
    "currency": CLEAN.replace("100.5", "$100.50").replace("1250", "$1250").replace("-30", "($30)"),
    "text and dates": "size,rooms,price,street,sold,new\n50,1,100.5,12 Elm St,2024-01-31,TRUE\n"
    '62.5,2,1250,"Flat 2,\nOak Rd",2024-02-01,FALSE\n80,4,-30,9 Ash Way,2024-02-02,TRUE\n',
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_every_form_gives_the_clean_result(form):
    data = load(SAME_AS_CLEAN[form])
    assert (data.features, data.target, rows(data)) == (["size", "rooms"], "price", ROWS)


REFUSED = {
    "": "is empty",
    "size,price\n": "no rows of numbers",
    "\0\1\2\3" * 50: "not a workbook, nor text",
    "name,x\na,1\nb,2\n": "at least one other",
    CLEAN.replace("1250", "12 kg"): "column 'price', row 3, holds '12 kg'",
    CLEAN.replace("1250", "10²"): "row 3, holds '10²'",
    CLEAN.replace("1250", "1e999"): "row 3, .* not a finite number",
    CLEAN.replace("1250", '"12,5"'): "row 3, holds '12,5', but the decimal mark here is a point",
    CLEAN.replace("1250", "12%"): "row 3, holds '12%', which is not in the unit of '100.5'",
    CLEAN.replace("1250", "1,250"): "row 3 has more than the table's 3 cells",
    CLEAN.replace(",", " ").replace(" 2 ", " "): "row 3 has too few cells",
    CLEAN + "price,size,rooms\n1,2,3\n": "row 5 .* second table",
    "a,b,c\n1,2,3 kg\n4,5,6 kg\n7,8,9 g\n": "row 4, holds '9 g', which is not in the unit",
    "a,b\n1,3 mW\n4,6 MW\n": "not in the unit",
    "a,b\n1,3 m2\n4,6 m3\n": "not in the unit",
    "a,b\n1,<3\n4,<6\n": "row 2, holds '<3', which is not a number",
    "a,b\n50,850\n70,1.100\n30,520\n": "row 3, holds '1.100', which could mean 1.1 or 1100",
    "a,b\n" + "50,850\n" * 400 + "70,1.125\n": "row 402, holds '1.125', which could mean",
    "Preis\n1,5\n2,25\n": "one column, 'Preis'",
    "项目,2036年,2035年,2034年\n投入,19,16,14\n产值,42,36,32\n": "Transpose.*header=1",
    '[{"x": 1, "y": 2}, {"x": 2, "y": 5}]': "holds JSON",
    "<html><table><tr><td>1</td><td>2</td></tr></table>": "is a web page",
    "a,b,c\n1,2,(3)\n4,5,(6)\n": r"column 'c', row 2, holds '\(3\)'",
    "a,b\n1 m,2 kg\n3,4\n5,6\n7,8\n": "column 'a', row 2, holds '1 m'",
    "about 1,2\n3,4\n5,6\n": "row 1, holds 'about 1'",
    "a,b\n" + "1,2.125\n" * 20 + '3,"1,5"\n': "row 22, holds '1,5', but the decimal mark",
    "a,b\n1,$2\n3,€4\n": "not in the unit",
    "a;b\n1;2.104\n2;1.600\n": "row 2, holds '2.104', which could mean 2.104 or 2104",
    "a\tb\n1\t2,104\n2\t1,600\n": "could mean 2104 or 2.104",
    'a,b,c\n1,2,x\n3,4,"y\n5,6,z\n7,8,z\n': "row 3 opens a quote",
    "x,1,2,3,4,5\ny,2,4,5,8,9\n": "a variable in each row, such as 'x'",
    "x,y\n1,1,200\n2,1,500\n3,2,100\n": "row 2 has more than the table's 2 cells",
    CLEAN.replace("1250", "12\x0050"): "holds NUL characters",
    "a,b,c\n1,,3\n4,5,\n7,,9\n": "Every row .* b and c",
}


@pytest.mark.parametrize("text", REFUSED, ids=REFUSED.values())
def test_refusals_name_the_cause(text):
    with pytest.raises(gd.InputError, match=REFUSED[text]):
        load(text)


def test_the_display_says_what_was_left_out(tmp_path):
    path = tmp_path / "flats.csv"
    path.write_text("Flats\nNo,size,town,price\n1,50,A,9\n2,?,B,8\n3,70,A,7\n4,90,,5\n")
    assert repr(gd.load(path)).splitlines() == [
        "flats.csv: 3 samples",
        "Features (X): size",
        "Target (y):   price",
        'The target is a guess: the last column of numbers. To choose, pass target="...".',
        "Left out 1 column (row numbers): No.",
        "Left out 1 column (text): town.",
        "You can also choose 'town', with features=[...].",
        "Left out 1 row with a gap in size: row 4.",
        "Left out 1 row above the table: row 1.",
        'Read as UTF-8 text. If names look garbled, pass another encoding="...".',
    ]


@pytest.mark.parametrize("cell", ["", "?", "NA", "n/a", "#DIV/0!"])
def test_a_gap_drops_a_row_only_in_a_column_in_use(cell):
    text = CLEAN.replace(",2,", f",{cell},")
    assert load(text).y.tolist() == [100.5, -30]
    assert load(text, features="size").y.tolist() == [100.5, 1250, -30]


def test_a_stray_cell_matters_only_in_a_column_in_use():
    table = read(io.BytesIO(CLEAN.replace(",2,", ",two,").encode()))
    assert table.numeric == ["size", "rooms", "price"]
    assert table.select("price", "size").X.tolist() == [[50], [62.5], [80]]


@pytest.mark.parametrize(
    "name", ["", "No.", "id", "序号", "Unnamed: 0", "PassengerId", "X", "...1"]
)
def test_row_numbers_are_left_out_unless_chosen(name):
    text = f"{name},x,y\n1,5,7\n2,3,1\n3,8,2\n"
    assert load(text).features == ["x"]
    assert load(text, features=0).X.tolist() == [[1], [2], [3]]


@pytest.mark.parametrize("top", ["day,x,y\n", "grid,x,y\n", ""])
def test_any_other_count_is_a_feature(top):
    assert load(top + "1,5,7\n2,3,1\n3,8,2\n").X.tolist() == [[1, 5], [2, 3], [3, 8]]


def test_a_measurement_under_an_index_like_name_is_a_feature():
    assert load("NO,index,y\n15,103,7\n9,110,1\n31,96,2\n").features == ["NO", "index"]


def test_a_guess_at_the_header_is_shown():
    assert "Rows 1 and 2 are read as one header." in load(SAME_AS_CLEAN["merged header"]).notes
    assert "one name short" in repr(load(SAME_AS_CLEAN["printed by pandas"]))


def test_row_numbers_may_be_shuffled_but_do_not_repeat():
    assert load("No,x,y\n3,5,7\n1,3,1\n4,8,2\n2,1,1\n").features == ["x"]
    assert load("NO,y\n2,7\n3,1\n3,2\n4,1\n2,5\n").features == ["NO"]


@pytest.mark.parametrize(
    ("top", "names"),
    [("t (s) v [m/s]", ["t (s)", "v [m/s]"]), ("floor area   price", ["floor area", "price"])],
)
def test_names_with_spaces_between_spaces(top, names):
    data = load(f"{top}\n1 2.5\n3 4\n")
    assert [*data.features, data.target] == names


def test_an_unlabelled_sum_is_left_out_but_a_category_is_not():
    assert load("x,y\n1,5\n2,3\n4,1\n3,3\n10,12\n").y.tolist() == [5, 3, 1, 3]
    assert load("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n").y.tolist() == [2, 4, 6, 8, 20]
    assert load("state,x,y\naverage,1,5\ngood,2,3\naverage,4,1\n").y.tolist() == [5, 3, 1]


def test_percent_is_a_fraction_as_in_a_spreadsheet():
    data = load("x,y\n1,50%\n2,12.5 %\n")
    assert data.y.tolist() == [0.5, 0.125]
    assert "In y, 50% is read as 0.5." in data.notes


@pytest.mark.parametrize(("code", "times"), [(-500, 3), (-999, 1), (9999, 1), (-1, 2)])
def test_a_likely_code_for_missing_is_pointed_out(code, times):
    text = "x,y\n" + "".join(f"{i},{20 + i * i % 17}\n" for i in range(15))
    assert "missing" not in repr(load(text))
    data = load(text + f"7,{code}\n" * times)
    assert f"In y, {code} fills {times} row" in repr(data) and data.y[-1] == code


def test_a_unit_and_a_doubtful_point_are_noted():
    assert "In y, 3 kg is read as 3: the unit is kg." in load("x,y\n1,3 kg\n2,5 kg\n").notes
    for rows_of_each in (1, 200):
        data = load("x,y\n" + "1,1.125\n2,2.375\n" * rows_of_each)
        assert 'is read as 1.125 (pass decimal="," if it means 1125)' in repr(data)
    assert "guess" not in repr(load(CLEAN, "price"))


def test_decimal_settles_a_doubt():
    text = "a;b\n1;2.104\n2;1.600\n"
    assert load(text, decimal=".").y.tolist() == [2.104, 1.6]
    assert load(text, decimal=",").y.tolist() == [2104, 1600]
    assert "2,104 is read as 2104 (pass decimal" in repr(load('a,b\n1,"2,104"\n2,"1,600"\n'))


def test_numbers_as_column_names():
    years = "town,2019,2020\nA,5,6\ntown,2019,2020\nB,7,9\n"
    assert rows(load(years, target=2019)) == [[6, 5], [9, 7]]
    assert load("2019,2020\n5,6\n7,9\n", header=False).y.tolist() == [2020, 6, 9]
    assert load("400,550\n5,6\n7,9\n", header=1).target == "550"
    for index in (True, False):
        assert rows(load(pd.DataFrame(ROWS).to_csv(index=index))) == ROWS


def test_choosing_columns():
    assert load(CLEAN, " SIZE", ["Price", 1]).features == ["price", "rooms"]
    assert load(CLEAN, 0).features == ["rooms", "price"]
    assert load(CLEAN, features="price").target == "rooms"
    assert load("x,x,y\n1,2,3\n4,5,7\n").features == ["x", "x (column 1)"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "cost"}, "no column 'cost'.* 0 'size', 1 'rooms' and 2 'price'.*UTF-8"),
        ({"target": 3}, "no column 3"),
        ({"target": ["size"]}, "no column"),
        ({"target": "size", "features": [0]}, "'size' is chosen twice"),
        ({"features": []}, "features is empty"),
        ({"encoding": "klingon"}, "cannot be read with encoding='klingon'"),
        ({"decimal": ";"}, "decimal must be"),
        ({"header": 0}, "1 or more"),
        ({"header": 9}, "no rows of numbers below row 9"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(gd.InputError, match=message):
        load(CLEAN, **options)


@pytest.mark.parametrize(
    ("encoding", "label", "names"),
    [
        ("utf-8", "UTF-8", "面积,température °C,价格"),
        ("utf-8", "UTF-8", "CO₂,Δt,é"),
        ("cp1252", "Windows-1252", "T (°C),µm,año"),
        ("utf-16", "UTF-16", "面积,Größe,价格"),
        ("gbk", "GBK", "面积,房间数,价格"),
        ("cp1252", "Windows-1252", "Größe,pièces,coût"),
    ],
)
def test_encodings(encoding, label, names):
    data = load(f"{names}\n{BODY}", saved_as=encoding)
    assert [*data.features, data.target] == names.split(",")
    assert f"Read as {label} text" in repr(data)


def test_any_other_encoding_by_name():
    assert load("a,b,цена\n" + BODY, saved_as="cp1251", encoding="cp1251").target == "цена"


def test_paths(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "flats.csv").write_text(CLEAN)
    assert rows(gd.load("~/flats.csv")) == ROWS
    with pytest.raises(gd.InputError, match="is a folder"):
        gd.load(tmp_path)
    with pytest.raises(gd.InputError, match=f"'flat.csv' in the folder .*{tmp_path.name}.*'cars'"):
        gd.load("~/flat.csv")
    monkeypatch.setattr(sources, "MOST_BYTES", 10)
    with pytest.raises(gd.InputError, match="too large"):
        gd.load("~/flats.csv")


def test_an_upload_can_be_read_twice():
    upload = io.BytesIO(CLEAN.encode())
    upload.name = "flats.csv"
    assert [gd.load(upload).source for _ in range(2)] == ["flats.csv"] * 2


@pytest.mark.parametrize("source", [None, ROWS, np.ones((3, 2)), io.StringIO(CLEAN), b"x,y"])
def test_other_sources_are_refused(source):
    with pytest.raises(gd.InputError, match="gd.load takes"):
        gd.load(source)


def test_dataframe():
    frame = pd.DataFrame(
        {
            "sold": pd.date_range("2024-01-01", periods=3),
            "rooms": pd.array([1, None, 3], dtype="Int64"),
            "price": ["1.5", "2", "3"],
            "new": [True, False, False],
        }
    )
    assert rows(gd.load(frame)) == [[1, 1.5], [3, 3]]
    assert gd.load(frame, features="new").X.tolist() == [[1], [0], [0]]
    with pytest.raises(gd.InputError, match="'sold' holds dates or times"):
        gd.load(frame, target="sold")
    with pytest.raises(gd.InputError, match="no rows of numbers"):
        gd.load(frame[:0])


@pytest.mark.parametrize(
    ("name", "shape", "target"),
    [
        ("food_truck", (97, 1), "profit"),
        ("thirty_samples", (30, 2), "y"),
        ("cars", (392, 6), "mpg"),
    ],
)
def test_bundled(name, shape, target):
    data = gd.load(name)
    assert (data.X.shape, data.target, len(data.notes)) == (shape, target, 1)


def test_bundled_sets_need_only_numpy():
    code = "import sys, gdtutor; gdtutor.load('cars'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "chardet", "python_calamine", "matplotlib"} & set(modules)


@pytest.mark.parametrize("line", ['2.5,"1,234.5"', "2,5;1.234,5", "2,5;1\u202f234,5"])
def test_a_long_file_with_thousands_is_not_read_cell_by_cell(line):
    body = "".join(line.replace("234", f"{i:03}") + "\n" for i in range(1000)) * 5
    cells.reading.cache_clear()
    data = load(("x;y\n" if ";" in line else "x,y\n") + body)
    assert data.y.tolist() == [1000.5 + i for i in range(1000)] * 5
    assert cells.reading.cache_info().misses < 500


def test_a_long_file_by_path(tmp_path, monkeypatch):
    path = tmp_path / "long.csv"
    path.write_text("\ufeff" + CLEAN + BODY * 200 + "1,?,3\nThe end\n", encoding="utf-8")
    assert rows(gd.load(path)) == ROWS * 201
    assert "Left out 1 row with a gap in rooms: row 605." in gd.load(path).notes
    monkeypatch.setattr(regular, "MOST_CELLS", 1000)
    with pytest.raises(gd.InputError, match="too large: it has 1,818 cells"):
        gd.load(path)
