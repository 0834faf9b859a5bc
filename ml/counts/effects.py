"""A library's counts as gene effects: nonessential genes at 0, and essential ones at -1."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper
from oncomart.ml.counts.copy_number import amplicon_shifts
from oncomart.ml.counts.guides import borrow_strength, fit_genes
from oncomart.ml.counts.hits import gene_scores, plainly_depleted
from oncomart.ml.counts.library import Library
from oncomart.ml.counts.quality import SCREEN, gives_effects, judge_replicates, separation
from oncomart.ml.counts.reference import reference_bias
from oncomart.ml.counts.robust import median, row_medians, spread
from oncomart.ml.counts.settings import CountsSettings

GENES_PER_BLOCK = 1000
# A replicate in which a guide's cells grew this much more than in the others holds a lucky clone.
OUTGROWTH = 3
_AVERAGED = ["reads_per_guide", "zero_share", "gini", "replicate_agreement"]


@dataclass(frozen=True)
class LibraryFit:
    quality: pd.DataFrame
    """One row per replicate and per screen."""
    effects: pd.DataFrame
    """One row per passing screen and gene. `alone` and `score` use no other screen."""
    guides: pd.DataFrame
    """`library.guides` with their `efficacy`."""
    lfcs: pd.DataFrame
    """Log2 fold changes, in a row for each of `guides` and a column for each line."""


def fit_library(
    library: Library,
    copy_numbers: Mapping[str, pd.Series],
    typical: pd.Series,
    settings: CountsSettings,
    mapper: Mapper,
) -> LibraryFit:
    """`copy_numbers` holds lines' values by gene, and `typical` genes' effects in public lines."""
    replicates = judge_replicates(library, settings, mapper)
    passing = replicates[replicates["reason"].isna() & gives_effects(replicates)].groupby(SCREEN)
    if not passing.ngroups:
        guides = library.guides.assign(efficacy=np.nan)
        return LibraryFit(_quality(replicates, None), pd.DataFrame(), guides, pd.DataFrame())
    screens = passing[_AVERAGED].mean().assign(n_replicates=passing.size()).reset_index()
    merged = mapper(_merge, [own for _, own in passing], library, settings, label="screens")
    lfcs, depletions, variances = (np.array(part) for part in zip(*merged, strict=True))

    shifts = doubts = np.zeros((len(screens), len(library.genes)))
    methods = ["none"] * len(screens)
    if settings.correct_copy_number:
        means = [library.gene_means(y, 1 / v) for y, v in zip(depletions, variances, strict=True)]
        shifts, doubts, methods = amplicon_shifts(
            np.array(means), screens["model_id"], library, copy_numbers, typical, mapper
        )
        for own, shift in zip(depletions, shifts, strict=True):
            own -= library.per_guide(shift)

    bounds = [
        library.starts[first : first + GENES_PER_BLOCK + 1]
        for first in range(0, len(library.genes), GENES_PER_BLOCK)
    ]
    blocks = mapper(_fit_block, bounds, depletions, variances, label="gene effects")
    alone, within, shared, efficacies = (np.concatenate(part) for part in zip(*blocks, strict=True))
    alone, gaps = _scaled(alone, library)
    within, shared = within / gaps**2, shared / gaps**2
    effects, _ = _scaled(borrow_strength(alone, within), library)

    tables, guide_sets = [], _guide_sets(~np.isnan(depletions))
    for at, screen in enumerate(screens[SCREEN].to_dict("records")):
        y, weights = depletions[at], 1 / variances[at]
        n_guides = library.gene_sums(~np.isnan(y))
        # Guides that disagree mark a false hit better than any model of their noise.
        scatter = library.gene_means(
            (y - library.per_guide(library.gene_means(y, weights))) ** 2, weights
        )
        errors = np.sqrt(within[:, at] + shared[:, at] + scatter / n_guides)
        errors *= max(spread((alone[:, at] / errors)[library.nonessentials]), 1e-3)
        is_null = library.nonessentials
        if library.null_is_families:
            is_null = is_null & ~plainly_depleted(alone[:, at] / errors, is_null)
        guide_null = np.nanquantile(y[library.per_guide(is_null)], 0.05)
        table = library.genes.assign(
            **screen,
            library=library.name,
            guide_set=guide_sets[at],
            is_null=is_null,
            score=gene_scores(y, variances[at], doubts[at], is_null, library),
            effect=effects[:, at],
            alone=alone[:, at],
            standard_error=np.sqrt(errors**2 + doubts[at]),
            copy_number_shift=shifts[at],
            n_guides=n_guides,
            n_supporting_guides=library.gene_sums(y < guide_null),
        )
        tables.append(table.dropna(subset="effect"))
    # Judged on its own reads: a poor screen must not pass for what it borrowed.
    screens = screens.join(pd.DataFrame([separation(own, library) for own in alone.T]))
    return LibraryFit(
        _quality(replicates, screens.assign(copy_number_correction=methods)),
        pd.concat(tables, ignore_index=True),
        library.guides.assign(efficacy=efficacies),
        pd.DataFrame(lfcs).groupby(screens["model_id"]).mean().T,
    )


def _guide_sets(is_measured: np.ndarray) -> np.ndarray:
    """For each screen, the first with mostly the same guides. Half libraries share none."""
    is_measured = is_measured.astype(np.float32)
    shared = is_measured @ is_measured.T
    return (2 * shared > np.diag(shared)).argmax(axis=0)


def _merge(
    replicates: pd.DataFrame, library: Library, settings: CountsSettings
) -> tuple[np.ndarray, ...]:
    """A screen's guides: log2 fold changes, the same on the scale of effects, and variances."""
    nonessentials = library.per_guide(library.nonessentials)
    total, precision, lfcs = 0.0, np.zeros(len(library.guides)), np.empty(0)
    # Each day has a scale of its own. The fold changes that are kept are the last day's.
    for _, own in replicates.groupby(replicates["days"].fillna(0)):
        pairs = zip(own["column"], own["references"], strict=True)
        ratios = np.array([library.ratios(*pair, settings.min_reference_reads) for pair in pairs])
        usual = np.sort(ratios, axis=0)[(len(own) - 1) // 2]
        ratios = np.minimum(ratios, OUTGROWTH * np.fmax(usual, 1))
        noise = np.array([[max(spread(row[nonessentials]), 0.01)] for row in ratios])
        weights = ~np.isnan(ratios) / noise**2
        # Ratios would follow a clone that took off, and their logs a guide that a bottleneck lost.
        with np.errstate(invalid="ignore"):
            lfcs = 2 * np.log2(np.nansum(np.sqrt(ratios) * weights, axis=0) / weights.sum(axis=0))
        start = np.sum([library.reference(one) for one in sorted(set(own["references"]))], axis=0)
        lfcs -= reference_bias(lfcs, start, library)
        lfcs -= median(lfcs[nonessentials])
        scaled = lfcs / separation(library.gene_means(lfcs), library)["gap"]
        weight = np.nan_to_num(~np.isnan(lfcs) / _variances(scaled, start, library))
        total, precision = total + weight * np.nan_to_num(scaled), precision + weight
    with np.errstate(invalid="ignore", divide="ignore"):
        return tuple(part.astype(np.float32) for part in (lfcs, total / precision, 1 / precision))


def _variances(scaled: np.ndarray, start: np.ndarray, library: Library) -> np.ndarray:
    """Noise is a constant plus a part that falls with a guide's abundance at the start.

    Both are measured on genes with no effect, so they take in depth and bottlenecks alike.
    """
    rarity = 1 / (start / start[start > 0].mean() + 0.02)
    means = library.gene_means(scaled)
    is_null = library.per_guide((np.abs(means) < 0.25) | library.nonessentials)
    quiet = np.flatnonzero(is_null & ~np.isnan(scaled + rarity))
    bins = np.array_split(quiet[np.argsort(rarity[quiet], kind="stable")], 10)
    x, y = np.array([(median(rarity[own]), spread(scaled[own]) ** 2) for own in bins]).T
    slope = max(np.cov(x, y)[0, 1] / (x.var(ddof=1) + 1e-3), 0)
    return max(y.mean() - slope * x.mean(), 1e-3) + slope * rarity


def _fit_block(
    starts: np.ndarray, depletions: np.ndarray, variances: np.ndarray
) -> tuple[np.ndarray, ...]:
    own = slice(starts[0], starts[-1])
    y, noise = np.nan_to_num(depletions[:, own].T), variances[:, own].T
    return fit_genes(np.ascontiguousarray(y), np.ascontiguousarray(noise), starts - starts[0])


def _scaled(effects: np.ndarray, library: Library) -> tuple[np.ndarray, np.ndarray]:
    effects = effects - row_medians(effects[library.nonessentials].T)
    gaps = -row_medians(effects[library.essentials].T)
    return effects / gaps, gaps


def _quality(replicates: pd.DataFrame, scored: pd.DataFrame | None) -> pd.DataFrame:
    """`scored` are the screens that have effects. Others have the means of their replicates."""
    passes = replicates["reason"].isna()
    n_passing = passes.groupby([replicates[name] for name in SCREEN]).transform("sum")
    screens = (
        replicates.assign(n_replicates=n_passing)[passes | (n_passing == 0)]
        .groupby(SCREEN)[[*_AVERAGED, "nnmd", "control_auroc", "n_replicates"]]
        .mean()
    )
    screens["reason"] = np.where(screens["n_replicates"] > 0, None, "no replicate passes")  # type: ignore[call-overload]
    screens["copy_number_correction"] = None
    if scored is not None:
        screens = screens.drop(pd.MultiIndex.from_frame(scored[SCREEN]))
    parts = [
        replicates.drop(columns=["column", "references"]).assign(level="replicate"),
        pd.concat([scored, screens.reset_index()]).assign(level="screen"),
    ]
    return pd.concat(parts, ignore_index=True)
