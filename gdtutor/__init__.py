"""Gradient descent, small enough to read. Start with model.py, then descent.py."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._numerics.conditioning import least_squares
from ._numerics.landscape import finite_differences
from ._numerics.sizing import diagnose
from ._support.dataset import Dataset
from ._support.equations import equation
from ._support.inputs import InputError
from ._support.words import number
from .curvature import stability
from .descent import descend, minimize
from .fitting import fit
from .model import add_intercept, cost, gradient, powers, predict, r_squared, rmse
from .optimizers import Adam, Momentum
from .scaling import scaler
from .tables import load

if TYPE_CHECKING:
    from .exercises import Exercise, Question, Target, check
    from .pictures import explore, plot

__all__ = [
    "Adam", "Dataset", "Exercise", "InputError", "Momentum", "Question", "Target", "add_intercept",
    "check", "cost", "descend", "diagnose", "equation", "explore", "finite_differences", "fit",
    "gradient", "least_squares", "load", "minimize", "number", "plot", "powers", "predict",
    "r_squared", "rmse", "scaler", "stability",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Load the slow parts when they are first asked for."""
    if name in ("check", "Exercise", "Question", "Target"):
        return getattr(import_module(".exercises", __name__), name)
    if name in ("plot", "explore"):
        return import_module(f".pictures.{name}", __name__)
    raise AttributeError(f"gdtutor has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
