"""The 14 agreement metrics of pairs of profiles, over the lines that both measure."""

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper, serial
from oncomart.ml.kernel_cache import njit
from oncomart.ml.screens.blocks import blocks_of
from oncomart.ml.screens.settings import ScreensSettings

METRICS = (
    *("mean_se", "mean_mean", "max_mean", "min_mean"),
    *("var_se", "var_mean", "max_var", "min_var"),
    *("corr", "spearman", "centered_se", "max_max", "min_min", "status_agreement"),
)
# A block's sorted profiles stay in the processor's cache.
PAIRS_PER_BLOCK = 96


def agreement_metrics(
    profiles: np.ndarray, pairs: np.ndarray, settings: ScreensSettings, mapper: Mapper = serial
) -> pd.DataFrame:
    """`n_models` and the metrics of each pair of row numbers; NaN if too few lines are shared."""
    blocks = [pairs[block] for block in blocks_of(len(pairs), PAIRS_PER_BLOCK)]
    measured = mapper(_measure_block, blocks, profiles, settings, label="agreement metrics")
    table = np.vstack([np.empty((0, 1 + len(METRICS))), *measured])
    return pd.DataFrame(table, columns=["n_models", *METRICS]).astype({"n_models": int})


def _measure_block(
    pairs: np.ndarray, profiles: np.ndarray, settings: ScreensSettings
) -> np.ndarray:
    rows, local = np.unique(pairs, return_inverse=True)
    values = np.ascontiguousarray(profiles[rows], dtype=np.float32)
    # One sort a profile serves all its pairs: ranks within shared lines are a walk along it.
    keys = _sorted_keys(values)
    table = np.full((len(pairs), 1 + len(METRICS)), np.nan)
    threshold = np.float32(settings.dependency_threshold)
    _measure(values, keys, local, settings.min_shared_lines, threshold, table)
    return table


def _sorted_keys(values: np.ndarray) -> np.ndarray:
    """Each row in order, as integers: the high half sorts as the value does, the low is its line.

    NumPy sorts 32-bit integers far faster than it finds the order of floats that include NaN, so
    it sorts the values' leading bits with the line in the rest, and few are left out of place.
    """
    bits, line_mask = values.view(np.int32), (1 << values.shape[1].bit_length()) - 1
    rough = _rough_keys(bits, line_mask)
    rough.sort(axis=1)
    return _finish_sorting(rough, line_mask, bits)


@njit(cache=True, nogil=True)
def _in_order(bits: int) -> int:
    """An integer that sorts as the float with these bits does, and is 0 for both zeros."""
    return ((bits & 0x7FFFFFFF) ^ (bits >> 31)) - (bits >> 31)


@njit(cache=True, nogil=True)
def _rough_keys(bits: np.ndarray, line_mask: int) -> np.ndarray:
    rough = np.empty(bits.shape, np.int32)
    for row in range(len(bits)):
        for line in range(bits.shape[1]):
            rough[row, line] = _in_order(bits[row, line]) & ~line_mask | line
    return rough


@njit(cache=True, nogil=True)
def _finish_sorting(rough: np.ndarray, line_mask: int, bits: np.ndarray) -> np.ndarray:
    keys = np.empty(rough.shape, np.int64)
    for row in range(len(rough)):
        for place in range(rough.shape[1]):
            line = rough[row, place] & line_mask
            key, slot = (_in_order(bits[row, np.uint32(line)]) << 32) + line, place
            while slot > 0 and keys[row, slot - 1] > key:
                keys[row, slot] = keys[row, slot - 1]
                slot -= 1
            keys[row, slot] = key
    return keys


@njit(cache=True, nogil=True)
def _rank(keys: np.ndarray, shared: np.ndarray, kept: np.ndarray, ranks: np.ndarray) -> int:
    """Average ranks of the shared lines, whose keys are left in `kept`. Returns their number."""
    count = np.uint64(0)
    for key in keys:
        kept[count] = key
        count += np.uint64(shared[np.uint32(key)])
    n = int(np.int64(count))
    start = 0
    while start < n:
        stop = start + 1
        while stop < n and kept[stop] >> 32 == kept[start] >> 32:
            stop += 1
        rank = (start + stop - n) / 2
        while start < stop:
            ranks[np.uint32(kept[start])] = rank
            start += 1
    return n


@njit(cache=True, nogil=True, error_model="numpy")
def _moments(
    a: np.ndarray, b: np.ndarray, shared: np.ndarray, origin_a: float, origin_b: float
) -> tuple[float, float, float, float, float]:
    """Both means, both variances and the covariance. Origins near the means keep the precision."""
    n = sum_a = sum_b = sum_aa = sum_bb = sum_ab = 0.0
    for line in range(len(a)):
        x, y = np.float64(a[line]) - origin_a, np.float64(b[line]) - origin_b
        weight = np.float64(shared[line])
        x, y = x if weight else np.float64(0), y if weight else np.float64(0)
        n += weight
        sum_a += x
        sum_b += y
        sum_aa += x * x
        sum_bb += y * y
        sum_ab += x * y
    return (
        origin_a + sum_a / n,
        origin_b + sum_b / n,
        (sum_aa - sum_a * sum_a / n) / (n - 1),
        (sum_bb - sum_b * sum_b / n) / (n - 1),
        (sum_ab - sum_a * sum_b / n) / (n - 1),
    )


@njit(cache=True, nogil=True, error_model="numpy")
def _measure(
    values: np.ndarray,
    keys: np.ndarray,
    pairs: np.ndarray,
    min_lines: int,
    threshold: np.float32,
    table: np.ndarray,
) -> None:
    lines = values.shape[1]
    shared = np.empty(lines, np.uint8)
    kept_a, kept_b = np.empty(lines, np.int64), np.empty(lines, np.int64)
    ranks_a, ranks_b = np.empty(lines, np.float32), np.empty(lines, np.float32)
    for pair in range(len(pairs)):
        a, b, row = values[pairs[pair, 0]], values[pairs[pair, 1]], table[pair]
        agreeing = 0
        for line in range(lines):
            both = (a[line] == a[line]) & (b[line] == b[line])
            shared[line] = both
            agreeing += both & ((a[line] < threshold) == (b[line] < threshold))
        row[0] = n = _rank(keys[pairs[pair, 0]], shared, kept_a, ranks_a)
        if n < min_lines:
            continue
        _rank(keys[pairs[pair, 1]], shared, kept_b, ranks_b)
        median_a = np.float64(a[np.uint32(kept_a[n // 2])])
        median_b = np.float64(b[np.uint32(kept_b[n // 2])])
        mean_a, mean_b, var_a, var_b, covariance = _moments(a, b, shared, median_a, median_b)
        row[1], row[2] = (mean_a - mean_b) ** 2, (mean_a + mean_b) / 2
        row[3], row[4] = max(mean_a, mean_b), min(mean_a, mean_b)
        row[5], row[6] = abs(var_a - var_b), (var_a + var_b) / 2
        row[7], row[8] = max(var_a, var_b), min(var_a, var_b)
        if var_a > 0 and var_b > 0:
            row[9] = max(-1.0, min(1.0, covariance / np.sqrt(var_a * var_b)))
            _, _, spread_a, spread_b, together = _moments(ranks_a, ranks_b, shared, 0.0, 0.0)
            row[10] = max(-1.0, min(1.0, together / np.sqrt(spread_a * spread_b)))
        row[11] = max(0.0, var_a + var_b - 2 * covariance) * (n - 1) / n
        row[12] = max(a[np.uint32(kept_a[n - 1])], b[np.uint32(kept_b[n - 1])])
        row[13] = min(a[np.uint32(kept_a[0])], b[np.uint32(kept_b[0])])
        row[14] = agreeing / n
