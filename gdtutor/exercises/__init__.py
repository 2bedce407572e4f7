"""Check a learner's answer to an exercise, and name the mistake if it is a known one."""

from typing import Any

import numpy as np

from .._support.inputs import InputError
from .feedback import Feedback
from .functions import EXERCISES
from .grading import grade
from .guard import Outcome, guarded
from .questions import QUESTIONS

__all__ = ["Feedback", "Outcome", "check", "guarded"]


def check(name: str, answer: Any) -> Feedback:
    """Judge `answer`, a function or a value, as the answer to the exercise called `name`."""
    names = [*EXERCISES, *QUESTIONS]
    if not isinstance(name, str) or name not in names:
        start = (
            f"There is no exercise called {name!r}."
            if isinstance(name, str)
            else 'The name of the exercise comes first, as in gd.check("cost", my_cost).'
        )
        raise InputError(f"{start} The exercises are: {', '.join(names)}.")
    with np.errstate(all="ignore"):  # imitations of mistakes overflow and divide by zero
        return grade(name, answer) if name in EXERCISES else QUESTIONS[name].grade(answer)
