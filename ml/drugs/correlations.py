"""Partial correlations of drugs with genes, given lineage and each line's general sensitivity."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.screens.blocks import blocks_of, gap_patterns, standardised
from oncomart.ml.screens.groups import MIN_GROUP

# The mean of fewer drugs is their own mechanisms, and holding it fixed would hide those.
MIN_DRUGS_FOR_GENERAL = 10
MIN_DEGREES = 8
# A profile of which less is left than this is all but a lineage.
MIN_FREE_SHARE = 1e-4


@dataclass(frozen=True)
class Residuals:
    """Profiles less the mean of each lineage, with 0 in the gaps."""

    values: np.ndarray
    patterns: np.ndarray
    """The distinct sets of measured lines."""
    pattern_of: np.ndarray
    lineages: np.ndarray
    """Lineages x lines. The last holds the lines of small and unknown lineages."""


@dataclass(frozen=True)
class Correlations:
    """Drugs x genes. A pair that cannot be tested has NaN for its `r`."""

    r: np.ndarray
    n_models: np.ndarray
    degrees: np.ndarray
    responses: np.ndarray
    """Drugs x lines, less all that is held fixed."""

    @property
    def z(self) -> np.ndarray:
        return self.r * np.sqrt(np.maximum(self.degrees, 0))


def lineage_members(lineages: pd.Series) -> np.ndarray:
    """Lineages too small to be a group are pooled: to hold one fixed is to delete its lines."""
    members = pd.get_dummies(lineages).to_numpy(np.float32).T
    members = members[members.sum(axis=1) >= MIN_GROUP]
    return np.vstack([members, 1 - members.sum(axis=0)])


def within_lineages(profiles: np.ndarray, lineages: np.ndarray) -> Residuals:
    present, values = np.isfinite(profiles), standardised(profiles)
    for block in blocks_of(len(values), 2048):
        counts = present[block].astype(np.float32) @ lineages.T
        means = values[block] @ lineages.T / np.maximum(counts, 1)
        values[block] -= (means @ lineages) * present[block]
    return Residuals(values, *gap_patterns(present), lineages)


def general_sensitivities(responses: np.ndarray) -> np.ndarray:
    """For each drug and line that it was tested in, the line's mean response to the other drugs."""
    present, values = np.isfinite(responses), np.nan_to_num(responses)
    if len(responses) < MIN_DRUGS_FOR_GENERAL:
        return np.where(present, np.float32(0), np.nan)
    others = (values.sum(axis=0, dtype=np.float64) - values) / np.maximum(
        present.sum(axis=0) - 1, 1
    )
    return np.where(present, others, np.nan).astype(np.float32)


def correlate(
    responses: np.ndarray, general: np.ndarray, genes: Residuals, min_lines: int
) -> Correlations:
    """Each drug with each gene, over the lines that both have.

    A gene's lineage means are those of all its lines, and not only of the drug's. That keeps the
    work to three matrix products, and can only make a correlation a little smaller.
    """
    present = np.isfinite(responses).astype(np.float32)
    free = within_lineages(responses, genes.lineages).values
    general = within_lineages(general, genes.lineages).values
    lengths = np.linalg.norm(general, axis=1, keepdims=True)
    general = general / np.where(lengths > 1e-3, lengths, np.inf)
    free -= general * (free * general).sum(axis=1, keepdims=True)

    n_models = (present @ genes.patterns.T)[:, genes.pattern_of]
    drug_squares = (np.square(free) @ genes.patterns.T)[:, genes.pattern_of]
    gene_squares = present @ np.square(genes.values).T - np.square(general @ genes.values.T)
    drug_lineages, gene_lineages = (
        (lines @ genes.lineages.T > 0).astype(np.float32) for lines in (present, genes.patterns)
    )
    n_lineages = (drug_lineages @ gene_lineages.T)[:, genes.pattern_of]
    degrees = n_models - n_lineages - (lengths > 1e-3) - 1
    is_tested = (n_models >= min_lines) & (degrees >= MIN_DEGREES)
    is_tested &= np.minimum(drug_squares, gene_squares) > MIN_FREE_SHARE * n_models
    scales = np.sqrt(np.where(is_tested, drug_squares * gene_squares, np.nan))
    return Correlations(np.clip(free @ genes.values.T / scales, -1, 1), n_models, degrees, free)
