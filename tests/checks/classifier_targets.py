"""The per-sample model on other centres' tumours, panels, noise and untrained types.

    python -m tests.checks.classifier_targets DATA TCGA_HOME PILOT_HOME

The homes hold releases of `tcga.yml` (or `tcga-events.yml`) and `pilot.yml`. Tumours marked as held
out had no part in choosing the method.
"""

import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from oncomart.flows.classify import classify
from oncomart.warehouse.store.home import Home

BASES = np.array(list("ACGT"))
N_RANDOM, N_THINNED, N_WITH_GERMLINE, GERMLINE_CALLS = 100, 120, 236, 200


def show(name, calls, truth=None):
    """`truth` is one subtype, or one for each tumour. Without it, every subtype given is wrong."""
    is_assigned = calls["predicted"].notna()
    n_right = (calls["predicted"] == truth).sum() if truth is not None else 0
    print(
        f"{name:52} {len(calls):5} tumours, {is_assigned.sum():5} assigned "
        f"({is_assigned.mean():4.0%}), {n_right / max(is_assigned.sum(), 1):.2f} of them rightly, "
        f"{is_assigned.sum() - n_right:4} wrongly",
        flush=True,
    )


def query(home, sql):
    with duckdb.connect(Home(home).database(), read_only=True) as release:
        return release.sql(sql).df()


def classify_rows(calls, home):
    names = ["Tumor_Sample_Barcode", "Chromosome", "Start_Position", "Reference_Allele"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "calls.maf"
        calls[["sample_id", "chrom", "position", "ref", "alt", "impact"]].to_csv(
            path, sep="\t", index=False, header=[*names, "Tumor_Seq_Allele2", "IMPACT"]
        )
        return classify(path, home).calls


def false_calls(near, names, counts, reach, rng):
    """Substitutions, 70% of them transitions, up to `reach` bases after the calls `near`."""
    rows = near.sample(np.sum(counts), replace=True, random_state=rng)
    ref, step = rng.integers(4, size=len(rows)), rng.choice(4, len(rows), p=[0, 0.15, 0.7, 0.15])
    return rows.assign(
        sample_id=np.repeat(names, counts),
        position=rows["position"] + rng.integers(1, reach, len(rows)),
        ref=BASES[ref],
        alt=BASES[(ref + step) % 4],
        impact=None,
    )


def drawn(home, n, rng, where="true"):
    """Some labelled tumours' subtypes, and every call of the cohort."""
    known = query(home, f"from scores.subtype_calls where is_out_of_fold and {where} order by 1")
    subtypes = known.sample(n, random_state=rng).set_index("sample_id")["given_subtype"]
    return subtypes, query(home, "from core.mutations order by all")


def against_the_pilot(genomes, home, rng):
    subtypes, calls = drawn(home, N_THINNED, rng, "n_calls >= 500")
    names = [f"random{number}" for number in range(N_RANDOM)]
    noise = false_calls(calls, names, rng.integers(40, 151, N_RANDOM), 5_000, rng)
    shares = pd.Series(rng.uniform(0.05, 0.1, N_THINNED), subtypes.index)
    thinned = calls[rng.random(len(calls)) < calls["sample_id"].map(shares)]
    found = classify_rows(pd.concat([noise, thinned]), home)
    truth = found["sample_id"].map(subtypes)
    show("40 to 150 random calls", found[truth.isna()])
    show("5 to 10% of the calls", found[truth.notna()], truth.dropna())
    for name, pattern in (
        ("Breast genomes", "pcawg-untrained-2/Breast*"),
        ("Untrained genomes, held out", "pcawg-untrained/*"),
    ):
        show(name, classify(sorted(genomes.glob(pattern)), home).calls)


def against_tcga(genomes, home, rng):
    def of_study(name, **options):
        return classify(genomes / "studies" / name, home, **options).calls

    def of_types(folder):
        """Of a file for each type. Every second tumour of a type is held out."""
        paths, parts = sorted(genomes.glob(f"{folder}/*")), []
        for path in paths:
            names = pd.read_csv(path, sep="\t", usecols=["Tumor_Sample_Barcode"]).squeeze().unique()
            parts.append(pd.DataFrame({"sample_id": names, "truth": path.name.split(".")[0]}))
        found = classify(paths, home).calls.merge(pd.concat(parts))
        return found.assign(is_held_out=found.groupby("truth").cumcount() % 2 == 1)

    subtypes, calls = drawn(home, N_WITH_GERMLINE, rng)
    exonic = calls[calls["sector"] == "exonic"]
    germline = false_calls(exonic, subtypes.index, [GERMLINE_CALLS] * len(subtypes), 20, rng)
    found = classify_rows(
        pd.concat([calls[calls["sample_id"].isin(subtypes.index)], germline]), home
    )
    show("200 germline-like calls added", found, found["sample_id"].map(subtypes))

    found = of_types("tcga-centres")
    show("TCGA by the sequencing centres", found, found["truth"])
    odd = found[found["is_held_out"]]
    show("  its held-out half", odd, odd["truth"])
    for subtype in ("SARC", "TGCT"):
        show(f"  {subtype}", found[found["truth"] == subtype], subtype)
        show("    its held-out half", found[found["truth"] == subtype][1::2], subtype)

    for name, truth in (
        ("paad_utsw_2015/maf_cleaned.txt", "PAAD"),
        ("brca_sanger/data_mutations_extended.txt", "BRCA"),
    ):
        found = of_study(name)
        show(name.split("/")[0], found, truth)
        show("  its held-out half", found[1::2], truth)
    found = of_study("prad_cpcg_2017/data_mutations_extended.txt")
    show(
        "prad_cpcg_2017 outside TCGA, held out",
        found[~found["sample_id"].str.match("TCGA")],
        "PRAD",
    )
    found = of_types("tcga-untrained")
    show("Untrained exomes", found)
    show("  their held-out half", found[found["is_held_out"]])
    show("  without LUSC", found[found["truth"] != "LUSC"])

    sheet = pd.read_csv(genomes / "msk-impact/samples.tsv", sep="\t").dropna(subset="subtype")
    panel = genomes / "studies/lung_msk_2017/data_gene_panel_impact410.txt"
    for name, given in (("msk-impact as if exomes", None), ("msk-impact with --panel", panel)):
        found = classify(genomes / "msk-impact/snv.maf.gz", home, panel=given).calls
        found = found.merge(sheet, left_on="sample_id", right_on="sample")
        show(name, found, found["subtype"])
        odd = found[found["donor"].str[-1].astype(int) % 2 == 1]
        show("  its held-out half", odd, odd["subtype"])
    found = of_study("glioma_msk_2018/data_mutations_extended.txt", panel=panel)
    gliomas = found.assign(predicted=found["predicted"].replace(["GBM", "LGG"], "glioma"))
    show("glioma_msk_2018 with --panel, held out", gliomas, "glioma")


if __name__ == "__main__":
    data, tcga, pilot = map(Path, sys.argv[1:])
    against_the_pilot(data / "genomes", pilot, np.random.default_rng(0))
    against_tcga(data / "genomes", tcga, np.random.default_rng(0))
