"""Runs the dbt project's unit tests, once, against empty tables of the right types."""

from pathlib import Path

import pytest
import yaml

from oncomart.warehouse.build.project import table_name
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
    tests = [test for test in project().manifest.unit_tests.values() if test.name in chosen]
    run_empty_build(*{table_name(project().nodes[test.depends_on.nodes[0]]) for test in tests})
    selection = " ".join(f"unit_test:oncomart.{name}" for name in chosen)
    found = project().run(["test", "--select", selection])
    return {result.node.name: result for result in found}


@pytest.mark.parametrize("name", NAMES)
def test_model_gives_the_expected_rows(results, name):
    assert results[name].status == "pass", results[name].message
