"""Whether each replicate and screen worked, and is the line that its label says."""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from oncomart.ml.common import Mapper
from oncomart.ml.counts.library import MIN_ESSENTIALS, MIN_NONESSENTIALS, Library
from oncomart.ml.counts.pools import two_levels
from oncomart.ml.counts.robust import median
from oncomart.ml.counts.settings import CountsSettings

SCREEN = ["file", "screen", "model_id", "condition", "is_control_arm"]
"""What makes a screen. `condition` is empty text for a line without arms."""
NO_SCALE, NO_DEPLETION = "too few control genes to set a scale", "essential genes are not depleted"
# In a library of this many genes, most have no effect, so all guides should have one level.
GENOME_WIDE = 8000
# Unrelated lines' residuals correlate up to about this.
CHANCE_CLOSENESS = 0.15


class LateReferenceError(Exception):
    """The file, and why its reference cannot be the start of the screen."""


def separation(effects: np.ndarray, library: Library) -> dict[str, float]:
    """How far the essential controls lie below the nonessential ones."""
    known = ~np.isnan(effects)
    low, null = effects[library.essentials & known], effects[library.nonessentials & known]
    if len(low) < MIN_ESSENTIALS or len(null) < MIN_NONESSENTIALS:
        return {"gap": np.nan, "nnmd": np.nan, "control_auroc": np.nan}
    gap, deviation = median(null) - median(low), median(np.abs(null - median(null)))
    wins = (
        rankdata(np.concatenate([null, low]))[: len(null)].sum() - len(null) * (len(null) + 1) / 2
    )
    return {
        "gap": gap,
        "nnmd": -gap / max(deviation, 1e-6),
        "control_auroc": wins / len(null) / len(low),
    }


def gini(reads: np.ndarray) -> float:
    """Of log counts, as MAGeCK reports it."""
    logs = np.sort(np.log1p(reads, dtype=np.float64))
    ranks = 2 * np.arange(1, len(logs) + 1) - len(logs) - 1
    return float(ranks @ logs / (len(logs) * logs.sum())) if logs.any() else np.nan


def judge_replicates(library: Library, settings: CountsSettings, mapper: Mapper) -> pd.DataFrame:
    """`library.replicates` with their measures, and the `reason` for each that fails.

    A treatment may wipe out most guides and stop growth, so its arm is judged by depth alone.
    """
    rows = library.replicates
    items = list(zip(rows["column"], rows["references"], strict=True))
    measures, profiles = zip(
        *mapper(_measure, items, library, settings, label="replicates"), strict=True
    )
    rows, lfcs = rows.join(pd.DataFrame(measures)), np.array(profiles)
    is_control, is_scored = rows["is_control_arm"], gives_effects(rows)
    _refuse_late_references(rows[is_scored], library)
    depth = rows["reads_per_guide"].where(is_control, rows["reads_per_survivor"])
    faults = {
        "too few reads in its reference": is_scored
        & (rows["reference_reads"] < settings.min_reads_per_guide),
        "too few reads per guide": ~(depth >= settings.min_reads_per_guide),
        "too many guides with no reads": is_control
        & (rows["zero_share"] > settings.max_zero_share),
    }
    of_scale = {NO_SCALE: rows["nnmd"].isna(), NO_DEPLETION: rows["nnmd"] > settings.max_nnmd}
    rows["reason"] = (
        _first_fault(faults)
        .fillna(rows["two_levels"].where(is_scored))
        .fillna(_first_fault(of_scale).where(is_scored))
    )
    works = (rows["reason"].isna() & is_scored).to_numpy()
    rows["closer_to"], margins = _closer_lines(lfcs, rows["model_id"].to_numpy(), works)
    rows.loc[margins > settings.swap_margin, "reason"] = "closer to another line than to its own"
    rows["replicate_agreement"] = np.nan
    for _, own in rows.groupby(SCREEN):
        for row in own.index:
            others = own.index[own["reason"].isna() & (own.index != row)]
            if len(others):
                pair = pd.DataFrame({"own": lfcs[row], "others": lfcs[others].mean(axis=0)})
                rows.loc[row, "replicate_agreement"] = pair.corr().iloc[0, 1]
    return rows


def gives_effects(replicates: pd.DataFrame) -> pd.Series:
    """Gene effects come from the control arm, and need a reference."""
    return replicates["is_control_arm"] & replicates["references"].map(bool)


def _first_fault(faults: dict[str, pd.Series]) -> pd.Series:
    return pd.Series(np.select(list(faults.values()), list(faults), None), dtype="str")  # type: ignore[call-overload]


def _measure(
    replicate: tuple[int, tuple[int, ...]], library: Library, settings: CountsSettings
) -> tuple[dict[str, float | str | None], np.ndarray]:
    reads, start = library.counts[replicate[0]], library.reference(replicate[1])
    lfcs = np.log2(library.ratios(*replicate, settings.min_reference_reads))
    gene_lfcs = library.gene_means(lfcs)
    levels = _pool_fault(np.where(reads > 0, lfcs, np.nan), library)
    # A guide that the reference lacks too was never in this part of the library.
    is_held = ~np.isnan(reads) & ((reads > 0) | (start > 0) | (not start.any()))
    reads, n_guides = reads[is_held].astype(np.float64), is_held.sum() or np.nan
    measures = {
        "reads_per_guide": reads.sum() / n_guides,
        "reads_per_survivor": reads.sum() / max((reads > 0).sum(), 1),
        "reference_reads": start[is_held].sum() / n_guides,
        "zero_share": (reads == 0).sum() / n_guides,
        "gini": gini(reads),
        "two_levels": levels,
    }
    return measures | separation(gene_lfcs, library), gene_lfcs.astype(np.float32)


def _pool_fault(lfcs: np.ndarray, library: Library) -> str | None:
    """Pools that nothing names cannot be levelled, and one's genes would all look depleted."""
    neutral = [library.nonessentials]
    if len(library.genes) >= GENOME_WIDE:
        neutral.append(~library.essentials)
    order = np.argsort(library.guides["row_number"].to_numpy())
    for genes in neutral:
        if levels := two_levels(lfcs[order][library.per_guide(genes)[order]]):
            return (
                f"neutral guides lie at two levels, {levels[0]:.1f} and {levels[1]:.1f} in log2, "
                "like pools of different depth. Name each guide's pool in a column `pool`"
            )
    return None


def _refuse_late_references(rows: pd.DataFrame, library: Library) -> None:
    """A library is made without regard to essentiality, so its plasmid shows next to none."""
    for (file, columns), own in rows.dropna(subset="nnmd").groupby(["file", "references"]):
        reads = library.reference(columns)
        start = separation(library.gene_means(np.log2(reads + 1)), library)
        # A few controls differ in abundance by chance: this is the standard error of their AUROC.
        chance = np.sqrt((1 / library.essentials.sum() + 1 / library.nonessentials.sum()) / 12)
        is_reversed = (own["control_auroc"] < 0.3).any() and start["control_auroc"] > 0.6
        is_spent = start["gap"] > own["gap"].median() / 2 and start["control_auroc"] > 0.65
        if (is_reversed or is_spent) and start["control_auroc"] > 0.5 + 3 * chance:
            names = " + ".join(repr(library.samples[column]) for column in columns)
            raise LateReferenceError(
                file,
                f"the reference {names} looks like a late sample: essential genes are already "
                f"{2 ** start['gap']:.1f} times rarer in it than nonessential ones. Name the "
                "plasmid or day-0 column as the reference. To compare a sorted or treated sample "
                "with this one, name the two as arms in a sheet's column `condition`",
            )


def _closer_lines(
    lfcs: np.ndarray, lines: np.ndarray, works: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The line that a replicate resembles more than any replicate of its own, and by how much.

    All screens share their essential genes, so what is compared is the rest of each profile.
    """
    closer, margins = np.full(len(lines), None), np.zeros(len(lines))
    places, lines = np.flatnonzero(works), lines[works]
    if len(set(lines)) < 2:
        return closer, margins
    rest = np.nan_to_num(lfcs[works])
    rest -= rest.mean(axis=1, keepdims=True)
    common = rest.mean(axis=0)
    rest -= np.outer(rest @ common / (common @ common), common)
    rest /= np.linalg.norm(rest, axis=1, keepdims=True) + 1e-9
    closeness = rest @ rest.T
    np.fill_diagonal(closeness, np.nan)
    to_lines = pd.DataFrame(closeness).groupby(lines).agg("median")
    for at, line in enumerate(lines):
        own, others = np.fmax.reduce(closeness[at, lines == line]), to_lines[at].drop(line)
        if others.max() > max(own, CHANCE_CLOSENESS) and not np.isnan(own):
            closer[places[at]], margins[places[at]] = others.idxmax(), others.max() - own
    return closer, margins
