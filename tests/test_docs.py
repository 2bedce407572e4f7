import re
from pathlib import Path

import nbformat
import pytest

import gdtutor as gd

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_class_plans_name_real_sections():
    text = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \d+–\d+ \| (\d\d) \| (.*?) \|", text, re.M)
    assert len(rows) > 10
    for number, shown in rows:
        [path] = ROOT.glob(f"notebooks/{number}_*.ipynb")
        lesson = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
        assert set(re.findall(r"\*(.+?)\*", shown)) <= set(re.findall(r"^#+ (.*)", lesson, re.M))


def test_the_reference_has_every_public_name():
    text = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = [*gd.__all__, *gd.explore.__all__]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", text)] == []
