"""What one group of donors would show by chance, whichever assays they had."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.drivers.background import expected_donors, fit_background
from oncomart.ml.drivers.panel_background import fit_panel_background

# The assay of exomes and genomes. Every other is a panel, or the panels of one donor together.
WHOLE = 0
# A quarter of coding calls are silent. With fewer than this share, the files have left them out.
MIN_SILENT_SHARE = 0.1


@dataclass(frozen=True)
class Chance:
    shares: dict[int, np.ndarray]
    """By assay, the share of its non-silent calls that each gene takes as a passenger."""
    dispersion: np.ndarray
    """For each gene, the squared coefficient of variation of its true rate."""
    lengths: np.ndarray
    """The most bases of each gene that an assay reads. A gene that none reads has no test."""

    def donors(self, calls: pd.DataFrame) -> np.ndarray:
        """How many donors of these calls each gene would be mutated in."""
        total = np.zeros(len(self.lengths))
        for assay, shares in self.shares.items():
            burdens = calls.loc[calls["assay"] == assay, "donor"].value_counts().to_numpy()
            if len(burdens):
                total[shares > 0] += expected_donors(shares[shares > 0], burdens)
        return total

    def calls(self, calls: pd.DataFrame) -> np.ndarray:
        """How many of these calls each gene would have."""
        counts = calls["assay"].value_counts()
        return np.sum([counts.get(key, 0) * shares for key, shares in self.shares.items()], axis=0)


def has_silent_calls(n_silent: int, n_calls: int) -> bool:
    return n_silent >= MIN_SILENT_SHARE * n_calls


def by_gene(calls: pd.DataFrame, n_genes: int, *once_for_each: str) -> np.ndarray:
    calls = calls[["gene", *once_for_each]]
    for column in once_for_each:
        calls = calls.drop_duplicates(["gene", column])
    return np.bincount(calls["gene"], minlength=n_genes)


def fit_chance(
    calls: pd.DataFrame, genes: pd.DataFrame, covered: np.ndarray, start: np.ndarray
) -> Chance:
    """Exomes bend `start`, a first guess at the genes' relative rates, and panels take it on."""
    shares, dispersion = {}, np.zeros(len(genes))
    for assay in np.unique(calls.loc[calls["effect"] != "silent", "assay"]):
        rows = calls[calls["assay"] == assay]
        is_silent = rows["effect"] == "silent"
        silent, non_silent = (
            by_gene(rows[is_silent], len(genes)),
            by_gene(rows[~is_silent], len(genes)),
        )
        silent *= has_silent_calls(silent.sum(), len(rows))
        is_read = covered[assay] > 0
        if assay == WHOLE:
            background = fit_background(genes, silent, non_silent, start)
            start = shares[assay] = background.calls / background.calls.sum()
        else:
            weights = start * covered[assay] / covered[WHOLE]
            background = fit_panel_background(
                weights[is_read], silent[is_read], non_silent[is_read]
            )
            shares[assay] = np.zeros(len(genes))
            shares[assay][is_read] = background.calls / non_silent.sum()
        dispersion[is_read] = np.maximum(dispersion[is_read], background.dispersion)
    return Chance(shares, dispersion, covered[list(shares)].max(axis=0))
