"""The same tumours as other laboratories might have measured them.

Only tumours with calls draw random numbers, so that listing another tumour changes nothing.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.events import BINS_PER_AUTOSOME
from oncomart.ml.subtypes.sources import GIVEN
from oncomart.ml.subtypes.tumour_features import SUBSTITUTIONS, Calls

Range = tuple[float, float]
# False calls by their cause: its share of the tumours, and a spectrum, as so many calls would show
# it. Each tumour's own spectrum is drawn around that one.
FALSE_CALLS = {
    "inherited variants": (0.45, [1.6, 1.8, 7.6, 1.4, 6.2, 1.4]),
    "oxidised guanine": (0.25, [8, 0.3, 1.5, 0.3, 0.6, 0.3]),
    "any other": (0.3, [1, 1, 1, 1, 1, 1]),
}
# A shallow genome or a panel resolves copy number to about 20 Mb.
COARSE_BINS = 4
# Calls past this many cost time and tell the burden-blind regression nothing more.
MAX_LEVELLED_CALLS = 2_000
# Random numbers are drawn for this many calls at a time, which fit in the processor's cache.
BLOCK_CALLS = 2**16


@dataclass(frozen=True)
class Pipeline:
    """Each tumour draws its own value from each range."""

    kept: Range = (1, 1)
    artefacts: Range = (0, 0)
    """As a share of the calls kept."""
    has_indels: bool = True
    has_consequences: bool = True
    has_untranslated: bool = True


@dataclass(frozen=True)
class Platform:
    """Of copy number. Each tumour draws its own value from each range."""

    purity: Range = (1, 1)
    """Relative to the sample's own. A caller that corrects for purity gives more than 1."""
    noise: Range = (0, 0)
    """The standard deviation of a bin's log ratio."""
    coarse_share: float = 0


THINNED = Pipeline(kept=(0.5, 0.9), has_indels=False, has_consequences=False)
NOISY = Pipeline(kept=(0.8, 1), artefacts=(0, 0.5))
OTHER_PLATFORMS = Platform(purity=(0.4, 1.6), noise=(0, 0.08), coarse_share=0.25)
STRESS_TESTS = {
    "substitutions_only": Pipeline(has_indels=False),
    "coding_only": Pipeline(has_untranslated=False),
    "half_the_calls": Pipeline(kept=(0.5, 0.5)),
    "with_noise": Pipeline(artefacts=(0.2, 0.2)),
}
COPY_NUMBER_TESTS = {
    "half_the_purity": Platform(purity=(0.5, 0.5)),
    "noisy_segments": Platform(noise=(0.1, 0.1)),
    "coarse_segments": Platform(coarse_share=1),
}


def recall(calls: Calls, pipeline: Pipeline, rng: np.random.Generator) -> Calls:
    """The calls, and the contexts that were counted from them, by another pipeline."""
    rows, present = calls.rows, np.flatnonzero(calls.n_rows)
    kept, added = np.zeros(calls.n_samples), np.zeros(calls.n_samples, int)
    kept[present] = rng.uniform(*pipeline.kept, len(present))
    is_kept = _is_drawn(calls, kept, rng)
    if not pipeline.has_untranslated:
        is_kept &= ~rows["is_untranslated"].to_numpy()
    if not pipeline.has_indels:
        is_kept &= rows["substitution"].to_numpy() >= 0
    n_kept = np.bincount(rows["sample_index"].to_numpy()[is_kept], minlength=len(kept))[present]
    added[present] = rng.poisson(n_kept * rng.uniform(*pipeline.artefacts, len(present)))
    changed = calls.where(is_kept, false_calls(calls, added, rng)).rows
    if not pipeline.has_consequences:
        changed = changed.assign(is_truncating=False)

    def redrawn(contexts: pd.DataFrame) -> pd.DataFrame:
        counts = contexts.to_numpy(float, copy=True)
        known = np.nan_to_num(counts[present])
        shares = known / np.maximum(known.sum(axis=1, keepdims=True), 1e-12)
        before = np.rint(shares * calls.n_rows[present, None]).astype(int)
        flat = (added[present] * known.any(axis=1))[:, None] / shares.shape[1] + 0 * shares
        counts[present] *= 0
        counts[present] += rng.binomial(before, kept[present, None]) + rng.poisson(flat)
        return pd.DataFrame(counts, columns=contexts.columns)

    tables = {name: t if name == GIVEN else redrawn(t) for name, t in calls.tables.items()}
    return replace(calls, rows=changed, tables=tables)


def remeasure(calls: Calls, platform: Platform, rng: np.random.Generator) -> Calls:
    """The copy number by another platform, or of a sample with more normal cells."""
    if calls.levels is None:
        return calls
    present, bins = np.flatnonzero(calls.n_rows), calls.levels.columns
    levels = calls.levels.to_numpy(copy=True)
    own, each = levels[present], (len(present), 1)
    blocks = [bins // BINS_PER_AUTOSOME, bins % BINS_PER_AUTOSOME // COARSE_BINS]
    is_coarse = rng.random(len(present)) < platform.coarse_share
    own[is_coarse] = pd.DataFrame(own[is_coarse].T).groupby(blocks).transform("mean").to_numpy().T
    copies = 1 + rng.uniform(*platform.purity, each) * (np.exp2(own) - 1)
    noise = rng.standard_normal(own.shape, np.float32) * rng.uniform(*platform.noise, each)
    levels[present] = np.log2(copies.clip(0.25)) + noise
    return replace(calls, levels=pd.DataFrame(levels, columns=bins))


def level_burdens(calls: Calls, rng: np.random.Generator) -> list[Calls]:
    """Copies in which the number of calls says next to nothing of the subtype.

    In the first two, each tumour is thinned, or topped up with false calls, to a low and to a high
    number that is drawn without regard to it. In the third it gains up to several times the usual
    number. The last holds false calls only.
    """
    rows, is_present = calls.rows, calls.n_rows > 0
    n = calls.totals(rows["substitution"] >= 0).clip(1) * is_present
    low, usual, high = np.quantile(n[is_present], [0.05, 0.5, 0.95])
    usual, high = min(usual, MAX_LEVELLED_CALLS / 2), min(1.5 * high, MAX_LEVELLED_CALLS)
    low = max(min(low / 2, usual / 16), 0.5)

    def draw(least: float, most: float) -> np.ndarray:
        drawn = np.zeros(len(n))
        start, end = np.log(sorted([least, most]))
        drawn[is_present] = np.exp(rng.uniform(start, end, is_present.sum()))
        return drawn

    def copy(n_own: np.ndarray, n_false: np.ndarray) -> Calls:
        is_kept = _is_drawn(calls, n_own / n.clip(1), rng)
        mixed = calls.where(is_kept, false_calls(calls, rng.poisson(n_false), rng)).rows
        mixed = mixed.assign(weight=np.float32(1))
        return Calls(mixed, calls.n_samples, calls.n_genes)

    targets = draw(low, 0.6 * usual), draw(0.6 * usual, high)
    return [
        *(copy(target, (target - n).clip(0)) for target in targets),
        copy(n.clip(0, MAX_LEVELLED_CALLS), draw(0.1 * usual, high)),
        copy(0 * n, draw(low, high)),
    ]


def _is_drawn(calls: Calls, chances: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draws each call with its tumour's chance."""
    samples = calls.rows["sample_index"].to_numpy()
    blocks = np.split(samples, range(BLOCK_CALLS, len(samples), BLOCK_CALLS))
    return np.concatenate([rng.random(len(block)) < chances.take(block) for block in blocks])


def false_calls(calls: Calls, added: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """`added` substitutions for each tumour, beside real calls, and so where the assay looks.

    Each tumour's have one cause of `FALSE_CALLS`. They follow the cohort's density of calls in
    half of the tumours, and lie evenly in the others.
    """
    rows, tumours, n_kinds = calls.rows, np.flatnonzero(added), len(SUBSTITUTIONS)
    if not len(tumours):
        return rows[:0]
    n, counts = len(tumours), added[tumours]
    shares, usual = zip(*FALSE_CALLS.values(), strict=True)
    spectra = rng.standard_gamma(rng.choice(usual, n, p=shares))
    spectra /= spectra.sum(axis=1, keepdims=True)
    kinds = np.tile(np.arange(n_kinds, dtype=np.int8), n)
    beside = rng.integers(len(rows), size=counts.sum())
    is_even = np.repeat(rng.random(n) < 0.5, counts)
    beside[is_even] = rng.choice(calls.one_in_each_window, is_even.sum())
    return rows.iloc[beside].assign(
        sample_index=np.repeat(tumours.astype(np.int32), counts),
        substitution=np.repeat(kinds, rng.multinomial(counts, spectra).ravel()),
        place=lambda drawn: (drawn["place"] - rng.integers(1, 50, len(drawn))).clip(0),
        is_truncating=False,
    )
