"""The cancer-gene figures on the pilot: the mean over three seeds, and with random labels.

ONCOMART_TEST_DATA=... python -m tests.checks.cancer_gene_targets

It takes about six CPU-minutes, and exits with status 1 if a figure is outside its bounds.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from tests.support import build_tables, scratch

SEEDS = (0, 1, 2)
N_RANDOM_LABELS = 560
BOUNDS = {
    "paper auroc": (0.83, 1),
    "full auroc": (0.87, 1),
    "full auprc": (0.29, 1),
    "full auroc_matched": (0.78, 1),
    "full later": (0.76, 1),
    "mean probability / base rate": (0.9, 1.1),
    "top bin probability / actual rate": (0.8, 1.2),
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


def genes_manifest(data, seed, labels=None):
    """The pilot without its other sections. Its screens cover too few genes to be features."""
    folder = scratch() / "pilot-genes"
    if not folder.exists():
        folder.mkdir()
        (folder / "genes").symlink_to(data / "genes")
    pilot = yaml.safe_load((data / "pilot.yml").read_text())
    manifest = {key: pilot[key] for key in ("name", "gene_names", "genes")}
    if labels:
        (folder / "random.txt").write_text("\n".join(labels))
        manifest["genes"]["labels"] = "random.txt"
    path = folder / "release.yml"
    path.write_text(yaml.safe_dump(manifest | {"settings": {"seed": seed}}, sort_keys=False))
    return path


def measure(manifest):
    tables = "scores.cancer_gene_metrics", "scores.cancer_gene_lift"
    release = build_tables(manifest, *tables)
    figures = {f"{model} {name}": value for model, name, value in release.sql(METRICS).fetchall()}
    return figures | {
        "mean probability / base rate": figures["full mean_probability"]
        / figures["full base_rate"],
        "top bin probability / actual rate": release.sql(TOP_BIN).fetchall()[0][0],
    }


def main():
    data = Path(os.environ["ONCOMART_TEST_DATA"]).resolve()
    by_seed = pd.DataFrame({f"seed {seed}": measure(genes_manifest(data, seed)) for seed in SEEDS})
    figures = by_seed.mean(axis=1)
    shown = figures.index.str.contains("auroc|auprc|later|sensitivity|/")
    print(by_seed.assign(mean=figures)[shown].sort_index().round(4).to_string(), end="\n\n")

    genes = build_tables(genes_manifest(data, 0), "features.coding_genes")
    symbols = genes.sql("select symbol from features.coding_genes order by 1").df()["symbol"]
    drawn = np.random.default_rng(0).choice(symbols, N_RANDOM_LABELS, replace=False).tolist()
    figures["auroc with random labels"] = measure(genes_manifest(data, 0, drawn))["full auroc"]

    is_met = {name: low <= figures[name] <= high for name, (low, high) in BOUNDS.items()}
    for name, (low, high) in BOUNDS.items():
        print(
            f"{name:36}{figures[name]:.4f}  {low} to {high}  {'ok' if is_met[name] else 'MISSED'}"
        )
    return 0 if all(is_met.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
