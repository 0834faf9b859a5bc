"""Runs the dbt project's unit tests, once, against empty tables of the right types."""

from pathlib import Path

import pytest
import yaml

from tests.support import ROOT, project, run_empty_build

NAMES = sorted(
    test["name"]
    for path in (ROOT / "dbt_project" / "models").rglob("*.yml")
    for test in yaml.safe_load(path.read_text()).get("unit_tests", [])
)


@pytest.fixture(scope="module")
def results(request):
    items = [item for item in request.session.items if item.path == Path(__file__)]
    chosen = {item.callspec.params["name"] for item in items}
    manifest = project().manifest
    tests = [test for test in manifest.unit_tests.values() if test.name in chosen]
    tested = {test.depends_on.nodes[0] for test in tests}
    models = [node for node in project().nodes.values() if node.unique_id in tested]
    tables = {name for model in models for name in (model.name, *model.parents)}
    with run_empty_build(*tables).connect(tables) as connection:
        ((database,),) = connection.sql(
            "select path from duckdb_databases() where path like '%'"
        ).fetchall()
        selection = " ".join(f"unit_test:oncomart.{name}" for name in chosen)
        found = project().run(
            ["test", "--select", selection], Path(database).parent, lambda _: None
        )
    return {result.node.name: result for result in found}


@pytest.mark.parametrize("name", NAMES)
def test_model_gives_the_expected_rows(results, name):
    assert results[name].status == "pass", results[name].message
