"""One simulated drug screen, from its files to the summary."""

import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.flows.pipeline.inputs import check_inputs
from oncomart.flows.pipeline.screen_summary import SCREEN_SECTIONS
from oncomart.warehouse.simulate import simulate
from tests.support import build_tables

TABLES = ("screen_hits", "screen_quality", "screen_contrasts", "contrasts", "gene_set_enrichment")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arms")
    simulate(folder, sections=["screens"], read_counts=True)
    return folder


@pytest.fixture(scope="module")
def db(lab):
    manifest = yaml.safe_load((lab / "release.yml").read_text())
    del manifest["screens"]["read_counts"][0], manifest["screens"]["copy_number"]
    (lab / "drug.yml").write_text(yaml.safe_dump(manifest))
    built = build_tables(lab / "drug.yml", "core.models", *(f"scores.{name}" for name in TABLES))
    built.register("truth", pd.read_csv(lab / "truth/contrasts.tsv", sep="\t"))
    return built


def test_only_the_control_arm_gives_effects(db):
    assert db.sql("""
        select count(*) > 20, count_if(is_hit) <= 1, abs(median(hits.effect)) < 0.05
        from scores.screen_hits as hits join truth using (gene_id)
        where difference < 0 and truth.effect = 0
    """).fetchall() == [(True, True, True)]


def test_the_contrast_and_its_gene_set_are_the_planted_ones(db):
    found, false = db.sql("""
        select count_if(sign(z) = sign(truth.difference)), count_if(truth.difference = 0)
        from scores.screen_contrasts join truth using (gene_id) where is_hit
    """).fetchall()[0]
    assert found >= 36
    assert false <= 3
    assert db.sql("""
        select condition, control, days, direction, gene_set
        from scores.gene_set_enrichment where is_enriched and fdr < 0.001
    """).fetchall() == [("simulinib", "DMSO", 14, "sensitises", "Response to simulinib")]


def test_the_summary_gives_each_screens_quality_and_hits(db):
    screens, contrasts = (db.sql(query).df() for query in SCREEN_SECTIONS.values())
    (n_hits,) = db.sql("select count_if(is_hit) from scores.screen_hits").fetchall()[0]
    assert screens[["arm", "replicates_used", "hits_of_line"]].to_numpy().tolist() == [
        ["DMSO", "3 of 3", str(n_hits)],
        ["simulinib", "3 of 3", ""],
    ]
    assert contrasts[["line", "pairs"]].to_numpy().tolist() == [["SIMLAB07", 3]]


def test_init_drafts_a_sheet_for_arms_and_knows_the_usual_controls(lab, tmp_path):
    copies = {
        "screens/drug/counts.tsv": "counts.tsv",
        "screens/common_essentials.csv": "CEGv2.txt",
        "screens/nonessentials.csv": "NEGv1.txt",
        "screens/gene_sets.gmt": "sets.gmt",
        yaml.safe_load((lab / "release.yml").read_text())["gene_names"]: "hgnc_complete_set.txt",
    }
    for source, name in copies.items():
        (tmp_path / name).write_bytes((lab / source).read_bytes())
    assert CliRunner().invoke(build_app(), ["init", str(tmp_path)]).exit_code == 0
    manifest, _ = check_inputs(tmp_path / "release.yml")
    assert {"gene_sets", "screens.common_essentials", "screens.nonessentials"} < {*manifest.roles}
    drafted = pd.read_csv(tmp_path / "counts_samples.tsv", sep="\t")
    planted = pd.read_csv(lab / "screens/drug/samples.tsv", sep="\t")
    pd.testing.assert_frame_equal(drafted.drop(columns="replicate"), planted)
