"""Run a learner's code so that it cannot hang the kernel, flood it or spill a traceback.

The limit is a count of work and not a time, so the verdict is the same on every machine. Each line
of the learner's own is one unit, and so is each of the first few calls that it makes to a library.
"""

import dis
import re
import sys
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from itertools import takewhile
from types import FrameType
from typing import Any

import numpy as np

from .source import Place, enclosing_loops, is_learners, learners_places, quote, text_at

WORK_LIMIT = 200_000
CALLS_COUNTED = 20  # for each line, so that drawing a plot does not look like an endless loop
TIME_LIMIT = 60.0  # seconds, for an endless loop that mostly sleeps or draws
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
ONE_AT_A_TIME = threading.RLock()  # sys.stdout and the warning filters belong to every thread


@dataclass(frozen=True)
class Outcome:
    """Either `value`, or else a `problem`: a sentence that points at the learner's line."""

    value: Any = None
    problem: str | None = None
    error: BaseException | None = None  # what was raised, if that is the problem
    printed: str = ""  # the end of what it printed
    work: int = 0


def guarded(
    function: Callable[..., Any],
    *arguments: Any,
    work: int = WORK_LIMIT,
    seconds: float = TIME_LIMIT,
) -> Outcome:
    """Call `function(*arguments)` in silence, within so much `work` and so many `seconds`.

    It is stopped only between the learner's own lines, never inside a library or an import.

    >>> from gdtutor.exercises import guarded
    >>> guarded(divmod, 7, 2).value
    (3, 1)
    >>> guarded(int, None).problem[:32]
    'Your code stopped with TypeError'
    """
    meter = _Meter(work, seconds)
    with (
        ONE_AT_A_TIME,
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(_Diversion(sys.stdout)) as output,
        redirect_stderr(_Diversion(sys.stderr)),
    ):
        [(value, error)] = _traced(meter, function, arguments)
    if meter.stopped_at:
        return Outcome(problem=_describe_endless(meter.stopped_at), work=meter.work)
    if error is not None:
        return Outcome(problem=_describe_error(error), error=error, work=meter.work)
    return Outcome(value, printed="".join(output.kept), work=meter.work)


def _traced(
    meter: "_Meter", function: Callable[..., Any], arguments: tuple
) -> Iterator[tuple[Any, BaseException | None]]:
    """The value and the error, once.

    Code that is stopped inside an `except` block leaves its error marked as being handled. A
    generator has such a mark of its own, so the notebook's later tracebacks stay clean.
    """
    value, error, tracer = None, None, sys.gettrace()  # a debugger's, perhaps
    try:
        sys.settrace(meter.on_call)
        value = function(*arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as raised:
        error = raised
    finally:
        meter.running = False
        sys.settrace(tracer)
    yield value, error


class _Meter:
    """The trace functions that count the work of one call."""

    def __init__(self, limit: int, seconds: float) -> None:
        self.limit, self.deadline = limit, time.monotonic() + seconds
        self.work = self.calls = 0
        self.running, self.importing = True, False
        self.stopped_at: list[Place] = []

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.importing:
            return None
        code = frame.f_code
        if is_learners(code):
            if sys.version_info < (3, 12) and JUMP_TO_ITSELF in code.co_code:
                frame.f_trace_opcodes = True  # or `while True: pass` would never report a line
            return self.on_line
        if code.co_name == "_find_and_load":  # where Python begins to import a new module
            self.importing = True
            self.deadline -= time.monotonic()  # the clock stands still until on_import adds it back
            return self.on_import
        if self.calls < CALLS_COUNTED:
            self.calls += 1
        return None

    def on_import(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return":
            self.importing = False
            self.deadline += time.monotonic()
        return self.on_import

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event in ("line", "opcode") and self.running:
            self.work += 1 + self.calls
            self.calls = 0
            if self.work > self.limit or time.monotonic() > self.deadline:
                stack = [(each.f_code, each.f_lineno) for each in frames_in_call(frame)]
                self.stopped_at = self.stopped_at or stack
                raise _Stop(self)
        return self.on_line


class _Stop(BaseException):
    """Raising this ends the tracing. If a bare `except:` swallows it, tracing starts again."""

    def __init__(self, meter: _Meter) -> None:
        self.meter = meter

    def __del__(self) -> None:
        if self.meter.running:
            for frame in frames_in_call(sys._getframe()):
                frame.f_trace = self.meter.on_line
            sys.settrace(self.meter.on_call)


def frames_in_call(innermost: FrameType) -> list[FrameType]:
    """The learner's frames, from this one out to the call of `guarded`."""
    frames = (frame for frame, _ in traceback.walk_stack(innermost))
    inside = takewhile(lambda frame: frame.f_code is not guarded.__code__, frames)
    return [frame for frame in inside if is_learners(frame.f_code)]


class _Diversion:
    """A stream that keeps the last of this thread's output and lets other threads' through."""

    def __init__(self, stream: Any) -> None:
        self.stream, self.thread = stream, threading.get_ident()
        self.kept: deque[str] = deque(maxlen=500)

    def write(self, text: str) -> int:
        if threading.get_ident() != self.thread:
            return self.stream.write(text)
        self.kept.append(str(text)[-2000:])
        return len(text)

    def flush(self) -> None:
        if threading.get_ident() != self.thread:
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def message_of(error: BaseException) -> str:
    """On one line, and without addresses, which differ from run to run."""
    try:
        return " ".join(re.sub(r" at 0x\w+", "", str(error)).split())[:300]
    except Exception:  # a learner's own kind of error may be broken too
        return ""


def _describe_error(error: BaseException) -> str:
    places = learners_places(traceback.walk_tb(error.__traceback__))
    if isinstance(error, RecursionError):  # the line on which the stack fills up is down to luck
        where = f" at {quote(*max(places, key=places.count))}" if places else ""
        return f"Your code kept calling itself{where}, until Python stopped it (RecursionError)."
    where = f" at {quote(*places[-1])}" if places else ""
    report = ": ".join(filter(None, [type(error).__name__, message_of(error).rstrip(".")]))
    return f"Your code stopped{where} with {report}."


def _describe_endless(stack: list[Place]) -> str:
    """Name the loop, and not the line in it that happened to be running."""
    loops = [loop for place in reversed(stack) for loop in enclosing_loops(*place)]
    loops.sort(key=lambda loop: not text_at(*loop).lstrip().startswith("while"))
    where = f"in the loop at {quote(*loops[0])}" if loops else f"in `{stack[-1][0].co_name}`"
    return f"Your code was still running {where} long after it should end, so it was stopped."
