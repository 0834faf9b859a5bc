from functools import cache

import pytest

from oncomart.warehouse.simulate import simulate


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    """The folder of one section of the simulated demo, written once for each set of options."""

    @cache
    def folder(section, **options):
        return simulate(tmp_path_factory.mktemp(section), sections=[section], **options).parent

    return folder
