import shutil
import subprocess
from io import StringIO

import pandas as pd
import pysam
import pytest
from scipy.stats import kruskal

from tests.support import build_tables

CALL = [
    "Tumor_Sample_Barcode",
    "Chromosome",
    "Start_Position",
    "Reference_Allele",
    "Tumor_Seq_Allele2",
]


def calls_of(folder):
    files = sorted((folder / "genomes/calls").iterdir())
    tables = [pd.read_csv(f, sep="\t", comment="#", dtype={"Chromosome": str}) for f in files]
    calls = pd.concat(tables, ignore_index=True)
    subtypes = pd.read_csv(folder / "truth/samples.csv", index_col="sample_id").subtype
    return calls.assign(
        subtype=calls.Tumor_Sample_Barcode.map(subtypes),
        window_start=(calls.Start_Position - 1) // 50_000 * 50_000,
    )


def test_htslib_reads_the_same_calls_from_the_vcfs(simulated):
    rows = []
    for path in sorted((simulated("genomes", mutation_format="vcf") / "genomes/calls").iterdir())[
        :10
    ]:
        for call in pysam.VariantFile(path):
            position, ref, alt = call.pos, call.ref, call.alts[0]
            if len(ref) != len(alt):
                position, ref, alt = position + (len(ref) > 1), ref[1:] or "-", alt[1:] or "-"
            reads = call.samples[path.stem]["AD"][1]
            rows.append([path.stem, call.chrom, position, ref, alt, *call.filter, reads])
    maf = calls_of(simulated("genomes")).query("Tumor_Sample_Barcode <= 'SIMTUMOUR0010'")
    assert set(maf.Variant_Type) == {"SNP", "INS", "DEL"}
    assert rows == maf[[*CALL, "FILTER", "t_alt_count"]].to_numpy().tolist()


@pytest.mark.skipif(shutil.which("bedtools") is None, reason="bedtools is not installed")
def test_bedtools_finds_the_true_sector_counts(simulated, tmp_path):
    folder = simulated("genomes")
    calls = calls_of(folder)
    assert not calls.duplicated(CALL).any()
    dropped = [
        calls.FILTER != "PASS",
        calls.Variant_Classification == "Silent",
        calls.gnomAD_AF > 0.02,
    ]
    assert all(mask.sum() > 100 for mask in dropped)
    calls = calls[sum(dropped) == 0].assign(start=calls.Start_Position - 1, sector="dark")
    calls[["Chromosome", "start", "Start_Position"]].to_csv(
        tmp_path / "calls.bed", sep="\t", header=False, index=False
    )
    gtf = next((folder / "genomes").glob("*.gtf.gz"))
    rows = pd.read_csv(gtf, sep="\t", comment="#", header=None, dtype=str)
    coding = rows[rows[8].str.contains("protein_coding")]
    layers = [("annotated", folder / "genomes/regulatory.bed"), ("annotated", gtf)]
    for sector, feature in (("intronic", "gene"), ("exonic", "exon")):
        layers.append((sector, tmp_path / f"{feature}.gtf"))
        coding[coding[2] == feature].to_csv(layers[-1][1], sep="\t", header=False, index=False)
    for sector, layer in layers:
        command = ["bedtools", "intersect", "-c", "-a", tmp_path / "calls.bed", "-b", layer]
        hits = StringIO(subprocess.check_output(command, text=True))
        calls.loc[
            pd.read_csv(hits, sep="\t", header=None, usecols=[3])[3].to_numpy() > 0, "sector"
        ] = sector
    truth = pd.read_csv(folder / "truth/sector_counts.csv", index_col=[0, 1]).mutations
    assert calls.groupby(["Tumor_Sample_Barcode", "sector"]).size().to_dict() == truth.to_dict()


@pytest.mark.parametrize(
    ("options", "classes"),
    [({}, {"IGR"}), ({"signal_sector": "exonic"}, {"Missense_Mutation", "Silent"})],
)
def test_subtypes_differ_in_the_planted_windows_and_in_nothing_else(simulated, options, classes):
    folder = simulated("genomes", **options)
    calls = calls_of(folder)
    windows = pd.read_csv(folder / "truth/windows.csv", dtype={"chrom": str})
    key = ["subtype", "Chromosome", "window_start"]
    loads = calls.groupby(key).size()
    planted = loads.index[loads > 30].to_frame(index=False)
    assert set(map(tuple, planted.to_numpy())) == set(
        map(tuple, windows[["subtype", "chrom", "window_start"]].to_numpy())
    )
    inside = calls.merge(planted).query("Variant_Type == 'SNP'")
    assert inside.Variant_Classification.isin(classes).mean() > 0.98

    donors = pd.read_csv(folder / "truth/samples.csv", index_col=0).drop_duplicates("donor_id")
    counts = [pd.crosstab(calls[CALL[0]], calls[by]) for by in ("Variant_Type", "Consequence")]
    shares = pd.concat(counts, axis=1).div(donors.n_calls, axis=0).assign(burden=donors.n_calls)
    for name, values in shares.items():
        assert kruskal(*(group for _, group in values.groupby(donors.subtype))).pvalue > 1e-3, name


def test_without_signal_no_window_stands_out(simulated):
    folder = simulated("genomes", signal=False)
    assert pd.read_csv(folder / "truth/windows.csv").empty
    assert calls_of(folder).groupby(["subtype", "Chromosome", "window_start"]).size().max() < 15


def test_the_cohort_has_shared_donors_and_unlabelled_and_untrained_tumours(simulated):
    folder = simulated("genomes")
    samples = pd.read_csv(folder / "genomes/samples.tsv", sep="\t", index_col=0)
    assert samples.subtype.isna().sum() == 6
    assert (samples.subtype == "Sim-Untrained").sum() == 10
    pair = samples.index[samples.donor.duplicated(keep=False)][:2]
    calls = calls_of(folder)
    both = calls[calls.Tumor_Sample_Barcode.isin(pair)]
    assert 0.5 < both.duplicated(CALL[1:], keep=False).mean() < 0.9


@pytest.mark.slow
def test_maf_and_vcf_give_the_same_tidy_tables(simulated):
    tables = ("core.samples", "core.mutations", "core.window_loads")
    maf, vcf = (
        build_tables(simulated("genomes", **options) / "release.yml", *tables)
        for options in ({}, {"mutation_format": "vcf"})
    )
    for table in tables:
        rows = maf.sql(f"from {table} order by all").fetchall()
        assert len(rows) >= 120
        assert vcf.sql(f"from {table} order by all").fetchall() == rows
