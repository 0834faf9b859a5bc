"""A table's code can be found from its name, and the layers point one way."""

import pkgutil
import re
from pathlib import Path

from oncomart.flows.pipeline.settings import Settings, only
from oncomart.warehouse.build import graph
from oncomart.warehouse.build.project import fit_of, is_written
from oncomart.warehouse.roles import ROLES
from oncomart.warehouse.sections import SECTIONS
from tests.support import project

# A step towards one tidy table may read another, so the first three layers are level.
LAYERS = dict.fromkeys(["intermediate", "storage", "core"], 0)
LAYERS |= {"features": 1, "scores": 2, "history": 3, "meta": 4}


def fits():
    return [node for node in project().nodes.values() if fit_of(node)]


def test_a_model_refers_to_no_later_layer_unless_a_fit_wrote_that():
    models = {
        key: node
        for key, node in project().nodes.items()
        if node.resource_type == "model" and not is_written(node) and not fit_of(node)
    }
    backwards = [
        (model.name, models[parent].name)
        for model in models.values()
        for parent in model.depends_on_nodes
        if parent in models and LAYERS[models[parent].schema] > LAYERS[model.schema]
    ]
    assert len(models) > 100
    assert backwards == []


def test_every_table_is_described_in_a_file_of_its_own_name():
    for name, node in project().tables.items():
        place = Path(node.original_file_path).with_suffix(".yml")
        assert place.stem == node.name, name
        assert node.resource_type == "source" or node.patch_path == f"oncomart://{place}", name
        assert node.description, name


def test_every_published_table_is_a_model_with_a_contract():
    for name, node in project().published.items():
        assert node.resource_type == "model", name
        assert node.config.contract.enforced, name


def test_only_stock_materialisations_are_used():
    kinds = {node.config.materialized for node in project().manifest.nodes.values()}
    assert kinds <= {"table", "view", "ephemeral", "test"}


def test_lineage_runs_through_the_fits():
    above = graph.upstream(project(), "scores.cancer_genes")
    assert {"core.gene_properties", "core.network_edges", "raw.calls"} <= above


def test_every_role_writes_sources_of_the_project():
    assert {table for role in ROLES.values() for table in role.writes} <= project().sources.keys()


def test_every_fit_names_things_that_exist():
    for node in fits():
        fit = fit_of(node)
        assert callable(pkgutil.resolve_name(f"oncomart.flows.fits.{fit['function']}"))
        assert fit["function"].split(".")[0] == node.fqn[-2], "the folders differ"
        assert {*fit["needs"], *fit["files"]} <= {*ROLES, *SECTIONS}, node.name
        assert all(is_written(project().tables[t]) for t in graph.outputs(project(), node))
        for pattern in fit["settings"]:
            chosen = only(Settings(), [pattern]).model_dump()
            assert chosen, pattern
            assert {} not in chosen.values(), pattern


def test_a_model_uses_every_setting_of_the_sources_that_it_reads():
    """Else a change of one setting would rebuild a model that does not apply it."""
    for source in project().sources.values():
        readers = (
            project().graph.successors(source.unique_id) if source.schema == "settings" else ()
        )
        for node in map(project().nodes.get, readers):
            unused = [name for name in source.columns if not re.search(name, node.raw_code)]
            assert unused == [], node.name
