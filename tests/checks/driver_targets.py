"""The figures of docs/drivers.md, on 20 TCGA types and on other centres' cohorts.

ONCOMART_TEST_DATA=... python -m tests.checks.driver_targets

It takes about four CPU-minutes, and exits with status 1 if a check fails.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from oncomart.flows.fits.drivers.driver_genes import (
    CALLS,
    EXTENTS,
    PANEL_GENES,
    SAMPLES,
    read_cohort,
)
from oncomart.ml.drivers.cohort import find_drivers
from oncomart.warehouse.recognise import draft_manifest
from tests.support import build_tables, scratch

LEADERS = {"KIRC": {"VHL", "PBRM1"}, "LGG": {"IDH1"}, "THCA": {"BRAF"}, "PAAD": {"KRAS"}}
NON_SILENT = "Missense|Nonsense|Nonstop|Frame|Splice_Site|Translation"
KEPT_FILTERS = ["PASS", "wga", "native_wga_mix"]
NAMES = "intermediate.call_genes"
DISPERSION, SMALL_COHORT = 0.1, 40
HELD_OUT = [
    *(
        f"studies/{name}/data_mutations_extended.txt"
        for name in ("brca_sanger", "panet_arcnet_2017", "prad_cpcg_2017")
    ),
    "studies/utuc_cornell_baylor_mdacc_2019/data_mutation_extended.txt",
    *(f"tcga-centres/{name}.maf.gz" for name in ("KIRP", "LGG", "OV", "SARC", "TGCT")),
    *(
        f"tcga-untrained/{name}.maf.gz"
        for name in ("ACC", "CHOL", "KICH", "LUSC", "MESO", "UCS", "UVM")
    ),
]


def drivers_from_init(data, place):
    """The drivers of a study's folder or of a file of calls, by the manifest that `init` drafts."""
    source, folder = data / "genomes" / place, scratch() / place.replace("/", "-")
    folder.mkdir()
    shared = data / "genes/hgnc.tsv.gz", data / "genomes/grch37/genes.gtf.gz"
    for path in (*(source.iterdir() if source.is_dir() else [source]), *shared):
        (folder / path.name).symlink_to(path)
    (folder / "release.yml").write_text(draft_manifest(folder).text)
    release = build_tables(folder / "release.yml", "scores.mutated_genes")
    return set(release.sql("select symbol from scores.mutated_genes where is_driver").df().symbol)


def other_centres(data, listed):
    found = [gene in listed for place in HELD_OUT for gene in drivers_from_init(data, place)]
    print(f"{len(HELD_OUT)} held-out cohorts: {len(found)} drivers, {np.mean(found):.0%} known")
    studies = ("lung_msk_2017", "paad_utsw_2015", "laml")
    lung, paad, laml = (drivers_from_init(data, f"studies/{name}") for name in studies)
    for name, genes in zip(studies, (lung, paad, laml), strict=True):
        print(f"{name}: {len(genes)} drivers, of which {sorted(genes - listed)} are not known")
    return {
        "the lung panel's five": {"EGFR", "KRAS", "TP53", "STK11", "KEAP1"} <= lung,
        "the pancreatic three": {"KRAS", "TP53", "SMAD4"} <= paad and len(paad - listed) <= 4,
        "the leukaemias' 20": len(laml) >= 20,
    }


def differences_from_the_maf(data, mutated, subtype, merged):
    """Among the genes that have one symbol, HGNC's: how many there are, and those that differ."""
    maf = pd.read_csv(data / "genomes" / "tcga" / f"{subtype}.maf.gz", sep="\t", dtype=str)
    maf = maf[maf.FILTER.isin(KEPT_FILTERS) & maf.Variant_Classification.str.contains(NON_SILENT)]
    plain = maf.Tumor_Sample_Barcode.str[:12].groupby(maf.Hugo_Symbol).nunique()
    ours = mutated[mutated.subtype == subtype].set_index("symbol").n_mutated
    both = pd.concat([plain, ours], axis=1, join="inner")
    both = both[~both.index.isin(merged)]
    return len(both), both.index[both.iloc[:, 0] != both.iloc[:, 1]].tolist()


def moved_at_random(calls, genes, expected, random):
    """Each call keeps its donor and effect, and takes a gene from the fitted background."""
    rates = expected * random.gamma(1 / DISPERSION, size=len(genes))
    gene = random.choice(len(genes), len(calls), p=rates / rates.sum())
    position = random.integers(genes.coding_length.to_numpy()[gene])
    return calls.assign(gene=gene, position=position, site=position // 3, variant=calls.index)


def main():
    data = Path(os.environ["ONCOMART_TEST_DATA"]).resolve()
    tables = "scores.mutated_genes", "scores.hotspots", NAMES, CALLS, EXTENTS, SAMPLES, PANEL_GENES
    release = build_tables(data / "tcga.yml", *tables)
    earlier, listed = (
        set(pd.read_csv(data / "genes" / f"intogen_{year}.tsv.gz", sep="\t").SYMBOL)
        for year in (2020, 2023)
    )
    mutated = release.sql("from scores.mutated_genes order by subtype, rank").df()
    known = mutated[mutated.symbol.isin(earlier | listed)]
    calls, genes, _ = read_cohort(lambda query: release.sql(query).df())
    is_known = genes.gene_id.isin(known.gene_id).to_numpy()

    def drivers_among(rows):
        found = find_drivers(rows.assign(subtype=""), genes).genes
        return found.gene[found.fdr < 0.05].to_numpy()

    drivers = mutated[mutated.fdr < 0.05]
    in_labels = drivers.gene_id.drop_duplicates().isin(known.gene_id)
    print(f"{len(in_labels)} driver genes, {in_labels.mean():.1%} of them in either IntOGen")
    print(f"{drivers.symbol.drop_duplicates().isin(listed).mean():.1%} in IntOGen 2023")
    print(drivers.groupby("subtype").symbol.agg(lambda names: " ".join(names[:5])).to_string())
    hotspots = release.sql("from scores.hotspots where subtype = 'all'").df()
    print(f"{len(hotspots)} hotspots, {hotspots.gene_id.isin(known.gene_id).mean():.0%} in those")
    checks = {
        **other_centres(data, listed),
        "150 drivers, 85% known": len(in_labels) >= 150 and in_labels.mean() >= 0.85,
        "TTN and MUC16 are no drivers": not {"TTN", "MUC16"} & set(drivers.symbol),
    }
    for subtype, leaders in LEADERS.items():
        first = drivers[drivers.subtype == subtype].symbol[: len(leaders)]
        checks[f"the leaders of {subtype}"] = set(first) == leaders
    merged = release.sql(f"select symbol from {NAMES} group by all having count(*) > 1").df().symbol
    for subtype in ("KIRC", "LGG"):
        n_genes, different = differences_from_the_maf(data, mutated, subtype, merged)
        checks[
            f"{subtype}: donors as in the MAF, in {n_genes} genes but {different}"
        ] = not different

    whole = mutated[mutated.subtype == "all"].set_index("gene_id").expected_mutated
    expected, random = whole.reindex(genes.gene_id).fillna(0).to_numpy(), np.random.default_rng(0)
    with_drivers, small = [], []
    for _, rows in calls.groupby("subtype"):
        with_drivers.append(len(drivers_among(moved_at_random(rows, genes, expected, random))) > 0)
        donors = random.permutation(rows.donor.unique())[:SMALL_COHORT]
        small.append(is_known[drivers_among(rows[rows.donor.isin(donors)])])
    checks[f"{sum(with_drivers)} of {len(with_drivers)} random cohorts have a driver"] = (
        np.mean(with_drivers) <= 0.05
    )
    found = np.concatenate(small)
    print(f"{len(small)} cohorts of {SMALL_COHORT}: {len(found)} drivers, {found.mean():.0%} known")
    without_silent = find_drivers(calls[calls.effect != "silent"], genes).genes
    found = is_known[without_silent.gene[without_silent.fdr < 0.05].unique()]
    print(f"Without silent calls: {len(found)} drivers, {found.mean():.0%} known")
    for name, is_met in checks.items():
        print(f"{'ok' if is_met else 'MISSED':8}{name}")
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
