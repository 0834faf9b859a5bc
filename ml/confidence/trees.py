"""A regression forest of extremely randomised trees (Geurts, Ernst and Wehenkel, 2006).

A node tries one cut of every feature and keeps the best. That needs no sorting and no
histograms: one pass over the node's lines scores all features at once, in vector instructions.
"""

import numpy as np

from oncomart.ml.confidence.tallies import LANES, tally
from oncomart.ml.kernel_cache import njit

# Cuts are read from a pool drawn once a forest: drawing them singly costs as much as using them.
CUT_POOL = 4096
# Random cuts suit smooth effects but often miss a sharp threshold, such as "only the lines that
# express SOX10". So this share of cuts is the feature's best of a grid, over all training lines.
BEST_CUT_SHARE = 0.25
GRID_CUTS = 24


@njit(cache=True, nogil=True, error_model="numpy")
def grow_forest(
    features: np.ndarray,
    target: np.ndarray,
    n_training: int,
    shape: tuple[int, int, int],
    randoms: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Learns from the first `n_training` rows of `features` (lines x features, no gaps).

    `shape` is the trees, their depth and their smallest leaf; `randoms` are uniform on [0, 1).
    Returns predictions for the other rows, and the squared error that each feature removed.
    """
    trees, max_depth, leaf = shape
    lines, width = features.shape
    features, target = _padded(features), target.astype(np.float32)
    rows = np.arange(lines).astype(np.uint32)
    total, low, high, best_cuts = _survey(features, target, rows[:n_training], leaf)
    predictions, importances = np.zeros(lines - n_training), np.zeros(width)
    cuts, sums, counts, gains = _scratch(features.shape[1])
    draw = 0
    for _ in range(trees):
        # A node: its training rows, its rows to predict, its depth and its sum of the target.
        nodes = [(0, n_training, n_training, lines, 0, total)]
        while nodes:
            start, stop, test_start, test_stop, depth, node_sum = nodes.pop()
            size, best = stop - start, -1
            if depth < max_depth and size >= 2 * leaf:
                draw = (draw + 1) % CUT_POOL
                shares = randoms[int(randoms[draw] * CUT_POOL) :]
                for f in range(width):
                    share = shares[f] * np.float32(1 / (1 - BEST_CUT_SHARE))
                    at_random, at_best = low[f] + share * (high[f] - low[f]), best_cuts[f]
                    cuts[f] = at_random if share < 1 else at_best
                node_rows = rows[start:stop]
                _try_cuts(features, target, node_rows, node_sum, leaf, cuts, sums, counts, gains)
                top = np.float32(0)
                for f in range(width):
                    if gains[f] > top:
                        best, top = f, gains[f]
            if best < 0:
                for row in rows[test_start:test_stop]:
                    predictions[row - n_training] += node_sum / size / trees
                continue
            importances[best] += gains[best]
            middle = start + _partition(features, rows[start:stop], best, cuts[best])
            test_middle = test_start + _partition(
                features, rows[test_start:test_stop], best, cuts[best]
            )
            left_sum = np.float64(sums[best])
            nodes.append((start, middle, test_start, test_middle, depth + 1, left_sum))
            nodes.append((middle, stop, test_middle, test_stop, depth + 1, node_sum - left_sum))
    return predictions, importances


@njit(cache=True, nogil=True)
def _padded(features: np.ndarray) -> np.ndarray:
    """As float32, with further columns of 0, which no cut can split."""
    lines, width = features.shape
    padded = np.zeros((lines, -(-width // LANES) * LANES), np.float32)
    for line in range(lines):
        for f in range(width):
            padded[line, f] = features[line, f]
    return padded


@njit(cache=True, nogil=True)
def _scratch(width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    space = np.zeros((4, width), np.float32)
    return space[0], space[1], space[2], space[3]


@njit(cache=True, nogil=True)
def _survey(
    features: np.ndarray, target: np.ndarray, rows: np.ndarray, leaf: int
) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
    """The target's sum, and each feature's lowest value, highest value and best single cut."""
    width = features.shape[1]
    low, high, best_cuts, best_gains = _scratch(width)
    low[:], high[:], total = np.inf, -np.inf, 0.0
    for row in rows:
        total += target[row]
        for f in range(width):
            low[f], high[f] = min(low[f], features[row, f]), max(high[f], features[row, f])
    cuts, sums, counts, gains = _scratch(width)
    for step in range(GRID_CUTS):
        for f in range(width):
            cuts[f] = low[f] + (step + 0.5) / GRID_CUTS * (high[f] - low[f])
        _try_cuts(features, target, rows, total, leaf, cuts, sums, counts, gains)
        for f in range(width):
            if gains[f] > best_gains[f]:
                best_cuts[f], best_gains[f] = cuts[f], gains[f]
    return total, low, high, best_cuts


@njit(cache=True, nogil=True, error_model="numpy")
def _try_cuts(
    features: np.ndarray,
    target: np.ndarray,
    rows: np.ndarray,
    total: float,
    leaf: int,
    cuts: np.ndarray,
    sums: np.ndarray,
    counts: np.ndarray,
    gains: np.ndarray,
) -> None:
    """Per feature: the target's sum and the rows at or below its cut, and the error removed."""
    for f in range(len(cuts)):
        sums[f] = counts[f] = 0
    whole, width, tallies = len(rows) - len(rows) % 4, features.shape[1], (sums, counts)
    # Four rows at a time, so that the tallies are loaded and stored a quarter as often.
    for i in range(0, whole, 4):
        a, b, c, d = rows[i], rows[i + 1], rows[i + 2], rows[i + 3]
        places = a * width, b * width, c * width, d * width
        targets = target[a], target[b], target[c], target[d]
        for first in range(0, width, LANES):
            tally(features, places, targets, cuts, first, tallies)  # type: ignore[call-arg]
    for i in range(whole, len(rows)):
        place, own = rows[i] * width, target[rows[i]]
        for first in range(0, width, LANES):
            tally(features, (place,), (own,), cuts, first, tallies)  # type: ignore[call-arg]
    n, mean, smallest = np.float32(len(rows)), np.float32(total / len(rows)), np.float32(leaf)
    for f in range(len(cuts)):
        excess = sums[f] - counts[f] * mean
        gain = excess * excess * n / (counts[f] * (n - counts[f]))
        gains[f] = gain if min(counts[f], n - counts[f]) >= smallest else np.float32(0)


@njit(cache=True, nogil=True)
def _partition(features: np.ndarray, rows: np.ndarray, feature: int, cut: float) -> int:
    """Moves the rows at or below the cut to the front, without a branch, and counts them."""
    front = np.uint64(0)
    for i in range(len(rows)):
        row = rows[i]
        rows[i] = rows[front]
        rows[front] = row
        front += np.uint64(features[row, np.uint64(feature)] <= cut)
    return int(np.int64(front))
