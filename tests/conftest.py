import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("ONCOMART_TEST_DATA")
    if not folder:
        pytest.skip("ONCOMART_TEST_DATA names no folder")
    return Path(folder).resolve()
