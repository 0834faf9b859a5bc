"""Each gene's strongest correlates, over the lines that both genes have."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.kernel_cache import njit
from oncomart.ml.screens.blocks import (
    CONSTANT_SHARE,
    blocks_of,
    gap_patterns,
    keep_best,
    standardised,
)
from oncomart.ml.screens.settings import ScreensSettings

# At 18,000 genes a block's products take 18 MB, and six times that if every gene has its own gaps.
GENES_PER_BLOCK = 256


def codependencies(
    gene_ids: Sequence[str],
    profiles: np.ndarray,
    settings: ScreensSettings,
    mapper: Mapper = serial,
) -> pd.DataFrame:
    """Correlates of either sign, ranked by |r| x sqrt(lines - 1).

    By |r| alone, the chance correlations of a gene with few lines would head every list.
    """
    blocks = blocks_of(len(profiles), GENES_PER_BLOCK)
    values = np.vstack([standardised(profiles[block]) for block in blocks])
    patterns, pattern_of = gap_patterns(~np.isnan(profiles))
    squares, commonest = np.square(values), np.bincount(pattern_of).argmax()
    # Most blocks have no other gaps than the commonest, so those sums are made once.
    usual = commonest, *(patterns[[commonest]] @ side.T for side in (values, squares))
    shared = (values, squares, patterns, pattern_of, usual, settings)
    found = np.vstack(list(mapper(_correlate_block, blocks, *shared, label="codependencies")))
    genes, ranks = np.nonzero(found[:, :, 0] >= 0)
    if not len(genes):
        raise TooLittleDataError(
            f"no two genes both vary over {settings.min_shared_lines} shared cell lines"
        )
    partners, counts, r = found[genes, ranks].T
    names = pd.Index(gene_ids)
    return pd.DataFrame(
        {
            "gene_id": names[genes],
            "partner_id": names[partners.astype(int)],
            "rank": ranks + 1,
            "correlation": r,
            "n_models": counts.astype(int),
            "p_value": special.betainc(counts / 2 - 1, 0.5, 1 - r**2),
        }
    )


def _correlate_block(
    block: slice,
    values: np.ndarray,
    squares: np.ndarray,
    patterns: np.ndarray,
    pattern_of: np.ndarray,
    usual: tuple[int, np.ndarray, np.ndarray],
    settings: ScreensSettings,
) -> np.ndarray:
    """Genes x rank x (partner's row or -1, shared lines, r)."""
    used, local_pattern = np.unique(pattern_of[block], return_inverse=True)
    masks = patterns[used]
    products = values[block] @ values.T
    own_sums, own_squares = values[block] @ patterns.T, squares[block] @ patterns.T
    counts, (commonest, other_sums, other_squares) = masks @ patterns.T, usual
    if used.tolist() != [commonest]:
        other_sums, other_squares = masks @ values.T, masks @ squares.T
    found = np.empty((len(products), settings.top_codependencies, 3))
    for gene, mask in enumerate(local_pattern):
        _best_partners(
            block.start + gene,
            products[gene],
            (counts[mask], own_sums[gene], own_squares[gene]),
            (other_sums[mask], other_squares[mask]),
            pattern_of,
            settings.min_shared_lines,
            found[gene],
        )
    return found


@njit(cache=True, nogil=True, error_model="numpy")
def _best_partners(
    gene: int,
    products: np.ndarray,
    by_pattern: tuple[np.ndarray, np.ndarray, np.ndarray],
    by_partner: tuple[np.ndarray, np.ndarray],
    pattern_of: np.ndarray,
    min_lines: int,
    found: np.ndarray,
) -> None:
    """Sums of the gene's values go by the partner's gaps; the partner's, by the gene's gaps."""
    counts, own_sums, own_squares = by_pattern
    other_sums, other_squares = by_partner
    r, strength = np.empty(len(products)), np.empty(len(products), np.float32)
    for partner in range(len(products)):
        pattern = np.uint64(pattern_of[partner])
        n, x, y = np.float64(counts[pattern]), own_sums[pattern], other_sums[partner]
        share = 1 / n
        spread_x = own_squares[pattern] - share * x * x
        spread_y = other_squares[partner] - share * y * y
        r[partner] = (products[partner] - share * x * y) / np.sqrt(spread_x * spread_y)
        is_usable = (n >= min_lines) & (min(spread_x, spread_y) > CONSTANT_SHARE * n)
        strength[partner] = r[partner] ** 2 * (n - 1) if is_usable else 0
    strength[gene] = 0
    best = np.empty(len(found), np.int64)
    keep_best(strength, best)
    for rank in range(len(best)):
        partner = best[rank]
        found[rank, 0] = partner
        found[rank, 1] = counts[pattern_of[partner]]
        found[rank, 2] = max(-1.0, min(1.0, r[partner]))
