import igraph
import networkit
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.cancer_genes.centralities import centralities


def measure(pairs, **options):
    edges = pd.DataFrame(list(pairs), columns=["gene_id_1", "gene_id_2"])
    return centralities(edges, **options).set_index("gene_id").sort_index()


def test_a_path_beside_a_pair_gives_the_values_worked_out_by_hand():
    table = measure(map(tuple, ["ab", "bc", "de"]))
    assert table["degree"].tolist() == [1, 2, 1, 1, 1]
    assert table["closeness"].tolist() == pytest.approx([1 / 3, 1 / 2, 1 / 3, 1 / 4, 1 / 4])
    assert table["betweenness"].tolist() == pytest.approx([0, 1 / 6, 0, 0, 0])


@given(st.lists(st.tuples(st.integers(0, 80), st.integers(0, 80)), min_size=1, max_size=300))
def test_any_graph_agrees_with_networkx_once_loops_and_repeats_are_gone(pairs):
    graph = nx.Graph(pairs)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    table = measure(pairs)
    assert table["degree"].to_dict() == dict(graph.degree)
    assert table["closeness"].to_dict() == pytest.approx(nx.closeness_centrality(graph))
    assert table["betweenness"].to_dict() == pytest.approx(nx.betweenness_centrality(graph))


@pytest.mark.parametrize(
    "graph",
    [
        nx.barabasi_albert_graph(1300, 4, seed=0),
        # Deep, and with more shortest paths between its corners than an integer holds.
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(36, 36)),
        nx.star_graph(700),
    ],
    ids=["hubs", "grid", "star"],
)
def test_graphs_of_many_batches_agree_with_igraph_and_networkit(graph):
    n, table = len(graph), measure(graph.edges)
    peer = igraph.Graph(n, list(graph.edges))
    np.testing.assert_allclose(table["closeness"], peer.closeness(), rtol=1e-12)
    pairs = table["betweenness"] * (n - 1) * (n - 2) / 2
    np.testing.assert_allclose(pairs, peer.betweenness(), rtol=1e-10)
    other = networkit.centrality.Betweenness(networkit.nxadapter.nx2nk(graph), normalized=True)
    np.testing.assert_allclose(table["betweenness"], other.run().scores(), rtol=1e-10)


def test_threads_and_the_order_of_edges_change_no_bit():
    pairs = list(nx.gnm_random_graph(1200, 4000, seed=0).edges)
    turned = [pair[::-1] for pair in reversed(pairs)]
    assert measure(pairs).equals(measure(turned, mapper=on_threads(2)))
