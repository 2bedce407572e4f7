"""The lesson on real tools is tested only where they are installed."""

from importlib.util import find_spec

collect_ignore = (
    [] if find_spec("torch") and find_spec("sklearn") else ["notebooks/11_real_tools.ipynb"]
)
