"""The tables of mutated genes, from files to scores."""

import networkx as nx
import pandas as pd
import pytest

import oncomart
from oncomart.warehouse.build.project import fit_of
from oncomart.warehouse.errors import OncomartError
from tests.dbt.genomes.genome_files import rows, write_release
from tests.support import build_tables, project
from tests.warehouse.readers.genomes.reading import gtf_row, maf


def test_the_demos_drivers_and_hotspots_are_the_planted_ones(demo_release, demo_inputs):
    planted = pd.read_csv(demo_inputs / "truth" / "drivers.csv", index_col="symbol")
    query = "from scores.mutated_genes where is_driver and subtype = 'all'"
    found = demo_release.sql(query).df().set_index("symbol").join(planted, rsuffix="_planted")
    assert set(found.index) == set(planted.index)
    assert found["mutated_share"].to_numpy() == pytest.approx(found["share"], abs=0.12)
    is_oncogene = found["role"] == "oncogene"
    assert ((found["hotspot_share"] > 0.7) == is_oncogene).all()
    assert ((found["truncating_share"] > 0.7) != is_oncogene).all()
    hotspots = demo_release.sql("select distinct symbol from scores.hotspots").df()
    assert set(hotspots["symbol"]) == set(found.index[is_oncogene])
    joined = "select symbol from scores.targets where is_driver and most_mutated_share > 0.1"
    assert set(demo_release.sql(joined).df()["symbol"]) >= set(planted.index)


def test_python_gives_a_subtypes_drivers(demo_home, demo_inputs):
    planted = pd.read_csv(demo_inputs / "truth" / "drivers.csv")
    release = oncomart.open(demo_home)
    assert set(release.drivers()["symbol"]) == set(planted["symbol"])
    with pytest.raises(OncomartError, match="no calls are of subtype `al`"):
        release.drivers("al")


def test_a_tiny_unannotated_cohort_is_counted_by_donor_and_not_tested(tmp_path):
    manifest = write_release(
        tmp_path,
        {"calls.maf": maf("S1 1 150 C T", "S2 1 150 C T", "S2 1 160 C -", "S3 1 110 C T")},
        samples="sample,donor,subtype\nS1,P,all\nS2,P,all\nS3,Q,\nS4,R,all\n",
        annotation=gtf_row(1, "exon", 101, 200) + gtf_row(1, "CDS", 121, 200),
    )
    tables = build_tables(manifest, "scores.mutated_genes", "results.gene_tests")
    columns = "subtype, symbol, n_donors, n_mutated, truncating_share, fdr, is_driver"
    assert rows(tables, f"select {columns} from scores.mutated_genes") == [
        ("all", "G1", 2, 1, 1, None, None),
        ("all (subtype)", "G1", 1, 1, 1, None, None),
    ]


def test_labels_reach_no_fit_of_screens_or_genomes():
    """A fit is reused while the tables that it reads stay the same."""
    reached = nx.descendants(project().graph, project().tables["raw.label_rows"].unique_id)
    fits = [fit for key in reached if (fit := fit_of(project().nodes[key]))]
    assert "cancer genes, combined model" in {fit["step"] for fit in fits}
    assert "centralities" not in {fit["step"] for fit in fits}
    assert {need for fit in fits for need in fit["needs"]} == {"genes"}


def test_length_and_attention_make_no_driver_and_no_candidate_on_the_pilot(pilot_release):
    query = "select symbol from scores.targets where is_driver or is_cancer_candidate"
    found = set(pilot_release.sql(query).df()["symbol"])
    assert {"TP53", "PTCH1", "BRAF", "SF3B1"} <= found
    assert not {"TTN", "MUC16"} & found
    lists = dict(rows(pilot_release, "select list, later_share from scores.cancer_gene_shortlist"))
    assert lists["candidates"] > 5 * lists["chance"]
