"""Chooses the single genes, places and events that the model weighs one by one."""

import numpy as np
from scipy import special

from oncomart.ml.subtypes.panels import is_cancer_gene
from oncomart.ml.subtypes.sources import Source
from oncomart.ml.subtypes.tumour_features import KIND, MIN_CARRIERS, Tumours

MIN_LOG_RATIO, MAX_MARKERS = 4, 2_000
# How each kind of marker's hits grow with burden: passengers do, and drivers do not.
BURDEN_POWERS = (1.0, 0.8, 0.8, 0.0)
# Two events are one if this share of the later one's carriers have the earlier one too, as the
# genes of an amplicon and the partners of a fusion do.
SAME_CARRIERS = 0.7


def choose_markers(
    tumours: Tumours, train: np.ndarray, votes: np.ndarray, groups: list[np.ndarray]
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The windows, genes and hotspots that some subtype hits more often than its burden explains,
    and which of them would be chosen without each group.

    A marker's log likelihood ratio must pass the log of the number of its kind that were tried,
    which leaves next to none in a cohort without signal.
    """
    all_codes, all_hits = tumours.recurrent
    placed = np.zeros((len(tumours.burden), len(votes.T)))
    placed[train] = votes
    carriers = all_hits @ placed
    tried = np.flatnonzero(carriers.max(axis=1, initial=0) >= MIN_CARRIERS)
    codes = all_codes[tried]
    kinds = codes // KIND
    bars = np.maximum(np.log(np.bincount(kinds)[kinds]), MIN_LOG_RATIO)
    n = tumours.spectrum[train].sum(axis=1) + 5
    exposures = np.minimum(n, np.quantile(n, 0.98)) ** np.array(BURDEN_POWERS)[:, None]

    def margins(rows: np.ndarray, seen: np.ndarray, shown: np.ndarray) -> np.ndarray:
        return enrichment(seen, (exposures @ shown)[kinds[rows]]) - bars[rows]

    margin = margins(np.arange(len(codes)), carriers[tried], votes)
    strongest = np.argsort(-margin, kind="stable")[:MAX_MARKERS]
    chosen = np.sort(strongest[margin[strongest] > 0])
    hits = all_hits[tried[chosen]][:, train]
    without = (votes * ~group[:, None] for group in groups)
    return codes[chosen], [margins(chosen, hits @ shown, shown) > 0 for shown in without]


def choose_events(source: Source, rows: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """The names of the events that are enriched in some subtype.

    Of events that come together only one is kept: a known cancer gene, or else the most enriched.
    """
    if not len(source.names):
        return source.names
    hits = source.events[rows].T.tocsr()
    tried = np.flatnonzero(np.diff(hits.indptr) >= MIN_CARRIERS)
    margin = enrichment(hits[tried] @ votes, votes.sum(axis=0)) - MIN_LOG_RATIO
    tried, margin = tried[margin > 0], margin[margin > 0]
    is_known = is_cancer_gene(np.array([name.split()[0] for name in source.names[tried]]))
    ranked = tried[np.lexsort((-margin, ~is_known))][:MAX_MARKERS]
    carriers = hits[ranked]
    n_carriers, is_kept = np.diff(carriers.indptr), np.ones(len(ranked), bool)
    is_apart = (carriers @ carriers.T).toarray() < SAME_CARRIERS * n_carriers
    for event in range(len(ranked)):
        if is_kept[event]:
            is_kept[event + 1 :] &= is_apart[event, event + 1 :]
    return source.names[np.sort(ranked[is_kept])]


def enrichment(seen: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    """Each marker's largest log likelihood ratio of being commoner in one subtype than in the rest.

    `seen` is markers by subtypes. Without enrichment, carriers would follow `exposure`.
    """
    total = seen.sum(axis=1, keepdims=True)
    expected = total * exposure / exposure.sum(axis=-1, keepdims=True)
    is_enriched, ratios = (seen > expected) & (seen >= MIN_CARRIERS), np.zeros(seen.shape)
    seen, expected, total = (
        np.broadcast_to(cells, ratios.shape)[is_enriched] for cells in (seen, expected, total)
    )
    rest = special.rel_entr((total - seen).clip(0), (total - expected).clip(1e-9))
    ratios[is_enriched] = special.rel_entr(seen, expected) + rest
    return ratios.max(axis=1)
