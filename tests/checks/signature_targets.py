"""Scores the signature fit on the benchmark of Jiang, Wu and Rozen, whose exposures are known.

python -m tests.checks.signature_targets DATA_FOLDER [held-out | development]
"""

import csv
import gzip
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

from oncomart.ml.signatures.causes import UNIVERSAL
from oncomart.ml.signatures.exposures import fit_cohort

# The method was settled on these types, the first, fourth and seventh in alphabetical order.
DEVELOPMENT = ("Breast-AdenoCA", "Kidney-RCC", "Ovary-AdenoCA")


def load(folder, part):
    """Counts, profiles, true exposures, each spectrum's type, and each type's list."""
    counts, profiles = (
        pd.read_csv(folder / f"ground.truth.{name}.csv.gz", index_col=[0, 1]).T
        for name in ("syn.catalog", "sigs")
    )
    types = counts.index.str.partition("::").get_level_values(0)
    is_used = types.isin(DEVELOPMENT) == (part == "development")
    truth = pd.read_csv(folder / "ground.truth.syn.exposures.csv.gz", index_col=0).T
    truth = truth.reindex(index=counts.index[is_used], columns=profiles.index, fill_value=0)
    with gzip.open(folder / "ground.truth.sig.universe.csv.gz", "rt") as lines:
        # Every second row holds the true prevalences, which the fit must not see.
        lists = {row[0]: profiles.index.isin(row[1:]) for row in list(csv.reader(lines))[::2]}
    return counts[is_used], profiles[counts.columns], truth, list(types[is_used]), lists


def scores(shares, totals, truth):
    found, is_true = shares.share * totals[:, None], truth > 0
    n_right = ((found > 0) & is_true).sum(axis=1)
    precision, recall = n_right / (found > 0).sum(axis=1), n_right / is_true.sum(axis=1)
    distance = np.abs(found - truth).sum(axis=1) / truth.sum(axis=1)
    true_share = truth / truth.sum(axis=1, keepdims=True)
    is_covered = (shares.share_low <= true_share) & (true_share <= shares.share_high)
    columns = {
        "combined": precision + recall + 1 - distance,
        "f1": 2 * n_right / ((found > 0).sum(axis=1) + is_true.sum(axis=1)),
        "precision": precision,
        "recall": recall,
        "distance": distance,
        "coverage": (is_covered & is_true).sum(axis=1) / is_true.sum(axis=1),
    }
    return pd.DataFrame(columns)


def main(data, part="held-out"):
    counts, profiles, truth, types, lists = load(Path(data) / "genomes/signatures/benchmark", part)
    totals = counts.sum(axis=1).to_numpy()
    for name, allowed in {"each type's list": lists, "all signatures": {}}.items():
        began = time.process_time()
        fit = fit_cohort(
            counts.to_numpy(float),
            profiles.to_numpy(),
            types,
            allowed,
            is_universal=profiles.index.isin(UNIVERSAL),
        )
        print(f"\n{part}, with {name}: {time.process_time() - began:.1f} CPU s")
        table = scores(fit.shares, totals, truth.to_numpy())
        means = table.groupby(np.array(types)).mean()
        means.loc["all"] = table.mean()
        means.loc["all, blind to type"] = scores(fit.pooled, totals, truth.to_numpy()).mean()
        print(means.round(3).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
