"""The demo's planted clinical truth, and `compare-tumours`."""

import json

import pandas as pd
import pytest
from typer.testing import CliRunner

import oncomart
from oncomart.flows.commands.cli import build_app


@pytest.fixture(scope="module")
def release(demo_home):
    return oncomart.open(demo_home)


@pytest.fixture(scope="module")
def truth(demo_inputs):
    return lambda name: pd.read_csv(demo_inputs / "truth" / f"{name}.csv")


def test_the_planted_hazard_and_exclusion_are_all_that_is_found(release, truth):
    ((gene, ratio),) = truth("survival").to_numpy()
    found = release.sql("from scores.survival where fdr < 0.05").set_index("subtype")
    assert set(found.symbol) == {gene}
    assert found.hazard_ratio_low["all"] < ratio < found.hazard_ratio_high["all"]
    curves = release.sql("from scores.survival_curves where subtype = 'all' and months = 12")
    shares = curves.dropna().set_index("is_altered").survival
    assert shares[True] < shares[False] - 0.2
    assert release.table("scores.survival_curves").n_at_risk.min() >= 10

    pairs = release.sql("from scores.co_occurrence where direction is not null")
    assert set(pairs.direction) == {"exclusive"}
    assert set(map(frozenset, pairs[["symbol", "other_symbol"]].to_numpy())) == set(
        map(frozenset, truth("exclusive_pairs").to_numpy())
    )


def test_each_tumour_has_its_burden_and_its_drivers(release, truth):
    tumours, gene = (
        release.table("scores.tumours").set_index("sample_id"),
        truth("drivers").symbol[0],
    )
    assert list(tumours.index) == list(truth("samples").sample_id)
    altered = release.sql("from core.gene_alterations where symbol = ?", [gene]).sample_id
    assert set(tumours.index[tumours.altered_drivers.str.contains(gene)]) == set(altered)
    exonic = truth("sector_counts").query("sector == 'exonic'").mutations.sum()
    assert tumours.n_coding_mutations.sum() == pytest.approx(exonic, rel=0.05)


def test_two_subtypes_differ_in_what_was_planted_in_them(release, truth):
    found = release.compare_tumours(subtype="sim-a", against="Sim-B")
    planted = truth("alterations").query("subtype in ('Sim-A', 'Sim-B')")
    genes = set(found.genes.query("fdr < 0.05").symbol)
    assert len(genes) >= 4
    assert genes <= {*planted.symbol, *planted.partner}
    assert found.signatures.signature[0] == "Sim-Subtype"
    assert found.survival.fdr[0] > 0.05


def test_a_gene_gives_the_hazard_ratio_of_the_release(release, truth):
    gene = truth("survival").symbol[0]
    found = release.compare_tumours(altered=gene)
    published = release.sql("from scores.survival where subtype = 'all' and symbol = ?", [gene])
    assert found.survival.hazard_ratio[0] == pytest.approx(published.hazard_ratio[0])
    assert gene not in set(found.genes.symbol)


def test_columns_make_groups_of_the_donors_who_have_a_value(release, demo_inputs):
    patients = pd.read_csv(demo_inputs / "genomes" / "clinical.tsv", sep="\t")
    sizes, n_older = patients.STAGE.value_counts(), (patients.AGE.median() < patients.AGE).sum()
    found = release.compare_tumours(by="stage", value="III", against="I")
    assert found.description == f"STAGE III ({sizes.III} donors) against STAGE I ({sizes.I} donors)"
    assert f"({n_older} donors) against" in release.compare_tumours(by="AGE").description


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ({}, "one way"),
        ({"by": "STAGE"}, "3 values.*I, II, III"),
        ({"by": "STAGES"}, "Did you mean `STAGE`"),
        ({"by": "SEX", "value": "'; drop"}, "no donor has"),
        ({"subtype": "Sim-A", "against": "Sim-A"}, "too few"),
        ({"subtype": "Sim-A", "within": "Sim-A"}, "--within goes with"),
        ({"altered": "NOSUCH1"}, "no gene"),
    ],
)
def test_groups_that_cannot_be_made_are_refused(release, choices, problem):
    with pytest.raises(oncomart.OncomartError, match=problem):
        release.compare_tumours(**choices)


def test_the_command_prints_every_test_and_its_page_names_no_patient(release, tmp_path):
    arguments = ["compare-tumours", "--home", str(release.home), "--subtype", "Sim-A"]
    page = tmp_path / "groups.html"
    done = CliRunner().invoke(build_app(), [*arguments, "--format", "json", "--html", str(page)])
    rows = json.loads(done.stdout, parse_constant=pytest.fail)
    assert {row["kind"] for row in rows} == {"gene", "signature", "survival"}
    assert "Survival curves" in page.read_text()
    assert "SIMDONOR" not in page.read_text() + done.output
    assert "SIMTUMOUR" not in page.read_text() + done.output
