"""Puts a file's measure of response on one scale, on which lower means more sensitive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from oncomart.ml.drugs.correlations import Residuals, correlate, general_sensitivities
from oncomart.ml.screens.blocks import blocks_of, standardised, varies

# The words in a header or a file's name that give a measure away, and its sensitive end.
NAMES = {
    "high": r"p(ic|ec|gi)50|aac|aoc|actarea|activity area|dss\d?|inhibition",
    "low": r"(ln|log\d*)?(ic|ec|gi)50|(log\d*)?auc|area under curve|viability|lfc|z score"
    r"|log ?fold ?change|repurposing",
}
# No area under a curve or viability has a 99th percentile this far above its 5th percentile
# and its median. A concentration has.
CONCENTRATION_RANGE, CONCENTRATION_SKEW = 30, 3
# Chance gives this many standard errors once in 370 files.
DECISIVE_Z = 3
# One or two drugs may be agonists, or have the wrong target listed.
MIN_TARGETS_TO_OVERRULE = 3
ASSAYS_CHECKED, ASSAYS_PER_BLOCK = 512, 128
# A standard deviation over fewer lines is no scale.
MIN_LINES = 5


@dataclass(frozen=True)
class Direction:
    sensitive: str | None
    """`low` or `high`: which values mean that a drug kills a line."""
    evidence: str
    target_z: float
    warning: str | None = None


def are_concentrations(values: np.ndarray, name: str) -> bool:
    """Whether these are raw IC50s or their like, whose few huge values would decide everything."""
    measured = values[np.isfinite(values)]
    if not len(measured) or measured.min() <= 0:
        return False
    low, median, high = np.quantile(measured, [0.05, 0.5, 0.99])
    is_skewed = high > CONCENTRATION_SKEW * median
    return bool(is_skewed and (high > CONCENTRATION_RANGE * low or "50" in name))


def on_one_scale(values: np.ndarray) -> np.ndarray:
    """Each assay in standard deviations from its mean, or blank if it has no scale."""
    has_scale = varies(values) & (np.isfinite(values).sum(axis=1) >= MIN_LINES)
    return np.where(np.isfinite(values) & has_scale[:, None], standardised(values), np.nan)


def named_direction(name: str) -> str | None:
    words = re.sub(r"[\W_]+", " ", name.lower())
    return next((end for end, known in NAMES.items() if re.search(rf"\b({known})\b", words)), None)


def find_direction(
    name: str,
    stated: str | None,
    responses: np.ndarray,
    targets: Sequence[np.ndarray],
    genes: Residuals,
    min_lines: int,
) -> Direction:
    """The manifest decides, then the drugs' targets, then the measure's name, then other genes.

    Names mislead: some sources call the area above the curve its AUC.
    """
    by_target, strongest = _signs(responses, targets, genes, min_lines)
    target_z = by_target.sum() / np.sqrt(len(by_target)) if len(by_target) else np.nan
    shown, named = _sensitive_end(target_z), named_direction(name)
    if stated:
        doubt = f"`sensitive` is {stated}, but the drugs' targets show that it is {shown}. Check it"
        return Direction(
            stated, "the manifest", target_z, doubt if shown not in (None, stated) else None
        )
    if shown and named in (None, shown):
        return Direction(shown, "the drugs' targets", target_z)
    if shown:
        is_overruled = len(by_target) >= MIN_TARGETS_TO_OVERRULE
        end, evidence = (shown, "the drugs' targets") if is_overruled else (named, "its name")
        doubt = (
            f"its name says that sensitive lines have {named} values, and the drugs' targets say "
            f"{shown}. It was read as {end}. Settle it with the option `sensitive`"
        )
        return Direction(end, evidence, target_z, doubt)
    if named:
        return Direction(named, "its name", target_z)
    if end := _sensitive_end(strongest.sum() / np.sqrt(max(len(strongest), 1))):
        return Direction(end, "the signs of its strongest correlations with genes", target_z)
    doubt = (
        "it is left out, because nothing shows whether low or high values mean that a drug kills "
        "a line. Say so in the option `sensitive`"
    )
    return Direction(None, "nothing", target_z, doubt)


def _sensitive_end(z: float) -> str | None:
    return "low" if z >= DECISIVE_Z else "high" if z <= -DECISIVE_Z else None


def _signs(
    responses: np.ndarray, targets: Sequence[np.ndarray], genes: Residuals, min_lines: int
) -> tuple[np.ndarray, np.ndarray]:
    """The mean z of each target gene, and the sign of each gene that is clearly a drug's best.

    A gene counts once, since the drugs of one target are not independent evidence.
    """
    general = general_sensitivities(responses)
    chosen = np.argsort([not len(own) for own in targets], kind="stable")[:ASSAYS_CHECKED]
    clear_z = -special.ndtri(0.005 / max(len(genes.values), 1))
    of_targets, of_best = [], []
    for block in blocks_of(len(chosen), ASSAYS_PER_BLOCK):
        assays = chosen[block]
        evidence = correlate(responses[assays], general[assays], genes, min_lines).z
        for assay, z in zip(assays, evidence, strict=True):
            of_targets += [(gene, z[gene]) for gene in targets[assay] if np.isfinite(z[gene])]
            best = np.argmax(abs(np.nan_to_num(z)))
            of_best += [(best, np.sign(z[best]))] if abs(z[best]) > clear_z else []
    by_target, strongest = (
        pd.DataFrame(pairs, columns=["gene", "z"]).groupby("gene")["z"].mean().to_numpy(float)
        for pairs in (of_targets, of_best)
    )
    return by_target, strongest
