"""The model's evidence and its objections, in words that a clinician can follow."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.subtypes import novelty
from oncomart.ml.subtypes.events import BIN_SIZE, BINS_PER_AUTOSOME
from oncomart.ml.subtypes.experts import Expert
from oncomart.ml.subtypes.places import AUTOSOMES, name_place
from oncomart.ml.subtypes.sources import (
    CALLS,
    CONTEXTS,
    FUSIONS,
    GENE_COPIES,
    GIVEN,
    GIVEN_CONTEXTS,
    JUNCTIONS,
    SEGMENTS,
    UNTRANSLATED,
    Source,
)
from oncomart.ml.subtypes.tumour_features import (
    CLUSTER_GAPS,
    FINE_REGIONS,
    GENE,
    GENES,
    HOTSPOT,
    KIND,
    SUBSTITUTIONS,
    TRUNCATED,
    WINDOW,
    WINDOW_SIZE,
    Tumours,
)
from oncomart.ml.subtypes.tumour_model import (
    N_BURDEN_COLUMNS,
    PAIRS,
    Model,
    Opinion,
    Scorer,
    mixed_head,
)

# What a source says apart from the events that are named.
REST_OF = {
    CONTEXTS: "the bases around its substitutions",
    GIVEN_CONTEXTS: "the bases around its substitutions",
    GIVEN: "its sample features",
    SEGMENTS: "its overall amount of copy-number change",
    GENE_COPIES: "no amplification or deletion typical of the runner-up",
    FUSIONS: "no fusion typical of the runner-up",
    JUNCTIONS: "the number and kinds of its structural variants",
}
# A bin is gained or lost past this change, and an arm is if this share of its bins are.
CHANGED, WHOLE_ARM = 0.5, 0.7


@dataclass(frozen=True)
class Atlas:
    """What names a place. Both frames have `symbol`, `start_place` and `end_place`."""

    genes: pd.DataFrame
    """In the order of `gene_index`."""
    arms: pd.DataFrame

    @property
    def bins(self) -> np.ndarray:
        """The bins of copy number whose middle lies on an arm."""
        return np.flatnonzero(self.arm_of_bin >= 0)

    @property
    def arm_of_bin(self) -> np.ndarray:
        middles = (np.arange(AUTOSOMES * BINS_PER_AUTOSOME) + 0.5) * BIN_SIZE
        arms = pd.IntervalIndex.from_arrays(
            self.arms["start_place"], self.arms["end_place"], "left"
        )
        return arms.get_indexer(middles)


@dataclass(frozen=True)
class _Contest:
    """Each tumour's likeliest subtype against its runner-up."""

    first: np.ndarray
    second: np.ndarray

    def of_dense(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return values * (weights.T[self.first] - weights.T[self.second])

    def lead(self, scores: np.ndarray) -> np.ndarray:
        each = np.arange(len(scores))
        return scores[each, self.first] - scores[each, self.second]

    def of_sparse(self, values: sparse.csr_array, weights: np.ndarray) -> sparse.coo_array:
        hits = values.tocoo(copy=True)
        first, second = self.first[hits.row], self.second[hits.row]
        hits.data = hits.data * (weights[hits.col, first] - weights[hits.col, second])
        return hits


def list_evidence(model: Model, tumours: Tumours, opinion: Opinion, atlas: Atlas) -> pd.DataFrame:
    """`row` (in the opinion), `feature`, and its `log_odds` for the likeliest subtype."""
    contest = _Contest(*np.argsort(-opinion.probabilities, axis=1, kind="stable").T[:2])
    parts = []
    for name, weight in opinion.weights.items():
        if name == CALLS:
            pieces = _of_calls(model, tumours, opinion, contest, atlas)
        elif name == UNTRANSLATED:
            scores = Scorer(model.untranslated)(tumours.untranslated[opinion.rows])
            pieces = iter([_pieces("its mutations in untranslated exons", contest.lead(scores))])
        else:
            source = tumours.sources[name]
            pieces = _of_source(name, model.experts[name], source, opinion.rows, contest, atlas)
        parts += [piece.assign(log_odds=weight * piece["log_odds"]) for piece in pieces]
    return pd.concat(parts).groupby(["row", "feature"], as_index=False)["log_odds"].sum()


def _pieces(features: object, log_odds: np.ndarray, rows: np.ndarray | None = None) -> pd.DataFrame:
    rows = np.arange(len(log_odds)) if rows is None else rows
    return pd.DataFrame({"row": rows, "feature": features, "log_odds": log_odds.astype(float)})


def _of_calls(
    model: Model, tumours: Tumours, opinion: Opinion, contest: _Contest, atlas: Atlas
) -> Iterator[pd.DataFrame]:
    head, rows = mixed_head(model.heads), opinion.rows
    widths = [N_BURDEN_COLUMNS, 2 * len(SUBSTITUTIONS) + len(PAIRS[0]), len(CLUSTER_GAPS)]
    edges = np.cumsum(widths + [len(model.subtypes)] * len(model.scorers))[:-1]
    odds = np.split(contest.of_dense(opinion.dense, head.dense), edges, axis=1)
    burden, spectrum, clusters, *families = (part.sum(axis=1) for part in odds)

    counts = tumours.spectrum[rows]
    totals = counts.sum(axis=1).clip(1)
    # The type that is named is the one that the tumour has most in excess of the runner-up's.
    usual = model.ranges[novelty.SPECTRUM].mean[contest.second]
    telling = (np.sqrt(counts / totals[:, None]) - usual).argmax(axis=1)
    shares = counts[np.arange(len(rows)), telling] / totals
    mixes = zip(shares, np.take(SUBSTITUTIONS, telling), strict=True)
    yield _pieces([f"its number of substitutions ({n:,.0f})" for n in tumours.burden[rows]], burden)
    yield _pieces([f"its mix of substitutions ({s:.0%} are {kind})" for s, kind in mixes], spectrum)
    near = tumours.clustered[rows].sum(axis=1) / totals
    yield _pieces(
        [f"{share:.0%} of its mutations within 10 kb of another" for share in near], clusters
    )
    for name, of_family in zip(model.scorers, families, strict=True):
        words = "its mutated genes as a whole" if name == GENES else "where its mutations lie"
        yield _pieces(words, of_family)
    hits = contest.of_sparse(opinion.markers, head.markers)
    if hits.nnz:
        names = _name_markers(model.codes, hits, tumours.counts[GENES][rows], atlas.genes)
        yield _pieces(names, hits.data, hits.row)


def _name_markers(
    codes: np.ndarray, hits: sparse.coo_array, mutated: sparse.csr_array, genes: pd.DataFrame
) -> list[str]:
    """One name for all the markers that a tumour's mutation of one gene sets off."""
    kinds, numbers = np.divmod(codes[hits.col], KIND)
    starts = np.where(kinds == WINDOW, numbers * WINDOW_SIZE, numbers)
    ends = starts + np.where(kinds == WINDOW, WINDOW_SIZE, 1)
    # Each hit's place, against each gene that the same tumour has mutated.
    pairs = mutated[hits.row].tocoo()
    is_inside = (genes["start_place"].to_numpy()[pairs.col] < ends[pairs.row]) & (
        starts[pairs.row] < genes["end_place"].to_numpy()[pairs.col]
    )
    gene = np.full(hits.nnz, len(genes))
    np.minimum.at(gene, pairs.row[is_inside], pairs.col[is_inside])
    gene = np.where(np.isin(kinds, (GENE, TRUNCATED)), numbers, gene)

    strongest = pd.Series(kinds).groupby([hits.row, gene]).transform("max")
    verbs = {TRUNCATED: "truncated", HOTSPOT: "mutated at a hotspot"}
    symbols = genes["symbol"].to_numpy()
    return [
        f"{symbols[index]} {verbs.get(kind, 'mutated')}"
        if index < len(genes)
        else f"mutations in the {WINDOW_SIZE // 1000} kb from {name_place(start)}"
        for index, kind, start in zip(gene, strongest, starts, strict=True)
    ]


def _of_source(
    name: str, expert: Expert, source: Source, rows: np.ndarray, contest: _Contest, atlas: Atlas
) -> Iterator[pd.DataFrame]:
    hits = contest.of_sparse(source.marked(expert.names, rows), expert.events)
    named = _pieces(expert.names[hits.col], hits.data, hits.row)
    if name == SEGMENTS:
        changes = source.dense[rows, : len(atlas.bins)].astype(float)
        odds = contest.of_dense(changes, expert.dense[: len(atlas.bins)])
        named = pd.concat(_of_arms(changes, odds, atlas))
    yield named
    rest = contest.lead(expert.evidence(source, rows))
    yield _pieces(REST_OF[name], rest - np.bincount(named["row"], named["log_odds"], len(rows)))


def _of_arms(changes: np.ndarray, odds: np.ndarray, atlas: Atlas) -> Iterator[pd.DataFrame]:
    """Such as `7 gained`, `3p lost` and `part of 8q gained`."""
    arms = atlas.arms["symbol"].to_numpy(object)
    chromosomes = np.array([arm.rstrip("pq") for arm in arms], object)
    on_arm = np.eye(len(arms))[atlas.arm_of_bin[atlas.bins]]
    for sign, verb in ((1, "gained"), (-1, "lost")):
        shares = (sign * changes > CHANGED) @ on_arm / on_arm.sum(axis=0).clip(1)
        is_whole = shares >= WHOLE_ARM
        is_both = ~(~is_whole @ (chromosomes[:, None] == chromosomes))
        names = np.where(is_both, chromosomes, np.where(is_whole, arms, "part of " + arms))
        of_arms = (odds * (sign * changes > 0)) @ on_arm
        rows, columns = np.nonzero(shares)
        yield _pieces(names[rows, columns] + f" {verb}", of_arms[rows, columns], rows)


def say_unlike(model: Model, opinion: Opinion, row: int) -> str:
    """What is least usual about a tumour, for its likeliest subtype."""
    likeliest = opinion.probabilities[row].argmax()
    subtype = model.subtypes[likeliest]
    group = max(opinion.distances, key=lambda name: opinion.distances[name][row])
    if group == novelty.DOUBT:
        return "no subtype stands out"
    if group in REST_OF:
        return f"{REST_OF[group]} are unusual for {subtype}, the closest subtype"
    if group in (FINE_REGIONS, novelty.LIKENESS):
        return f"its mutations do not lie along the genome as in {subtype}, the closest subtype"

    column = np.abs(opinion.z[group][row]).argmax()
    own, usual = opinion.measures[group][row, column], model.ranges[group].mean[likeliest, column]
    too = "too many" if own > usual else "too few"
    if group == novelty.BURDEN:
        what, figures = (
            "substitutions",
            f"{np.expm1(own):,.0f}, against about {np.expm1(usual):,.0f}",
        )
    else:
        power = 2 if group in (novelty.SPECTRUM, novelty.CLUSTERS) else 1
        figures = f"{own**power:.0%}, against about {usual**power:.0%}"
        if group == novelty.SPECTRUM:
            what = f"{SUBSTITUTIONS[column]} substitutions"
        elif group == novelty.CLUSTERS:
            what = f"mutations within {CLUSTER_GAPS[column][1] // 1000} kb of another"
        else:
            what = f"mutations on chromosome {column + 1}"
    return f"it has {too} {what} for {subtype}, the closest subtype ({figures})"
