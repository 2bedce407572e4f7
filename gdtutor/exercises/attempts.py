"""Tell an untouched starter from an attempt."""

import dis
import traceback
from types import CodeType
from typing import Any

import numpy as np

from .source import is_learners, text_at


def has_blank(value: Any) -> bool:
    """Whether this is `...`, or a tuple, list or array with `...` in it."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat)
    return value is ... or isinstance(value, tuple | list) and any(item is ... for item in value)


def is_starter(code: CodeType) -> bool:
    """Whether a function has an empty body, or ends by returning `...`."""
    actions = [
        instruction
        for instruction in dis.get_instructions(code)
        if instruction.opname not in ("RESUME", "NOP", "RETURN_VALUE", "BUILD_LIST")
    ]
    if not actions or actions[-1].opname not in ("LOAD_CONST", "RETURN_CONST"):
        return False
    last = actions[-1]
    line = last.positions and last.positions.lineno or code.co_firstlineno
    on_purpose = code.co_name == "<lambda>" or text_at(code, line).lstrip().startswith("return")
    return has_blank(last.argval) or len(actions) == 1 and last.argval is None and not on_purpose


def tripped_on_blank(error: BaseException) -> bool:
    """Whether an error comes from a part that has not been written yet."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return (
        isinstance(error, NotImplementedError)
        or "'ellipsis'" in str(error)
        or any(
            has_blank(value)
            for frame in frames
            if is_learners(frame.f_code) and frame.f_code.co_name != "<module>"
            for value in frame.f_locals.values()
        )
    )
