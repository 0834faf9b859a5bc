"""What the per-sample model knows of a tumour. Nothing here looks at a label or another tumour.

Callers agree on substitutions far better than on indels and multi-base changes. So those count only
as hits in genes, and their share, which mostly names the pipeline, is no feature.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.kernel_cache import njit
from oncomart.ml.subtypes.events import copy_number_source
from oncomart.ml.subtypes.places import X_START
from oncomart.ml.subtypes.sources import (
    CALLS,
    CONTEXTS,
    GIVEN,
    GIVEN_CONTEXTS,
    SEGMENTS,
    UNTRANSLATED,
    Source,
)

SUBSTITUTIONS = ("C>A", "C>G", "C>T", "T>A", "T>C", "T>G")
# Regional mutation rate follows the cell of origin's chromatin and replication timing at 1 Mb;
# 10 Mb adds arm-level gains and losses.
FINE_REGIONS, COARSE_REGIONS = "density in 1 Mb regions", "density in 10 Mb regions"
REGIONS = {FINE_REGIONS: 1_000_000, COARSE_REGIONS: 10_000_000}
GENES = "mutations across all genes"
WINDOW_SIZE = 50_000
# Distances to the nearest other call that mark kataegis, and looser clusters. Adjacent calls are
# left out, since some callers write them as one.
CLUSTER_GAPS = ((2, 1_000), (1_000, 10_000))
# A marker's code is its kind times `KIND`, plus the number of its window, gene or place.
WINDOW, GENE, TRUNCATED, HOTSPOT = range(4)
KIND = 10**10
# In a tumour with this many mutated genes, the weight of a hit has fallen to 0.7.
MANY_GENES = 300
# A marker or an event needs this many carriers in one subtype. Most places are hit only once.
MIN_CARRIERS = 3
CONTEXT_NAME = r"[ACGT]\[[ACGT]>[ACGT]\][ACGT]"


@dataclass(frozen=True)
class Calls:
    """The autosomal calls of some tumours, and their other data, with a row for each tumour.

    `rows` has `sample_index`, `place`, `substitution` (its number in `SUBSTITUTIONS`, else -1),
    `is_exonic`, `gene_index` (or -1), `is_truncating`, `is_untranslated` (in an exon, but known
    to change no protein), and `weight`: the calls that it stands for.
    """

    rows: pd.DataFrame
    n_samples: int
    n_genes: int
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    levels: pd.DataFrame | None = None
    """Log ratios of copy number, in the measurable bins of `events.bin_segments`."""
    events: Mapping[str, Source] = field(default_factory=dict)

    def alone(self) -> "Calls":
        return Calls(self.rows, self.n_samples, self.n_genes)

    def where(self, is_kept: np.ndarray | pd.Series, added: pd.DataFrame | None = None) -> "Calls":
        """These rows, and then any that are `added`."""
        kept, more = np.asarray(is_kept), self.rows[:0] if added is None else added
        if kept.all() and more.empty:
            return self
        # A column at a time, since pandas would hold two copies of all, each with an index.
        columns = {
            name: np.concatenate([column.to_numpy()[kept], more[name].to_numpy()])
            for name, column in self.rows.items()
        }
        return replace(self, rows=pd.DataFrame(columns, copy=False))

    def totals(self, values: np.ndarray | pd.Series) -> np.ndarray:
        """Each tumour's sum of a value per call."""
        return np.bincount(self.rows["sample_index"], values, self.n_samples)

    @cached_property
    def n_rows(self) -> np.ndarray:
        """Of each tumour."""
        return np.bincount(self.rows["sample_index"], minlength=self.n_samples)

    @cached_property
    def one_in_each_window(self) -> np.ndarray:
        """The number of a row, for each window that has any."""
        windows = self.rows["place"].to_numpy() // WINDOW_SIZE
        numbers = np.full(windows.max() + 1, -1)
        numbers[windows] = np.arange(len(windows))
        return numbers[numbers >= 0]


@dataclass(frozen=True)
class Tumours:
    """Features, with a row for each tumour.

    Capture kits differ most in untranslated exons, and many pipelines report no call there. So
    those calls are in `untranslated` alone, and nothing else moves when they are left out.
    """

    burden: np.ndarray
    """Substitutions."""
    spectrum: np.ndarray
    clustered: np.ndarray
    counts: Mapping[str, sparse.csr_array]
    untranslated: sparse.csr_array
    """Tumours by genes."""
    sources: Mapping[str, Source]
    markers: sparse.csc_array
    codes: np.ndarray
    """The code of each column of `markers`, in rising order."""

    @cached_property
    def n_genes_hit(self) -> np.ndarray:
        return self.counts[GENES].sum(axis=1) if GENES in self.counts else 0 * self.burden

    @property
    def has_calls(self) -> dict[str, np.ndarray]:
        """For each of the two sources that the calls are, which tumours have it."""
        has_untranslated = np.diff(self.untranslated.indptr) > 0
        has_any = has_untranslated | (self.burden + self.n_genes_hit > 0)
        return {CALLS: has_any, UNTRANSLATED: has_untranslated}

    def marked(self, codes: np.ndarray) -> sparse.csr_array:
        """These markers' values. A hit says less in a tumour with hits everywhere."""
        _, wanted, held = np.intersect1d(codes, self.codes, assume_unique=True, return_indices=True)
        hits = self.markers[:, held].tocoo()
        values = np.log2(1 + hits.data) * np.where(codes[wanted[hits.col]] < KIND, 0.5, 1)
        values /= np.sqrt(1 + self.n_genes_hit[hits.row] / MANY_GENES)
        shape = len(self.burden), len(codes)
        return sparse.csr_array((values, (hits.row, wanted[hits.col])), shape=shape)

    @cached_property
    def recurrent(self) -> tuple[np.ndarray, sparse.csr_array]:
        """The codes of the markers with enough carriers, and those by tumours: 1 for a carrier."""
        columns = np.flatnonzero(np.diff(self.markers.indptr) >= MIN_CARRIERS)
        return self.codes[columns], self.markers[:, columns].T.sign().astype(float)

    def burden_only(self) -> "Tumours":
        no_markers = self.markers[:, :0], self.codes[:0]
        no_shares, no_genes = (0 * self.spectrum, 0 * self.clustered), self.untranslated[:, :0]
        return Tumours(self.burden, *no_shares, {}, no_genes, {}, *no_markers)


def describe(calls: Calls) -> Tumours:
    n_samples, rows = calls.n_samples, calls.rows
    names = ("sample_index", "place", "substitution", "weight", "is_untranslated")
    burden, spectrum, along = _tally(*(rows[name].to_numpy() for name in names), n_samples)
    along.sort(kind="stable")
    clustered = _clustered(along, n_samples)
    regions = {name: _binned(along, n_samples, size) for name, size in REGIONS.items()}
    windows = _binned(along, n_samples, WINDOW_SIZE)
    del along
    windows = windows.tocsc()
    genic = rows[rows["gene_index"] >= 0]
    untranslated, genic = genic[genic["is_untranslated"]], genic[~genic["is_untranslated"]]
    truncating = genic[genic["is_truncating"]]

    def count(some: pd.DataFrame, columns: pd.Series | np.ndarray, width: int) -> sparse.csr_array:
        cells = some["sample_index"].to_numpy(np.int32), np.asarray(columns, np.int32)
        return sparse.csr_array((np.ones(len(some), np.float32), cells), shape=(n_samples, width))

    genes = count(genic, genic["gene_index"], calls.n_genes).sign()
    places, at = np.unique(genic["place"], return_inverse=True)
    markers = {
        WINDOW: windows,
        GENE: genes,
        TRUNCATED: count(truncating, truncating["gene_index"], calls.n_genes).sign(),
        HOTSPOT: count(genic, at, len(places)).sign(),
    }
    numbers = {kind: np.arange(m.shape[1]) for kind, m in markers.items()} | {HOTSPOT: places}
    return Tumours(
        burden=burden,
        spectrum=spectrum,
        clustered=clustered,
        counts=regions | {GENES: genes},
        untranslated=count(untranslated, untranslated["gene_index"], calls.n_genes).sign(),
        sources=describe_sources(calls),
        markers=sparse.hstack([m.tocsc() for m in markers.values()], format="csc"),
        codes=np.concatenate([kind * KIND + numbers[kind] for kind in markers]),
    )


def describe_sources(calls: Calls) -> dict[str, Source]:
    sources = {
        name: Source.of_table(_evened(name, table.to_numpy(float)))
        for name, table in calls.tables.items()
    }
    if calls.levels is not None:
        bins = calls.levels.columns.to_numpy()
        sources[SEGMENTS] = copy_number_source(calls.levels.to_numpy(), bins)
    return sources | dict(calls.events)


def feature_tables(contexts: pd.DataFrame, given: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables that have columns. Given features named like `A[C>T]G` are contexts too."""
    is_context = given.columns.astype(str).str.fullmatch(CONTEXT_NAME) & ~(given < 0).any()
    tables = {
        CONTEXTS: contexts,
        GIVEN_CONTEXTS: given.loc[:, is_context],
        GIVEN: given.loc[:, ~is_context],
    }
    return {name: table for name, table in tables.items() if table.shape[1]}


def root_shares(counts: np.ndarray) -> np.ndarray:
    """Square roots even out the noise of counts. NaN where a row has none."""
    totals = np.nansum(counts, axis=1, keepdims=True, dtype=float)
    return np.sqrt(counts / np.where(totals > 0, totals, np.nan))


@njit(cache=True, nogil=True)
def _tally(
    samples: np.ndarray,
    places: np.ndarray,
    kinds: np.ndarray,
    weights: np.ndarray,
    is_untranslated: np.ndarray,
    n_samples: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of the autosomal substitutions: each tumour's burden and spectrum, and `along`, which is
    each one's tumour times `KIND` plus its place."""
    burden, spectrum = np.zeros(n_samples), np.zeros((n_samples, len(SUBSTITUTIONS)))
    along, n = np.empty(len(samples), np.int64), 0
    for call, sample in enumerate(samples):
        if kinds[call] >= 0 and places[call] < X_START and not is_untranslated[call]:
            burden[sample] += weights[call]
            spectrum[sample, kinds[call]] += 1
            along[n], n = sample * KIND + places[call], n + 1
    return burden, spectrum, along[:n]


def _binned(along: np.ndarray, n_samples: int, size: int) -> sparse.csr_array:
    """Tumours by bins of this size. `along` is in order."""
    shape = n_samples, X_START // size
    return sparse.csr_array(_count_runs(along, n_samples, size), shape=shape)


@njit(cache=True, nogil=True)
def _count_runs(
    along: np.ndarray, n_samples: int, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    counts, columns = np.empty(len(along), np.float32), np.empty(len(along), np.int32)
    n_bins, n, end = np.zeros(n_samples + 1, np.int32), 0, -1
    for key in along:
        if key >= end:
            sample, place = key // KIND, key % KIND
            counts[n], columns[n] = 0, place // size
            n, end = n + 1, key - place + (columns[n] + 1) * size
            n_bins[sample + 1] += 1
        counts[n - 1] += 1
    return counts[:n].copy(), columns[:n].copy(), np.cumsum(n_bins).astype(np.int32)


@njit(cache=True, nogil=True)
def _clustered(along: np.ndarray, n_samples: int) -> np.ndarray:
    """Tumours by `CLUSTER_GAPS`: the calls whose nearest neighbour lies at that distance."""
    counts = np.zeros((n_samples, len(CLUSTER_GAPS)), np.int64)
    for call, key in enumerate(along):
        before = key - along[call - 1] if call else KIND
        after = along[call + 1] - key if call + 1 < len(along) else KIND
        for column, (low, high) in enumerate(CLUSTER_GAPS):
            if low <= min(before, after) < high:
                counts[key // KIND, column] += 1
    return counts


def _evened(name: str, values: np.ndarray) -> np.ndarray:
    # arcsinh is like a logarithm for counts, yet defined for any number.
    return np.arcsinh(values) if name == GIVEN else root_shares(values.clip(0))
