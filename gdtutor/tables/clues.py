"""What the labels and the layout say about summary rows, before any arithmetic."""

import re
from dataclasses import dataclass

import numpy as np

from .._support.inputs import Array
from .cells import GAP, TEXT, Cells, shown
from .patterns import Flags, Scan, numbered

# A word only lowers the proof that is asked for. Those that are also names must stand alone.
WORDS = {
    "sum": r"\b(sub-?)?tota+l(s|e|es|t)?\b|summe\b|gesamt|\bsum\b|^(all|overall|suma|soma|somme"
    r"|summa|razem|celkem|toplam|jumlah)$|итого?\b|всего|[合总小總][计計]|합계",
    "mean": r"\b(mean|average|avg)\b|mittel|durchschnitt|moyenne|promedio|gemiddeld|^m[eé]dia$"
    r"|средн|平均|均值|평균",
    "median": r"\bm[eé]dian[ae]?\b|медиана|中位|中央値",
    "min": r"^(m[ií]n(imum|imo|ima)?|lowest|мин(имум)?|最[小低].?)( value)?$",
    "max": r"^(m[aá]x(imum|imo|ima)?|massimo|highest|макс(имум)?|最[大高].?)( value)?$",
    "sd": r"^(sd|st(an)?d(ard)?\W*(dev\w*)?|st\W*dev\w*)$|abweichung|cart.type|desvi|标准差",
    "count": r"^(count|anzahl)$",
}
NAMED = re.compile("|".join(f"(?P<{name}>{words})" for name, words in WORDS.items()))


@dataclass
class Clues:
    """An entry for each row."""

    labels: Cells  # the row's words, to quote
    named: Cells  # the statistic that a label names, or ""
    rarity: Array  # the share of rows that stand out as this one does; 1 if it does not
    borders: Flags  # does a group end just above this row? One more entry stands for the end

    def upside_down(self) -> "Clues":
        return Clues(self.labels[::-1], self.named[::-1], self.rarity[::-1], self.borders[::-1])


def named_statistic(label: str) -> str:
    found = NAMED.search(label.lower().strip(" .:：*()")) if len(label) < 50 else None
    return str(found.lastgroup) if found else ""


def gather(columns: list[Scan], texts: list[Cells], breaks: Flags) -> Clues:
    """`texts` are the columns that may hold labels. `breaks` marks rows below an empty one."""
    height = len(breaks)
    labels, named = np.full(height, "", object), np.full(height, "", "U6")
    borders = np.append(breaks, True)
    borders[0] = True
    odd_cell, odd_label = np.zeros(height, bool), np.zeros(height, bool)
    for column in columns:
        for unusual in (column.kinds == GAP, column.kinds == TEXT):
            if 2 * np.count_nonzero(unusual) <= height:
                odd_cell |= unusual
    for cells in reversed(texts):
        cells = np.where(cells == cells, cells, "")  # NaN is not equal to itself
        distinct, which = numbered(cells.tolist())
        # Of very many labels, only those at the table's edges are worth reading.
        read = range(len(distinct)) if len(distinct) < 2000 else {*which[:20], *which[-20:]}
        statistics = np.full(len(distinct), "", "U6")
        for i in read:
            statistics[i] = named_statistic(shown(distinct[i]))
        names_one = (statistics != "")[which]
        labels = np.where(names_one | (named == "") & (cells != ""), cells, labels)
        named[names_one] = statistics[which[names_one]]

        repeats = np.bincount(which)[which] > 1
        same = which[1:] == which[:-1]
        in_run = np.append(same, False) | np.append(False, same)
        if 2 * in_run.sum() >= height:
            odd_label |= ~in_run  # alone among groups
        elif 2 * repeats.sum() < height:
            odd_label |= repeats  # repeated among names
        runs = which[in_run & np.append(True, ~same)]
        if len(runs) == len(set(runs.tolist())):  # sorted by this column
            borders[1:-1] |= ~same & (in_run[1:] | in_run[:-1])
    rarity = np.ones(height)
    for sign in (odd_cell, odd_label, breaks):
        rarity[sign] *= sign.mean()
    return Clues(labels, named, rarity, borders)
