import os
from unittest import mock

import pytest

from oncomart.flows.runtime.server import prefect_server
from tests.releases import copy_of


@pytest.fixture(scope="session")
def with_server(tmp_path_factory):
    """The environment of a command that uses one shared Prefect server on 127.0.0.1."""
    with mock.patch.dict(os.environ):
        os.environ.pop("PREFECT_API_URL", None)
        with prefect_server(tmp_path_factory.mktemp("prefect"), is_temporary=False) as wait:
            wait()
            yield dict(os.environ)


@pytest.fixture
def inputs(demo_inputs, tmp_path):
    """A copy of the simulated demo's files, in a folder with an awkward name."""
    return copy_of(demo_inputs, tmp_path / "l'été; {{ x }} [1]")


@pytest.fixture
def home(demo_home, tmp_path):
    """A copy of the home in which they are published."""
    return copy_of(demo_home, tmp_path / "l'home; {{ x }} [1]")
