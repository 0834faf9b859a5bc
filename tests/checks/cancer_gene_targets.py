"""The cancer-gene figures on tcga.yml, whose gene files are the pilot's, over two seeds.

ONCOMART_TEST_DATA=... python -m tests.checks.cancer_gene_targets [--random-labels]

It takes about five CPU-minutes, and exits with status 1 if a figure is outside its bounds.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from tests.support import build_tables, scratch

SEEDS = (0, 1)
N_RANDOM_LABELS, N_TOP = 560, 300
BOUNDS = {
    "paper auroc": (0.83, 1),
    "full auroc": (0.87, 1),
    "full auprc": (0.29, 1),
    "full auroc_matched": (0.78, 1),
    "full later": (0.76, 1),
    "combined auroc": (0.9, 1),
    "combined auprc": (0.47, 1),
    "combined later": (0.8, 1),
    "mean probability / base rate": (0.9, 1.1),
    "top bin probability / actual rate": (0.8, 1.2),
    "probability: move of 1 gene in 1,000": (0, 0.15),
    "probability: top genes shared": (0.85, 1),
    "auroc with random labels": (0.46, 0.54),
}
METRICS = """
    select model, if(evaluation = 'later', 'later', metric) as metric, value
    from scores.cancer_gene_metrics
    where evaluation = 'out_of_fold' or (evaluation = 'later' and metric = 'auroc')
"""
TOP_BIN = """
    select mean_probability / actual_rate from scores.cancer_gene_lift
    where model = 'full' and evaluation = 'out_of_fold' and bin = 10
"""


def build(data, seed, labels=None):
    folder = scratch() / "tcga"
    if not folder.exists():
        folder.mkdir()
        for name in ("genes", "genomes"):
            (folder / name).symlink_to(data / name)
    manifest = yaml.safe_load((data / "tcga.yml").read_text())
    if labels:
        (folder / "random.txt").write_text("\n".join(labels))
        manifest["genes"]["labels"] = "random.txt"
    path = folder / "release.yml"
    path.write_text(yaml.safe_dump(manifest | {"settings": {"seed": seed}}, sort_keys=False))
    tables = "genes", "gene_metrics", "gene_lift", "gene_shortlist"
    return build_tables(path, *(f"scores.cancer_{table}" for table in tables))


def measure(release):
    figures = {f"{model} {name}": value for model, name, value in release.sql(METRICS).fetchall()}
    return figures | {
        "mean probability / base rate": figures["full mean_probability"]
        / figures["full base_rate"],
        "top bin probability / actual rate": release.sql(TOP_BIN).fetchall()[0][0],
    }


def main():
    data = Path(os.environ["ONCOMART_TEST_DATA"]).resolve()
    releases = [build(data, seed) for seed in SEEDS]
    by_seed = pd.DataFrame(map(measure, releases), index=SEEDS).T
    figures = by_seed.mean(axis=1)
    shown = figures.index.str.contains("auroc|auprc|later|sensitivity|/")
    print(by_seed.assign(mean=figures)[shown].sort_index().round(4).to_string(), end="\n\n")
    for release in releases:
        print(release.sql("from scores.cancer_gene_shortlist").df().round(3).to_string())

    pair = [
        release.sql("from scores.cancer_genes").df().set_index("symbol") for release in releases
    ]
    for score in ("probability", "combined_probability"):
        first, second = (set(genes[score][~genes.is_known].nlargest(N_TOP).index) for genes in pair)
        moves = (pair[0][score] - pair[1][score]).abs()
        figures[f"{score}: move of 1 gene in 1,000"] = moves.quantile(0.999)
        figures[f"{score}: top genes shared"] = len(first & second) / N_TOP
    if "--random-labels" in sys.argv:
        drawn = np.random.default_rng(0).choice(sorted(pair[0].index), N_RANDOM_LABELS, False)
        figures["auroc with random labels"] = measure(build(data, 0, drawn.tolist()))["full auroc"]

    is_met = {
        name: low <= figures[name] <= high
        for name, (low, high) in BOUNDS.items()
        if name in figures
    }
    for name, is_within in is_met.items():
        print(f"{name:40}{figures[name]:.4f}  {BOUNDS[name]}  {'ok' if is_within else 'MISSED'}")
    return 0 if all(is_met.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
