"""Panels, merged donors and cohorts without a sheet, from files to shares."""

import pytest

from oncomart.warehouse.errors import OncomartError
from tests.dbt.genomes.genome_files import rows, write_release
from tests.support import build_tables

HEADER = "Hugo_Symbol Chromosome Start_Position Reference_Allele Tumor_Seq_Allele2 "
HEADER += "Variant_Classification Tumor_Sample_Barcode"
GENES = "".join(
    f"1\tx\texon\t{10_000 * n + 1}\t{10_000 * n + 900}\t.\t+\t.\t"
    f'gene_id "G{n}"; gene_biotype "protein_coding";\n'
    for n in range(1, 101)
)


def maf(calls):
    """Each call is a sample, a gene's number and a base of that gene."""
    lines = [f"G{n} 1 {10_000 * n + at} C T Missense_Mutation {sample}" for sample, n, at in calls]
    return "\n".join([HEADER, *lines, ""]).replace(" ", "\t")


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cohort")
    trunk = [(sample, gene, 5) for sample in ("X1", "X2") for gene in range(50, 56)]
    calls = [
        *[("L1", 9, 1), ("L1", 1, 2), ("L2", 9, 3), ("S1", 1, 4), ("S1", 9, 5), ("S1", 2, 6)],
        *[("U1", 7, 1), ("V1", 8, 1), ("U1", 6, 1), ("V1", 6, 2)],
        *[*trunk, ("X1", 60, 1), ("X2", 61, 1), ("X3", 50, 5), ("X3", 51, 5), ("X3", 62, 1)],
        *[(f"N{n}", 1 + n % 5, 100 + n) for n in range(30)],
        *[(f"W{n}", 1 + n % 5 + 20 * (n % 3), 200 + n) for n in range(60)],
    ]
    sheet = [
        "sample,subtype,SEQ_ASSAY_ID",
        *["L1,listed,large", "L2,listed,LARGE", "L3,listed,large", "S1,listed,small"],
        *["U1,unlisted,u", "V1,unlisted,v", "X1,exomes,WES", "X2,exomes,", "X3,exomes,"],
        "X4,exomes,",
        *[f"N{n},narrow," for n in range(30)],
        *[f"W{n},wider," for n in range(60)],
    ]
    (folder / "small.txt").write_text("G1\nG2\n")
    (folder / "a.bed").write_text("1\t10000\t10100\n1\t10050\t10300\n1\t90800\t95000\n1\t5\t9\n")
    manifest = write_release(
        folder,
        {"calls.maf": maf(calls)},
        {"panels": {"small": "small.txt", "large": "a.bed"}},
        samples="\n".join(sheet),
        annotation=GENES,
    )
    names = ("core.samples", "core.panel_genes", "features.cohort_warnings")
    return build_tables(manifest, "scores.mutated_genes", *names)


def share(tables, subtype, symbol):
    query = f"from scores.mutated_genes where subtype = '{subtype}' and symbol = '{symbol}'"
    return rows(tables, f"select n_mutated, n_donors, n_unknown, mutated_share {query}")[0]


def test_a_panel_has_the_genes_that_its_list_names_or_its_regions_cover(tables):
    query = "select panel, symbol, covered_bases from core.panel_genes where source != 'calls'"
    assert rows(tables, query) == [
        ("large", "G1", 300),
        ("large", "G9", 100),
        ("small", "G1", None),
        ("small", "G2", None),
    ]


def test_a_share_counts_the_profiled_donors_with_or_without_calls(tables):
    assert share(tables, "listed", "G1") == (2, 4, 0, 0.5)
    assert share(tables, "listed", "G9") == (2, 3, 0, pytest.approx(2 / 3))
    assert ("G9 (small)",) in rows(tables, "select subject from features.cohort_warnings")


def test_a_share_is_null_where_unlisted_panels_may_differ(tables):
    assert share(tables, "unlisted", "G7") == (1, 1, 1, None)
    assert share(tables, "unlisted", "G6") == (2, 2, 0, 1)


def test_a_panel_that_nobody_named_does_not_dilute_the_exomes(tables):
    query = "select distinct panel from core.samples where subtype in ('narrow', 'wider')"
    assert rows(tables, query) == [("(unnamed panel of narrow)",), ("(unnamed panel)",)]
    assert share(tables, "all", "G62") == (1, 2, 92, 0.5)
    assert share(tables, "all", "G21") == (4, 62, 32, pytest.approx(4 / 62))


def test_samples_that_share_most_calls_are_one_donor_but_two_hotspots_are_not_enough(tables):
    query = "select sample_id, donor_id, coverage from core.samples where subtype = 'exomes'"
    assert rows(tables, query) == [
        ("X1", "X1", "all genes"),
        ("X2", "X1", "all genes"),
        ("X3", "X3", "all genes"),
        ("X4", "X4", "none"),
    ]
    assert ("X1 = X2",) in rows(tables, "select subject from features.cohort_warnings")


def without_a_sheet(folder, panels):
    calls = [("TCGA-AA-0001-01", 1, 1), ("TCGA-AA-0001-06", 1, 2), ("T2", 2, 1)]
    for name in panels:
        (folder / name).write_text("G1\nG2\n")
    manifest = write_release(folder, {"c.maf": maf(calls)}, {"panels": panels}, annotation=GENES)
    manifest.write_text(manifest.read_text().replace("  samples: samples\n", ""))
    return build_tables(manifest, "core.samples", "core.panel_genes")


def test_calls_alone_are_one_subtype_and_take_a_lone_panel(tmp_path):
    tables = without_a_sheet(tmp_path, ["mine.txt"])
    assert rows(tables, "select distinct donor_id, subtype, panel from core.samples") == [
        ("T2", "cohort", "mine"),
        ("TCGA-AA-0001", "cohort", "mine"),
    ]


def test_two_panels_need_to_be_assigned(tmp_path):
    with pytest.raises(OncomartError, match="nothing says which sample had which panel"):
        without_a_sheet(tmp_path, ["one.txt", "other.txt"])
