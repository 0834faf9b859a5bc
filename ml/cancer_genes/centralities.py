"""Exact degree, closeness and betweenness of the genes in interaction networks."""

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.cancer_genes.brandes import LANES, path_totals
from oncomart.ml.common import Mapper, serial

# Fixed, so that the order of floating-point sums does not depend on the number of threads.
SOURCES_PER_TASK = 32 * LANES


def adjacency(edges: pd.DataFrame, genes: pd.Index) -> sparse.csr_array:
    """The symmetric 0/1 matrix of the edges among `genes`, without self-loops or repeats."""
    first, second = genes.get_indexer(edges["gene_id_1"]), genes.get_indexer(edges["gene_id_2"])
    kept = (first >= 0) & (second >= 0) & (first != second)
    one_way = sparse.csr_array(
        (np.ones(kept.sum()), (first[kept], second[kept])), shape=(len(genes), len(genes))
    )
    return (one_way + one_way.T).sign().tocsr()


def network_genes(edges: pd.DataFrame) -> pd.Index:
    """The genes of a network, hubs first, which keeps the most-read rows together in memory."""
    counts = pd.concat([edges["gene_id_1"], edges["gene_id_2"]]).value_counts()
    return counts.sort_index().sort_values(ascending=False, kind="stable").index


def centralities(edges: pd.DataFrame, mapper: Mapper = serial) -> pd.DataFrame:
    """One row per gene of one undirected network.

    Closeness is Wasserman and Faust's: measured within the gene's component, then scaled by the
    share of the network in that component. Betweenness is divided by the number of other pairs.
    """
    genes = network_genes(edges)
    graph = adjacency(edges, genes)
    n_genes = len(genes)
    tasks = np.split(np.arange(n_genes), range(SOURCES_PER_TASK, n_genes, SOURCES_PER_TASK))
    compressed = graph.indptr.astype(np.uint32), graph.indices.astype(np.uint32)
    dependency, reached, distance = sum(
        mapper(path_totals, tasks, *compressed, label="Shortest paths"), np.zeros((3, n_genes))
    )
    return pd.DataFrame(
        {
            "gene_id": genes,
            "degree": np.diff(graph.indptr),
            "closeness": reached**2 / np.maximum(distance * (n_genes - 1), 1),
            "betweenness": dependency / max((n_genes - 1) * (n_genes - 2), 1),
        }
    )
