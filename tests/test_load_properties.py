"""What holds for any file."""

import csv
import io
import re
from unittest.mock import patch

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

import gdtutor as gd
from gdtutor.tables.cells import reading
from gdtutor.tables.patterns import scan

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
separators = st.sampled_from([",", ";", "\t", " "])
odd_cells = st.sampled_from(
    ["", " ", "NA", "?", "12 kg", "1.234", "1,234", "1,5", "1.5", "5%", "$3", "−2", "inf", "x"]
    + ["Total", "TRUE", '"', "# a", "2024-01-31", "2020", "0.00000000000000000012", "1_000", "0x1F"]
)


def written(rows, separator, line_end="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def outcome(text):
    try:
        data = gd.load(io.BytesIO(text.encode()))
    except gd.InputError as refusal:
        return re.split(", holds|;", str(refusal))[0], []
    return [data.features, data.target, len(data.y)], np.column_stack([data.X, data.y])


@seeded
@given(
    st.lists(
        st.tuples(*[st.floats(-1e12, 1e12)] * 3), min_size=1, max_size=3
    ),  # no room for a total
    separators,
    st.sampled_from(".,"),
    st.sampled_from(["{!r}", "{:.2f}", "{:,.2f}", "{:.4e}"]),
    st.sampled_from(["", "Lab 3\n\n"]),
)
def test_numbers_come_back_exactly(values, separator, mark, style, title):
    texts = [[style.format(value) for value in row] for row in values]
    expected = [[float(text.replace(",", "")) for text in row] for row in texts]
    if mark == ",":
        texts = [[text.translate(str.maketrans(".,", ",.")) for text in row] for row in texts]
    file = io.BytesIO((title + written([["a", "b", "c"], *texts], separator)).encode())
    data = gd.load(file, decimal=mark if style == "{!r}" else None)
    assert np.column_stack([data.X, data.y]).tolist() == expected


@seeded
@given(
    separators,
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["{}", "{}.25", "{},25", "{}.125", "{},125", "{},125.5", "{}.125,5"]),
    st.lists(st.tuples(st.integers(1, 320), st.integers(0, 3), odd_cells), max_size=3),
)
@example(",", "\n", "{}.125", [(51, 0, "1,5")])
@example(",", "\n", "{}.25", [(310, 0, "0.00000000000000000012")])
def test_the_shortcut_for_long_files_changes_nothing(separator, line_end, style, slips):
    rows = [list("abc")] + [[i, style.format(i % 7 + 1), i % 11] for i in range(320)]
    for row, column, cell in slips:
        rows[row][column : column + 1] = [cell]
    text = written(rows, separator, line_end)
    quick = outcome(text)
    with patch("gdtutor.tables.text.quick_columns", return_value=None):
        usual = outcome(text)
    assert quick[0] == usual[0]
    np.testing.assert_allclose(quick[1], usual[1], rtol=1e-15)


@seeded
@given(
    st.binary(max_size=60)
    | st.text('0123,;.\t "\n\r-ex#', max_size=60).map(str.encode)
    | st.builds(written, st.lists(st.lists(odd_cells, max_size=4)), separators).map(str.encode),
    st.sampled_from([None, False, 1, 2]),
)
def test_any_bytes_give_finite_numbers_or_a_refusal(content, header):
    try:
        data = gd.load(io.BytesIO(content), header=header)
    except gd.InputError as refusal:
        assert "Your file" in str(refusal)
    else:
        assert np.isfinite(data.X).all() and data.X.shape == (len(data.y), len(data.features))


@seeded
@given(
    st.lists(odd_cells | st.text("0019.,-e$m2 ３%", max_size=9) | st.floats().map(str), min_size=1),
    st.sampled_from(".,"),
)
def test_a_column_read_by_patterns_equals_its_cells_read_one_by_one(cells, mark):
    column = scan(np.array(cells, object), mark, None)
    np.testing.assert_array_equal(column.values, [reading(cell).value(mark) for cell in cells])
    assert column.kinds.tolist() == [reading(cell).kind for cell in cells]


@seeded
@given(st.text(st.characters(categories=["L", "Sc", "No"]), min_size=1, max_size=4))
def test_valid_utf8_is_never_garbled(name):
    assert gd.load(io.BytesIO(f"x,y{name}\n1,2\n3,5\n".encode()), header=1).target == f"y{name}"
