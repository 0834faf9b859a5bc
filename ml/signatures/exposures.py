"""Fits signatures to a cohort, by empirical Bayes: the cohort's prior, then each subtype's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np

from oncomart.ml.common import Mapper, serial
from oncomart.ml.signatures.posterior import Chain, advance, least_squares, start
from oncomart.ml.signatures.priors import UNEXPECTED, Prior, Summary, updated
from oncomart.ml.signatures.repertoire import repertoire

ROUNDS, DRAWS_PER_ROUND, FINAL_DRAWS = 10, 12, 200
# A prior is learnt from at most this many tumours, since more would hardly change it.
MAX_TEACHERS = 500
# Signatures are reported if they are more likely active than not. Where those explain less than
# this share of a tumour's mutations, the next largest are added, lest the few be inflated.
MIN_PROBABILITY, MIN_EXPLAINED = 0.5, 0.8
# An unexpected signature is considered for a tumour if least squares gives it this share.
CANDIDATE_SHARE = 0.03
# A 95% interval ends at the draw that has this many beyond it.
DRAWS_OUTSIDE = round(0.025 * (FINAL_DRAWS + 1)) - 1
TUMOURS_PER_BLOCK = 100


@dataclass(frozen=True)
class Shares:
    """Each is tumours by signatures."""

    share: np.ndarray
    share_low: np.ndarray
    share_high: np.ndarray
    probability: np.ndarray


@dataclass(frozen=True)
class CohortFit:
    shares: Shares
    pooled: Shares
    """Fitted with `prior`, so without regard to a tumour's subtype."""
    prior: Prior


def fit_cohort(
    counts: np.ndarray,
    profiles: np.ndarray,
    subtypes: Sequence[str | None],
    allowed: Mapping[str | None, np.ndarray],
    *,
    is_universal: np.ndarray | None = None,
    weights: np.ndarray | None = None,
    seed: int = 0,
    mapper: Mapper = serial,
) -> CohortFit:
    """`counts` is tumours by contexts, and `profiles` is signatures by contexts.

    `allowed` holds a mask over the signatures for each subtype that has a list. A donor's samples
    should share a weight of 1.
    """
    weights = np.ones(len(counts)) if weights is None else weights
    is_universal = np.zeros(len(profiles), bool) if is_universal is None else is_universal
    labels = np.array(subtypes, object)
    members = {name: np.flatnonzero(labels == name) for name in sorted(set(subtypes), key=str)}

    subsets = [(counts[at], weights[at], allowed.get(name)) for name, at in members.items()]
    shown = list(mapper(repertoire, subsets, profiles, is_universal, label="subtypes' signatures"))
    groups = [(*subset[:2], Prior.vague(own)) for subset, own in zip(subsets, shown, strict=True)]
    # The last prior is the whole cohort's. It rules no signature out, since it serves new tumours.
    groups.append((counts, weights, Prior.vague(np.max(shown, axis=0).clip(min=UNEXPECTED))))
    priors = list(mapper(learn_prior, groups, profiles, seed, label="signatures' priors"))

    pooled = fit_tumours(counts, profiles, priors[-1], seed, mapper)
    columns = {name: values.copy() for name, values in vars(pooled).items()}
    for at, prior in zip(members.values(), priors[:-1], strict=True):
        for name, values in vars(fit_tumours(counts[at], profiles, prior, seed, mapper)).items():
            columns[name][at] = values
    return CohortFit(Shares(**columns), pooled, priors[-1])


def learn_prior(
    group: tuple[np.ndarray, np.ndarray, Prior], profiles: np.ndarray, seed: int
) -> Prior:
    """Monte Carlo expectation-maximisation, from a group's counts, weights and earlier prior."""
    counts, weights, whole = group
    earlier, profiles = whole.of(whole.is_expected), profiles[whole.is_expected]
    by_burden = np.lexsort([*counts.T, counts.sum(axis=1)])
    teachers = by_burden[np.linspace(0, len(counts) - 1, min(len(counts), MAX_TEACHERS), dtype=int)]
    counts, weights, prior = counts[teachers], weights[teachers], earlier
    chains = list(map(start, counts, least_squares(counts, profiles)))
    for step in range(ROUNDS):
        chains = [advance(c, profiles, prior, DRAWS_PER_ROUND, seed + step) for c in chains]
        # The first draws still show where the chains began.
        if step:
            prior = updated(earlier, _summary(chains, profiles), counts.sum(axis=1), weights)
    return prior.within(whole, whole.is_expected)


def _summary(chains: Sequence[Chain], profiles: np.ndarray) -> Summary:
    draws = np.array([chain.draws for chain in chains])
    logs = np.log(draws, out=np.zeros_like(draws), where=draws > 0)
    misfits = np.array([chain.counts for chain in chains]) - draws[:, -1] @ profiles
    return Summary(
        probability=(draws > 0).mean(axis=1),
        log_sum=logs.mean(axis=1),
        log_squares=(logs**2).mean(axis=1),
        log_dispersion=np.array([chain.log_dispersion for chain in chains]),
        dispersion_variance=np.array([chain.dispersion_variance for chain in chains]),
        residuals=misfits / np.sqrt([chain.variance for chain in chains]),
    )


def fit_tumours(
    counts: np.ndarray, profiles: np.ndarray, prior: Prior, seed: int = 0, mapper: Mapper = serial
) -> Shares:
    blocks = [
        counts[at : at + TUMOURS_PER_BLOCK] for at in range(0, len(counts), TUMOURS_PER_BLOCK)
    ]
    fitted = mapper(_fit_block, blocks, profiles, prior, seed, label="tumours' signatures")
    return Shares(*np.concatenate(list(fitted)).transpose(1, 0, 2))


def _fit_block(block: np.ndarray, profiles: np.ndarray, prior: Prior, seed: int) -> np.ndarray:
    fitted = np.zeros((len(block), len(fields(Shares)), len(profiles)))
    rough, first = (
        _among(own, block, profiles) for own in (prior.prevalence > 0, prior.is_expected)
    )
    candidates = prior.is_expected | (rough > CANDIDATE_SHARE * block.sum(axis=1, keepdims=True))
    for counts, exposures, is_candidate, shares in zip(
        block, first, candidates, fitted, strict=True
    ):
        own_profiles, own_prior = profiles[is_candidate], prior.of(is_candidate)
        chain = start(counts, exposures[is_candidate])
        for step, n_draws in enumerate((DRAWS_PER_ROUND, 2 * DRAWS_PER_ROUND, FINAL_DRAWS)):
            chain = advance(chain, own_profiles, own_prior, n_draws, seed + step)
        shares[:, is_candidate] = _reported(chain.draws)
    return fitted


def _among(is_chosen: np.ndarray, block: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    exposures = np.zeros((len(block), len(profiles)))
    exposures[:, is_chosen] = least_squares(block, profiles[is_chosen])
    return exposures


def _reported(draws: np.ndarray) -> list[np.ndarray]:
    """The fields of `Shares`, for one tumour."""
    shares = draws / draws.sum(axis=1, keepdims=True).clip(min=1e-9)
    mean, probability = shares.mean(axis=0), (draws > 0).mean(axis=0)
    is_reported = probability >= MIN_PROBABILITY
    for signature in np.argsort(-mean):
        if mean @ is_reported >= MIN_EXPLAINED * mean.sum():
            break
        is_reported[signature] = True
    share = mean * is_reported / max(mean[is_reported].sum(), 1e-9)
    low, high = np.sort(shares, axis=0)[[DRAWS_OUTSIDE, -1 - DRAWS_OUTSIDE]]
    return [share, np.minimum(low, share), np.maximum(high, share), probability]
