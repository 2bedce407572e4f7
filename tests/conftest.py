import os

import pytest
from hypothesis import settings
from lab import chromium, chromium_path, firefox

import gdtutor as gd

collect_ignore = ["released"]  # test_released.py runs these

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("FIREFOX")
    if not path and chromium_path() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium on PATH, and the CHROMIUM variable is not set.")
    with firefox(path) if path else chromium() as opened:
        yield opened


def with_ones(data):
    return gd.add_intercept(data.X), data.y


@pytest.fixture
def trucks():
    return with_ones(gd.load("food_truck"))


@pytest.fixture
def thirty():
    return with_ones(gd.load("thirty_samples"))


@pytest.fixture
def cars():
    return with_ones(gd.load("cars", features=["horsepower", "weight", "year"]))
