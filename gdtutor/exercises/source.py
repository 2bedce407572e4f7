"""Find the learner's own code: its lines in a call, its text, and the outside names it reads."""

import ast
import dis
import inspect
import linecache
import os
import textwrap
import tokenize
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from types import CodeType, FrameType, FunctionType
from typing import Any, TypeGuard

import numpy as np

Place = tuple[CodeType, int]  # a function and a line number

LIBRARIES = [
    os.path.dirname(file) for file in (os.path.dirname(__file__), os.__file__, np.__file__)
]
NOT_THEIRS = (*(folder + os.sep for folder in LIBRARIES), "<frozen")


def is_learners(code: CodeType) -> bool:
    return _is_learners_file(code.co_filename)


@cache
def _is_learners_file(file: str) -> bool:
    installed = "site-packages" in file or "dist-packages" in file
    return not (installed or file.startswith(NOT_THEIRS) or file.endswith(".pyx"))


def learners_places(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    return [
        (frame.f_code, line or frame.f_code.co_firstlineno)
        for frame, line in frames
        if is_learners(frame.f_code)
    ]


def text_at(code: CodeType, line: int) -> str:
    """Jupyter registers each cell with linecache, so this reads cells as well as files."""
    return linecache.getline(code.co_filename, line).rstrip()


def quote(code: CodeType, line: int) -> str:
    """Such as: line 3 (`return total / m`)."""
    text = text_at(code, line).strip()
    return f"line {line} (`{text}`)" if text else f"line {line}"


def enclosing_loops(code: CodeType, line: int) -> list[Place]:
    """The first line of each loop that this line belongs to, outermost first."""
    loops, depth = [], float("inf")
    for number in range(line, code.co_firstlineno, -1):
        text = text_at(code, number)
        statement = text.lstrip()
        if statement and not statement.startswith("#") and len(text) - len(statement) < depth:
            depth = len(text) - len(statement)
            if statement.startswith(("while ", "while(", "for ")):
                loops.append((code, number))
    return loops[::-1]


def definition_of(code: CodeType) -> str | None:
    """The text of a `def` or a `lambda`, moved to the left margin, if its source can be had."""
    lines = linecache.getlines(code.co_filename)
    if code.co_name == "<lambda>":
        return _lambda_text(code, "".join(lines))
    with suppress(SyntaxError, IndexError, tokenize.TokenError):
        text = textwrap.dedent("".join(inspect.getblock(lines[code.co_firstlineno - 1 :])))
        node = ast.parse(text).body[0]
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            return None if node.decorator_list else text.rstrip()
    return None


def _lambda_text(code: CodeType, source: str) -> str | None:
    """A line that holds several lambdas gives none of them."""
    with suppress(SyntaxError):
        found = [
            node
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno
        ]
        if len(found) == 1 and found[0].end_lineno == found[0].lineno:
            return ast.get_source_segment(source, found[0])
    return None


def scope_of(function: FunctionType) -> dict[str, Any]:
    """All the names that a function can see outside itself."""
    scope = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the cell is empty
            scope[name] = cell.cell_contents
    return scope


def globals_read(code: CodeType) -> list[str]:
    names = [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names += globals_read(inner)
    return list(dict.fromkeys(names))


def is_learners_function(value: Any) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and is_learners(value.__code__)
