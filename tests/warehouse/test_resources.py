from types import SimpleNamespace

import pytest

from oncomart.warehouse.build.database import BuildDatabase
from oncomart.warehouse.build.graph import Selection
from oncomart.warehouse.resources import GB, Resources


@pytest.mark.parametrize(("threads", "gigabytes", "expected"), [(2, 4, 2), (64, 4, 4), (8, 2, 1)])
def test_memory_caps_the_threads_of_a_fit(threads, gigabytes, expected):
    assert Resources(threads, gigabytes * GB).fit_threads == expected


def test_duckdb_is_given_its_share_and_spills_into_the_build(tmp_path):
    names = "threads", "memory_limit", "temp_directory"
    project = SimpleNamespace(folder=tmp_path, nodes={}, in_order=[], derived=set())
    nothing = Selection(frozenset(), frozenset(), frozenset())
    database = BuildDatabase(project, lambda _: nothing, Resources(1, 4 * GB))
    database.declare({})
    with database.connect([]) as connection:
        query = "select " + ", ".join(f"current_setting('{name}')" for name in names)
        ((threads, limit, spill),) = connection.cursor().sql(query).fetchall()
    assert (threads, limit) == (1, "1.4 GiB")
    assert spill.startswith(str(tmp_path))
