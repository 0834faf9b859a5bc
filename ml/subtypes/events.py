"""Copy number and structural variants as features.

Segments are averaged over fixed bins, so how finely a caller or an array cuts them is no feature.
"""

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.places import AUTOSOMES, STRIDE
from oncomart.ml.subtypes.sources import Source

BIN_SIZE = 5_000_000
BINS_PER_AUTOSOME = STRIDE // BIN_SIZE
N_BINS = AUTOSOMES * BINS_PER_AUTOSOME
# A homozygous deletion or a high amplicon must not stand for its whole bin.
MAX_LOG_RATIO = 2
# Normal cells shrink every log ratio. So each tumour's are rescaled until a twentieth of its bins
# lie beyond `USUAL_AMPLITUDE`. A tumour flatter than `MIN_AMPLITUDE` is not blown up further.
AMPLITUDE_QUANTILE, USUAL_AMPLITUDE, MIN_AMPLITUDE = 0.95, 0.4, 0.15
# Smaller shifts are as often an array's waves, which follow its batch. Past them a change counts
# nearly in full at `FULL_CHANGE`, about one copy in a tumour of middling purity.
WAVE, FULL_CHANGE = 0.05, 0.2
JUNCTION_KINDS = ("deletion", "duplication", "inversion")
# Callers disagree on junctions that span less than the first of these sizes.
JUNCTION_SIZES = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
BREAKPOINT_BIN = 1_000_000


def bin_segments(segments: pd.DataFrame, n_samples: int) -> np.ndarray:
    """Tumours by bins: the mean log ratio, and NaN where no segment lies.

    `segments` has `sample_index`, `start_place`, `end_place` and `log2_ratio`.
    """
    sample, start, end = segments[["sample_index", "start_place", "end_place"]].to_numpy(np.int64).T
    ratios = segments["log2_ratio"].to_numpy(float).clip(-MAX_LOG_RATIO, MAX_LOG_RATIO)
    n_pieces = (end - 1) // BIN_SIZE - start // BIN_SIZE + 1
    segment = np.repeat(np.arange(len(segments)), n_pieces)
    nth = np.arange(len(segment)) - (np.cumsum(n_pieces) - n_pieces)[segment]
    bins = start[segment] // BIN_SIZE + nth
    bases = np.minimum(end[segment], (bins + 1) * BIN_SIZE)
    bases -= np.maximum(start[segment], bins * BIN_SIZE)
    cells = sample[segment] * N_BINS + bins
    covered = np.bincount(cells, bases, n_samples * N_BINS)
    sums = np.bincount(cells, bases * ratios[segment], n_samples * N_BINS)
    levels = sums / np.where(covered > 0, covered, np.nan)
    return levels.reshape(n_samples, N_BINS).astype(np.float32)


def copy_number_source(levels: np.ndarray, bins: np.ndarray) -> Source:
    """From the `levels` of the measurable `bins`: each bin's change from -1 to 1, then how uneven
    each autosome is, then the shares of the genome that are gained, lost and uneven."""
    has = np.isfinite(levels).any(axis=1)
    autosomes = bins // BINS_PER_AUTOSOME
    filled = np.zeros(levels.shape, np.float32)
    # Where a platform has gaps says nothing of the tumour, so a gap takes its neighbour's level.
    for autosome in np.unique(autosomes):
        part = pd.DataFrame(levels[:, autosomes == autosome].T)
        filled[:, autosomes == autosome] = part.ffill().bfill().fillna(0).to_numpy().T
    amplitude = np.quantile(np.abs(filled), AMPLITUDE_QUANTILE, axis=1, keepdims=True)
    filled *= USUAL_AMPLITUDE / np.maximum(amplitude, MIN_AMPLITUDE)

    changes = _change(filled)
    steps = np.abs(_change(np.diff(filled, axis=1, prepend=filled[:, :1])))
    steps[:, np.diff(autosomes, prepend=-1) != 0] = 0
    uneven = np.column_stack([steps[:, autosomes == a].sum(axis=1) for a in range(AUTOSOMES)])
    shares = np.column_stack([v.mean(axis=1) for v in (changes.clip(0), (-changes).clip(0), steps)])
    # All are 0 in a flat genome. The shares sum over every bin, so they may weigh more.
    dense = np.hstack([changes, np.log1p(uneven), 2 * np.log1p(100 * shares)])
    dense[~has] = np.nan
    return Source.of_table(dense)


def _change(log_ratios: np.ndarray) -> np.ndarray:
    return np.sign(log_ratios) * np.tanh((np.abs(log_ratios) - WAVE).clip(0) / FULL_CHANGE)


def junction_source(has: np.ndarray, junctions: pd.DataFrame, genes: pd.DataFrame) -> Source:
    """Counts by kind and size, and the megabases that hold a breakpoint.

    `junctions` has `sample_index`, `kind`, `one_place` and `other_place`. A megabase is named
    after any of `genes`, by their `symbol`, `start_place` and `end_place`, that lie in it.
    """
    one, other = junctions[["one_place", "other_place"]].to_numpy(np.int64).T
    kinds = pd.Index(JUNCTION_KINDS).get_indexer(junctions["kind"])
    sizes = np.searchsorted(JUNCTION_SIZES, np.abs(other - one), side="right") - 1
    is_translocation = one // STRIDE != other // STRIDE
    is_used = is_translocation | ((kinds >= 0) & (sizes >= 0))
    width = len(JUNCTION_KINDS) * len(JUNCTION_SIZES) + 1
    columns = np.where(is_translocation, width - 1, kinds * len(JUNCTION_SIZES) + sizes)
    sample = junctions["sample_index"].to_numpy(int)[is_used]
    counts = np.bincount(sample * width + columns[is_used], minlength=len(has) * width)

    megabases, at = np.unique(np.r_[one[is_used], other[is_used]] // BREAKPOINT_BIN, False, True)
    near: dict[int, list[str]] = {}
    for symbol, start, end in genes[["symbol", "start_place", "end_place"]].to_numpy():
        for number in range(start // BREAKPOINT_BIN, (end - 1) // BREAKPOINT_BIN + 1):
            near.setdefault(number, []).append(symbol)
    names = np.array([_name_megabase(n, near.get(n, [])) for n in megabases], object)
    ends = pd.DataFrame({"sample_index": np.tile(sample, 2), "event": names[at]})
    return Source.of_events(has, ends, np.log1p(counts.reshape(len(has), width)))


def _name_megabase(number: int, symbols: list[str]) -> str:
    before, start = divmod(number, STRIDE // BREAKPOINT_BIN)
    where = f"chromosome {before + 1} at {start}-{start + 1} Mb"
    return (
        f"breakpoint near {' and '.join(symbols)}, in {where}"
        if symbols
        else f"breakpoint in {where}"
    )
