"""A small simulated genome whose cancer genes differ in known ways."""

import numpy as np
import pandas as pd

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.full import gather_evidence
from oncomart.ml.cancer_genes.gene_sets import collect_sets
from oncomart.ml.cancer_genes.settings import GenesSettings

N_GENES = 1200
QUICK = GenesSettings(folds=3, deals=2, early_stopping_rounds=10)
GENES = pd.DataFrame({"gene_id": [f"G{number:04}" for number in range(N_GENES)]}).assign(
    symbol=lambda genes: genes["gene_id"]
)


def draw_labels(seed=0):
    return np.random.default_rng(seed).permutation(N_GENES) < N_GENES // 8


def properties(labels, shift):
    """`shifted` is higher in cancer genes; the others are noise."""
    generator = np.random.default_rng(10)
    gappy = np.where(generator.random(N_GENES) < 0.3, np.nan, generator.normal(size=N_GENES))
    parts = [
        Features.of("shifted", "essentiality", generator.normal(size=N_GENES) + shift * labels),
        Features.of("gappy", "general", gappy),
        Features.of("noise", "general", generator.normal(size=N_GENES)),
    ]
    return Features.join(N_GENES, parts)


def collections(labels, affinity):
    """A network in which `affinity` edges join two cancer genes, and sets without meaning."""
    generator, ids = np.random.default_rng(11), GENES["gene_id"].to_numpy()
    pairs = [generator.choice(ids, (6000, 2)), generator.choice(ids[labels], (affinity, 2))]
    edges = pd.DataFrame(np.vstack(pairs), columns=["gene_id_1", "gene_id_2"])
    memberships = GENES.assign(
        feature_group="pathways", source="pathways", gene_set=generator.choice(list("ABC"), N_GENES)
    )
    return collect_sets(GENES, edges.assign(network="net"), memberships)


def evidence(labels, shift, affinity):
    no_embeddings = Features.join(N_GENES, [])
    return gather_evidence(properties(labels, shift), no_embeddings, collections(labels, affinity))
