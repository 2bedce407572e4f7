"""Totals and statistics are left out, and samples are not."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import gdtutor as gd

HOUSES = [["Ash", 50, 150], ["Birch", 70, 215], ["Cedar", 64, 190]]
HOUSES += [["Elm", 90, 260], ["Fir", 45, 128], ["Oak", 81, 247]]
EAST, WEST = HOUSES[:3], HOUSES[3:]
HEADER = ["house", "size", "price"]
NUMBERS = [row[1:] for row in HOUSES]

# Finnish and Hungarian labels are in no word list.
TOTAL, MEAN, SD = ["Yhteensä", 400, 1190], ["Keskiarvo", 66.7, 198.3], ["Hajonta", 17.4, 52.5]
EAST_TOTAL, WEST_TOTAL = ["Itä yht.", 184, 555], ["Länsi yht.", 216, 635]
FORMS = {
    "total below": [*HOUSES, TOTAL],
    "total above": [TOTAL, *HOUSES],
    "total with no label": [*HOUSES, ["", 400, 1190]],
    "rounded total": [*HOUSES, ["Yhteensä", 400, 1200]],
    "total beside a mean": [*HOUSES, ["Yhteensä", 66.7, 1190]],
    "subtotals below": [*EAST, EAST_TOTAL, *WEST, WEST_TOTAL],
    "subtotals above": [TOTAL, EAST_TOTAL, *EAST, WEST_TOTAL, *WEST],
    "one subtotal": [*EAST, EAST_TOTAL, *WEST],
    "grand total": [*EAST, EAST_TOTAL, *WEST, WEST_TOTAL, TOTAL],
    "a total that counts the subtotals": [*EAST, EAST_TOTAL, *WEST, WEST_TOTAL, ["", 800, 2380]],
    "grand total above, subtotals below": [TOTAL, *EAST, EAST_TOTAL, *WEST, WEST_TOTAL],
    "groups of three, two and one": [
        *EAST, EAST_TOTAL, *WEST[:2], ["B", 135, 388], WEST[2], ["C", 81, 247], TOTAL,
    ],
    "mean and sd": [*HOUSES, MEAN, SD],
    "mean and sd above": [MEAN, SD, *HOUSES],
    "total and mean": [*HOUSES, TOTAL, MEAN],
    "mean and total": [*HOUSES, [""] * 3, MEAN, TOTAL],
    "mean and median": [*HOUSES, MEAN, ["Mediaani", 67, 202.5]],
    "extremes": [*HOUSES, ["Pienin", 45, 128], ["Suurin", 90, 260]],
    "whole-number statistics": [*HOUSES, ["Átlag", 67, 198], ["Szórás", 18, 53], ["Db", 6, 6]],
    "an unknown statistic": [*HOUSES, MEAN, ["Vinous", 0.04, -0.2], SD],
    "subtotals, then statistics": [*EAST, EAST_TOTAL, *WEST, WEST_TOTAL, MEAN, SD],
    "a named mean": [*HOUSES, ["Mittelwert", 66.67, 198.33]],
    "a named maximum": [*HOUSES, ["Max", 90, 260]],
    "a name and one column": [*HOUSES, ["Total", 2.98, 1190]],
    "a named mean for each group": [
        *EAST, ["Average", 61.3, 185], *WEST, ["Average", 72, 211.7], ["Average", 66.7, 198.3],
    ],
}  # fmt: skip


def as_csv(rows):
    return io.BytesIO("\n".join(",".join(map(str, row)) for row in rows).encode())


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file


def samples(source, **choice):
    data = gd.load(source, **choice)
    return np.column_stack([data.X, data.y]).tolist()


@pytest.mark.parametrize("form", FORMS)
def test_summaries_are_left_out_of_every_kind_of_source(form):
    rows = [HEADER, *FORMS[form]]
    frame = pd.DataFrame(FORMS[form], columns=HEADER)
    label_last = as_csv([row[1:] + row[:1] for row in rows])
    for source in (as_csv(rows), label_last, as_workbook(rows), frame, frame.set_index("house")):
        assert samples(source) == NUMBERS
    assert "of totals or statistics: row" in repr(gd.load(frame))


def test_a_partial_total_is_left_out_even_if_its_gap_is_not_in_use():
    rows = [[*row, i * i % 5] for i, row in enumerate(HOUSES)] + [["Yhteensä", 400, 1190, ""]]
    assert samples(as_csv([[*HEADER, "sheds"], *rows]), target=2, features=1) == NUMBERS


def test_a_label_in_a_column_of_numbers():
    rows = [[2001 + i, *row] for i, row in enumerate(NUMBERS)] + [TOTAL]
    assert samples(as_csv([["year", "size", "price"], *rows]), features="size") == NUMBERS


def test_what_pandas_appends():
    frame = pd.DataFrame(NUMBERS, columns=HEADER[1:])
    assert samples(pd.concat([frame, frame.describe()])) == NUMBERS


def test_subtotals_of_small_whole_numbers():
    groups = {"A": [[1, 3], [4, 2], [2, 2]], "B": [[5, 1], [3, 4], [2, 3]], "C": [[1, 1]] * 2}
    rows = [HEADER]
    for name, group in groups.items():
        rows += [[name, *row] for row in group] + [[f"{name} yht.", *np.sum(group, axis=0)]]
    assert samples(as_csv(rows)) == sum(groups.values(), [])


@pytest.mark.parametrize("height", [60, 4000])
@pytest.mark.parametrize("centre", [0, 500])
def test_long_tables_with_no_labels(height, centre):
    values = np.random.default_rng(0).normal(centre, 100, (height, 3)).round(2)
    footers = [[values.sum(0)], [values.mean(0).round(2), values.std(0, ddof=1).round(2)]]
    tables = [np.vstack([values, *footer]) for footer in footers]
    if centre:
        parts = [np.vstack([group, group.sum(0)]) for group in np.split(values, height // 20)]
        tables.append(np.vstack([*parts, values.sum(0)]))
    for table in tables:
        assert samples(pd.DataFrame(table, columns=list("abc"))) == values.tolist()


@pytest.mark.parametrize(
    ("row", "place"), [(["Total", 101, 263], 2), (["Max", 90, 151], 6), (MEAN, 6)]
)
def test_a_doubtful_row_stays_and_is_pointed_out(row, place):
    data = gd.load(as_csv([HEADER, *HOUSES[:place], row, *HOUSES[place:]]))
    assert len(data.y) == 7
    assert f"Kept row {place + 2} ({row[0]!r})" in repr(data)


@pytest.mark.parametrize(
    "rows",
    [
        [[hour, 100 * 2**hour] for hour in range(12)],
        list(enumerate([1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377])),
        [[x, 2 * x] for x in (1, 2, 3, 4, 10)],
        [[100, 50], [200, 150], [300, 100], [600, 300], [400, 250]],
        [[-1, -1, 12.1], [1, -1, 17.3], [-1, 1, 14.2], [1, 1, 20.4], [0, 0, 16], [0, 0, 16.2]],
    ],
    ids=["doubling", "Fibonacci", "proportional", "round numbers", "centre points"],
)
def test_regular_data_is_not_taken_for_summaries(rows):
    assert samples(as_csv(rows)) == [list(row) for row in rows]


def test_a_wide_table_keeps_its_rows():
    values = np.random.default_rng(0).integers(0, 5, (200, 300))
    assert samples(pd.DataFrame(values).add_prefix("item")) == values.tolist()


def test_statistics_of_ratings_and_a_total_of_rounded_numbers():
    ratings = [[5, 3], [3, 4], [2, 2], [4, 1], [1, 5], [4, 4]]
    assert samples(as_csv([*ratings, [3.17, 3.17], [1, 1], [5, 5]])) == ratings
    rounded = [[1.2, 10.4], [3.4, 20.1], [2.2, 15.3], [0.9, 8.8]]
    assert samples(as_csv([*rounded, [7.8, 54.5]])) == rounded


def test_a_middling_sample_beside_a_total_stays():
    first, second = [[11, 12], [19, 3], [5, 2], [20, 15]], [[2, 17], [5, 11], [9, 16], [15, 18]]
    assert samples(as_csv([[55, 32], *first, [31, 62], *second])) == first + second


def test_random_tables_lose_their_summaries_and_nothing_else():
    random = np.random.default_rng(1)
    for _ in range(25):
        groups = [random.integers(1, 100, (random.integers(3, 7), 3)) for _ in range(3)]
        values = np.vstack(groups)
        block = [values.mean(axis=0).round(2), values.min(axis=0), values.max(axis=0)]
        subtotals = [np.vstack([group, group.sum(axis=0)]) for group in groups]
        for parts in ([values, *block], [*subtotals, values.sum(axis=0)]):
            assert samples(as_csv(np.vstack(parts).tolist())) == values.tolist()


def test_random_tables_of_small_whole_numbers_keep_their_rows():
    random = np.random.default_rng(0)
    for _ in range(300):
        shape = random.integers(4, 13), random.integers(2, 5)
        values = random.integers(0, random.choice([2, 4, 6, 10, 100]), shape)
        assert samples(pd.DataFrame(values, columns=list("abcd")[: shape[1]])) == values.tolist()


@pytest.mark.parametrize("top", [[], ["", "Statistic", "Value"], ["", "Total", 1190]])
def test_statistics_beside_the_table(top):
    beside = [["", "Mean", 198.3], ["", "SD", 52.5], ["", "Max", 260], *[["", "", ""]] * 3]
    rows = [HEADER + (top or [""] * 3)] + [a + b for a, b in zip(HOUSES, beside, strict=True)]
    for source in (as_csv(rows), as_workbook(rows)):
        assert samples(source) == NUMBERS
