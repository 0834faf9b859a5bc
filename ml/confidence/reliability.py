"""The two signs that a profile will replicate: it outgrows noise, and its guides move together."""

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.dependencies.classes import without_quality
from oncomart.ml.dependencies.lines import centre_and_spread
from oncomart.ml.screens.blocks import blocks_of, standardised

MIN_LINES = 10
GENES_PER_BLOCK = 512


def spreads(
    profiles: np.ndarray, is_nonessential: np.ndarray, covariates: np.ndarray
) -> pd.DataFrame:
    """`spread`: log2 of a profile's SD, with each line in units of its own noise. 0 is noise."""
    residuals = without_quality(profiles, covariates)
    noise = centre_and_spread(residuals[is_nonessential])[1]
    # Without enough controls, the typical gene is taken for noise.
    noise = np.where(noise > 0, noise, centre_and_spread(residuals)[1])
    squares = np.square(residuals / np.where(noise > 0, noise, np.nan).astype(np.float32))
    n = np.isfinite(squares).sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        total = np.nansum(squares, axis=1, dtype=np.float64)
        total = np.where((n >= MIN_LINES) & (total > 1e-6 * n), total, np.nan)
        relative_error = np.sqrt(np.nansum(squares**2, axis=1, dtype=np.float64) / total**2 - 1 / n)
        return pd.DataFrame(
            {"spread": np.log2(total / (n - 1)) / 2, "spread_se": relative_error / (2 * np.log(2))}
        )


def guide_reliabilities(lfcs: np.ndarray, guides: pd.DataFrame) -> pd.DataFrame:
    """Cronbach's alpha of each gene's guides: the mean reliability over all splits into halves.

    `guides` has `gene_id` and each guide's `row` of `lfcs`, by gene. Screen quality moves all
    guides together, so each line's level and its depth of depletion are taken out first.
    """
    covariates = _level_and_depth(lfcs)
    gene_ids, starts = np.unique(guides["gene_id"].to_numpy(), return_index=True)
    edges, rows = np.append(starts, len(guides)), guides["row"].to_numpy()
    found = [np.empty((0, 2))]
    for block in blocks_of(len(gene_ids), GENES_PER_BLOCK):
        own = edges[block.start : block.stop + 1]
        residuals = without_quality(lfcs[rows[own[0] : own[-1]]], covariates)
        values = np.nan_to_num(residuals)
        n_guides = len(values)
        by_gene = sparse.csr_array((np.ones(n_guides), np.arange(n_guides), own - own[0]))
        counts, sums, squares = (
            by_gene @ cells for cells in (np.isfinite(residuals), values, np.square(values))
        )
        with np.errstate(divide="ignore", invalid="ignore"):
            # Per line: the variance of its mean of guides, and the part of it that guides share.
            total = np.where(counts > 1, np.square(sums / counts), 0)
            shared = np.where(counts > 1, (sums**2 - squares) / (counts * (counts - 1)), 0)
            variance = np.where((counts > 1).sum(axis=1) >= MIN_LINES, total.sum(axis=1), np.nan)
            variance[variance < 1e-9] = np.nan
            alpha = shared.sum(axis=1) / variance
            error = np.linalg.norm(shared - alpha[:, None] * total, axis=1) / variance
        found.append(np.column_stack([np.maximum(alpha, -1), np.minimum(error, 1)]))
    columns = ["guide_reliability", "guide_reliability_se"]
    return pd.DataFrame(np.vstack(found), columns=columns).assign(gene_id=gene_ids)


def _level_and_depth(lfcs: np.ndarray) -> np.ndarray:
    """Orthonormal: each line's median of the flatter half of guides, and of the deepest tenth."""
    means = np.nansum(lfcs, axis=1) / np.maximum(np.isfinite(lfcs).sum(axis=1), 1)
    order = np.argsort(means, kind="stable")
    sets = order[len(order) // 2 :], order[: len(order) // 10]
    levels = [centre_and_spread(lfcs[rows[:: len(rows) // 2000 + 1]])[0] for rows in sets]
    _, strengths, basis = np.linalg.svd(standardised(np.array(levels)), full_matrices=False)
    return basis[strengths > 1e-3]
