"""Whether a tumour resembles the subtype that it is given. Probabilities cannot say: they add to 1.

A measure of a tumour with n calls varies about its subtype's mean for two reasons: tumours differ,
and n calls are a sample. Thinned copies show the second part, which shrinks as 1 / n. So a tumour
with many calls is held to a close likeness, and one with few is not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from oncomart.ml.subtypes.tumour_features import FINE_REGIONS

# A subtype's own spread is blended with this many tumours' worth of the spread of all subtypes.
PRIOR_TUMOURS = 10
BURDEN, SPECTRUM, CLUSTERS = "number of calls", "substitution types", "clustered calls"
SPREAD, DOUBT = "spread over chromosomes", "no subtype stands out"
LIKENESS = "weak likeness in regional density"
# Chosen by leaving whole subtypes out of training. Other groups of measures weigh 1.
WEIGHTS = {SPECTRUM: 2.0, SPREAD: 0.5, LIKENESS: 5.0}
# Log odds beyond this are no further comfort: a linear model is surest far from all its data.
MAX_LOG_ODDS = 5
# Shallow sequencing loses calls, so burden may fall short by this much before it counts.
BURDEN_SHORTFALL = np.log(2)
OUTLIER, MIN_VARIANCE = 2.5, 1e-12


@dataclass(frozen=True)
class Range:
    """Of one group of measures: subtypes by measures, and each measure's variance in one call."""

    mean: np.ndarray
    variance: np.ndarray
    sampling: np.ndarray


def learn(
    measures: Sequence[Mapping[str, np.ndarray]],
    sizes: Sequence[np.ndarray],
    votes: np.ndarray,
    seen: np.ndarray,
) -> dict[str, Range]:
    """Ranges of the rows `seen`. `measures` and `sizes` are as called, then thinned."""
    (plain, thinned), (n, n_thinned) = measures, sizes
    thinned = {**thinned, BURDEN: plain[BURDEN]}
    return {
        name: _range(values[seen], n[seen], thinned[name][seen], n_thinned[seen], votes[seen])
        for name, values in plain.items()
    }


def _range(
    values: np.ndarray, n: np.ndarray, thinned: np.ndarray, n_thinned: np.ndarray, votes: np.ndarray
) -> Range:
    """`votes` is tumours by subtypes: a tumour's weight in its own subtype. NaN is left out."""
    lost = (1 / n_thinned - 1 / n)[:, None]
    is_usable = np.isfinite(thinned - values) & (lost > 0)
    # Scaled so that the tumours with the fewest calls do not decide it alone.
    scaled = np.where(is_usable, (thinned - values) ** 2, 0) / np.where(lost > 0, lost, 1)
    sampling = scaled.sum(axis=0) / np.maximum(is_usable.sum(axis=0), 1)

    is_known, known, noise = np.isfinite(values), np.nan_to_num(values), sampling / n[:, None]
    trust, labels = is_known * 1.0, votes.argmax(axis=1)
    for _ in range(3):
        sizes = votes.T @ trust
        mean = votes.T @ (trust * known) / np.maximum(sizes, MIN_VARIANCE)
        squares = (known - mean[labels]) ** 2
        scatter = votes.T @ (trust * (squares - noise))
        floor = (trust * noise).sum(axis=0) / np.maximum(trust.sum(axis=0), 1) / 4
        pooled = np.maximum(scatter.sum(axis=0) / np.maximum(sizes.sum(axis=0), 1), floor)
        variance = (scatter.clip(0) + PRIOR_TUMOURS * pooled) / (sizes + PRIOR_TUMOURS)
        # Tumours with few calls say little, and one outlier must not widen its subtype's range.
        own = variance[labels] + MIN_VARIANCE
        trust = is_known * own / (own + noise) / np.maximum(squares / (own + noise) / OUTLIER**2, 1)
    variance = np.where(variance > MIN_VARIANCE, variance * (1 + 1 / (sizes + 1)), np.inf)
    return Range(mean, variance, sampling)


def z_scores(
    ranges: Mapping[str, Range], measures: Mapping[str, np.ndarray], n: np.ndarray, of: np.ndarray
) -> dict[str, np.ndarray]:
    """For each group of measures, how far each tumour lies from its subtype in `of`."""
    found = {}
    for name, values in measures.items():
        usual = ranges[name]
        off = values - usual.mean[of]
        if name == BURDEN:
            off = off - off.clip(-BURDEN_SHORTFALL, 0)
        found[name] = np.nan_to_num(off / np.sqrt(usual.variance[of] + usual.sampling / n[:, None]))
    return found


def distances(
    z: Mapping[str, np.ndarray], of: np.ndarray, told: np.ndarray
) -> dict[str, np.ndarray]:
    """For each group of measures, each tumour's weighted mean squared z-score.

    `told` is tumours by subtypes: how far the tumour's drivers alone tell that subtype, from 0 to
    1. So far, what false calls would also explain is not held against it.
    """
    found = {name: WEIGHTS.get(name, 1) * np.mean(part**2, axis=1) for name, part in z.items()}
    for name in found.keys() & {BURDEN, SPECTRUM, CLUSTERS}:
        found[name] *= 1 - told[np.arange(len(of)), of]
    if FINE_REGIONS in z:
        # These measures are a score for each subtype, and the tumour's own should be high.
        shortfall = z[FINE_REGIONS][np.arange(len(of)), of].clip(None, 0)
        found[LIKENESS] = WEIGHTS[LIKENESS] * shortfall**2
    return found


def distance_from_each(
    ranges: Mapping[str, Range], measures: Mapping[str, np.ndarray], n: np.ndarray, told: np.ndarray
) -> np.ndarray:
    """Tumours by subtypes: the sum of `distances`."""
    columns = []
    for subtype in range(len(ranges[BURDEN].mean)):
        of = np.full(len(n), subtype)
        columns.append(sum(distances(z_scores(ranges, measures, n, of), of, told).values()))
    return np.column_stack(columns)


def doubt(probabilities: np.ndarray) -> np.ndarray:
    """Counts towards a tumour's distance, since a new subtype often falls between trained ones."""
    return (MAX_LOG_ODDS - special.logit(probabilities.max(axis=1))).clip(0)


def typicality(distance: np.ndarray, training: np.ndarray) -> np.ndarray:
    """The share of the sorted `training` distances that are at least as large: a conformal p."""
    return (len(training) - np.searchsorted(training, distance) + 1) / (len(training) + 1)
