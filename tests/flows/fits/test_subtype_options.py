"""Small cohorts through the real readers, models and fits."""

import numpy as np
import pandas as pd
import pytest
import yaml

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.subtypes.loads import SECTORS
from tests.support import build_tables

N_GENES, GENE_SPACING, EXON_LENGTH = 120, 500_000, 2_000
# Far enough apart to fall in different windows of every kind.
MARKER_GENES = {"A": 10, "B": 50, "C": 90}
IGH = 106_500_000
NEAR_CHANCE = 0.55
QUICK = {"splits": 4, "training_shingles": 20, "test_shingles": 10}


def in_marker_exon(subtype):
    return [("1", MARKER_GENES[subtype] * GENE_SPACING + place) for place in range(100, 1_600, 100)]


def in_igh(subtype):
    return [("14", IGH + MARKER_GENES[subtype] * 5_000 + place) for place in range(20)]


def write_release(folder, planted, settings, donors=(24, 24, 24), seed=None, has_impact=True):
    """Calls at random on chromosome 1, and most of each subtype's `planted` ones."""
    rng = np.random.default_rng(0)
    samples = pd.DataFrame({"subtype": np.repeat(list(MARKER_GENES), donors)})
    samples.insert(0, "sample", [f"S{number}" for number in samples.index])
    rows = []
    for sample, subtype in samples.to_numpy():
        exonic = rng.integers(1, N_GENES, 5) * GENE_SPACING + rng.integers(1, EXON_LENGTH, 5)
        anywhere = rng.integers(1, N_GENES * GENE_SPACING, 60)
        places = [("1", position) for position in (*exonic, *anywhere)]
        places += [place for place in planted(subtype) if rng.random() < 0.8]
        rows += [(sample, *place, "C", "T", 20, 10, "MODERATE") for place in places]
    columns = [
        "Tumor_Sample_Barcode",
        "Chromosome",
        "Start_Position",
        "Reference_Allele",
        "Tumor_Seq_Allele2",
        "t_ref_count",
        "t_alt_count",
        "IMPACT",
    ]
    calls = pd.DataFrame(rows, columns=columns)
    samples["batch"] = np.where(samples["subtype"] == "A", "one centre", "another")
    if seed is not None:
        calls, samples = (table.sample(frac=1, random_state=seed) for table in (calls, samples))

    folder.mkdir(exist_ok=True)
    calls.iloc[:, : None if has_impact else -1].to_csv(folder / "calls.maf", sep="\t", index=False)
    samples.to_csv(folder / "samples.tsv", sep="\t", index=False)
    starts = range(0, N_GENES * GENE_SPACING, GENE_SPACING)
    (folder / "genes.gtf").write_text(
        "".join(
            f"1\tx\t{feature}\t{start + 1}\t{start + length}\t.\t+\t.\t"
            f'gene_id "G{start}"; gene_name "G{start}"; gene_biotype "protein_coding";\n'
            for start in starts
            for feature, length in (("gene", 100_000), ("exon", EXON_LENGTH))
        )
    )
    (folder / "bands.tsv").write_text(
        "".join(f"chr1\t{s}\t{s + 10 * GENE_SPACING}\tp{s}\tgneg\n" for s in starts[::10])
    )
    genomes = {
        "build": "GRCh37",
        "samples": "samples.tsv",
        "mutations": ["calls.maf"],
        "annotation": "genes.gtf",
        "cytobands": "bands.tsv",
    }
    manifest = {"name": "small", "genomes": genomes, "settings": {"genomes": QUICK | settings}}
    (folder / "release.yml").write_text(yaml.safe_dump(manifest))
    return folder / "release.yml"


def mean_f1(tables, table, *keys):
    return tables.sql(f"from scores.{table}").df().groupby([*keys, "is_permuted"])["f1"].mean()


def test_signal_in_exons_shows_in_every_kind_of_window_and_control(tmp_path):
    kinds = ["5kb", "25kb", "cytoband", "gene", "ten_genes", "concatenated_genes"]
    controls = ["allele", "gene_load", "gene_mutated", "gene_allele_fraction", "gene_impact"]
    settings = {"window_kinds": kinds, "gene_controls": controls}
    names = ("sector_f1", "top_windows", "window_kind_f1", "gene_control_f1")
    manifest = write_release(tmp_path, in_marker_exon, settings)
    tables = build_tables(manifest, *(f"scores.{name}" for name in names))

    by_kind = mean_f1(tables, "window_kind_f1", "window_kind", "sector", "protocol")
    assert set(by_kind.index.unique("window_kind")) == set(kinds)
    for f1 in (mean_f1(tables, "sector_f1", "sector", "protocol"), by_kind.droplevel(0)):
        for (sector, protocol, is_permuted), mean in f1.items():
            if is_permuted or "exonic" not in SECTORS[sector]:
                assert mean < NEAR_CHANCE
            elif protocol == "shingle":
                assert mean > 0.95

    by_control = mean_f1(tables, "gene_control_f1", "control").unstack()
    assert set(by_control.index) == set(controls)
    assert by_control[False].min() > 0.7
    assert by_control[True].max() < NEAR_CHANCE

    leaders = tables.sql(
        "select subtype, window_start, masked_share, split_part(nearest_genes, ',', 1) "
        "from scores.top_windows where sector = 'exonic' and rank <= 3 order by subtype"
    ).fetchall()
    starts = {subtype: gene * GENE_SPACING for subtype, gene in MARKER_GENES.items()}
    assert leaders == [(name, start, 0.96, f"G{start}") for name, start in starts.items()]


def test_masking_hides_signal_in_igh_and_no_score_rests_on_order_or_threads(tmp_path):
    names = ("subtype_model_summary", "subtype_predictions", "top_windows", "subtype_embedding")
    first, second = (
        build_tables(
            write_release(tmp_path / str(threads), in_igh, {"splits": 2}, (60, 60, 60), threads),
            *(f"scores.{name}" for name in (*names, "subtype_batch_effect")),
            mapper=on_threads(threads),
            home=tmp_path / f"home{threads}",
        )
        for threads in (1, 3)
    )
    accuracy = dict(
        first.sql("select model, accuracy from scores.subtype_model_summary").fetchall()
    )
    assert accuracy["full"] > 0.95
    assert accuracy["immunoglobulin_masked"] < NEAR_CHANCE
    # The batch tells A from the others, and cannot tell B from C.
    assert accuracy["batch_only"] == pytest.approx(2 / 3)
    (effect,) = first.sql("from scores.subtype_batch_effect").df().itertuples()
    assert effect.share_explained == pytest.approx(1 / 3 / (accuracy["full"] - 1 / 3))
    assert first.sql(
        "select bool_and(is_immunoglobulin) from scores.top_windows "
        "where sector = 'dark' and rank <= 3"
    ).fetchall() == [(True,)]
    for name in names:
        query = f"from scores.{name} order by all"
        pd.testing.assert_frame_equal(first.sql(query).df(), second.sql(query).df(), atol=1e-6)


@pytest.mark.parametrize(
    ("settings", "reasons", "n_studied"),
    [
        ({}, ["It has 3 of the 10 donors needed", "give a predicted impact"], 2),
        ({"min_donors": 12}, ["A has 12, B has 11"], 0),
        ({"max_samples": 20}, ["It draws 20 of 26"], 2),
    ],
)
def test_what_cannot_be_studied_is_reported(tmp_path, settings, reasons, n_studied):
    settings = settings | {"splits": 1, "gene_controls": "gene_impact"}
    manifest = write_release(tmp_path, in_marker_exon, settings, (12, 11, 3), has_impact=False)
    tables = build_tables(
        manifest, "scores.study_subtypes", "scores.gene_control_f1", "meta.skipped"
    )
    said = " ".join(tables.sql("from meta.skipped").df()["reason"])
    assert all(reason in said for reason in reasons)
    assert tables.sql("from scores.gene_control_f1").fetchall() == []
    studied = tables.sql("select is_studied from scores.study_subtypes order by subtype").df()
    assert list(studied["is_studied"]) == [True] * n_studied + [False] * (3 - n_studied)
