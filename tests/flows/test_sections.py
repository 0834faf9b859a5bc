"""A release of one section builds no model of the others, and has every table all the same."""

import pytest
import yaml

from oncomart.warehouse.build.project import table_name
from oncomart.warehouse.build.sections import leave_out
from oncomart.warehouse.build.workspace import workspace
from oncomart.warehouse.roles import SECTIONS
from oncomart.warehouse.store.home import Home
from tests.releases import rows
from tests.support import project, refresh_here, run_empty_build

COLUMNS = """
    select schema_name, table_name, column_index, column_name, data_type, comment
    from duckdb_columns() where database_name = 'warehouse' and not internal order by all
"""


def test_an_empty_table_that_stands_in_for_a_model_is_what_the_model_would_give():
    names = sorted({table_name(node) for node in leave_out(project(), ())[1]})
    assert len(names) > 50
    with run_empty_build(*names).database.connect(names) as db:
        for name in names:
            built, declared = db.sql(f"from {name}"), project().column_types(name)
            kinds = [str(kind).lower().replace("hugeint", "bigint") for kind in built.types]
            assert list(zip(built.columns, kinds, strict=True)) == [*declared.items()], name
            assert built.fetchall() == [], name


@pytest.mark.parametrize("section", SECTIONS)
def test_whatever_is_built_reads_only_tables_that_exist(section):
    left_out, stand_ins = (
        {n.unique_id for n in nodes} for nodes in leave_out(project(), [section])
    )
    built = [node for key, node in project().manifest.nodes.items() if key not in left_out]
    assert {parent for node in built for parent in node.depends_on_nodes} & left_out <= stand_ins
    assert len(left_out) > 100


def test_a_release_that_drops_a_section_has_its_tables_empty(inputs, home, demo_home):
    manifest = inputs / "release.yml"
    whole = yaml.safe_load(manifest.read_text())
    kept = {key: value for key, value in whole.items() if key != "genomes"}
    manifest.write_text(yaml.safe_dump(kept, sort_keys=False))
    refresh_here(manifest, home)
    assert rows(home, COLUMNS) == rows(demo_home, COLUMNS)
    assert rows(home, "from core.mutations") == []
    assert rows(home, "from meta.steps where step = 'build core.mutations'") == []
    confidence = "select gene_id, confidence from scores.targets where confidence > 0 order by all"
    assert rows(home, confidence) == rows(demo_home, confidence)


def test_a_build_is_reused_only_for_the_same_sections(tmp_path):
    home, found = Home(tmp_path), []
    with home.locked():
        for sections in (["genes"], ["genes"], ["genes", "genomes"]):
            with workspace(home, sections) as folder:
                found.append((folder / "built").exists())
                (folder / "built").touch()
    assert found == [False, True, False]
