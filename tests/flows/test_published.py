"""What every published database promises, whatever its inputs."""

import re
import shutil

import duckdb
import pytest

from oncomart.warehouse.quoting import literal
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.tables import RELATIONS, published_tables
from tests import dictionary
from tests.support import project

METRICS = """mean_se mean_mean max_mean min_mean var_se var_mean max_var min_var corr spearman
    centered_se max_max min_min status_agreement"""
FEATURES = """guide_consistency_mean guide_consistency_max unique_guides score_consistency
    rnai_consistency norm_lrt predictability top_feature_importance top_feature_confounder"""
INTERFACE = {
    "core.genes": "gene_id symbol entrez_id ensembl_id",
    "core.models": "model_id name lineage",
    "core.gene_effects": "dataset gene_id model_id effect",
    "core.guide_map": "guide gene_id n_alignments",
    "core.guide_effects": "guide model_id lfc",
    "core.model_features": "kind gene_id model_id value",
    "core.gene_properties": "gene_id source property property_group value category",
    "core.samples": "sample_id donor_id subtype",
    "core.sectors": "chrom start_pos end_pos sector",
    "core.mutations": "sample_id chrom position ref alt sector",
    "core.window_loads": "sample_id sector chrom window_start mutations",
    "scores.guide_pairs": f"gene_id symbol guide_1 guide_2 n_models {METRICS} agreement",
    "scores.gene_confidence": f"gene_id symbol confidence percentile needs_caution {FEATURES} "
    "top_feature training_label",
    "scores.cancer_genes": "gene_id symbol probability is_known is_candidate",
    "scores.cancer_gene_metrics": "model evaluation metric value",
    "scores.sector_f1": "sector protocol classifier is_permuted split subtype f1",
    "scores.subtype_holdout": "split sample_id subtype predicted",
    "scores.subtype_predictions": "sample_id subtype probability",
    "scores.targets": "gene_id symbol confidence norm_lrt cancer_probability",
    "scores.release_changes": "gene_id symbol score previous current",
    "meta.release": "release_id name built_at version format_version is_simulated",
    "meta.sources": "role file sha256 n_rows",
    "meta.dropped": "role reason n_rows example",
    "meta.skipped": "step reason",
    "meta.steps": "step seconds is_reused",
}
MAY_BE_EMPTY = {"scores.release_changes", "meta.skipped"}
COLUMNS = """
    select schema_name || '.' || table_name, column_name, data_type, comment
    from duckdb_columns() where database_name = 'warehouse' and not internal
"""


@pytest.fixture(params=["demo_release", "pilot_release"])
def release(request):
    return request.getfixturevalue(request.param)


def test_the_public_tables_have_their_columns_and_rows(release):
    for table, columns in INTERFACE.items():
        found = release.sql(f"from {table} limit 1")
        assert set(columns.split()) <= set(found.columns), table
        assert found.fetchall() or table in MAY_BE_EMPTY, table


def test_every_table_states_its_grain_and_every_column_has_a_comment(demo_release):
    tables = demo_release.sql(f"select table_name, comment from ({RELATIONS})").fetchall()
    assert [name for name, comment in tables if not comment.startswith("One row per")] == []
    assert [row[:2] for row in demo_release.sql(COLUMNS).fetchall() if not row[3]] == []


def test_a_view_reads_its_own_release_when_another_is_attached(demo_home, tmp_path):
    other = shutil.copyfile(Home(demo_home).database(), tmp_path / "other.duckdb")
    with duckdb.connect(other) as db:
        views = [str(table) for table in published_tables(db) if table.is_view]
        db.execute("delete from storage.line_keys; delete from core.samples")
        db.execute("delete from storage.recurrent_variants; delete from core.mutations")
        db.execute(f"attach {literal(Home(demo_home).database())} as whole (read_only)")
        assert len(views) == 5
        for view in views:
            assert db.sql(f"from {view} limit 1").fetchall() == []
            assert db.sql(f"from whole.{view} limit 1").fetchall() != []


def test_the_file_holds_plain_types_only(demo_release):
    columns = demo_release.sql(COLUMNS).fetchall()
    schemas = {table.split(".")[0] for table, *_ in columns}
    assert schemas == {"core", "scores", "history", "meta", "storage"}
    plain = "VARCHAR|BOOLEAN|DOUBLE|FLOAT|TIMESTAMP|INTEGER|BIGINT|SMALLINT|TINYINT"
    assert [row[:3] for row in columns if not re.fullmatch(plain, row[2])] == []


def test_missing_is_null_and_no_text_holds_a_path_of_the_machine(release):
    faults = {
        "DOUBLE": "not isfinite({0}) or {0} = -9999",
        "FLOAT": "not isfinite({0}) or {0} = -9999",
        "VARCHAR": "{0} in ('', 'nan', 'NaN', 'None') or {0} like '/%'",
    }
    found = []
    for table, column, kind, _ in release.sql(COLUMNS).fetchall():
        fault = faults.get(kind, "false").format(f'"{column}"')
        if release.sql(f"from {table} where {fault} limit 1").fetchall():
            found.append((table, column))
    # NaN is a real alias of SCN11A.
    assert set(found) <= {("core.gene_aliases", "alias")}


def test_the_data_dictionary_is_current():
    assert dictionary.PAGE.read_text() == dictionary.render(project()), "run `make dictionary`"
