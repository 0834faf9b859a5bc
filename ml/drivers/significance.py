"""Tests each gene and each site of one group of donors against the background."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from oncomart.ml.drivers.background import count_tail, expected_donors, fit_background
from oncomart.ml.drivers.patterns import (
    at_least_as_common,
    clustering_p_values,
    donors_by_site,
    truncation_p_values,
    unevenness,
)

# The bases in one unit of each column that places a call.
WIDTHS = {"site": 3, "region": 45}
# A quarter of coding calls are silent. With fewer than this share, the files have left them out.
MIN_SILENT_SHARE = 0.1
MIN_HOTSPOT_DONORS = 3
SMALLEST_P_VALUE = 1e-300


@dataclass(frozen=True)
class Findings:
    genes: pd.DataFrame
    """A row for every gene, in their order."""
    sites: pd.DataFrame
    rates: np.ndarray
    """Each gene's share of the non-silent calls, by chance."""


def examine(calls: pd.DataFrame, genes: pd.DataFrame, start: np.ndarray) -> Findings:
    """Only calls with `is_tested` are evidence. The expected numbers cover every donor."""

    def by_gene(rows: pd.DataFrame, *once_for_each: str) -> np.ndarray:
        for column in once_for_each:
            rows = rows.drop_duplicates(["gene", column])
        return np.bincount(rows["gene"], minlength=len(genes))

    def burdens(rows: pd.DataFrame) -> np.ndarray:
        return rows["donor"].value_counts().to_numpy()

    is_silent, is_truncating = (calls["effect"] == effect for effect in ("silent", "truncating"))
    silent, changing, truncating, altering = (
        calls[calls["is_tested"] & is_chosen]
        for is_chosen in (is_silent, ~is_silent, is_truncating, ~is_silent & ~is_truncating)
    )
    background = fit_background(genes, by_gene(silent), by_gene(changing), start)
    rates, lengths = background.calls / background.calls.sum(), genes["coding_length"].to_numpy()
    p_recurrence = count_tail(
        by_gene(changing, "donor"), expected_donors(rates, burdens(changing)), background.dispersion
    )
    # A repeat slips at the same base in many tumours, so each base counts once.
    p_truncation = truncation_p_values(
        by_gene(truncating, "donor", "position"), by_gene(altering, "donor")
    )
    neutral = silent
    if len(silent) < MIN_SILENT_SHARE * (len(silent) + len(changing)):
        neutral = altering[p_recurrence[altering["gene"]] > 0.05]
    uneven, of_widths = {}, []
    for column, width in WIDTHS.items():
        n_sites = np.maximum(lengths / width, 2)
        uneven[column] = unevenness(donors_by_site(neutral, column), n_sites)
        found, of_neutral = (
            clustering_p_values(donors_by_site(rows, column), n_sites, uneven[column])
            for rows in (altering, neutral)
        )
        of_widths.append(at_least_as_common(found, of_neutral, len(genes)))
    p_clustering = _either(*of_widths)
    # A driver is truncated or has hotspots, seldom both. Given the count, both are free of it.
    p_value = _fisher(p_recurrence, _either(p_truncation, p_clustering))
    table = pd.DataFrame(
        {
            "gene": np.arange(len(genes)),
            "expected_mutated": expected_donors(rates, burdens(calls[~is_silent])),
            "p_recurrence": p_recurrence,
            "p_truncation": p_truncation,
            "p_clustering": p_clustering,
            "p_value": p_value,
            "fdr": stats.false_discovery_control(p_value),
        }
    )

    n_codons = np.maximum(lengths / WIDTHS["site"], 2)
    dispersion = (1 + uneven["site"]) * (1 + background.dispersion) - 1

    def site_tails(rows: pd.DataFrame) -> pd.DataFrame:
        donors = donors_by_site(rows, "site")
        sites = donors[donors >= MIN_HOTSPOT_DONORS].reset_index(name="n")
        means = len(rows) * (rates / n_codons)[sites["gene"]]
        return sites.assign(p_value=count_tail(sites["n"].to_numpy(), means, dispersion))

    sites = site_tails(altering).sort_values("p_value", kind="stable")
    p_sites = at_least_as_common(
        sites["p_value"].to_numpy(), site_tails(neutral)["p_value"].to_numpy(), n_codons.sum()
    )
    # Benjamini and Hochberg's rule over every codon, of which all the others have p = 1.
    steps = p_sites * n_codons.sum() / np.arange(1, len(sites) + 1)
    n_altering = (~is_silent & ~is_truncating).sum()
    sites = sites.assign(
        expected_mutated=n_altering * (rates / n_codons)[sites["gene"]],
        p_value=p_sites,
        fdr=np.minimum.accumulate(steps[::-1])[::-1].clip(max=1),
    )
    return Findings(table, sites.drop(columns="n"), rates)


def _either(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.minimum(2 * np.minimum(first, second), 1)


def _fisher(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Fisher's combination of two independent p-values."""
    product = np.maximum(first * second, SMALLEST_P_VALUE)
    return (product * (1 - np.log(product))).clip(max=1)
