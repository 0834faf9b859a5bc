"""A release of one section builds no model of the others, and has every table all the same."""

from pathlib import Path
from unittest import mock

import duckdb
import pytest
import yaml

from oncomart.flows.pipeline import publishing
from oncomart.warehouse.build.graph import select, sources_of_rows
from oncomart.warehouse.build.project import fit_of, table_name
from oncomart.warehouse.build.workspace import workspace
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.quoting import identifier, literal, qualified
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.roles import ROLES, roles_of
from oncomart.warehouse.sections import SECTIONS
from oncomart.warehouse.store.home import Home
from tests.releases import rows, steps_run
from tests.support import build_tables, project, refresh_here, run_empty_build

COLUMNS = """
    select schema_name, table_name, column_index, column_name, data_type, comment
    from duckdb_columns() where database_name = 'warehouse' and not internal order by all
"""
# With a gene of each family that serves as controls, an old symbol, and a repeated entry.
GENE_NAMES = """hgnc_id\tsymbol\tlocus_group\tprev_symbol\talias_symbol\tentrez_id
HGNC:10332\tRPL3\tprotein-coding gene\t\t\t6122
HGNC:8179\tOR1A1\tprotein-coding gene\t\t\t8383
HGNC:6407\tKRAS\tprotein-coding gene\tKRAS2\tK-Ras4B\t3845
HGNC:6407\tKRAS\tprotein-coding gene\tKRAS2\tK-Ras4B\t3845
"""


def selection_of(*roles):
    files = tuple(InputFile(role, Path(role)) for role in roles)
    sections = tuple({ROLES[role].section for role in roles} - {""})
    return select(project(), Manifest(Path("x.yml"), "x", True, sections, files, None, None, {}))


def test_an_empty_table_that_stands_in_for_a_model_is_what_the_model_would_give(tmp_path):
    """Even with gene names, which alone make no model worth building."""
    idle = [project().nodes[key] for key in selection_of("gene_names").idle]
    typed = [
        node for node in idle if node.columns and all(c.data_type for c in node.columns.values())
    ]
    names = sorted(table_name(node) for node in typed)
    assert len(names) > 100
    (tmp_path / "hgnc.tsv").write_text(GENE_NAMES)
    files = (InputFile("gene_names", tmp_path / "hgnc.tsv", "hgnc.tsv"),)
    with run_empty_build(*names, files=files).database.connect(names) as db:
        for name in names:
            built, declared = db.sql(f"from {name}"), project().column_types(name)
            kinds = [db.sql(f"select null::{kind}").types[0] for kind in declared.values()]
            found = [str(kind).replace("HUGEINT", "BIGINT") for kind in built.types]
            assert (built.columns, found) == ([*declared], [*map(str, kinds)]), name
            assert built.fetchall() == [], name


def test_a_repeated_gene_name_is_counted_without_a_genes_section(tmp_path):
    (tmp_path / "hgnc.tsv").write_text(GENE_NAMES)
    (tmp_path / "effects.csv").write_text(",KRAS,RPL3\nACH-000001,-0.2,-1\nACH-000002,0,-0.9\n")
    manifest = tmp_path / "release.yml"
    manifest.write_text("name: x\ngene_names: hgnc.tsv\nscreens: {gene_effect: effects.csv}\n")
    dropped = build_tables(manifest, "meta.dropped").sql("select reason, n_rows from meta.dropped")
    assert dropped.fetchall() == [("repeated entry", 1)]


def test_a_model_has_no_rows_without_the_parents_that_it_says_they_come_from(demo_home):
    """Else a refresh that skips it would lose rows."""
    build, every = Home(demo_home).dbt_build, project().nodes | project().manifest.sources
    n_tried = 0
    with duckdb.connect() as db:
        db.execute(f"attach {literal(build / 'build.duckdb')} (read_only)")
        for node in project().nodes.values():
            if not (names := node.config.meta.get("rows_from")):
                continue
            parents = [every[key] for key in sources_of_rows(project(), node)]
            assert sorted(parent.name for parent in parents) == sorted(names), node.name
            compiled = build / "target/compiled/oncomart" / node.original_file_path
            if compiled.exists():
                query, n_tried = compiled.read_text(), n_tried + 1
                for parent in parents:
                    relation = f"{identifier('build')}.{qualified(table_name(parent))}"
                    query = query.replace(relation, f"(from {relation} where false)")
                assert db.sql(query).limit(1).fetchall() == [], node.name
    assert n_tried > 35


@pytest.mark.parametrize("section", SECTIONS)
def test_whatever_is_built_reads_only_tables_that_exist(section):
    chosen = selection_of("gene_names", *(role.key for role in roles_of(section)))
    read = {up for key in chosen.wanted for up in project().graph.predecessors(key)}
    absent = read - chosen.wanted - chosen.stand_ins - project().manifest.sources.keys()
    assert [key for key in absent if not fit_of(project().nodes[key])] == []
    assert len(project().nodes.keys() - chosen.wanted) > 100


def test_a_changed_setting_rebuilds_only_what_reads_it(inputs, home, demo_home):
    manifest = inputs / "release.yml"
    manifest.write_text(manifest.read_text() + "settings: {genes: {max_candidates: 3}}\n")
    with mock.patch.object(publishing, "copy_table", wraps=publishing.copy_table) as copy_table:
        refresh_here(manifest, home)
    copied = {call.args[1] for call in copy_table.call_args_list}
    assert "scores.targets" in copied
    assert not any(table.startswith("core.") for table in copied)
    assert rows(home, COLUMNS) == rows(demo_home, COLUMNS)
    assert rows(home, "from core.mutations") == rows(demo_home, "from core.mutations")
    assert rows(home, "select count(*) from scores.cancer_genes where is_candidate") == [(3,)]
    assert steps_run(home) == set()
    built = {step.split()[1] for step in steps_run(home, ["build"])}
    assert {table for table in built if not table.startswith(("meta.", "history."))} == {
        *("scores.cancer_genes", "scores.cancer_gene_shortlist"),
        *("scores.targets", "scores.current_gene_scores", "scores.release_changes"),
    }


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


def test_a_build_in_which_a_users_model_ran_is_never_built_on(tmp_path):
    home, found = Home(tmp_path), []
    with home.locked():
        for runs_users_code in (False, True, False, False):
            with workspace(home, runs_users_code) as folder:
                found.append((folder / "built").exists())
                (folder / "built").touch()
    assert found == [False, True, False, True]
