"""CPU time of exact centralities beside NetworKit, igraph and NetworkX, on a simulated network.

python -m tests.benchmarks.bench_centralities [--nodes N] [--edges M] [--sources K]

The libraries run from K sources and are scaled to all; with K = N they run whole. NetworKit and
igraph are timed for betweenness alone, though ours gives closeness in the same time.
"""

import argparse

import igraph
import networkit
import networkx as nx
import numpy as np
import pandas as pd

from oncomart.ml.cancer_genes.centralities import centralities
from tests.benchmarks.timing import cpu_seconds

NETWORKX_SOURCES = 6


def simulated_network(n_nodes, n_edges):
    """Degrees have a heavy tail, as they do in BioGRID."""
    generator = np.random.default_rng(0)
    weights = generator.lognormal(sigma=1.2, size=n_nodes)
    pairs = np.sort(generator.choice(n_nodes, (2 * n_edges, 2), p=weights / weights.sum()))
    edges = pd.DataFrame(pairs, columns=["gene_id_1", "gene_id_2"]).drop_duplicates()
    return edges.query("gene_id_1 != gene_id_2").head(n_edges)


def numbered(edges):
    codes, genes = pd.factorize(edges[["gene_id_1", "gene_id_2"]].to_numpy().ravel())
    return len(genes), codes.reshape(-1, 2).tolist()


def sample(n_nodes, n_sources):
    return np.random.default_rng(0).permutation(n_nodes)[:n_sources].tolist()


def networkx_seconds(edges, n_sources=NETWORKX_SOURCES):
    """NetworkX's CPU seconds for betweenness and closeness, scaled from a sample of sources.

    `edges` is a frame of one network, with the columns `gene_id_1` and `gene_id_2`.
    """
    n_nodes, pairs = numbered(edges)
    graph, sources = nx.Graph(pairs), sample(n_nodes, n_sources)

    def betweenness(k):
        return cpu_seconds(lambda: nx.betweenness_centrality(graph, k=k, seed=0))

    # Each call also walks all the edges once, which must not be scaled up with the sources.
    per_source = (betweenness(len(sources)) - betweenness(1)) / (len(sources) - 1)
    closeness = cpu_seconds(lambda: [nx.closeness_centrality(graph, node) for node in sources])
    return (per_source + closeness / len(sources)) * n_nodes


def igraph_seconds(edges, n_sources):
    n_nodes, pairs = numbered(edges)
    graph, sources = igraph.Graph(n_nodes, pairs), sample(n_nodes, n_sources)
    if n_sources >= n_nodes:
        return cpu_seconds(graph.betweenness)
    return cpu_seconds(lambda: graph.betweenness(sources=sources)) * n_nodes / n_sources


def networkit_seconds(edges, n_sources):
    n_nodes, pairs = numbered(edges)
    networkit.setNumberOfThreads(1)
    graph = networkit.Graph(n_nodes)
    for pair in pairs:
        graph.addEdge(*pair)
    if n_sources >= n_nodes:
        return cpu_seconds(networkit.centrality.Betweenness(graph).run)
    estimate = networkit.centrality.EstimateBetweenness(graph, n_sources)
    return cpu_seconds(estimate.run) * n_nodes / n_sources


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=19_000)
    parser.add_argument("--edges", type=int, default=760_000)
    parser.add_argument("--sources", type=int, default=200)
    options = parser.parse_args()
    edges = simulated_network(options.nodes, options.edges)
    centralities(edges.head(10))  # Compiles the kernel.
    ours = cpu_seconds(lambda: centralities(edges))
    how = "whole" if options.sources >= options.nodes else f"scaled from {options.sources} sources"
    print(f"simulated network of {numbered(edges)[0]:,} nodes and {len(edges):,} edges")
    for name, seconds, method in (
        ("oncomart", ours, "whole"),
        ("igraph", igraph_seconds(edges, options.sources), how),
        ("NetworKit", networkit_seconds(edges, options.sources), how),
        ("NetworkX", networkx_seconds(edges), f"scaled from {NETWORKX_SOURCES} sources"),
    ):
        print(f"{name:10} {seconds:9.1f} CPU s {seconds / ours:7.1f}x  {method}")


if __name__ == "__main__":
    main()
