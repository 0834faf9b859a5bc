"""Each lineage or disease against the other lines, gene by gene.

The test is Mann and Whitney's. Profiles have long tails, and a t-test would call a small lineage
significant on the strength of one outlying line.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special, stats

from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.screens.blocks import blocks_of
from oncomart.ml.screens.groups import design_effect
from oncomart.ml.screens.settings import ScreensSettings

GENES_PER_BLOCK = 512


def compare_lineages(
    gene_ids: Sequence[str],
    profiles: np.ndarray,
    lineages: pd.Series,
    cutoffs: np.ndarray,
    settings: ScreensSettings,
    mapper: Mapper = serial,
    patients: np.ndarray | None = None,
) -> pd.DataFrame:
    """A row for each gene and lineage with enough lines on both sides.

    A line of unknown lineage is on neither side, and one is dependent below its own cutoff. The
    FDR is over the genes of one lineage. The name of `lineages`, such as `disease`, names the
    column of groups.
    """
    kind = str(lineages.name or "lineage")
    is_known = lineages.notna().to_numpy()
    members = pd.get_dummies(lineages[is_known], dtype=float)
    known = None if patients is None else patients[is_known]
    design_effects = np.array([design_effect(lines, known) for lines in members.to_numpy(float).T])
    genes, shared = np.asarray(gene_ids), (is_known, cutoffs, members, design_effects, settings)
    blocks = [(genes[block], profiles[block]) for block in blocks_of(len(genes), GENES_PER_BLOCK)]
    tests = pd.concat(
        mapper(_compare_block, blocks, *shared, label=f"{kind}s"),
        ignore_index=True,
    )
    if tests.empty:
        raise TooLittleDataError(
            f"no {kind} has {settings.lineage_min_lines} screened cell lines "
            f"and as many of other {kind}s to compare them with"
        )
    by_lineage = tests.groupby("lineage")["p_value"]
    tests["fdr"] = by_lineage.transform(stats.false_discovery_control)
    return tests.rename(columns={"lineage": kind})


def _compare_block(
    block: tuple[np.ndarray, np.ndarray],
    is_known: np.ndarray,
    cutoffs: np.ndarray,
    members: pd.DataFrame,
    design_effects: np.ndarray,
    settings: ScreensSettings,
) -> pd.DataFrame:
    gene_ids, profiles = block[0], block[1][:, is_known]
    present = ~np.isnan(profiles)
    values = np.where(present, profiles, 0).astype(np.float64)

    def inside_and_outside(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inside = cells @ members.to_numpy(float)
        return inside, cells.sum(axis=1, keepdims=True) - inside

    n_in, n_out = inside_and_outside(present)
    n = present.sum(axis=1, keepdims=True)
    sum_in, sum_out = inside_and_outside(values)
    dependent_in, dependent_out = inside_and_outside(profiles < cutoffs[is_known])
    # Gaps rank last, so the measured lines get the ranks that they have among themselves.
    ranks = stats.rankdata(np.where(present, values, np.inf), axis=1)
    ranks = (ranks - (n + 1) / 2) * present
    with np.errstate(divide="ignore", invalid="ignore"):
        mean_in, mean_out = sum_in / n_in, sum_out / n_out
        squares = np.square(values).sum(axis=1, keepdims=True)
        within = squares - sum_in * mean_in - sum_out * mean_out
        # What is left of a profile that is constant on both sides is rounding.
        pooled_sd = np.sqrt(np.where(within > 1e-12 * squares, within, np.nan) / (n - 2))
        variance = n_in * n_out / (n * (n - 1)) * np.square(ranks).sum(axis=1, keepdims=True)
        excess = abs(inside_and_outside(ranks)[0]) - 0.5
        p_value = np.where(
            excess > 0, 2 * special.ndtr(-excess / np.sqrt(variance * design_effects)), 1
        )
    tested = np.nonzero(np.minimum(n_in, n_out) >= settings.lineage_min_lines)
    columns = {
        "n_models": n_in.astype(int),
        "n_dependent": dependent_in.astype(int),
        "n_other_models": n_out.astype(int),
        "n_other_dependent": dependent_out.astype(int),
        "mean_effect": mean_in,
        "other_mean_effect": mean_out,
        "effect_size": (mean_in - mean_out) / pooled_sd,
        "p_value": p_value,
    }
    return pd.DataFrame(
        {"gene_id": gene_ids[tested[0]], "lineage": members.columns[tested[1]]}
        | {name: cells[tested] for name, cells in columns.items()}
    )
