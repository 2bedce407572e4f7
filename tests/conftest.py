import os

import pytest
from hypothesis import settings
from lab import chromium, chromium_path

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium on PATH, and the CHROMIUM variable is not set.")
    with chromium() as opened:
        yield opened
