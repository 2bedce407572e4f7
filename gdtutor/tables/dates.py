"""Dates as people write them."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Moments = NDArray[np.datetime64]

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
TIME = r"\d\d?:\d\d(?P<seconds>:\d\d)?(?P<fraction>\.\d+)?(?P<half> ?[ap]m)?(?P<zone>z|[+-][\d:]+)?"
DATE = re.compile(
    rf"(?i)(?P<day>\d{{1,4}}([-/.]) ?\d\d?\2 ?\d{{1,4}}|\d{{4}}[-/](?:0?\d|1[0-2])|\d\d?/\d{{4}}"
    rf"|\d{{4}}年(?:\d\d?月(?:\d\d?日)?)?|(?:\d+[-/. ]+)?{MONTH}(?:[-/., ]+\d+){{1,2}})"
    rf"(?:(?P<between>,? |T){TIME})?"
)
PART = re.compile(r"\d+|[A-Za-z]+")
ISO, DIGITS, SERIAL = "ISO8601", "%Y%m%d", "a spreadsheet's count of days"


def possible_formats(example: str) -> list[str]:
    """Every format that could have written this date. The rest of its column must decide."""
    if example.isdigit():
        return [DIGITS] if len(example) == 8 else [SERIAL]
    if re.match(r"\d{4}-\d\d-\d\d", example) or not (date := DATE.fullmatch(example)):
        return [ISO]
    day, parts = date["day"], PART.findall(date["day"])
    orders = {1: ["y"], 2: ["ym", "my"], 3: ["dmy", "mdy"]}[len(parts)]
    if len(parts) == 3 and len(parts[0]) == 4:
        orders = ["ymd"]
    elif re.fullmatch(r"[\d. ]+", day):  # nobody who writes points puts the month first
        orders = ["dmy"]
    elif re.fullmatch(r"\d\d-\d\d-\d\d", day):
        orders.append("ymd")
    time = ""
    if date["between"]:
        time = date["between"] + ("%I:%M" if date["half"] else "%H:%M")
        endings = {"seconds": ":%S", "fraction": ".%f", "half": "%p", "zone": "%z"}
        time += "".join(ending for part, ending in endings.items() if date[part])
        time = time.replace("%p", " %p") if " " in (date["half"] or "") else time
    formats = []
    for order, month in product(orders, ["%b", "%B"]):
        year = "%Y" if len(parts[order.index("y")]) == 4 else "%y"
        codes = {"d": "%d", "m": month if re.search(MONTH, day.lower()) else "%m", "y": year}
        formats.append(PART.sub("{}", day).format(*map(codes.get, order)) + time)
    return list(dict.fromkeys(formats))


def moments(texts: Sequence[Any] | NDArray[Any], form: str) -> Moments:
    """NaT stands for a text that is no date in this format."""
    import pandas as pd

    if form == SERIAL:
        days = pd.to_numeric(pd.Series(texts), errors="coerce").where(lambda d: d.between(2e4, 1e5))
        return np.datetime64("1899-12-30", "us") + pd.to_timedelta(days, "D").to_numpy("m8[us]")
    found = pd.to_datetime(pd.Series(texts, dtype=object), format=form, errors="coerce", utc=True)
    return found.dt.tz_localize(None).to_numpy("M8[us]", copy=True)


def as_text(moment: np.datetime64) -> str:
    """Such as 2031-03-05, with the time unless it is midnight."""
    return str(moment)[:19].replace("T", " ").removesuffix(" 00:00:00")
