"""What biomarkers and `compare` find in a release once its cell lines are shuffled.

Run as `python -m tests.checks.shuffled_lines HOME`. Every gene is tested against all features.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from oncomart.ml.biomarkers.biomarkers import Genes, find_biomarkers
from oncomart.ml.dependencies.lines import quality_covariates
from oncomart.ml.screens.groups import compare_groups
from oncomart.ml.screens.settings import ScreensSettings
from oncomart.warehouse.store.home import Home

DRAWS, GROUP_SIZES = 20, (3, 6, 20)


def main(home):
    with Home(home).connect() as db:
        lines = db.sql("from scores.line_controls join core.models using (model_id) where is_used")
        lines = lines.df().set_index("model_id").sort_index()
        effects = db.sql("from core.gene_effects where dataset = 'primary'").df()
        omics = db.sql("from core.model_features").df()
    effects = effects.pivot(index="gene_id", columns="model_id", values="effect")[lines.index]
    omics = omics.pivot(index=["kind", "gene_id"], columns="model_id", values="value")
    lineages = pd.concat({"lineage": pd.get_dummies(lines["lineage"], dtype=float).T})
    features = pd.concat([omics.reindex(columns=lines.index), lineages])
    kinds, owners = (features.index.get_level_values(level).to_numpy(str) for level in (0, 1))
    related = [[np.flatnonzero(owners == gene), *np.empty((2, 0), int)] for gene in effects.index]
    profiles, values = effects.to_numpy(np.float32), features.to_numpy(np.float32)
    quality, generator = quality_covariates(lines, np.empty(0)), np.random.default_rng(0)
    orders = [generator.permutation(len(lines)) for _ in range(DRAWS)]

    counts = []
    for order in orders:
        genes = Genes(profiles[:, order], related, np.ones(len(profiles), bool))
        found = find_biomarkers(genes, values, kinds, quality[:, order], ScreensSettings())
        counts.append(found.loc[found["is_supported"], "gene"].nunique())
    print(f"Of {len(profiles)} genes, those with a biomarker in each draw: {counts}")
    for size in GROUP_SIZES:
        tests = [compare_groups(profiles, order < size).genes.dropna() for order in orders]
        ours = sum(test["fdr"].min() < 0.05 for test in tests)
        plain = sum(stats.false_discovery_control(test["p_value"]).min() < 0.05 for test in tests)
        print(f"Groups of {size}: {ours} of {DRAWS} find a gene, and {plain} by limma's FDR")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
