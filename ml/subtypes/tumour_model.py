"""A trained model of subtypes, and what it says of a tumour. It is plain arrays, linear throughout.

Each family of features scores every subtype. A head weighs those scores, the tumour's burden and
substitutions, and single markers such as a mutated gene. There is a head for each set of optional
inputs, so a tumour that lacks one is called by a head that never had it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from oncomart.ml.subtypes import novelty
from oncomart.ml.subtypes.novelty import BURDEN, CLUSTERS, SPECTRUM, SPREAD
from oncomart.ml.subtypes.tumour_features import (
    AUTOSOMES,
    CLUSTER_GAPS,
    COARSE_REGIONS,
    FINE_REGIONS,
    GIVEN,
    INPUT_OF,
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
# Keeps one wild value from deciding a call.
MAX_Z = 6
# Chance likenesses between tumours gain some log likelihood even on held-out donors: in simulated
# cohorts without signal, up to 4 with two subtypes and 9 with more. A head must gain this much.
MIN_SKILL_OF_TWO, MIN_SKILL = 8, 14
CALLS_ALONE = "calls"


@dataclass(frozen=True)
class Scorer:
    """Features by subtypes. A table's features are standardised first; counts are not."""

    weights: np.ndarray
    centre: np.ndarray
    spread: np.ndarray

    def __call__(self, values: sparse.csr_array | np.ndarray) -> np.ndarray:
        if isinstance(values, np.ndarray):
            return standardised(values, self.centre, self.spread) @ self.weights
        return values @ self.weights / (1 + values.sum(axis=1)[:, None] / SATURATION)


@dataclass(frozen=True)
class Head:
    """A multinomial logistic regression on `dense_inputs` and markers."""

    centre: np.ndarray
    spread: np.ndarray
    dense: np.ndarray
    markers: np.ndarray
    intercept: np.ndarray
    skill: np.ndarray
    """Its log likelihood on held-out donors, above that of the subtypes' sizes alone."""
    strangeness: np.ndarray
    """Of held-out training tumours, sorted."""


@dataclass(frozen=True)
class Model:
    subtypes: np.ndarray
    codes: np.ndarray
    scorers: Mapping[str, Scorer]
    heads: Mapping[str, Head]
    ranges: Mapping[str, novelty.Range]


@dataclass(frozen=True)
class Opinion:
    """Of one head on some tumours."""

    has_skill: bool
    probabilities: np.ndarray
    typicality: np.ndarray
    strangest: np.ndarray
    """The group of measures that is least like the likeliest subtype's."""
    evidence: Mapping[str, np.ndarray]
    """Each family's log odds for the likeliest subtype against the runner-up."""
    marker_evidence: sparse.csr_array


def head_name(inputs: Iterable[str]) -> str:
    return "+".join([CALLS_ALONE, *sorted(inputs)])


def families_of(head: str, families: Iterable[str]) -> list[str]:
    return [name for name in families if INPUT_OF.get(name, CALLS_ALONE) in head.split("+")]


def heads_for(families: Iterable[str], tumours: Tumours) -> np.ndarray:
    """For each tumour, the head of those optional inputs that it and the families share."""
    inputs: list[set[str]] = [set() for _ in tumours.burden]
    for name in tumours.tables.keys() & set(families):
        for row in np.flatnonzero(np.isfinite(tumours.tables[name]).any(axis=1)):
            inputs[row].add(INPUT_OF[name])
    return np.array([head_name(had) for had in inputs], dtype=object)


def consult(model: Model, name: str, tumours: Tumours, rows: np.ndarray) -> Opinion:
    head, features = model.heads[name], {**tumours.counts, **tumours.tables}
    scores = {f: model.scorers[f](features[f][rows]) for f in families_of(name, model.scorers)}
    dense = standardised(dense_inputs(tumours, rows, scores), head.centre, head.spread)
    markers = tumours.marked(model.codes)[rows]
    logits = dense @ head.dense + markers @ head.markers + head.intercept
    first, second = np.argsort(-logits, axis=1, kind="stable").T[:2]

    probabilities, measured = special.softmax(logits, axis=1), measures(tumours, rows, scores)
    strange = novelty.strangeness(model.ranges, measured, sample_size(tumours)[rows], probabilities)
    widths = {BURDEN: N_BURDEN_COLUMNS, SPECTRUM: 2 * len(SUBSTITUTIONS)}
    widths |= {CLUSTERS: len(CLUSTER_GAPS)} | dict.fromkeys(scores, len(model.subtypes))
    odds = dense * (head.dense.T[first] - head.dense.T[second])
    parts = np.split(odds, np.cumsum(list(widths.values()))[:-1], axis=1)
    hits = markers.tocoo()
    hits.data *= head.markers[hits.col, first[hits.row]] - head.markers[hits.col, second[hits.row]]
    return Opinion(
        has_skill=bool(head.skill >= (MIN_SKILL if len(model.subtypes) > 2 else MIN_SKILL_OF_TWO)),
        probabilities=probabilities,
        typicality=novelty.typicality(np.sum([*strange.values()], axis=0), head.strangeness),
        strangest=np.array(list(strange))[np.argmax(list(strange.values()), axis=0)],
        evidence={family: part.sum(axis=1) for family, part in zip(widths, parts, strict=True)},
        marker_evidence=hits.tocsr(),
    )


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
    return np.hstack([burden, bumps, shares, trusted, clustered, *centred])


def measures(
    tumours: Tumours, rows: np.ndarray, scores: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """What novelty is judged by. Apart from burden, none drifts when calls are lost."""
    n = sample_size(tumours)[rows, None]
    found = {
        BURDEN: np.log1p(tumours.burden[rows, None]),
        SPECTRUM: root_shares(tumours.spectrum[rows] + 3 / 8),
        CLUSTERS: np.sqrt(tumours.clustered[rows] / n),
    }
    if (fine := scores.get(FINE_REGIONS)) is not None:
        found[FINE_REGIONS] = (fine - fine.mean(axis=1, keepdims=True)) * (1 / n + 1 / SATURATION)
        coarse = tumours.counts[COARSE_REGIONS][rows].toarray()
        found[SPREAD] = coarse.reshape(len(rows), AUTOSOMES, -1).sum(axis=2) / n
    for name in filter(INPUT_OF.__contains__, scores):
        found[name] = tumours.tables[name][rows] ** (1 if name == GIVEN else 2)
    return found


def sample_size(tumours: Tumours) -> np.ndarray:
    """The substitutions that a tumour's shares rest on."""
    return np.maximum(tumours.spectrum.sum(axis=1), 1)


def standardised(values: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """NaN counts as the mean."""
    return np.nan_to_num((values - centre) / spread).clip(-MAX_Z, MAX_Z)
