"""Which features of a cell line go with its need for a gene, beyond lineage and screen quality."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from oncomart.ml.biomarkers.tails import LineageShuffle
from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.screens.blocks import blocks_of, gap_patterns, keep_best, standardised, varies
from oncomart.ml.screens.groups import MIN_GROUP, design_effect, false_discovery_rates
from oncomart.ml.screens.reasons import too_few_lines
from oncomart.ml.screens.settings import ScreensSettings

# From the likeliest to be a cause to the least. A feature is tested in the first that holds it.
FAMILIES = ("own", "paralog", "partner", "lineage", "genome-wide")
OWN, LINEAGE = 0, 3
KINDS = ("copy_number", "disease", "expression", "lineage", "mutation")
# The kinds of the `lineage` family, for which lineage cannot be held fixed.
ORIGINS = ("disease", "lineage")
YES_OR_NO = (*ORIGINS, "mutation")
GENES_PER_BLOCK, ROWS_PER_BLOCK = 256, 2048
KEPT_PER_FAMILY = 10
MIN_DEGREES = 8
MIN_LINES = MIN_DEGREES + 2
# A feature of which less is left than this is all but a lineage or a batch.
MIN_FREE_SHARE = 0.01
# An earlier family leads if it explains this share of what the gene's strongest feature does.
LEADING_SHARE = 0.5


@dataclass(frozen=True)
class Genes:
    profiles: np.ndarray
    related: Sequence[Sequence[np.ndarray]]
    """Per gene, the feature rows of itself, of its paralogs and of its partners."""
    is_searched: np.ndarray
    """Whether it is tested against lineages and all other features too."""


@dataclass(frozen=True)
class _Panel:
    free: np.ndarray
    """Features x lines, standardised, less what is held fixed."""
    squares: np.ndarray
    """Their sums over all the lines."""
    is_testable: np.ndarray
    kinds: np.ndarray
    quality: np.ndarray
    lineages: np.ndarray


def find_biomarkers(
    genes: Genes,
    features: np.ndarray,
    kinds: np.ndarray,
    quality: np.ndarray,
    settings: ScreensSettings,
    mapper: Mapper = serial,
    patients: np.ndarray | None = None,
) -> pd.DataFrame:
    """Every test of a gene's own features, and the others that hold, by `gene` and `feature_row`.

    `features` and the `quality` covariates have a column per line. Lineages are features too.
    The FDR is over all genes' tests of one family and kind of feature.
    """
    if features.shape[1] < MIN_LINES:
        raise TooLittleDataError(too_few_lines(MIN_LINES, features.shape[1]))
    panel = _prepare(features, kinds, quality)
    order = np.argsort(~genes.is_searched, kind="stable")
    blocks = [
        (at, Genes(genes.profiles[at], [genes.related[gene] for gene in at], genes.is_searched[at]))
        for at in (order[block] for block in blocks_of(len(order), GENES_PER_BLOCK))
    ]
    shared = panel, settings.biomarker_fdr, patients
    tested = list(mapper(_test_block, blocks, *shared, label="biomarkers"))
    n_tests = np.sum([counts for _, counts in tested], axis=0)
    if not n_tests.any():
        raise TooLittleDataError("no gene and feature both vary over enough lines to be tested")
    found = pd.DataFrame(
        [row for rows, _ in tested for row in rows],
        columns=["gene", "family", "feature_row", "p_value", "slope"],
    ).astype({"gene": int, "family": int, "feature_row": int, "p_value": float, "slope": float})
    found["fdr"] = np.nan
    for (family, kind), rows in found.groupby(["family", panel.kinds[found["feature_row"]]]):
        p_values = rows["p_value"].to_numpy()
        fdr = false_discovery_rates(p_values, p_values * n_tests[family, kind])
        found.loc[rows.index, "fdr"] = fdr
    found = found[(found["fdr"] < settings.biomarker_fdr) | (found["family"] == OWN)]
    parts = blocks_of(len(found), ROWS_PER_BLOCK) or [slice(0)]
    found = pd.concat(_describe(found[part], genes.profiles, features, kinds) for part in parts)
    is_large = found["effect_size"].abs() >= settings.biomarker_min_effect
    found["is_supported"] = is_large & (found["fdr"] < settings.biomarker_fdr)
    found = found[found["is_supported"] | (found["family"] == OWN)]

    # That one lineage needs a gene less does not say which lines need it, so it never leads.
    is_spared = (found["family"] == LINEAGE) & (found["effect_size"] > 0)
    explained = found["correlation"] ** 2 * (found["is_supported"] & ~is_spared)
    leads = explained >= LEADING_SHARE * explained.groupby(found["gene"]).transform("max")
    keys = (
        -explained,
        found["family"].where(leads, len(FAMILIES)),
        is_spared,
        ~found["is_supported"],
    )
    found = found.iloc[np.lexsort((found["p_value"], *keys, found["gene"]))]
    return found.assign(
        rank=found.groupby("gene").cumcount() + 1, family=np.array(FAMILIES)[found["family"]]
    )


def _values(features: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """A mutation counts once, however many a line has."""
    return np.where(np.isin(kinds, YES_OR_NO)[:, None], np.sign(features), features)


def _prepare(features: np.ndarray, kinds: np.ndarray, quality: np.ndarray) -> _Panel:
    """Lineages too small to be a group are pooled: to hold one fixed is to delete its lines."""
    lineages = (features[kinds == "lineage"] > 0).astype(float)
    lineages = lineages[lineages.sum(axis=1) >= MIN_GROUP]
    quality = np.vstack([np.ones(features.shape[1]), quality])
    bases = [_basis(rows).astype(np.float32) for rows in (quality, np.vstack([quality, lineages]))]
    free, is_testable = np.empty(features.shape, np.float32), np.empty(len(features), bool)
    for block in blocks_of(len(features), ROWS_PER_BLOCK):
        values = _values(features[block], kinds[block])
        n, n_with = np.isfinite(values).sum(axis=1), (values > 0).sum(axis=1)
        values, is_lineage = standardised(values), np.isin(kinds[block], ORIGINS)
        for rows, basis in zip((is_lineage, ~is_lineage), bases, strict=True):
            values[rows] -= values[rows] @ basis.T @ basis
        is_rare = np.isin(kinds[block], YES_OR_NO) & (np.minimum(n_with, n - n_with) < MIN_GROUP)
        is_free = np.square(values).sum(axis=1) > MIN_FREE_SHARE * n
        free[block], is_testable[block] = values, is_free & ~is_rare & (n >= MIN_DEGREES)
    (squares,) = _squares(free, np.ones_like(free[:1]))
    return _Panel(free, squares, is_testable, np.searchsorted(KINDS, kinds), quality, lineages)


def _squares(free: np.ndarray, patterns: np.ndarray) -> np.ndarray:
    parts = blocks_of(len(free), ROWS_PER_BLOCK // 8)
    return np.hstack([patterns @ np.square(free[part]).T for part in parts])


def _test_block(
    block: tuple[np.ndarray, Genes], panel: _Panel, level: float, patients: np.ndarray | None
) -> tuple[list[tuple[int, int, int, float, float]], np.ndarray]:
    """The tests worth keeping, and how many were made of each family and kind."""
    numbers, genes = block
    present = np.isfinite(genes.profiles)
    patterns, pattern_of = gap_patterns(present)
    residuals, degrees = _hold_fixed(genes.profiles, patterns, pattern_of, panel)
    is_origin = np.isin(panel.kinds, np.searchsorted(KINDS, ORIGINS))
    wide = np.flatnonzero(is_origin), np.arange(len(panel.free))
    if genes.is_searched.any():
        all_products = residuals[1] @ panel.free.T
        all_squares = panel.squares[None] if present.all() else _squares(panel.free, patterns)

    found, n_tests = [], np.zeros((len(FAMILIES), len(KINDS)), int)
    for gene in np.flatnonzero(varies(genes.profiles) & (degrees[1] >= MIN_DEGREES)).tolist():
        is_open, lines = panel.is_testable.copy(), present[gene]
        held = panel.lineages if lines.all() else panel.lineages.compress(lines, axis=1)
        lineages, own_patients = (held[:0], held), None if patients is None else patients[lines]
        families = [*genes.related[gene], *(wide if genes.is_searched[gene] else ())]
        for family, members in enumerate(families):
            rows, side = members[is_open[members]], int(family != LINEAGE)
            is_open[rows], residual = False, residuals[side, gene]
            if not len(rows) or residual @ residual < 1e-8:
                continue
            if genes.is_searched[gene] and side:
                products, squares = all_products[gene][rows], all_squares[pattern_of[gene]][rows]
            else:
                free = panel.free[rows]
                products, squares = free @ residual, np.square(free) @ patterns[pattern_of[gene]]
            n_tests[family] += np.bincount(panel.kinds[rows], minlength=len(KINDS))
            slopes = products / np.maximum(squares, 1e-3)
            shares = slopes * products / (residual @ residual)
            best = np.empty(len(rows) if family == OWN else KEPT_PER_FAMILY, np.int64)
            keep_best(shares, best)
            best = best[best >= 0]
            by_t = special.betainc(degrees[side, gene] / 2, 0.5, np.maximum(1 - shares[best], 0))
            # A larger p-value would not pass even if every gene's kept features did.
            limit = level * len(best) / len(rows)
            shuffle = None
            for at, p_value in zip(best, by_t.tolist(), strict=True):
                if p_value <= limit:
                    shuffle = shuffle or LineageShuffle(residual[lines], lineages[side])
                    feature = panel.free[rows[at]][lines]
                    shuffled = shuffle.p_value(feature, design_effect(feature, own_patients))
                    found.append(
                        (numbers[gene], family, rows[at], max(p_value, shuffled), slopes[at])
                    )
                elif family == OWN:
                    found.append((numbers[gene], family, rows[at], p_value, slopes[at]))
    return found, n_tests


def _hold_fixed(
    profiles: np.ndarray, patterns: np.ndarray, pattern_of: np.ndarray, panel: _Panel
) -> tuple[np.ndarray, np.ndarray]:
    """Residuals and degrees of freedom: given screen quality, and given lineage too."""
    residuals, degrees = np.zeros((2, *profiles.shape), np.float32), np.zeros((2, len(profiles)))
    for number, pattern in enumerate(patterns):
        genes = pattern_of == number
        values = np.nan_to_num(profiles[genes]).astype(np.float64)
        for side, fixed in enumerate((panel.quality, np.vstack([panel.quality, panel.lineages]))):
            basis = _basis(fixed * pattern)
            residuals[side, genes] = values - values @ basis.T @ basis
            degrees[side, genes] = pattern.sum() - len(basis) - 1
    return residuals, degrees


def _describe(
    found: pd.DataFrame, profiles: np.ndarray, features: np.ndarray, kinds: np.ndarray
) -> pd.DataFrame:
    """Adds the counts, the plain correlation, and the slope in the feature's own unit."""
    kinds = kinds[found["feature_row"]]
    x, y = _values(features[found["feature_row"]], kinds), profiles[found["gene"]]
    is_binary, is_shared = np.isin(kinds, YES_OR_NO), np.isfinite(x) & np.isfinite(y)
    share = (x > 0).sum(axis=1) / np.isfinite(x).sum(axis=1)
    n, n_with = is_shared.sum(axis=1), (is_shared & (x > 0)).sum(axis=1)
    x, y = (standardised(np.where(is_shared, side, np.nan)) for side in (x, y))
    return found.assign(
        effect_size=found["slope"] / np.sqrt(np.where(is_binary, share * (1 - share), 1)),
        correlation=np.einsum("ij,ij->i", x, y, dtype=np.float64) / np.maximum(n, 1),
        n_models=n,
        n_with=pd.Series(n_with, found.index, "Int64").where(is_binary),
    )


def _basis(rows: np.ndarray) -> np.ndarray:
    """Orthonormal rows that span these."""
    strengths, vectors = np.linalg.eigh(rows @ rows.T)
    is_kept = strengths > 1e-9
    return vectors[:, is_kept].T @ rows / np.sqrt(strengths[is_kept])[:, None]
