"""Time gd.load on each kind of regular text file: python tools/benchmark_loading.py [ROWS]

Each is compared with pandas.read_csv on bare numbers of the same shape, in the same run. The
last column is its time over that for a quarter of the rows: 4 is linear.
"""

import sys
import tempfile
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import gdtutor as gd

COLUMNS = 5
EUROPEAN = str.maketrans(".,", ",.")


def files(rows: int) -> Iterator[tuple[str, bytes, dict]]:
    """Each kind's name, its bytes, and the options for gd.load."""
    values = np.random.default_rng(0).uniform(1, 9000, (rows, COLUMNS)).round(2)

    def lines(style: str = "{:.2f}", separator: str = ",", numbers=values) -> list[str]:
        body = [separator.join(map(style.format, row)) for row in numbers.tolist()]
        return [separator.join("abcde"), *body]

    def text(*parts: list[str]) -> str:
        return "".join(line + "\n" for part in parts for line in part)

    def labelled(labels: list[str], body: list[str]) -> str:
        return text([f"{a},{b}" for a, b in zip(["label", *labels], body, strict=True)])

    bare = lines()
    groups = values.reshape(-1, 100, COLUMNS).copy()
    groups[:, -1] = groups[:, :-1].sum(axis=1)
    towns = labelled([["Ayr", "Bude", "Cork"][i % 3] for i in range(rows)], bare)
    days = np.datetime64("2001-01-01") + np.arange(rows) // 10
    dated = labelled([f"{day:%d/%m/%Y}" for day in days.tolist()], bare)
    kinds = {
        "bare numbers": text(bare),
        "tabs": text(lines(separator="\t")),
        "spaces": text(lines("{:9.2f}", " ")),
        "full-width commas": text(lines(separator="，")),
        "decimal commas": text(lines(separator=";")).translate(EUROPEAN),
        "quoted decimal commas": text(lines('"{:.2f}"', ".")).translate(EUROPEAN),
        "thousands separators": text(lines('"{:,.2f}"')),
        "currency": text(lines('"${:,.2f}"')),
        "currency, European": text(lines("{:,.2f} €", ";")).translate(EUROPEAN),
        "percentages": text(lines("{:.2f}%")),
        "units": text(lines("{:.2f} kg")),
        "a column of text": towns,
        "a total and a mean": text(
            bare, lines(numbers=np.array([sum(values), values.mean(0)]))[1:]
        ),
        "subtotals": text(lines(numbers=groups.reshape(-1, COLUMNS))),
    }
    gaps = [line if i % 50 < 49 else "NA," + line.partition(",")[2] for i, line in enumerate(bare)]
    kinds["a title, and gaps"] = text(["Sales", ""], gaps)
    for kind, content in kinds.items():
        yield kind, content.encode(), {}
    for encoding in ("utf-16", "gbk", "cp1252"):
        header = "面积" if encoding == "gbk" else "année"
        yield encoding, (header + text(bare)).encode(encoding), {}
    yield "a category, chosen", towns.encode(), {"features": ["label", "a"]}
    yield "a date, chosen", dated.encode(), {"features": ["label", "a"]}


def times(rows: int, path: Path, rounds: int) -> Iterator[tuple[str, float, float]]:
    bare = path.with_name("bare.csv")
    for kind, content, options in files(rows):
        path.write_bytes(content)
        if kind == "bare numbers":
            bare.write_bytes(content)
        calls = [partial(gd.load, path, **options), partial(pd.read_csv, bare)]
        timed = [[timeit.timeit(call, number=1) for call in calls] for _ in range(rounds)]
        yield kind, *np.min(timed, axis=0)


if __name__ == "__main__":
    rows = int(sys.argv[1]) if sys.argv[1:] else 100_000
    print(f"| {rows:,} × {COLUMNS} | `gd.load` | over `read_csv` | over a quarter of the rows |")
    print("| --- | --: | --: | --: |")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "table.csv")
        quarter = {kind: ours for kind, ours, _ in times(rows // 4, path, 3)}
        for kind, ours, theirs in times(rows, path, 5):
            growth = ours / quarter[kind]
            print(f"| {kind} | {1000 * ours:.0f} ms | {ours / theirs:.1f}x | {growth:.1f} |")
