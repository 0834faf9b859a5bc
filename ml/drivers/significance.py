"""Tests each gene and each site of one group of donors against the background."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import stats

from oncomart.ml.drivers.artefacts import REASONS, SOUND, common_noise
from oncomart.ml.drivers.background import OUTLIER_P_VALUE, count_tail
from oncomart.ml.drivers.chance import WHOLE, by_gene, fit_chance, has_silent_calls
from oncomart.ml.drivers.patterns import (
    PRIOR_UNEVENNESS,
    at_least_as_common,
    clustering_p_values,
    donors_by_site,
    truncation_p_values,
    truncation_shapes,
    unevenness,
)

# The bases in one unit of each column that places a call.
WIDTHS = {"site": 3, "region": 45}
MIN_HOTSPOT_DONORS = 3
# Without silent calls, the missense calls of genes above this p-value of recurrence stand in.
PASSENGER_P_VALUE = 0.05
# A gene keeps its suspect alleles if its other alleles, each counted once, give this p-value.
STRONG_SUPPORT_P_VALUE = 0.002
# A recurrent truncation is suspect only for want of others, so weaker support will do. Its limit
# is at most this p-value, and lets this many of a group's artefacts pass by chance.
SUPPORT_P_VALUE, FALSE_SUPPORTS = 0.05, 0.25
SMALLEST_P_VALUE = 1e-300


@dataclass(frozen=True)
class Findings:
    genes: pd.DataFrame
    """A row for every gene that an assay reads, labelled by its place among the genes."""
    sites: pd.DataFrame
    rates: np.ndarray
    """The genes' relative rates by chance, for the test of a subtype to start from."""


def examine(
    calls: pd.DataFrame, genes: pd.DataFrame, covered: np.ndarray, start: np.ndarray
) -> Findings:
    """Only calls with `is_tested` are evidence. The expected numbers cover every donor."""
    tested = calls[calls["is_tested"]]
    test = Test(_without(tested, tested["suspicion"] != SOUND), genes, covered, start)
    as_called = test.genes(tested)
    doubts = _doubts(test, tested, as_called["p_value"].to_numpy())
    is_doubted = doubts != SOUND
    credible = _without(tested, is_doubted)

    table, doubted_genes = as_called.copy(), np.unique(tested["gene"][is_doubted])
    if len(doubted_genes):
        retested = test.genes(credible[credible["gene"].isin(doubted_genes)])
        table.iloc[doubted_genes] = retested.iloc[doubted_genes]
    table = table.assign(
        gene=table.index,
        expected_mutated=test.chance.donors(calls[calls["effect"] != "silent"]),
        p_as_called=as_called["p_value"],
        artefact=_commonest_reason(tested.assign(suspicion=doubts)[is_doubted]),
    )[test.is_read]
    table["fdr"] = stats.false_discovery_control(table["p_value"])
    table["fdr_as_called"] = stats.false_discovery_control(table.pop("p_as_called"))
    sites = test.sites(credible)
    expected = test.chance.calls(calls[_is_altering(calls)]) / test.n_sites["site"]
    sites["expected_mutated"] = expected[sites["gene"]]
    return Findings(table, sites, test.chance.shares.get(WHOLE, start))


class Test:
    """Learns from one set of calls what chance looks like, and holds any set against that."""

    def __init__(
        self, calls: pd.DataFrame, genes: pd.DataFrame, covered: np.ndarray, start: np.ndarray
    ) -> None:
        self.calls, self.n_genes = calls, len(genes)
        self.chance = fit_chance(calls, genes, covered, start)
        self.is_read = self.chance.lengths > 0
        self.is_exome_wide = WHOLE in self.chance.shares
        self.n_sites = {
            column: np.maximum(self.chance.lengths / width, 2) for column, width in WIDTHS.items()
        }
        self.expected = self.chance.donors(calls[calls["effect"] != "silent"])
        self.silent = calls[calls["effect"] == "silent"]
        self.has_silent = has_silent_calls(len(self.silent), len(calls))
        self.unevenness = {
            column: unevenness(donors_by_site(self.neutral, column), n_sites)
            for column, n_sites in self.n_sites.items()
        }
        self.neutral_clustering = {c: self._clustering(self.neutral, c) for c in WIDTHS}
        self.truncation_shapes = truncation_shapes(
            *self._truncations(self._of_passengers(calls)),
            ((genes["n_exons"] - 1) / genes["coding_length"]).to_numpy(),
        )

    @cached_property
    def neutral(self) -> pd.DataFrame:
        """Calls that show how uneven the sites of a gene are without selection."""
        if self.has_silent:
            return self.silent
        altering = self.calls[_is_altering(self.calls)]
        is_passenger = self._recurrence(self.calls) > PASSENGER_P_VALUE
        if not self.is_exome_wide:
            # Among a panel's few genes, one oncogene would make every site look uneven.
            sites = donors_by_site(altering, "site")
            clustering = clustering_p_values(sites, self.n_sites["site"], PRIOR_UNEVENNESS)
            is_passenger &= clustering > OUTLIER_P_VALUE
        return altering[is_passenger[altering["gene"]]]

    def genes(self, calls: pd.DataFrame) -> pd.DataFrame:
        """The p-values of every gene, in their order."""
        p_recurrence = self._recurrence(calls)
        p_truncation = truncation_p_values(*self._truncations(calls), self.truncation_shapes)
        altering = calls[_is_altering(calls)]
        p_clustering = _either(
            *(
                at_least_as_common(
                    self._clustering(altering, column), of_neutral, self.is_read.sum()
                )
                for column, of_neutral in self.neutral_clustering.items()
            )
        )
        return pd.DataFrame(
            {
                "p_recurrence": p_recurrence,
                "p_truncation": p_truncation,
                "p_clustering": p_clustering,
                # A driver is truncated or has hotspots, seldom both. Given the count of its
                # calls, both tests are independent of that count.
                "p_value": _fisher(p_recurrence, _either(p_truncation, p_clustering)),
            }
        )

    def sites(self, calls: pd.DataFrame) -> pd.DataFrame:
        """A row for each site that enough donors change."""
        n_codons = self.n_sites["site"][self.is_read].sum()
        altering = calls[_is_altering(calls)]
        sites = self._site_tails(altering).sort_values("p_value", kind="stable")
        of_neutral = self._site_tails(self.neutral)["p_value"].to_numpy()
        p_values = at_least_as_common(sites["p_value"].to_numpy(), of_neutral, n_codons)
        # Benjamini and Hochberg's rule over every codon, of which all the others have p = 1.
        steps = p_values * n_codons / np.arange(1, len(sites) + 1)
        fdr = np.minimum.accumulate(steps[::-1])[::-1].clip(max=1)
        return sites.assign(p_value=p_values, fdr=fdr).drop(columns="n")

    def _site_tails(self, calls: pd.DataFrame) -> pd.DataFrame:
        donors = donors_by_site(calls, "site")
        sites = donors[donors >= MIN_HOTSPOT_DONORS].reset_index(name="n")
        means = self.chance.calls(calls) / self.n_sites["site"]
        dispersion = (1 + self.unevenness["site"]) * (1 + self.chance.dispersion) - 1
        at = sites["gene"].to_numpy()
        return sites.assign(p_value=count_tail(sites["n"].to_numpy(), means[at], dispersion[at]))

    def _recurrence(self, calls: pd.DataFrame) -> np.ndarray:
        donors = by_gene(calls[calls["effect"] != "silent"], self.n_genes, "donor")
        p_values, at = np.ones(self.n_genes), self.is_read & (donors > 0)
        p_values[at] = count_tail(donors[at], self.expected[at], self.chance.dispersion[at])
        return p_values

    def _truncations(self, calls: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        # A repeat slips at the same base in many tumours, so each base counts once.
        truncating = by_gene(
            calls[calls["effect"] == "truncating"], self.n_genes, "donor", "position"
        )
        return truncating, by_gene(calls[_is_altering(calls)], self.n_genes, "donor")

    def _of_passengers(self, calls: pd.DataFrame) -> pd.DataFrame:
        """Nearly every gene of an exome is a passenger, but on a panel drivers have most calls."""
        if self.is_exome_wide:
            return calls[calls["assay"] == WHOLE]
        return calls[(self._recurrence(calls) > PASSENGER_P_VALUE)[calls["gene"]]]

    def _clustering(self, calls: pd.DataFrame, column: str) -> np.ndarray:
        donors = donors_by_site(calls, column)
        return clustering_p_values(donors, self.n_sites[column], self.unevenness[column])


def _doubts(test: Test, calls: pd.DataFrame, p_as_called: np.ndarray) -> pd.Series:
    """Each call's suspicion, unless its gene's other alleles show selection."""
    is_suspect = calls["suspicion"] != SOUND
    with_recurrent = calls["gene"].isin(calls.loc[is_suspect | calls.duplicated("variant"), "gene"])
    varied = calls[with_recurrent & ~is_suspect].drop_duplicates("variant")
    p_support = test.genes(varied)["p_value"].to_numpy()

    is_open = p_support[calls["gene"]] >= STRONG_SUPPORT_P_VALUE
    noise = common_noise(calls[is_open & _is_altering(calls) & (calls["change"] != "indel")])
    doubts = calls["suspicion"].mask(~is_suspect & calls["variant"].isin(noise), "noise")
    # The more genes stand out through suspect alleles, the more of them find support by chance.
    at_stake = np.unique(calls["gene"][is_open & (doubts != SOUND)])
    n_at_stake = int(np.count_nonzero(p_as_called[at_stake] < OUTLIER_P_VALUE))
    limit = np.clip(FALSE_SUPPORTS / max(n_at_stake, 1), STRONG_SUPPORT_P_VALUE, SUPPORT_P_VALUE)
    is_loss = doubts.isin(["indel", "truncation"]) & (calls["effect"] == "truncating")
    return doubts.mask(~is_open | (is_loss & (p_support[calls["gene"]] < limit)), SOUND)


def _is_altering(calls: pd.DataFrame) -> pd.Series:
    return ~calls["effect"].isin(["silent", "truncating"])


def _without(calls: pd.DataFrame, is_suspect: pd.Series) -> pd.DataFrame:
    """A gene's suspect calls count as a single one, since some donor may truly have it."""
    suspects = calls[is_suspect].sort_values(["variant", "donor"]).drop_duplicates("gene")
    return pd.concat([calls[~is_suspect], suspects])


def _commonest_reason(doubted: pd.DataFrame) -> pd.Series:
    """By gene, in words."""
    counts = doubted.groupby(["gene", "suspicion"], observed=True, as_index=False).size()
    commonest = counts.sort_values("size", ascending=False, kind="stable").drop_duplicates("gene")
    return commonest.set_index("gene")["suspicion"].astype(object).map(REASONS)


def _either(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.minimum(2 * np.minimum(first, second), 1)


def _fisher(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Fisher's combination of two independent p-values."""
    product = np.maximum(first * second, SMALLEST_P_VALUE)
    return (product * (1 - np.log(product))).clip(max=1)
