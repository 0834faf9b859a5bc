import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from oncomart.flows.runtime.process import take_over_process
from oncomart.warehouse.store.home import Home, open_database

take_over_process()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if {"demo_home", "real_data"} & {*item.fixturenames}:
            item.add_marker("slow")


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("ONCOMART_TEST_DATA")
    if not folder:
        pytest.skip("ONCOMART_TEST_DATA names no folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """Fills a named folder once per test run, however many processes ask for it."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def folder_filled_by(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if (shared / f"{name}.failed").exists():
                pytest.fail(f"{name} could not be built: see the first error")
            if not (shared / name).exists():
                (shared / f"{name}.failed").touch()
                fill(shared / name)
                (shared / f"{name}.failed").unlink()
        return shared / name

    return folder_filled_by


def _published(once, name, manifest):
    from tests.support import refresh_here

    return once(name, lambda home: refresh_here(manifest, home))


def _connection(home):
    with open_database(Home(home).database()) as connection:
        yield connection


@pytest.fixture(scope="session")
def demo_inputs(once):
    from oncomart.warehouse.simulate import simulate

    return once("demo-inputs", simulate)


@pytest.fixture(scope="session")
def demo_home(once, demo_inputs):
    """Shared: copy it before changing it."""
    return _published(once, "demo-home", demo_inputs / "release.yml")


@pytest.fixture(scope="session")
def pilot_home(once, real_data):
    return _published(once, "pilot-home", real_data / "pilot.yml")


@pytest.fixture(scope="session")
def demo_release(demo_home):
    yield from _connection(demo_home)


@pytest.fixture(scope="session")
def pilot_release(pilot_home):
    yield from _connection(pilot_home)


@pytest.fixture(scope="session")
def screens392_home(once, real_data):
    return _published(once, "screens392-home", real_data / "drugs-392.yml")


@pytest.fixture(scope="session")
def screens392_release(screens392_home):
    yield from _connection(screens392_home)
