"""Figures with sliders. Each is a function that returns a widget: make it a cell's last line."""

from .chooser import choose_data
from .features import polynomial_degree, valley_to_bowl
from .lines import line_by_hand, one_parameter, player, slope
from .rates import learning_rate
from .stochastic import batch_size, momentum, race
from .surfaces import landscape

__all__ = [
    "batch_size", "choose_data", "landscape", "learning_rate", "line_by_hand", "momentum",
    "one_parameter", "player", "polynomial_degree", "race", "slope", "valley_to_bowl",
]  # fmt: skip
