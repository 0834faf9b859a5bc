"""Trains the per-sample model, in time and memory that grow linearly with the tumours.

The regressions on the calls learn from family scores that left the tumour's donor out, so they know
how far to trust each family on a new patient.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from oncomart.ml.subtypes import novelty
from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.experts import Expert, train_expert
from oncomart.ml.subtypes.logistic import Examples, Weights, fit_logistic, standardised
from oncomart.ml.subtypes.markers import choose_markers
from oncomart.ml.subtypes.sources import CALLS, UNTRANSLATED, Source
from oncomart.ml.subtypes.splits import deal_folds
from oncomart.ml.subtypes.tumour_features import FINE_REGIONS, GENES, REGIONS, Tumours
from oncomart.ml.subtypes.tumour_model import (
    BLIND,
    N_BURDEN_COLUMNS,
    PLAIN,
    SATURATION,
    HeldOut,
    Model,
    Scorer,
    blind_shares,
    dense_inputs,
    measures,
    mixed_head,
    sample_size,
    told_by_drivers,
)

INNER_FOLDS = 10
# A subtype's rate in a gene or region is blended with this many calls at the cohort's rate.
PRIOR_COUNTS = {GENES: 3, UNTRANSLATED: 1, **dict(zip(REGIONS, (5, 20), strict=True))}
# Prior standard deviations of a weight on burden, substitutions or clusters, and of one on another
# subtype's score, with `MANY_SUBTYPES`. Fewer subtypes have fewer weights, so each may be larger.
OVERVIEW_SD, SCORE_SD, FEW_SUBTYPES, MANY_SUBTYPES = 0.3, 0.2, 8, 20
# Inputs that vary less than this carry nothing; scaling them up would amplify rounding error.
MIN_SPREAD, MIN_BUMP_SPREAD = 0.02, 0.3
# Enough held-out tumours to set a threshold by, and a rough one for a control.
CALIBRATION_TUMOURS, CONTROL_TUMOURS, CALIBRATION_FOLDS = 800, 50, 5


@dataclass(frozen=True)
class Copies:
    """The cohort's tumours as they were measured, and as `pipelines` changes them."""

    plain: Tumours
    thinned: Tumours
    """Its copy number is of other platforms."""
    noisy: Tumours
    levelled: Sequence[Tumours]
    noise: Tumours

    def each(self) -> list[Tumours]:
        return [self.plain, self.thinned, self.noisy, *self.levelled, self.noise]

    @cached_property
    def counts(self) -> dict[str, sparse.csr_array]:
        """Each family's counts, with the tumours of one copy below those of the last."""
        return {
            name: sparse.vstack([copy.counts[name] for copy in self.each()], format="csr")
            for name in self.plain.counts
        }

    def changed(self, change: Callable[[Tumours], Tumours]) -> "Copies":
        plain, thinned, noisy, *levelled, noise = map(change, self.each())
        return Copies(plain, thinned, noisy, levelled, noise)


def train_model(
    copies: Copies, cohort: Cohort, train: np.ndarray, is_control: bool = False
) -> Model:
    """Learn from the rows `train`."""
    present = np.unique(cohort.labels[train])
    labels, donors = np.searchsorted(present, cohort.labels[train]), cohort.donors[train]
    # Tumours by subtypes. A donor's samples of one subtype share one vote.
    _, pair, n_shared = np.unique(donors * len(present) + labels, False, True, True)
    votes = np.eye(len(present))[labels] / n_shared[pair, None]
    folds = deal_folds(Cohort(train, donors, labels, present), INNER_FOLDS, seed=0)
    groups = _calibration_groups(folds, CONTROL_TUMOURS if is_control else CALIBRATION_TUMOURS)

    every, sides = copies.each(), (train, votes, folds)
    scorers, scores = {}, [dict[str, np.ndarray]() for _ in every]
    for name in copies.plain.counts:
        scorers[name], of_copies = _cross_fit(name, copies.counts[name], len(every), *sides)
        for of_copy, scored in zip(scores, of_copies, strict=True):
            of_copy[name] = scored

    codes, allowed = choose_markers(copies.plain, train, votes, groups)
    dense = np.array([dense_inputs(c, train, s) for c, s in zip(every, scores, strict=True)])
    centre, spread = _scale(dense.reshape(-1, dense.shape[2]), len(scorers), len(present))
    inputs = _Inputs(
        standardised(dense, centre, spread).astype(np.float32),
        [copy.marked(codes)[train] for copy in every],
        votes,
        len(scorers),
    )
    held, told = [], []
    for group, is_allowed in zip(groups, allowed, strict=True):
        # These regressions see neither the group nor the markers that it adds.
        rows, columns = np.flatnonzero(group), np.flatnonzero(is_allowed)
        heads, markers = (
            inputs.fit(np.flatnonzero(~group), columns),
            inputs.markers[0][rows][:, columns],
        )
        held.append(mixed_head(heads).logits(inputs.dense[0, rows], markers))
        told.append(told_by_drivers(heads, markers, copies.plain, train[rows]))
    held_rows = np.concatenate([np.flatnonzero(group) for group in groups])
    untranslated, (scored,) = _cross_fit(UNTRANSLATED, copies.plain.untranslated, 1, *sides)
    evidence, experts = {CALLS: np.vstack(held), UNTRANSLATED: scored[held_rows]}, {}
    for name in copies.plain.sources:
        if trained := _train_expert(name, copies, train, votes, groups):
            experts[name], evidence[name] = trained

    ranges, distances = _learn_ranges(copies, train, scores, votes, groups, told)
    has = {name: source.has[train] for name, source in copies.plain.sources.items()}
    has |= {name: is_had[train] for name, is_had in copies.plain.has_calls.items()}
    return Model(
        subtypes=cohort.subtypes[present].astype(str),
        sizes=votes.sum(axis=0),
        codes=codes,
        centre=centre,
        spread=spread,
        votes=votes[held_rows],
        untranslated=untranslated.weights,
        scorers=scorers,
        heads=inputs.fit(np.arange(len(train)), np.arange(len(codes))),
        experts=experts,
        ranges=ranges,
        held_out={
            name: HeldOut(has[name][held_rows], e, distances.get(name, 0 * e))
            for name, e in evidence.items()
        },
    )


def _calibration_groups(folds: np.ndarray, enough: int) -> list[np.ndarray]:
    """These are held out in turn, to set how sure the model may be and how unusual a tumour."""
    groups = [folds % CALIBRATION_FOLDS == group for group in range(CALIBRATION_FOLDS)]
    groups = [group for group in groups if group.any()]
    return groups[: 1 + np.searchsorted(np.cumsum([group.sum() for group in groups]), enough)]


def _cross_fit(
    name: str,
    counts: sparse.csr_array,
    n_copies: int,
    train: np.ndarray,
    votes: np.ndarray,
    folds: np.ndarray,
) -> tuple[Scorer, np.ndarray]:
    """A family's scorer, and each copy's scores from scorers that never saw the donor."""
    held = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    n_tumours = counts.shape[0] // n_copies
    parts = [_calls_seen(counts[train[rows]], votes[rows]) for rows in held]
    total, scores = np.sum(parts, axis=0), np.zeros((n_copies, *votes.shape))
    for rows, part in zip(held, parts, strict=True):
        scorer = _count_scorer(name, (total - part).clip(0))
        of_copies = np.arange(n_copies)[:, None] * n_tumours + train[rows]
        scores[:, rows] = scorer(counts[of_copies.ravel()]).reshape(n_copies, len(rows), -1)
    return _count_scorer(name, total), scores


def _calls_seen(counts: sparse.csr_array, votes: np.ndarray) -> np.ndarray:
    """Places by subtypes. A tumour with very many calls counts for less than their number."""
    return counts.T @ (votes / (1 + counts.sum(axis=1)[:, None] / SATURATION)).astype(np.float32)


def _count_scorer(name: str, seen: np.ndarray) -> Scorer:
    """Each call adds the log of how much likelier its place is in the subtype than in all."""
    shares = seen.sum(axis=1) / (seen.sum() or 1)
    ratios = (seen + PRIOR_COUNTS[name]) / (np.outer(shares, seen.sum(axis=0)) + PRIOR_COUNTS[name])
    weights = np.log(ratios / (shares @ ratios if shares.any() else 1))
    return Scorer(_without_gradient(weights, shares) if name == FINE_REGIONS else weights)


def _without_gradient(weights: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Every tissue gathers more mutations where the whole cohort does, in late-replicating DNA,
    and some more steeply than others. What remains without that is the tissue's own pattern."""
    if np.count_nonzero(shares) < 2:
        return weights
    gradient = np.log(shares + shares[shares > 0].mean() / 20)
    gradient -= shares @ gradient
    slopes = (shares * gradient) @ weights / max(shares @ gradient**2, MIN_SPREAD**2)
    return weights - np.outer(gradient, slopes)


def _scale(dense: np.ndarray, n_families: int, n_subtypes: int) -> tuple[np.ndarray, np.ndarray]:
    spread = np.maximum(dense.std(axis=0), MIN_SPREAD)
    spread[1:N_BURDEN_COLUMNS] = MIN_BUMP_SPREAD
    # A family's scores keep one scale, since subtypes share their weight.
    scales = spread[len(spread) - n_families * n_subtypes :].reshape(-1, n_subtypes)
    scales[:] = np.sqrt(np.mean(scales**2, axis=1, keepdims=True))
    return dense.mean(axis=0), spread


@dataclass(frozen=True)
class _Inputs:
    """Of the regressions on the calls, for each of `Copies.each`."""

    dense: np.ndarray
    markers: list[sparse.csr_array]
    votes: np.ndarray
    n_families: int

    def fit(self, rows: np.ndarray, columns: np.ndarray) -> dict[str, Weights]:
        """Both regressions, from these tumours and these markers."""
        sizes, n_subtypes = self.votes.sum(axis=0), self.votes.shape[1]
        # Weighted halfway to equal sizes, so that a rare subtype is not lost in its neighbour.
        shares = blind_shares(sizes)
        boost = shares[:-1] * sizes.sum() / sizes
        votes = self.votes[rows] * boost
        n_plain, n_levelled = 3, len(self.markers) - 4
        of_levelled = np.tile(np.c_[votes, np.zeros(len(rows))], (n_levelled, 1)) / n_levelled
        of_noise = np.c_[0 * votes, self.votes[rows].sum(axis=1) * shares[-1]]
        scale = np.sqrt(MANY_SUBTYPES / np.clip(n_subtypes, FEW_SUBTYPES, MANY_SUBTYPES))
        sds = OVERVIEW_SD * scale, SCORE_SD * scale

        def fit_one(copies: slice, shown: np.ndarray) -> Weights:
            dense = self.dense[copies, rows].reshape(-1, self.dense.shape[2])
            markers = sparse.vstack([part[rows] for part in self.markers[copies]], format="csr")
            parts = dense, markers[:, columns], shown, *sds, self.n_families, n_subtypes
            return fit_logistic(Examples(*parts))

        plain = fit_one(slice(n_plain), np.tile(votes, (n_plain, 1)) / n_plain)
        return {
            PLAIN: replace(plain, intercept=plain.intercept + np.log(boost)),
            BLIND: fit_one(slice(n_plain, None), np.vstack([of_levelled, of_noise])),
        }


def _train_expert(
    name: str, copies: Copies, train: np.ndarray, votes: np.ndarray, groups: list[np.ndarray]
) -> tuple[Expert, np.ndarray] | None:
    """A source's expert, and the groups' evidence from experts that did not see them."""
    source, other = copies.plain.sources[name], copies.thinned.sources[name]
    shown: list[Source] = [source] if other is source else [source, other]
    if not (expert := train_expert(name, shown, train, votes)):
        return None
    held = []
    for group in groups:
        without = train_expert(name, shown, train[~group], votes[~group])
        held.append(without.evidence(source, train[group]) if without else 0 * votes[group])
    return expert, np.vstack(held)


def _learn_ranges(
    copies: Copies,
    train: np.ndarray,
    scores: list[dict[str, np.ndarray]],
    votes: np.ndarray,
    groups: list[np.ndarray],
    told: list[np.ndarray],
) -> tuple[dict[str, novelty.Range], Mapping[str, np.ndarray]]:
    """Each subtype's ranges, and by source the groups' distances from ranges without them."""
    pair = copies.plain, copies.thinned
    by_source = [measures(copy, train, scored) for copy, scored in zip(pair, scores, strict=False)]
    measured = [{name: m for part in of.values() for name, m in part.items()} for of in by_source]
    sizes = [sample_size(copy)[train] for copy in pair]
    distances: dict[str, list[np.ndarray]] = {source: [] for source in by_source[0]}
    for group, of_group in zip(groups, told, strict=True):
        ranges = novelty.learn(measured, sizes, votes, ~group)
        for source, parts in distances.items():
            own = {name: values[group] for name, values in by_source[0][source].items()}
            parts.append(novelty.distance_from_each(ranges, own, sizes[0][group], of_group))
    ranges = novelty.learn(measured, sizes, votes, np.ones(len(train), bool))
    return ranges, {source: np.vstack(parts) for source, parts in distances.items()}
