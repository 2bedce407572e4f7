"""The data that a picture shows, or why they do not suit it."""

from .._numerics.sizing import Diagnosis, diagnose
from .._support.dataset import Dataset, as_dataset
from .._support.inputs import Array, InputError
from ..tables import load


def or_trucks(data: Dataset | None) -> Dataset:
    return load("food_truck") if data is None else as_dataset(data)


def rounder_trucks() -> Dataset:
    """In these units θ₀ matters as much as θ₁, and the valley is wide enough to draw to scale."""
    trucks = load("food_truck")
    return Dataset(trucks.X / 10, trucks.y, ["population / 10"], trucks.target)


def one_feature(data: Dataset) -> Array:
    if len(as_dataset(data).features) != 1:
        raise InputError(
            f"This picture needs one feature, but the data have {len(data.features)}. "
            f"Choose one, as in gd.load(..., features=[{data.features[0]!r}])."
        )
    return data.X[:, 0]


def line_problem(data: Dataset | None) -> Diagnosis:
    """Data through which there is one best line."""
    data = or_trucks(data)
    one_feature(data)
    diagnosis = diagnose(data)
    if diagnosis.constant:
        raise InputError(
            f"This picture needs a feature that varies, but {data.features[0]} does not."
        )
    return diagnosis


def too_narrow(purpose: str) -> InputError:
    return InputError(
        f"The valley of these data is too narrow {purpose}, because the feature is far from 0 or "
        "far from 1 in size. Standardize it first. If your data set is called data, pass "
        "gd.Dataset(gd.scaler(data.X).apply(data.X), data.y)."
    )
