"""The depletion that comes from cutting amplified DNA, whatever gene lies there.

Genes are put in order of copy number, or else of position (Iorio 2018). Along that order a hidden
shift stays level and now and then jumps. Around it, effects scatter as they do in the whole screen,
long tail of essential genes included. So a run of depleted genes is read as a shift, a lone one is
not, and no gene's label is needed.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

from oncomart.ml.common import Mapper
from oncomart.ml.counts.library import Library
from oncomart.ml.counts.robust import row_medians
from oncomart.ml.kernel_cache import njit

STEP = 0.02
SHIFTS = np.arange(-60, 9) * 2
"""In steps: from over twice an essential gene's effect to the slight gain of a deleted region."""
REACH = 400
# The chance of a jump between two genes. Essential genes can be neighbours, so a shift takes a run
# of about seven, or of three once what each gene does in other lines has been taken off.
JUMP, JUMP_AGAINST_OTHERS = 1e-4, 2e-3
# The genes of one amplicon differ by this share of its shift.
UNEVENNESS = 0.2
# Fewer genes than this do not show how effects scatter.
MIN_GENES = 200


def amplicon_shifts(
    effects: np.ndarray,
    lines: pd.Series,
    library: Library,
    copy_numbers: Mapping[str, pd.Series],
    typical: pd.Series,
    mapper: Mapper,
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """What to take off the effects (screens x genes), its variance, and each screen's method."""
    by_gene = library.guides.groupby("gene")
    sites = by_gene.agg(chrom=("chrom", "first"), position=("position", "median"))
    chroms = pd.factorize(sites["chrom"])[0]
    along = sites.dropna().sort_values(["chrom", "position"]).index.to_numpy()
    gene_ids, orders, methods = library.genes["gene_id"], [], []
    for line in lines:
        copies = copy_numbers.get(line, pd.Series(dtype=float)).reindex(gene_ids).to_numpy()
        n_known = (~np.isnan(copies)).sum()
        if n_known >= max(MIN_GENES, len(along) / 2):
            orders.append((np.argsort(copies, kind="stable")[:n_known], np.zeros(len(copies))))
            methods.append("copy_number")
        else:
            orders.append((along, chroms))
            methods.append("positions" if len(along) >= MIN_GENES else "none")

    def shifts_of(profiles: np.ndarray, jump: float) -> np.ndarray:
        items = [(own, *order) for own, order in zip(profiles, orders, strict=True)]
        return np.array(list(mapper(shifts_along, items, jump, label="copy number"))).swapaxes(0, 1)

    shifts, doubts = shifts_of(effects, JUMP)
    if lines.nunique() >= 3:
        usual = row_medians((effects - shifts).T)
    else:
        usual = typical.reindex(gene_ids).to_numpy(float)
    more, more_doubts = shifts_of(effects - shifts - usual, JUMP_AGAINST_OTHERS)
    shifts += more
    return shifts, doubts + more_doubts + (UNEVENNESS * shifts) ** 2, methods


def shifts_along(screen: tuple[np.ndarray, np.ndarray, np.ndarray], jump: float) -> np.ndarray:
    """Shifts and their variances; 0 for a gene that `order` lacks. Each of `runs` starts anew."""
    effects, order, runs = screen
    shifts = np.zeros((2, len(effects)))
    order = order[~np.isnan(effects[order])]
    if len(order) < MIN_GENES:
        return shifts
    places = np.rint(effects[order] / STEP).clip(-REACH // 2, REACH // 2).astype(np.int64) + REACH
    histogram = np.bincount(places, minlength=2 * REACH + 1) / len(order)
    # The wide part keeps a lone extreme gene from being likelier under any shift than under none.
    density = gaussian_filter1d(histogram, 1.5) + 0.05 * gaussian_filter1d(histogram, 25) + 1e-5
    prior = np.exp(-np.abs(SHIFTS) * STEP / 0.08) + 0.01
    jumps = np.where(np.diff(runs[order], prepend=-1) != 0, 1, jump)
    shifts[:, order] = _posterior(places, jumps, density, prior / prior.sum())
    return shifts


@njit(cache=True, nogil=True)
def _posterior(
    places: np.ndarray, jumps: np.ndarray, density: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    """Means and variances by the forward-backward algorithm."""
    n, states = len(places), range(len(SHIFTS))
    forward = np.zeros((n, len(SHIFTS)))
    for i in range(n):
        for k in states:
            before = (1 - jumps[i]) * forward[i - 1, k] + jumps[i] * prior[k]
            forward[i, k] = before * density[places[i] - SHIFTS[k]]
        forward[i] /= forward[i].sum()
    moments, backward = np.empty((2, n)), np.ones(len(SHIFTS))
    for i in range(n - 1, -1, -1):
        total = first = second = anew = 0.0
        for k in states:
            weight, shift = forward[i, k] * backward[k], STEP * SHIFTS[k]
            total, first, second = (
                total + weight,
                first + weight * shift,
                second + weight * shift**2,
            )
            backward[k] *= density[places[i] - SHIFTS[k]]
            anew += backward[k] * prior[k]
        moments[0, i], moments[1, i] = first / total, second / total - (first / total) ** 2
        for k in states:
            backward[k] = (1 - jumps[i]) * backward[k] / anew + jumps[i]
    return moments
