"""Tell an untouched starter from an attempt."""

import dis
import inspect
import traceback
from itertools import pairwise
from types import CodeType
from typing import Any

import numpy as np

from .guard import message_of
from .source import is_learners, text_at


def has_blank(value: Any) -> bool:
    """Whether this is `...`, or a tuple, list or array with `...` in it."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat)
    return value is ... or isinstance(value, tuple | list) and any(item is ... for item in value)


def is_starter(code: CodeType) -> bool:
    """Whether a function has an empty body, or does nothing but return `...`."""
    parameters = inspect.getargs(code)
    if set(code.co_varnames) - {*parameters.args, parameters.varargs, parameters.varkw}:
        return False  # there is work, even if it stands below the `return` and never runs
    actions = [
        instruction
        for instruction in dis.get_instructions(code)
        if instruction.opname not in ("RESUME", "NOP", "RETURN_VALUE", "BUILD_LIST", "LIST_EXTEND")
    ]
    if len(actions) == 1 and actions[0].argval is None:
        line = actions[0].positions and actions[0].positions.lineno or code.co_firstlineno
        return code.co_name != "<lambda>" and not text_at(code, line).lstrip().startswith("return")
    return bool(actions) and all(has_blank(action.argval) for action in actions)


def assigns_blank(code: CodeType) -> bool:
    """Whether a function has a line such as `errors = ...`."""
    return any(
        has_blank(value.argval) and target.opname.startswith(("STORE", "UNPACK", "COPY"))
        for value, target in pairwise(dis.get_instructions(code))
    )


def tripped_on_blank(error: BaseException) -> bool:
    """Whether an error comes from a part that has not been written yet."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return (
        isinstance(error, NotImplementedError)
        or "'ellipsis'" in message_of(error)
        or any(
            has_blank(value)
            for frame in frames
            if is_learners(frame.f_code) and frame.f_code.co_name != "<module>"
            for value in frame.f_locals.values()
        )
    )
