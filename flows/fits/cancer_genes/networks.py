"""The fits of the `genes` section that need no label, and so outlast a change of labels."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.cancer_genes.centralities import centralities
from oncomart.ml.cancer_genes.gene_sets import GeneSets, collect_sets, embed

EDGES = "select network, gene_id_1, gene_id_2 from core.network_edges"
# Families are small and all but disjoint, so a few components say nothing of most genes.
EMBEDDED_GROUPS = ("partners", "pathways", "terms")


def read_sets(fitting: Fitting) -> tuple[pd.DataFrame, list[GeneSets]]:
    genes = fitting.frame("select gene_id, symbol from features.coding_genes")
    return genes, collect_sets(genes, fitting.frame(EDGES), fitting.frame("features.gene_sets"))


def measure_centralities(fitting: Fitting) -> None:
    for network, edges in fitting.frame(EDGES).groupby("network"):
        measured = centralities(edges, fitting.map)
        fitting.write("results.centralities", measured.assign(network=network))


def embed_genes(fitting: Fitting) -> None:
    genes, collections = read_sets(fitting)
    embedded = [sets for sets in collections if sets.group in EMBEDDED_GROUPS]
    results = fitting.map(embed, embedded, label="Embeddings")
    for sets, components in zip(embedded, results, strict=True):
        rows = genes.assign(
            feature_group=sets.group, source=sets.source, components=list(components)
        )
        fitting.write("results.gene_embeddings", rows)
