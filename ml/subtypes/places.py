"""One axis along the autosomes and then X, on which calls, genes and segments are placed."""

import numpy as np

# A `place` is a position from 0, plus this many bases for each chromosome before its own.
STRIDE, AUTOSOMES = 250_000_000, 22
X_START = AUTOSOMES * STRIDE


def lies_in(places: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Whether each place is in any of the half-open intervals, which may overlap."""
    n_begun = np.searchsorted(np.sort(starts), places, side="right")
    return n_begun > np.searchsorted(np.sort(ends), places, side="right")


def name_place(place: int) -> str:
    before, position = divmod(int(place), STRIDE)
    return f"{before + 1}:{position + 1}"
