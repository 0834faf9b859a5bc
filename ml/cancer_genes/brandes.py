"""Brandes' betweenness algorithm, run from 16 sources at once.

Interaction networks are shallow, so breadth-first searches from different sources cross the same
edges at the same few depths. Each source is one lane of a node's row of path counts, and an edge
costs one vector addition for all of them. With more lanes the rows outgrow the processor's cache.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from oncomart.ml.kernel_cache import njit

LANES = 16
CACHE_LINE = 64


@intrinsic
def _add_row(typing: Any, sums: Any, to: Any, values: Any, row: Any) -> Any:
    """`sums[to] += values[row]` in vector instructions, which numba's own loop does not use."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        rows = ir.VectorType(ir.DoubleType(), LANES).as_pointer()
        target, source = (
            builder.gep(
                builder.bitcast(context.make_array(kind)(context, builder, array).data, rows),
                [index],
            )
            for kind, array, index in ((sums, *arguments[:2]), (values, *arguments[2:]))
        )
        added = builder.fadd(builder.load(target, align=8), builder.load(source, align=8))
        builder.store(added, target, align=8)

    return types.void(sums, types.int64, values, types.int64), generate


@njit(cache=True, nogil=True)
def _count_edges(starts: np.ndarray, nodes: np.ndarray) -> int:
    n_edges = 0
    for node in nodes:
        n_edges += starts[node + 1] - starts[node]
    return n_edges


@njit(cache=True, nogil=True)
def _sum_neighbours(
    starts: np.ndarray,
    neighbours: np.ndarray,
    nodes: np.ndarray,
    adjacent_level: np.ndarray,
    values: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Sums, for each of `nodes`, the rows of its neighbours, from the side with fewer edges.

    Whole rows can be added: in the lanes that matter, a neighbour outside that level is still 0.
    """
    for node in nodes:
        for lane in range(LANES):
            sums[node, lane] = 0.0
    if _count_edges(starts, adjacent_level) < _count_edges(starts, nodes):
        for sender in adjacent_level:
            for node in neighbours[starts[sender] : starts[sender + 1]]:
                _add_row(sums, node, values, sender)  # type: ignore[call-arg]
    else:
        for node in nodes:
            for sender in neighbours[starts[node] : starts[node + 1]]:
                _add_row(sums, node, values, sender)  # type: ignore[call-arg]


@njit(cache=True, nogil=True)
def _within_reach(
    starts: np.ndarray, neighbours: np.ndarray, level: np.ndarray, n_unseen: np.ndarray
) -> np.ndarray:
    """The nodes that some source has yet to reach: beside a small level, only its neighbours."""
    n_edges = _count_edges(starts, level)
    found, count = np.empty(min(n_edges, len(n_unseen)) + 1, np.uint32), 0
    if n_edges >= len(n_unseen):
        for node in range(len(n_unseen)):
            found[count] = node
            count += n_unseen[node] > 0
        return found[:count]
    # A count is negative while its node is listed.
    for sender in level:
        for node in neighbours[starts[sender] : starts[sender + 1]]:
            if n_unseen[node] > 0:
                found[count], n_unseen[node] = node, -n_unseen[node]
                count += 1
    for node in found[:count]:
        n_unseen[node] = -n_unseen[node]
    return found[:count]


@njit(cache=True, nogil=True, error_model="numpy")
def _add_batch(
    sources: np.ndarray,
    starts: np.ndarray,
    neighbours: np.ndarray,
    rows: np.ndarray,
    nodes: np.ndarray,
    masks: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Lists each level's `nodes`, with a bit in `masks` for each source that reaches one there."""
    paths, credit, sums = rows[0], rows[1], rows[2]
    n_unseen, edges = np.full(len(paths), len(sources), np.int8), [0, len(sources)]
    for lane in range(len(sources)):
        nodes[lane], paths[sources[lane], lane] = sources[lane], 1.0
        n_unseen[sources[lane]] -= 1
    while edges[-2] < edges[-1]:
        level, end = nodes[edges[-2] : edges[-1]], edges[-1]
        near = _within_reach(starts, neighbours, level, n_unseen)
        _sum_neighbours(starts, neighbours, near, level, paths, sums)
        for node in near:
            mask = reached = 0
            for lane in range(paths.shape[1]):
                is_new = (paths[node, lane] == 0) & (sums[node, lane] > 0)
                paths[node, lane] = sums[node, lane] if is_new else paths[node, lane]
                mask |= is_new << lane
                reached += is_new
            nodes[end], masks[end] = node, mask
            end += reached > 0
            n_unseen[node] -= reached
            totals[1, node] += reached
            totals[2, node] += reached * (len(edges) - 1)
        edges.append(end)

    # A node's credit is (1 + its dependency) / its path count, which its parents just add up.
    for depth in range(len(edges) - 3, 0, -1):
        first, end = edges[depth], edges[depth + 1]
        below = nodes[end : edges[depth + 2]]
        _sum_neighbours(starts, neighbours, nodes[first:end], below, credit, sums)
        for entry in range(first, end):
            node, dependency = nodes[entry], 0.0
            for lane in range(paths.shape[1]):
                is_here, count = (masks[entry] >> lane) & 1, paths[node, lane]
                credit[node, lane] += 1 / count + sums[node, lane] if is_here else 0.0
                dependency += count * sums[node, lane] if is_here else 0.0
            totals[0, node] += dependency


def path_totals(sources: np.ndarray, starts: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """Three rows over the nodes of an undirected graph in compressed sparse row form.

    They are each node's dependency summed over `sources`, the number of other sources that reach
    it, and the sum of its distances from those.
    """
    n_nodes = len(starts) - 1
    totals, space = np.zeros((3, n_nodes)), np.empty(3 * n_nodes * LANES + CACHE_LINE)
    aligned = space[-space.ctypes.data % CACHE_LINE // space.itemsize :]
    rows = aligned[: 3 * n_nodes * LANES].reshape(3, n_nodes, LANES)
    # A node enters at most one level for each source.
    nodes, masks = np.empty((2, n_nodes * LANES + 1), np.uint32)
    for first in range(0, len(sources), LANES):
        rows[:] = 0
        _add_batch(sources[first : first + LANES], starts, neighbours, rows, nodes, masks, totals)
    return totals
