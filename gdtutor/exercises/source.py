"""Find the learner's own lines among the frames of a call, and quote them."""

import dis
import linecache
import os
from collections.abc import Iterable
from itertools import pairwise
from types import CodeType, FrameType

import numpy as np

Place = tuple[CodeType, int]  # a function and a line number

LIBRARIES = [
    os.path.dirname(file) for file in (os.path.dirname(__file__), os.__file__, np.__file__)
]
NOT_THEIRS = (*(folder + os.sep for folder in LIBRARIES), "<frozen")


def is_learners(code: CodeType) -> bool:
    file = code.co_filename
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


def idle_loop(code: CodeType) -> Place | None:
    """A `for` loop that does arithmetic without ever reading its own variable."""
    instructions = list(dis.get_instructions(code))
    for loop, store in pairwise(instructions):
        if loop.opname != "FOR_ITER" or not store.opname.startswith("STORE_FAST"):
            continue
        variable, *read = np.ravel(store.argval)  # one instruction may handle two names
        body = [each for each in instructions if store.offset < each.offset < loop.argval]
        for each in body:
            if "LOAD_FAST" in each.opname:
                read.extend(np.ravel(each.argval))
        if variable not in read and any(each.opname == "BINARY_OP" for each in body):
            return code, store.positions and store.positions.lineno or code.co_firstlineno
    inner = (idle_loop(each) for each in code.co_consts if isinstance(each, CodeType))
    return next(filter(None, inner), None)
