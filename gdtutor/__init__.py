"""Gradient descent, small enough to read. Start with model.py, then descent.py."""

from importlib import import_module
from typing import Any

from .dataset import Dataset
from .inputs import InputError
from .model import add_intercept, cost, gradient, predict
from .tables import load

__all__ = ["Dataset", "InputError", "add_intercept", "cost", "gradient", "load", "predict"]


def __getattr__(name: str) -> Any:
    if name == "check":
        return import_module(".exercises", __name__).check
    if name in ("plot", "explore"):
        return import_module(f".pictures.{name}", __name__)
    raise AttributeError(name)
