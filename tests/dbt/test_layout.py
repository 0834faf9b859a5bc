"""A table's code can be found from its name, and the layers point one way."""

import pkgutil
from pathlib import Path

from oncomart.warehouse.readers.registry import READERS
from tests.partial_build import all_fits
from tests.support import ROOT, project

LAYERS = ("intermediate", "core", "features", "scores", "history", "meta")


def test_a_model_refers_to_no_later_layer():
    models = {key: node for key, node in project().nodes.items() if node.resource_type == "model"}
    backwards = [
        (model.name, models[parent].name)
        for model in models.values()
        for parent in model.depends_on_nodes
        if parent in models and LAYERS.index(models[parent].schema) > LAYERS.index(model.schema)
    ]
    assert len(models) > 100
    assert backwards == []


def test_every_table_is_described_in_a_file_of_its_own_name():
    for name, node in project().tables.items():
        place = Path(node.original_file_path).with_suffix(".yml")
        assert place.stem == node.name, name
        assert node.resource_type == "source" or node.patch_path == f"oncomart://{place}", name
        assert node.description, name


def test_only_stock_materialisations_are_used():
    kinds = {node.config.materialized for node in project().manifest.nodes.values()}
    assert kinds <= {"table", "view", "ephemeral", "test"}


def test_every_source_names_the_python_that_writes_it():
    for source in project().sources:
        assert project().writers(source), source
        for function in project().writers(source):
            assert callable(pkgutil.resolve_name(f"oncomart.{function}")), source
    for reader in READERS.values():
        for source in reader.writes:
            assert any(".readers." in function for function in project().writers(source)), source


def test_the_flow_calls_every_fit_that_a_source_names():
    named = {name for source in project().sources for name in project().writers(source)}
    flow = (ROOT / "flows" / "refresh.py").read_text()
    assert {name for name in named if ".fits." in name} <= all_fits().keys()
    assert [name for name in all_fits() if f"{name.rpartition('.')[2]}(build)" not in flow] == []
