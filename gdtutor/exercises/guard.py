"""Run a learner's code so that it cannot hang the kernel, flood it or spill a traceback."""

import ctypes
import re
import sys
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from .source import enclosing_loops, is_learners, learners_places, quote, text_at

TIME_LIMIT = 1.5  # seconds
ONE_AT_A_TIME = threading.Lock()  # sys.stdout and the warning filters belong to every thread


@dataclass(frozen=True)
class Outcome:
    """Either `value`, or else a `problem`: a plain sentence that points at the learner's line."""

    value: Any = None
    problem: str | None = None
    error: BaseException | None = None  # what was raised, if that is the problem
    printed: str = ""  # the end of what it printed


def guarded(function: Callable[..., Any], *arguments: Any, seconds: float = TIME_LIMIT) -> Outcome:
    """Call `function(*arguments)` in silence, and stop it if it takes more than `seconds`."""
    worker = _Worker(lambda: function(*arguments))
    nested = isinstance(threading.current_thread(), _Worker)
    with (
        nullcontext() if nested else ONE_AT_A_TIME,
        warnings.catch_warnings(action="ignore"),
        redirect_stdout(_Diversion(sys.stdout, worker)) as output,
        redirect_stderr(_Diversion(sys.stderr, worker)),
    ):
        try:
            worker.start()
            worker.join(seconds)
            if worker.is_alive():
                return Outcome(problem=_describe_endless(worker))
        finally:
            worker.stop()
    if worker.error is not None:
        return Outcome(problem=_describe_error(worker.error), error=worker.error)
    return Outcome(worker.value, printed="".join(output.kept))


class _Worker(threading.Thread):
    def __init__(self, call: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self.call = call
        self.value: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            with np.errstate(all="ignore"):
                self.value = self.call()
        except _Stop:
            pass  # keeping it would keep alive whatever the endless loop has piled up
        except BaseException as error:
            self.error = error

    def stop(self) -> None:
        """Raise _Stop inside the thread. One that is asleep will meet it on waking."""
        deadline = time.monotonic() + 0.3
        while self.is_alive() and time.monotonic() < deadline:
            ident = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Stop))
            self.join(0.02)


class _Stop(SystemExit):
    """A bare `except:` would swallow this, so it arranges to be raised again on the next line."""

    def __init__(self) -> None:
        def raise_again(frame: Any, event: str, argument: Any) -> Any:
            if event == "line":
                raise SystemExit
            return raise_again

        for frame, _ in traceback.walk_stack(sys._getframe()):
            if is_learners(frame.f_code):
                frame.f_trace = raise_again
        sys.settrace(lambda *_: None)  # without a tracer for the thread, f_trace is ignored


class _Diversion:
    """A stream that keeps the last of one thread's output and lets other threads' through."""

    def __init__(self, stream: Any, thread: threading.Thread) -> None:
        self.stream, self.thread = stream, thread
        self.kept: deque[str] = deque(maxlen=500)

    def write(self, text: str) -> int:
        if threading.current_thread() is not self.thread:
            return self.stream.write(text)
        self.kept.append(str(text)[-2000:])
        return len(text)

    def flush(self) -> None:
        if threading.current_thread() is not self.thread:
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


def _describe_endless(worker: _Worker) -> str:
    """Name the loop, not the line that happened to be running, which differs from run to run."""
    frame = sys._current_frames().get(worker.ident or 0)
    places = learners_places(traceback.walk_stack(frame))[::-1] if frame else []
    loops = [loop for place in places for loop in enclosing_loops(*place)]
    loops.sort(key=lambda loop: not text_at(*loop).lstrip().startswith("while"))
    where = f" in the loop at {quote(*loops[0])}" if loops else ""
    if places and not loops:
        where = f" in `{places[0][0].co_name}`"
    return f"Your code was still running{where} when its time ran out, so it was stopped."
