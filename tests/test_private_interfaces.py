"""The parts of dbt and Prefect that we use though they are not public.

When one moves in a new version, mend its caller before raising the cap in pyproject.toml.
"""

import inspect
import pkgutil
import re
from importlib.metadata import requires

import pytest

from tests.support import project

# Each with the parameters that we pass.
PRIVATE = {
    # dbt has no other way to let go of the file, which fits then open read-only.
    "dbt.adapters.duckdb.connections:DuckDBConnectionManager.close_all_connections": [],
    # Replaced, since it makes each dbt command of a process slower than the last.
    "dbt_common.behavior_flags:BehaviorFlagRendered._default_source": [],
    # Prefect's own temporary server takes 14 seconds to start, and has no password.
    "prefect.server.api.server:create_app": ["ephemeral", "webserver_only", "final"],
    "prefect.server.database.orm_models:Base.metadata.create_all": [],
    # Else reports that are still queued print tracebacks once the server has gone.
    "prefect.events.worker:EventsWorker.drain_all": ["timeout"],
    "prefect.logging.handlers:APILogWorker.drain_all": ["timeout"],
}


@pytest.mark.parametrize("name", PRIVATE)
def test_a_private_function_is_where_we_call_it(name):
    assert set(PRIVATE[name]) <= set(inspect.signature(pkgutil.resolve_name(name)).parameters)


def test_dbt_selects_by_the_tags_that_we_set_on_its_parsed_nodes():
    """By name, it takes seconds to select hundreds of nodes."""
    node = project().tables["core.genes"]
    node.tags.append("marked")
    assert project().run(["ls", "--select", "tag:marked", "--indirect-selection", "empty"]) == [
        ".".join(node.fqn)
    ]


@pytest.mark.parametrize("library", ["dbt-core", "dbt-duckdb", "prefect"])
def test_the_library_is_held_to_one_minor_version(library):
    (limits,) = (line for line in requires("oncomart") if re.match(f"{library}[<>]", line))
    lowest, cap = (re.search(rf"{sign}(\d+)\.(\d+)", limits).groups() for sign in (">=", "<"))
    assert (cap[0], int(cap[1])) == (lowest[0], int(lowest[1]) + 1)
