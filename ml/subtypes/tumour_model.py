"""A trained model of subtypes, and what it says of a tumour. It is plain arrays, linear throughout.

Each family of features of the calls scores every subtype. Two regressions weigh those scores, the
tumour's burden and substitutions, and single markers such as a mutated gene. One has learnt from
tumours as they were called. The other is blind to burden, and also knows what false calls look
like. Each optional source has an expert. A tumour's evidence is the weighted sum over the sources
that it has, with weights that are set on held-out donors for just that combination.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import optimize, sparse, special

from oncomart.ml.subtypes import novelty
from oncomart.ml.subtypes.experts import Expert
from oncomart.ml.subtypes.logistic import Weights, standardised
from oncomart.ml.subtypes.novelty import BURDEN, CLUSTERS, DOUBT, SPECTRUM, SPREAD
from oncomart.ml.subtypes.places import AUTOSOMES
from oncomart.ml.subtypes.sources import (
    CALLS,
    CONTEXTS,
    FROM_CALLS,
    GIVEN,
    GIVEN_CONTEXTS,
    UNTRANSLATED,
)
from oncomart.ml.subtypes.tumour_features import (
    COARSE_REGIONS,
    FINE_REGIONS,
    SUBSTITUTIONS,
    Tumours,
    root_shares,
)

# Tumours of a subtype differ, so calls past about this many add ever less to a family's score.
SATURATION = 300
# A spectrum is blended with this many calls' worth of an even one.
PRIOR_CALLS = 10
# Bumps along log burden, so that a subtype can lie between two others.
BURDEN_KNOTS, BURDEN_WIDTH = np.arange(1, 13, 0.75), 0.75
N_BURDEN_COLUMNS = len(BURDEN_KNOTS) + 1
PAIRS = np.triu_indices(len(SUBSTITUTIONS))
# The burden-blind regression's part in the evidence of the calls. It costs nothing on the training
# cohort's own tumours, and gains on those of other pipelines.
BLIND_SHARE = 0.45
# Chance likenesses between tumours gain some log likelihood even on held-out donors: in simulated
# cohorts without signal, up to 4 with two subtypes and 9 with more. A model must gain this much.
MIN_SKILL_OF_TWO, MIN_SKILL = 8, 14
# Calibration may flatten a source's evidence freely, but sharpen it only a little.
MAX_WEIGHT = 1.5
# Markers share their evidence with the family scores, so alone they understate it by about this.
DRIVER_GAIN = 1.5
PLAIN, BLIND = "as called", "blind to burden"
TABLES = (CONTEXTS, GIVEN_CONTEXTS, GIVEN)

Calibration = tuple[dict[str, float], float, np.ndarray]


@dataclass(frozen=True)
class Scorer:
    """Of one family: places by subtypes."""

    weights: np.ndarray

    def __call__(self, counts: sparse.csr_array) -> np.ndarray:
        return counts @ self.weights / (1 + counts.sum(axis=1)[:, None] / SATURATION)


@dataclass(frozen=True)
class HeldOut:
    """Of one source, on training tumours that its model did not see."""

    has: np.ndarray
    evidence: np.ndarray
    distance: np.ndarray
    """Both are tumours by subtypes."""


@dataclass(frozen=True)
class Model:
    subtypes: np.ndarray
    sizes: np.ndarray
    """Each subtype's donors."""
    codes: np.ndarray
    centre: np.ndarray
    spread: np.ndarray
    """Of `dense_inputs`."""
    votes: np.ndarray
    """The subtypes of the tumours of `held_out`."""
    untranslated: np.ndarray
    """The weights of the `Scorer` of calls in untranslated exons."""
    scorers: Mapping[str, Scorer]
    heads: Mapping[str, Weights]
    """`BLIND` has a last column more than `PLAIN`, for a tumour of false calls only."""
    experts: Mapping[str, Expert]
    ranges: Mapping[str, novelty.Range]
    held_out: Mapping[str, HeldOut]

    @cached_property
    def calibrations(self) -> dict[tuple[str, ...], Calibration]:
        """Of the combinations of sources that it has been asked about so far."""
        return {}


@dataclass(frozen=True)
class Opinion:
    """On some tumours that have the same sources."""

    rows: np.ndarray
    weights: Mapping[str, float]
    """Of each of those sources."""
    has_skill: bool
    probabilities: np.ndarray
    typicality: np.ndarray
    distances: Mapping[str, np.ndarray]
    """From the likeliest subtype, in each group of measures."""
    measures: Mapping[str, np.ndarray]
    z: Mapping[str, np.ndarray]
    noise: np.ndarray
    """The probability that the calls are all false."""
    support: np.ndarray
    """For the likeliest subtype without regard to burden, from 0 at chance to 1."""
    support_without_calls: np.ndarray
    told: np.ndarray
    """How far its driver mutations alone tell the likeliest subtype, from 0 to 1."""
    dense: np.ndarray
    markers: sparse.csr_array
    """The inputs of the regressions on the calls."""


def consult(model: Model, tumours: Tumours, rows: np.ndarray) -> Iterator[Opinion]:
    """An opinion for each combination of sources that these tumours have."""
    has = tumours.has_calls
    evidence = {UNTRANSLATED: Scorer(model.untranslated)(tumours.untranslated[rows])}
    is_telling = {UNTRANSLATED: has[UNTRANSLATED][rows]}
    for name, expert in model.experts.items():
        if source := tumours.sources.get(name):
            has[name], evidence[name] = source.has, expert.evidence(source, rows)
            is_telling[name] = expert.finds_something(source, rows) | (name in TABLES)
    scores = {name: scorer(tumours.counts[name][rows]) for name, scorer in model.scorers.items()}
    dense = standardised(dense_inputs(tumours, rows, scores), model.centre, model.spread)
    seen = _Seen(rows, scores, dense, tumours.marked(model.codes)[rows], evidence, is_telling)
    combinations, which = np.unique(np.column_stack([*has.values()])[rows], False, True, axis=0)
    for number, combination in enumerate(combinations):
        sources = tuple(name for name, is_had in zip(has, combination, strict=True) if is_had)
        yield _opinion(model, tumours, seen.some(which == number), sources or (CALLS,))


@dataclass(frozen=True)
class _Seen:
    """What the model has worked out for some tumours, before it weighs their sources."""

    rows: np.ndarray
    scores: dict[str, np.ndarray]
    dense: np.ndarray
    markers: sparse.csr_array
    evidence: dict[str, np.ndarray]
    is_telling: dict[str, np.ndarray]

    def some(self, is_kept: np.ndarray) -> "_Seen":
        scores, evidence, is_telling = (
            {name: values[is_kept] for name, values in part.items()}
            for part in (self.scores, self.evidence, self.is_telling)
        )
        markers = self.markers[np.flatnonzero(is_kept)]
        return _Seen(self.rows[is_kept], scores, self.dense[is_kept], markers, evidence, is_telling)


def _opinion(model: Model, tumours: Tumours, seen: _Seen, sources: tuple[str, ...]) -> Opinion:
    rows, scores, dense, markers = seen.rows, seen.scores, seen.dense, seen.markers
    if sources not in model.calibrations:
        model.calibrations[sources] = calibrate(model, sources)
    weights, skill, usual_distances = model.calibrations[sources]
    evidence = {name: weights[name] * seen.evidence[name] for name in sources if name != CALLS}
    of_calls = weights.get(CALLS, 0) * mixed_head(model.heads).logits(dense, markers)
    probabilities = special.softmax(np.log(model.sizes) + of_calls + sum(evidence.values()), axis=1)
    likeliest = probabilities.argmax(axis=1)
    own = np.arange(len(rows)), likeliest

    by_source = measures(tumours, rows, scores)
    measured = {name: m for source in sources for name, m in by_source.get(source, {}).items()}
    z = novelty.z_scores(model.ranges, measured, sample_size(tumours)[rows], likeliest)
    told = told_by_drivers(model.heads, markers, tumours, rows)
    distances = {DOUBT: novelty.doubt(probabilities)} | novelty.distances(z, likeliest, told)

    blind = model.heads[BLIND].logits(dense, markers) + np.log(blind_shares(model.sizes))
    noise = special.softmax(blind, axis=1)[:, -1] if CALLS in sources else np.ones(len(rows))
    # A sample with hardly any tumour cells shows no events either, so their absence is no support.
    found = {name: values * seen.is_telling[name][:, None] for name, values in evidence.items()}
    apart = sum((e for name, e in found.items() if name not in FROM_CALLS), 0 * probabilities)
    without_calls = _above_chance(apart)[own]
    with_calls = _above_chance(blind[:, :-1] + sum(found.values()))[own]
    # Each weight that calibration chooses can gain about 1 by chance.
    least_skill = (MIN_SKILL if len(model.subtypes) > 2 else MIN_SKILL_OF_TWO) + len(sources) - 1
    return Opinion(
        rows=rows,
        weights=weights,
        has_skill=bool(skill >= least_skill),
        probabilities=probabilities,
        typicality=novelty.typicality(np.sum([*distances.values()], axis=0), usual_distances),
        distances=distances,
        measures=measured,
        z=z,
        noise=noise,
        support=(1 - noise) * with_calls + noise * without_calls,
        support_without_calls=without_calls,
        told=told[own],
        dense=dense,
        markers=markers,
    )


def told_by_drivers(
    heads: Mapping[str, Weights], markers: sparse.csr_array, tumours: Tumours, rows: np.ndarray
) -> np.ndarray:
    """How far an exome's markers alone tell each subtype. In a genome the passengers tell most."""
    genic_share = (tumours.n_genes_hit[rows] / tumours.burden[rows].clip(1)).clip(0, 1)
    return (
        _above_chance(DRIVER_GAIN * markers @ heads[BLIND].markers[:, :-1]) * genic_share[:, None]
    )


def _above_chance(logits: np.ndarray) -> np.ndarray:
    """Probabilities, rescaled to be 0 at chance and 1 at certainty."""
    chance = 1 / logits.shape[1]
    return ((special.softmax(logits, axis=1) - chance) / (1 - chance)).clip(0)


def calibrate(model: Model, sources: tuple[str, ...]) -> Calibration:
    """The sources' weights of least log loss on the held-out tumours, the log likelihood that they
    gain over the subtypes' sizes alone, and those tumours' distances in rising order."""
    evidence = np.array([model.held_out[name].evidence for name in sources], float)
    votes, prior = model.votes, np.log(_sizes_among_like(model, sources))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        found = special.log_softmax(prior + np.tensordot(weights, evidence, 1), axis=1)
        errors = np.exp(found) * votes.sum(axis=1, keepdims=True) - votes
        # A standard normal prior shares the weight out among sources that tell the same.
        value = weights @ weights / 2 - np.vdot(votes, found)
        return value, weights + np.tensordot(evidence, errors, 2)

    start, bounds = np.full(len(sources), 0.7), [(0, MAX_WEIGHT)] * len(sources)
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-5)
    probabilities = special.softmax(np.log(model.sizes) + np.tensordot(best.x, evidence, 1), axis=1)
    own = np.arange(len(votes)), probabilities.argmax(axis=1)
    distances = novelty.doubt(probabilities) + sum(model.held_out[s].distance[own] for s in sources)
    weights = dict(zip(sources, best.x, strict=True))
    return weights, loss(0 * start)[0] - best.fun, np.sort(distances)


def _sizes_among_like(model: Model, sources: tuple[str, ...]) -> np.ndarray:
    """For each held-out tumour, the subtypes' sizes among the tumours with the same sources.

    Against these, a source earns no weight by favouring the subtypes that were tested most.
    """
    has = np.column_stack([model.held_out[name].has for name in sources])
    _, kind = np.unique(has, return_inverse=True, axis=0)
    counts = np.eye(kind.max() + 1)[kind].T @ model.votes + 0.5
    return (model.sizes * counts / counts.sum(axis=0))[kind]


def mixed_head(heads: Mapping[str, Weights]) -> Weights:
    """The two regressions as one, which gives the evidence of the calls."""
    pairs = zip(vars(heads[PLAIN]).values(), vars(heads[BLIND]).values(), strict=True)
    return Weights(*((1 - BLIND_SHARE) * plain + BLIND_SHARE * b[..., :-1] for plain, b in pairs))


def blind_shares(sizes: np.ndarray) -> np.ndarray:
    """The burden-blind regression's prior: subtypes halfway to equal sizes, then false calls."""
    roots = np.sqrt(sizes)
    return np.r_[roots, roots.mean()] / roots.sum()


def dense_inputs(
    tumours: Tumours, rows: np.ndarray, scores: Mapping[str, np.ndarray]
) -> np.ndarray:
    """Burden, substitutions, clusters, then each family's scores."""
    burden = np.log1p(tumours.burden[rows, None])
    counts = tumours.spectrum[rows] + PRIOR_CALLS / len(SUBSTITUTIONS)
    total = counts.sum(axis=1, keepdims=True)
    shares = np.log(counts / total * len(SUBSTITUTIONS))
    bumps = np.exp(-0.5 * ((burden - BURDEN_KNOTS) / BURDEN_WIDTH) ** 2)
    # The more calls a spectrum rests on, the more it may count.
    trusted = shares * np.log(total / PRIOR_CALLS)
    clustered = np.log((tumours.clustered[rows] + 1) / (total + 100))
    centred = [values - values.mean(axis=1, keepdims=True) for values in scores.values()]
    # Some processes show as two types at once, as APOBEC does with C>T and C>G.
    excess = np.sqrt(counts / total * len(SUBSTITUTIONS)) - 1
    pairs = excess[:, PAIRS[0]] * excess[:, PAIRS[1]]
    return np.hstack([burden, bumps, shares, trusted, pairs, clustered, *centred])


def measures(
    tumours: Tumours, rows: np.ndarray, scores: Mapping[str, np.ndarray]
) -> dict[str, dict[str, np.ndarray]]:
    """By source, what novelty is judged by. Apart from burden, none drifts when calls are lost."""
    n = sample_size(tumours)[rows, None]
    found = {
        BURDEN: np.log1p(tumours.burden[rows, None]),
        SPECTRUM: root_shares(tumours.spectrum[rows] + 3 / 8),
        CLUSTERS: np.sqrt(tumours.clustered[rows] / n),
    }
    if (fine := scores.get(FINE_REGIONS)) is not None:
        found[FINE_REGIONS] = fine * (1 / n + 1 / SATURATION)
        coarse = tumours.counts[COARSE_REGIONS][rows].toarray()
        found[SPREAD] = coarse.reshape(len(rows), AUTOSOMES, -1).sum(axis=2) / n
    return {CALLS: found} | {
        name: {name: source.dense[rows] ** (1 if name == GIVEN else 2)}
        for name, source in tumours.sources.items()
        if name in TABLES
    }


def sample_size(tumours: Tumours) -> np.ndarray:
    """The substitutions that a tumour's shares rest on."""
    return np.maximum(tumours.spectrum.sum(axis=1), 1)
