"""Measures the alterations of real cohorts, in releases that are built already.

    python -m tests.checks.alteration_targets DATA --tcga HOME --pilot HOME --lung HOME

The homes are those of tcga-events.yml, pilot-events.yml and lung_msk_2017. Any may be left out.
"""

import argparse
import csv
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from oncomart.ml.alterations.peaks import candidate_peaks, find_peaks
from oncomart.warehouse import connect
from tests.checks.moved_segments import rotated, scattered

NEAR, FDR = 1_000_000, 0.1
KNOWN = {
    "GBM": ("EGFR", "CDK4", "CDKN2A", "PTEN"),
    "BRCA": ("ERBB2",),
    "OV": ("CCNE1",),
    "SARC": ("MDM2",),
    "PRAD": ("PTEN",),
}
SEGMENTS = """
    select chrom, dense_rank() over (order by sample_id) - 1 as tumour,
        start_pos, end_pos, log2_ratio
    from core.segments where chrom not in ('X', 'Y') and n_markers >= 4 and sample_id in (
        select min(sample_id) from core.samples join core.sample_assays using (sample_id)
        where has_segments and subtype = $subtype group by donor_id
    ) order by all
"""


def gistic_peaks(path):
    """The autosomal wide peaks. GISTIC lists each twice."""
    rows = pd.read_csv(path, sep="\t", usecols=[0, 2], names=["name", "limits"], header=0)
    rows = rows[~rows.name.str.contains("CN values")]
    peaks = rows.limits.str.extract(r"chr(?P<chrom>\d+):(?P<start_pos>\d+)-(?P<end_pos>\d+)")
    peaks["kind"] = np.where(rows.name.str.startswith("Amp"), "gain", "loss")
    return peaks.dropna().astype({"start_pos": int, "end_pos": int})


def n_matched(peaks, others):
    pairs = peaks.reset_index().merge(others, on=["kind", "chrom"], suffixes=("", "_other"))
    gap = np.maximum(pairs.start_pos - pairs.end_pos_other, pairs.start_pos_other - pairs.end_pos)
    return pairs["index"][gap <= NEAR].nunique()


def check_tcga(db, data):
    for subtype in ("OV", "LAML"):
        ours = db.execute("from scores.copy_number_peaks where subtype = ?", [subtype]).df()
        theirs = gistic_peaks(data / f"expected/{subtype.lower()}_gistic_lesions.txt.gz")
        print(f"GISTIC's peaks of {subtype} found: {n_matched(theirs, ours)} of {len(theirs)}")
        print(f"Ours that GISTIC has: {n_matched(ours, theirs)} of {len(ours)}")
    inside = set(db.sql("select subtype, symbol from scores.peak_genes").fetchall())
    known = {(subtype, gene) for subtype, genes in KNOWN.items() for gene in genes}
    print("Known genes in no peak:", sorted(known - inside))
    arms = db.sql("from core.chromosome_arms").df()
    subtypes = db.sql("select distinct subtype from core.samples order by all").fetchall()
    cohorts = [db.execute(SEGMENTS, {"subtype": subtype}).df() for (subtype,) in subtypes]
    started = time.process_time()
    for segments in cohorts:
        find_peaks(segments, arms, FDR)
    print(f"CPU seconds for {len(cohorts)} types: {time.process_time() - started:.1f}")
    check_moved(cohorts, arms)


def check_moved(cohorts, arms):
    random = np.random.default_rng(1)
    moves = {
        "round the genome": lambda own: rotated(own, random, within_chromosomes=False),
        "round each chromosome": lambda own: rotated(own, random, within_chromosomes=True),
        "event by event": lambda own: scattered(own, arms, random),
    }
    for how, move in moves.items():
        moved = [move(own) for own in cohorts * 3]
        n_cohorts = sum(not find_peaks(segments, arms, FDR).empty for segments in moved)
        n_false = np.mean([(candidate_peaks(own, arms).fdr <= FDR).sum() for own in moved])
        print(f"Moved {how}: {n_cohorts} of {len(moved)} have a peak")
        print(f"  Without the test of each cohort's best peak, {n_false:.1f} peaks in a cohort")


def check_pilot(db, data):
    query = (
        "select n_fused from scores.altered_genes where subtype = 'CNS-PiloAstro' and symbol = ?"
    )
    print("Pilocytic astrocytomas with BRAF fused:", *db.execute(query, ["BRAF"]).fetchone())


def check_lung(db, data):
    def table(name):
        lines = (data / "genomes/studies/lung_msk_2017" / name).read_text().splitlines()
        return csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")

    donors = {row["SAMPLE_ID"]: row["PATIENT_ID"] for row in table("data_clinical_sample.txt")}
    approved = "select alias, first(symbol order by trust) from core.gene_aliases"
    symbols = dict(db.sql(f"{approved} join core.genes using (gene_id) group by alias").fetchall())
    counted = defaultdict(set)
    for row in table("data_CNA.txt"):
        gene = row.pop("Hugo_Symbol")
        for sample, call in row.items():
            if kind := {"2": "amplified", "-2": "deleted", "-1.5": "deleted"}.get(call):
                counted[symbols.get(gene, gene), kind].add(donors[sample])
    for row in table("data_fusions.txt"):
        gene = row["Hugo_Symbol"]
        counted[symbols.get(gene, gene), "fused"].add(donors[row["Tumor_Sample_Barcode"]])
    genes = db.sql("from scores.altered_genes where subtype = 'all'").df()
    kinds = ("amplified", "deleted", "fused")
    ours = {
        (symbol, kind): n
        for kind in kinds
        for symbol, n in zip(genes.symbol, genes[f"n_{kind}"].fillna(0), strict=True)
        if n
    }
    plain = {key: len(own) for key, own in counted.items()}
    print(f"Of {len(plain)} plain counts, these differ:", sorted(plain.items() ^ ours.items()))


if __name__ == "__main__":
    checks = {"tcga": check_tcga, "pilot": check_pilot, "lung": check_lung}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for name in checks:
        parser.add_argument(f"--{name}", type=Path)
    arguments = parser.parse_args()
    for name, check in checks.items():
        if home := getattr(arguments, name):
            with connect(home) as connection:
                check(connection, arguments.data)
