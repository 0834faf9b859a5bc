"""Medians and spreads that pass over missing values in silence."""

import numpy as np

MAD_TO_SD = 1.4826


def median(values: np.ndarray) -> float:
    """Of the values that are there; NaN, and no warning, if there is none."""
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else np.nan


def spread(values: np.ndarray) -> float:
    """The standard deviation, as the median absolute deviation tells it."""
    return MAD_TO_SD * median(np.abs(values - median(values)))


def row_medians(values: np.ndarray) -> np.ndarray:
    """`np.nanmedian` over the last axis, faster and silent about empty rows."""
    ordered, n = np.sort(values), (~np.isnan(values)).sum(axis=-1, keepdims=True)
    low, high = (np.take_along_axis(ordered, at, -1) for at in ((n - 1) // 2, n // 2))
    return (low + high)[..., 0] / 2


def column_means(rows: np.ndarray) -> np.ndarray:
    """`np.nanmean` over the first axis, silent about empty columns."""
    with np.errstate(invalid="ignore"):
        return np.nansum(rows, axis=0) / (~np.isnan(rows)).sum(axis=0)
