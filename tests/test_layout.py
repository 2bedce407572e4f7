"""The package stays small enough to read, and its imports point one way."""

import ast
import inspect
import re
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import gdtutor as gd

PACKAGE = Path(gd.__file__).parent
FILES = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("__main")]
CORE = ["curvature", "descent", "fitting", "model", "optimizers", "scaling"]
LAYERS = {"course": 3, "pictures": 2, "exercises": 1, "tables": 1}
PUBLIC = {name: getattr(gd, name) for name in gd.__all__ if name not in ("plot", "explore")}
PUBLIC |= {f"explore.{name}": getattr(gd.explore, name) for name in gd.explore.__all__}
PUBLIC |= {
    f"plot.{name}": function
    for name, function in inspect.getmembers(gd.plot, inspect.isfunction)
    if function.__module__ == gd.plot.__name__ and not name.startswith("_")
}


def nodes(path, kind):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def test_a_student_meets_six_short_files():
    paths = sorted(PACKAGE.glob("[a-z]*.py"))
    assert [path.stem for path in paths] == CORE
    assert sum(len(path.read_bytes().splitlines()) for path in paths) < 800


def test_no_two_files_share_a_name():
    names = Counter(path.name for path in FILES if path.name != "__init__.py")
    assert max(names.values()) == 1


def test_imports_point_one_way():
    for path in set(FILES) - {PACKAGE / "__init__.py"}:
        parts = path.relative_to(PACKAGE).parts
        for node in nodes(path, ast.ImportFrom):
            name = "." * node.level + (node.module or "")
            top, _, rest = resolve_name(name, ".".join(["gdtutor", *parts[:-1]])).partition(".")
            if top == "gdtutor":
                assert LAYERS.get(rest.split(".")[0], 0) <= LAYERS.get(parts[0], 0), path


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_explains_its_arguments_and_has_an_example(name):
    words = inspect.getdoc(PUBLIC[name])
    arguments = [] if name == "InputError" else inspect.signature(PUBLIC[name]).parameters
    assert ">>> " in words
    assert [argument for argument in arguments if not re.search(rf"\b{argument}\b", words)] == []


def test_descend_shows_the_update_rule():
    assert "theta = theta - alpha * gradient" in inspect.getsource(gd.descend)
