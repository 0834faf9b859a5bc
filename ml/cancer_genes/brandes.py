"""Brandes' betweenness algorithm, run from 64 sources at once.

Interaction networks are shallow, so breadth-first searches from different sources cross the same
edges at the same few depths. Each source is one bit of a node's mask and one lane of its row of
path counts. An edge then costs one test of masks and one vector addition for all 64 sources.
"""

import numba
import numpy as np

LANES = 64


@numba.njit(cache=True, nogil=True)
def _sum_neighbours(
    starts: np.ndarray,
    neighbours: np.ndarray,
    nodes: np.ndarray,
    masks: np.ndarray,
    adjacent_level: np.ndarray,
    values: np.ndarray,
    sums: np.ndarray,
    picked: np.ndarray,
) -> None:
    """Sums, for each node of a level, the rows of its neighbours in the adjacent level.

    Whole rows can be added: in the lanes that matter, a neighbour outside that level is still 0.
    """
    blank_row = len(values) - 1
    for entry in range(len(nodes)):
        count = 0
        for edge in range(starts[nodes[entry]], starts[nodes[entry] + 1]):
            picked[count] = neighbours[edge]
            count += (adjacent_level[neighbours[edge]] & masks[entry]) != 0
        for padding in range(3):
            picked[count + padding] = blank_row
        for lane in range(LANES):
            sums[entry, lane] = 0.0
        # Four rows a pass quarters the loads and stores of the running total.
        for at in range(0, count, 4):
            a, b, c, d = picked[at], picked[at + 1], picked[at + 2], picked[at + 3]
            for lane in range(values.shape[1]):
                sums[entry, lane] += (values[a, lane] + values[b, lane]) + (
                    values[c, lane] + values[d, lane]
                )


@numba.njit(cache=True, nogil=True)
def _search(
    starts: np.ndarray,
    neighbours: np.ndarray,
    n_sources: int,
    nodes: np.ndarray,
    masks: np.ndarray,
    level_starts: np.ndarray,
    seen: np.ndarray,
    arriving: np.ndarray,
) -> int:
    """Lists each level's nodes with the sources that reach them there; returns the level count."""
    for entry in range(n_sources):
        seen[nodes[entry]] = masks[entry]
    level_starts[0], level_starts[1] = 0, n_sources
    depth = 0
    while level_starts[depth] < level_starts[depth + 1]:
        end = level_starts[depth + 1]
        for entry in range(level_starts[depth], level_starts[depth + 1]):
            for edge in range(starts[nodes[entry]], starts[nodes[entry] + 1]):
                node = neighbours[edge]
                fresh = masks[entry] & ~seen[node]
                nodes[end] = node
                end += (fresh != 0) & (arriving[node] == 0)
                arriving[node] |= fresh
        for entry in range(level_starts[depth + 1], end):
            masks[entry] = arriving[nodes[entry]]
            seen[nodes[entry]] |= masks[entry]
            arriving[nodes[entry]] = 0
        depth += 1
        level_starts[depth + 1] = end
    return depth


@numba.njit(cache=True, nogil=True)
def _record_paths(
    nodes: np.ndarray,
    masks: np.ndarray,
    depth: int,
    sums: np.ndarray,
    paths: np.ndarray,
    totals: np.ndarray,
) -> None:
    for entry in range(len(nodes)):
        row, found, mask = paths[nodes[entry]], sums[entry], masks[entry]
        reached = 0
        for lane in range(LANES):
            is_here = (mask >> lane) & 1
            row[lane] = found[lane] if is_here else row[lane]
            reached += is_here
        totals[1, nodes[entry]] += reached
        totals[2, nodes[entry]] += reached * depth


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _record_credit(
    nodes: np.ndarray,
    masks: np.ndarray,
    sums: np.ndarray,
    paths: np.ndarray,
    credit: np.ndarray,
    totals: np.ndarray,
) -> None:
    """A node's credit is (1 + its dependency) / its path count, which its parents just add up."""
    for entry in range(len(nodes)):
        row, counts = credit[nodes[entry]], paths[nodes[entry]]
        below, mask = sums[entry], masks[entry]
        dependency = 0.0
        for lane in range(LANES):
            is_here = (mask >> lane) & 1
            row[lane] = 1.0 / counts[lane] + below[lane] if is_here else row[lane]
            dependency += counts[lane] * below[lane] if is_here else 0.0
        totals[0, nodes[entry]] += dependency


def path_totals(sources: np.ndarray, starts: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """Three rows over the nodes of an undirected graph in compressed sparse row form.

    They are each node's dependency summed over `sources`, the number of other sources that reach
    it, and the sum of its distances from those.
    """
    n_nodes = len(starts) - 1
    totals = np.zeros((3, n_nodes))
    paths, credit, sums = np.zeros((3, n_nodes + 1, LANES))
    # A node enters at most one level for each source.
    nodes = np.empty(n_nodes * LANES + 1, np.uint32)
    masks = np.empty(n_nodes * LANES + 1, np.int64)
    level_starts = np.empty(n_nodes + 2, np.int64)
    seen, marked = np.zeros((2, n_nodes), np.int64)
    picked = np.empty(n_nodes + 4, np.uint32)

    def sum_adjacent(level: slice, adjacent: slice, values: np.ndarray) -> None:
        marked[nodes[adjacent]] = masks[adjacent]
        _sum_neighbours(
            starts, neighbours, nodes[level], masks[level], marked, values, sums, picked
        )
        marked[nodes[adjacent]] = 0

    for first in range(0, len(sources), LANES):
        batch = sources[first : first + LANES]
        lanes = np.arange(len(batch))
        nodes[lanes], masks[lanes] = batch, np.left_shift(1, lanes, dtype=np.int64)
        seen[:], paths[:], credit[:] = 0, 0, 0
        paths[batch, lanes] = 1
        n_levels = _search(starts, neighbours, len(batch), nodes, masks, level_starts, seen, marked)
        levels = [slice(*level_starts[depth : depth + 2]) for depth in range(n_levels + 1)]
        for depth in range(1, n_levels):
            level = levels[depth]
            sum_adjacent(level, levels[depth - 1], paths)
            _record_paths(nodes[level], masks[level], depth, sums, paths, totals)
        for depth in range(n_levels - 1, 0, -1):
            level = levels[depth]
            sum_adjacent(level, levels[depth + 1], credit)
            _record_credit(nodes[level], masks[level], sums, paths, credit, totals)
    return totals
