"""Trains the per-sample model, in time and memory that grow linearly with the tumours.

A head learns from family scores that left the tumour's donor out, so it knows how far to trust each
family on a new patient. It also sees every tumour as other pipelines might have called it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy import optimize, sparse, special

from oncomart.ml.subtypes import novelty
from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.splits import deal_folds
from oncomart.ml.subtypes.tumour_features import (
    GENES,
    GIVEN,
    INPUT_OF,
    KIND,
    REGIONS,
    Tumours,
)
from oncomart.ml.subtypes.tumour_model import (
    N_BURDEN_COLUMNS,
    SATURATION,
    Head,
    Model,
    Scorer,
    dense_inputs,
    families_of,
    head_name,
    heads_for,
    measures,
    sample_size,
    standardised,
)

INNER_FOLDS = 10
# A subtype's rate in a gene or region is blended with this many calls at the cohort's rate.
PRIOR_COUNTS = {GENES: 3, **dict(zip(REGIONS, (5, 20), strict=True))}
# Ridge penalties, for each feature of a table. Contexts are the less noisy.
GIVEN_PENALTY, CONTEXT_PENALTY = 1.0, 0.3
MIN_CARRIERS, MIN_LOG_RATIO, MAX_MARKERS = 3, 4, 2_000
# How each kind of marker's hits grow with burden: passengers do, and drivers do not.
BURDEN_POWERS = (1.0, 0.8, 0.8, 0.0)
# Prior standard deviations of a head's weights. A family's score for a subtype may count much for
# that subtype, by one weight that all subtypes share, and little for the others.
OVERVIEW_SD, OWN_SCORE_SD, OTHER_SCORE_SD, MARKER_SD, INTERCEPT_SD = 0.4, 2.0, 0.3, 1.0, 3.0
# Inputs that vary less than this carry nothing; scaling them up would amplify rounding error.
MIN_SPREAD, MIN_BUMP_SPREAD = 0.02, 0.3
# Enough held-out tumours to set a threshold by, and a rough one for a control.
CALIBRATION_TUMOURS, CONTROL_TUMOURS, CALIBRATION_FOLDS = 1_000, 50, 5


@dataclass(frozen=True)
class Examples:
    """A head's inputs: each training tumour once for each pipeline."""

    dense: np.ndarray
    markers: sparse.csr_array
    votes: np.ndarray
    n_families: int


def train_model(
    copies: Sequence[Tumours],
    cohort: Cohort,
    train: np.ndarray,
    asked: Sequence[Tumours] = (),
    is_control: bool = False,
) -> Model:
    """Learn from the rows `train` of the tumours as called, a thinned copy, and any other copies.

    There is a head for each set of optional inputs, or only those that the tumours `asked` need.
    """
    plain, present = copies[0], np.unique(cohort.labels[train])
    labels, donors = np.searchsorted(present, cohort.labels[train]), cohort.donors[train]
    # Tumours by subtypes. A donor's samples of one subtype share one vote.
    _, pair, n_shared = np.unique(donors * len(present) + labels, False, True, True)
    votes = np.eye(len(present))[labels] / n_shared[pair, None]
    folds = deal_folds(Cohort(train, donors, labels, present), INNER_FOLDS, seed=0)

    tables = [name for name, t in plain.tables.items() if np.isfinite(t[train]).any()]
    scorers, scores = {}, [dict[str, np.ndarray]() for _ in copies]
    for name in [*plain.counts, *tables]:
        values = [{**copy.counts, **copy.tables}[name][train] for copy in copies]
        scorers[name], held_out = _cross_fit(name, values, votes, folds)
        for of_copy, scored in zip(scores, held_out, strict=True):
            of_copy[name] = scored

    measured = [measures(c, train, s) for c, s in zip(copies[:2], scores, strict=False)]
    sizes = [sample_size(copy)[train] for copy in copies[:2]]
    # These folds set how sure a head may be, and how strange a tumour.
    groups = [folds % CALIBRATION_FOLDS == group for group in range(CALIBRATION_FOLDS)]
    groups = [group for group in groups if group.any()]
    enough = CONTROL_TUMOURS if is_control else CALIBRATION_TUMOURS
    del groups[1 + np.searchsorted(np.cumsum([group.sum() for group in groups]), enough) :]
    ranges = [novelty.learn(measured, sizes, votes, ~group) for group in groups]

    codes, allowed = choose_markers(plain, train, votes, groups)
    markers = sparse.vstack([copy.marked(codes)[train] for copy in copies], format="csr")

    optional = sorted({INPUT_OF[name] for name in tables})
    every = [head_name(c) for n in range(len(optional) + 1) for c in combinations(optional, n)]
    fitted = {}
    for head in sorted({h for tumours in asked for h in heads_for(scorers, tumours)}) or every:
        families = families_of(head, scorers)
        dense = np.vstack(
            [
                dense_inputs(copy, train, {name: scored[name] for name in families})
                for copy, scored in zip(copies, scores, strict=True)
            ]
        )
        shared = np.tile(votes, (len(copies), 1)) / len(copies)
        trained, held_out = _fit_head(
            Examples(dense, markers, shared, len(families)), groups, allowed
        )
        strange = []
        for usual, group, probabilities in zip(ranges, groups, held_out, strict=True):
            held = {name: measured[0][name][group] for name in families_of(head, usual)}
            parts = novelty.strangeness(usual, held, sizes[0][group], probabilities)
            strange.append(np.sum([*parts.values()], axis=0))
        fitted[head] = replace(trained, strangeness=np.sort(np.hstack(strange)))
    final_ranges = novelty.learn(measured, sizes, votes, folds >= 0)
    return Model(cohort.subtypes[present].astype(str), codes, scorers, fitted, final_ranges)


def choose_markers(
    tumours: Tumours, train: np.ndarray, votes: np.ndarray, groups: list[np.ndarray]
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The windows, genes and hotspots that some subtype hits more often than its burden explains,
    and which of them would be chosen without each group.

    A marker's log likelihood ratio must pass the log of the number of its kind that were tried,
    which leaves next to none in a cohort without signal.
    """
    # Most places are hit once in the whole cohort.
    columns = np.flatnonzero(np.diff(tumours.markers.indptr) >= MIN_CARRIERS)
    placed = np.zeros((len(tumours.burden), len(votes.T)))
    placed[train] = votes
    carriers = tumours.hits[columns] @ placed
    tried = np.flatnonzero(carriers.max(axis=1, initial=0) >= MIN_CARRIERS)
    codes = tumours.codes[columns[tried]]
    kinds = codes // KIND
    bars = np.maximum(np.log(np.bincount(kinds)[kinds]), MIN_LOG_RATIO)
    n = tumours.spectrum[train].sum(axis=1) + 5
    exposures = np.minimum(n, np.quantile(n, 0.98)) ** np.array(BURDEN_POWERS)[:, None]

    def margins(rows: np.ndarray, seen: np.ndarray, shown: np.ndarray) -> np.ndarray:
        exposure = (exposures @ shown)[kinds[rows]]
        total = seen.sum(axis=1, keepdims=True)
        expected = total * exposure / exposure.sum(axis=1, keepdims=True)
        is_enriched, ratios = (seen > expected) & (seen >= MIN_CARRIERS), np.zeros(seen.shape)
        seen, expected, total = (
            np.broadcast_to(cells, ratios.shape)[is_enriched] for cells in (seen, expected, total)
        )
        rest = special.rel_entr((total - seen).clip(0), (total - expected).clip(1e-9))
        ratios[is_enriched] = special.rel_entr(seen, expected) + rest
        return ratios.max(axis=1) - bars[rows]

    margin = margins(np.arange(len(codes)), carriers[tried], votes)
    strongest = np.argsort(-margin, kind="stable")[:MAX_MARKERS]
    chosen = np.sort(strongest[margin[strongest] > 0])
    hits = tumours.hits[columns[tried[chosen]]][:, train]
    without = (votes * ~group[:, None] for group in groups)
    return codes[chosen], [margins(chosen, hits @ shown, shown) > 0 for shown in without]


def _cross_fit(
    name: str, copies: list[sparse.csr_array], votes: np.ndarray, folds: np.ndarray
) -> tuple[Scorer, list[np.ndarray]]:
    """A family's scorer, and each copy's scores from scorers that never saw the donor."""
    held = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    # A row for each fold that is left out, and a last one that leaves none out.
    is_used = ~np.eye(len(held) + 1, len(held), dtype=bool)
    if name in PRIOR_COUNTS:
        parts = np.array([calls_seen(copies[0][rows], votes[rows]) for rows in held])
        scorers = (count_scorer(name, np.tensordot(used, parts, 1)) for used in is_used)
    else:
        shown = (np.isin(folds, np.unique(folds)[used]) for used in is_used)
        scorers = (table_scorer(name, copies[0], votes * rows[:, None]) for rows in shown)
    scores = [np.zeros(votes.shape) for _ in copies]
    for rows, scorer in zip(held, scorers, strict=False):
        for scored, values in zip(scores, copies, strict=True):
            scored[rows] = scorer(values[rows])
    return next(scorers), scores


def calls_seen(counts: sparse.csr_array, votes: np.ndarray) -> np.ndarray:
    """Places by subtypes. A tumour with very many calls counts for less than their number."""
    return counts.T @ (votes / (1 + counts.sum(axis=1)[:, None] / SATURATION))


def count_scorer(name: str, seen: np.ndarray) -> Scorer:
    """Each call adds the log of how much likelier its place is in the subtype than in all."""
    shares = seen.sum(axis=1) / (seen.sum() or 1)
    ratios = (seen + PRIOR_COUNTS[name]) / (np.outer(shares, seen.sum(axis=0)) + PRIOR_COUNTS[name])
    weights = np.log(ratios / (shares @ ratios if shares.any() else 1))
    return Scorer(weights, np.zeros(0), np.zeros(0))


def table_scorer(name: str, values: np.ndarray, votes: np.ndarray) -> Scorer:
    """A ridge regression of the subtypes on the standardised features."""
    values, votes = values[votes.any(axis=1)], votes[votes.any(axis=1)]
    is_known = np.isfinite(values)
    n_known = np.maximum(is_known.sum(axis=0), 1)
    centre = np.nansum(values, axis=0) / n_known
    spread = np.sqrt(np.nansum((values - centre) ** 2, axis=0) / n_known)
    varies = spread > 1e-9 * np.abs(centre)
    spread[~varies] = np.inf
    root = np.sqrt(votes.sum(axis=1, keepdims=True))
    x = standardised(values, centre, spread) * root
    y = (np.sign(votes) - np.sign(votes).mean(axis=0)) * root
    penalty = (GIVEN_PENALTY if name == GIVEN else CONTEXT_PENALTY) * max(varies.sum(), 1)
    ridge = penalty * np.eye(min(x.shape))
    if len(x) < x.shape[1]:
        return Scorer(x.T @ np.linalg.solve(x @ x.T + ridge, y), centre, spread)
    return Scorer(np.linalg.solve(x.T @ x + ridge, x.T @ y), centre, spread)


def _fit_head(
    examples: Examples, groups: list[np.ndarray], allowed: list[np.ndarray]
) -> tuple[Head, list[np.ndarray]]:
    """A head, and each group's probabilities from a head that saw neither it nor its markers."""
    dense, votes, n_subtypes = examples.dense, examples.votes, examples.votes.shape[1]
    centre, spread = dense.mean(axis=0), np.maximum(dense.std(axis=0), MIN_SPREAD)
    spread[1:N_BURDEN_COLUMNS] = MIN_BUMP_SPREAD
    # A family's scores keep one scale, since subtypes share their weight.
    scales = spread[len(spread) - examples.n_families * n_subtypes :].reshape(-1, n_subtypes)
    scales[:] = np.sqrt(np.mean(scales**2, axis=1, keepdims=True))
    dense, prior = standardised(dense, centre, spread), np.log(votes.sum(axis=0))

    def fit(rows: np.ndarray, markers: sparse.csr_array) -> list[np.ndarray]:
        # Weighted halfway to equal sizes, so that a rare subtype is not lost in its neighbour.
        boost = np.sqrt(votes.sum() / n_subtypes / votes.sum(axis=0))
        part = dense[rows], markers[rows], votes[rows] * boost, examples.n_families
        *weights, intercept = fit_logistic(Examples(*part), prior + np.log(boost))
        return [*weights, intercept + np.log(boost)]

    # One factor, set on held-out donors, makes the probabilities mean what they say.
    logits, truth, n_copies = [], [], len(votes) // len(groups[0])
    for group, columns in zip(groups, allowed, strict=True):
        markers = examples.markers[:, np.flatnonzero(columns)]
        on_dense, on_markers, intercept = fit(np.flatnonzero(np.tile(~group, n_copies)), markers)
        held = np.flatnonzero(group)
        logits.append(dense[held] @ on_dense + markers[held] @ on_markers + intercept)
        truth.append(votes[held] * n_copies)
    factor, skill = _sharpness(np.vstack(logits), prior, np.vstack(truth))
    on_dense, on_markers, intercept = (
        factor * w for w in fit(np.arange(len(votes)), examples.markers)
    )
    held_out = [special.softmax(prior + factor * part, axis=1) for part in logits]
    weights = on_dense, on_markers, intercept + prior
    return Head(centre, spread, *weights, np.array(skill), strangeness=np.zeros(0)), held_out


def fit_logistic(examples: Examples, offset: np.ndarray) -> list[np.ndarray]:
    """The most probable weights on the dense inputs, on markers, and intercepts above `offset`.

    scikit-learn has no weights that classes share, which is what lets ten donors train a subtype.
    """
    dense, markers, votes = examples.dense, examples.markers, examples.votes
    n_subtypes, n_families, sizes = votes.shape[1], examples.n_families, votes.sum(axis=1)[:, None]
    n_overview = dense.shape[1] - n_families * n_subtypes
    sds = np.repeat(
        [OVERVIEW_SD, OTHER_SCORE_SD, MARKER_SD, INTERCEPT_SD],
        [n_overview, n_families * n_subtypes, markers.shape[1], 1],
    )[:, None]
    own = (
        np.arange(n_overview, dense.shape[1]),
        np.tile(np.arange(n_subtypes), n_families),
    )
    # Steps in units of each weight's rough posterior spread take a third as many iterations.
    squares = np.r_[sizes.T[0] @ dense**2, sizes.T[0] @ markers.power(2), sizes.sum()]
    steps = (sds**-2 + squares[:, None] * 0.3 / n_subtypes) ** -0.5
    own_step = (OWN_SCORE_SD**-2 + sizes.sum() * 0.3) ** -0.5

    def unpack(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        shared, free = (
            flat[:n_families] * own_step,
            flat[n_families:].reshape(-1, n_subtypes) * steps,
        )
        weights = free.copy()
        weights[own] += np.repeat(shared, n_subtypes)
        return shared, free, np.split(weights, [dense.shape[1], -1])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shared, free, (on_dense, on_markers, intercept) = unpack(flat)
        logits = dense @ on_dense + markers @ on_markers + intercept + offset
        logits -= logits.max(axis=1, keepdims=True)
        odds = np.exp(logits)
        totals = odds.sum(axis=1, keepdims=True)
        errors = odds * (sizes / totals) - votes
        slopes = np.vstack([dense.T @ errors, transposed @ errors, errors.sum(axis=0)])
        of_shared = slopes[own].reshape(-1, n_subtypes).sum(axis=1) + shared / OWN_SCORE_SD**2
        penalty = np.sum((free / sds) ** 2) + np.sum((shared / OWN_SCORE_SD) ** 2)
        value = np.vdot(sizes, np.log(totals)) - np.vdot(votes, logits) + penalty / 2
        return value, np.r_[of_shared * own_step, ((slopes + free / sds**2) * steps).ravel()]

    transposed, start = markers.T, np.zeros(n_families + len(sds) * n_subtypes)
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-4})
    on_dense, on_markers, intercept = unpack(best.x)[2]
    return [on_dense, on_markers, intercept[0]]


def _sharpness(logits: np.ndarray, prior: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The factor on the logits of least log loss. Also the log likelihood that it gains."""

    def loss(factor: float) -> float:
        return -np.vdot(truth, special.log_softmax(prior + factor * logits, axis=1))

    # It may flatten them freely, but sharpen them only a little.
    best = optimize.minimize_scalar(loss, bounds=(0, 1.5), method="bounded")
    return best.x, loss(0) - best.fun
