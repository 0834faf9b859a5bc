"""What each cell line's own controls say of its screen, and so of every effect in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.screens.blocks import standardised, varies
from oncomart.ml.screens.settings import ScreensSettings

MAD_TO_SD = 1.4826
# A robust SD of fewer genes is off by a sixth or more, so such a list is topped up.
AMPLE_CONTROLS = 50
MIN_CONTROLS = 10
# Controls that all have one value were rounded: no screen is this clean.
MIN_NOISE = 0.02
CUTOFF_RANGE = 5
FLAT_WITHIN, ESSENTIAL_BELOW = 0.25, -0.7
# Essential genes where the matrix holds none: the scale's -1, and about DepMap's spread.
ASSUMED_ESSENTIALS = (-1.0, 0.45)
# About 2,000 of a line's 18,000 genes. Fixed, so that a library's make-up moves no probability.
PRIOR = 0.1
# Controls have long tails, where a normal curve would be far too sure.
TAIL_DEGREES = 4
# Replicates of one line differ by a hundred times this share of their variance over genes.
COPY_DISTANCE = 0.0025
GENES_TO_TELL_COPIES = 2000
LINES_PER_COVARIATE, MAX_COVARIATES = 12, 8


@dataclass(frozen=True)
class Controls:
    """Masks over genes. They set scales and nulls, and never a gene's own result."""

    is_nonessential: np.ndarray
    is_essential: np.ndarray


def screen_lines(
    profiles: np.ndarray,
    names: Sequence[str],
    listed: Controls,
    settings: ScreensSettings,
    scale_fault: str | None = None,
) -> tuple[pd.DataFrame, Controls]:
    """A row for each line (column) as `judge_lines` gives it, and the controls that were used.

    A copy of another line is not `is_used`: it would count as evidence a second time. Without
    a known scale no line is judged, and `scale_fault` is the reason.
    """
    sources = originals(profiles)
    is_copy = sources != np.arange(len(sources))
    if scale_fault:
        controls = Controls(*np.zeros((2, len(profiles)), bool))
    else:
        controls = topped_up(profiles.compress(~is_copy, axis=1), listed, settings)
    lines = judge_lines(profiles, controls, settings)
    if scale_fault:
        lines.loc[lines["is_used"], "reason"] = scale_fault
    lines.loc[is_copy, "reason"] = [f"a copy of {names[line]}" for line in sources[is_copy]]
    lines.loc[is_copy, "dependency_cutoff"] = np.nan
    lines["is_used"] &= ~is_copy & np.isfinite(profiles).any(axis=0)
    return lines, controls


def originals(profiles: np.ndarray) -> np.ndarray:
    """For each line (column), the first line that it is a copy of, or else itself."""
    sample = profiles[:: max(1, len(profiles) // GENES_TO_TELL_COPIES)].astype(np.float64)
    present, values = np.isfinite(sample).astype(float), np.nan_to_num(sample)
    counts, sums, squares = present.T @ present, values.T @ present, np.square(values).T @ present
    distance = squares + squares.T - 2 * values.T @ values
    spread = squares - np.square(sums) / np.maximum(counts, 1)
    is_copy = (distance < COPY_DISTANCE * spread) & (counts >= MIN_CONTROLS)
    return (is_copy | np.eye(len(is_copy), dtype=bool)).argmax(axis=1)


def topped_up(profiles: np.ndarray, listed: Controls, settings: ScreensSettings) -> Controls:
    """Adds to a short list the genes that behave like it in the median line.

    Over a few lines that would pick genes for their noise, and so understate it.
    """
    if np.isfinite(profiles).any(axis=0).sum() < settings.class_min_lines:
        return listed
    medians = medians_of(profiles.T)
    flat, deep = abs(medians) < FLAT_WITHIN, medians < ESSENTIAL_BELOW
    nonessential, essential = listed.is_nonessential, listed.is_essential
    return Controls(
        nonessential | (flat & ~essential & (nonessential.sum() < AMPLE_CONTROLS)),
        essential | (deep & ~nonessential & (essential.sum() < AMPLE_CONTROLS)),
    )


def judge_lines(
    profiles: np.ndarray, controls: Controls, settings: ScreensSettings
) -> pd.DataFrame:
    """Per line: both controls' centre and spread, and its `dependency_cutoff` or else a `reason`.

    A screen that is shown to have failed is not `is_used`. One that cannot be judged still is.
    """
    centre, noise = centre_and_spread(profiles[controls.is_nonessential])
    depth, breadth = centre_and_spread(profiles[controls.is_essential])
    noise = np.where((noise == 0) & np.isnan(depth), np.nan, np.maximum(noise, MIN_NOISE))
    lines = pd.DataFrame(
        {
            "nonessential_median": centre,
            "nonessential_sd": noise,
            "essential_median": depth,
            "essential_sd": breadth,
            "separation": (centre - depth) / noise,
        }
    )
    is_flat = ~varies(profiles.T) & (np.isfinite(profiles).sum(axis=0) >= MIN_CONTROLS)
    has_failed = lines["separation"].to_numpy() < settings.min_separation
    assumed = (centre - ASSUMED_ESSENTIALS[0]) / noise
    faults = {
        "every gene has the same effect": is_flat,
        "its essential genes do not stand out from its noise": has_failed,
        f"its noise is unknown without {MIN_CONTROLS} nonessential genes": np.isnan(noise),
        "an effect of -1 is within its noise": np.isnan(depth)
        & (assumed < settings.min_separation),
    }
    reasons = np.select(list(faults.values()), list(faults), "")
    lines["reason"] = pd.Series(reasons, dtype=object).where(reasons != "")
    grid = np.linspace(centre, centre - CUTOFF_RANGE, 1000 * CUTOFF_RANGE + 1)
    is_likely = dependency_probabilities(grid, lines) > 0.5
    cutoff = np.where(is_likely.any(axis=0), grid[is_likely.argmax(axis=0), lines.index], np.nan)
    lines.loc[np.isnan(cutoff) & (reasons == ""), "reason"] = "no effect is likely a dependency"
    return lines.assign(
        dependency_cutoff=np.minimum(cutoff, settings.dependency_threshold),
        is_used=~(is_flat | has_failed),
    )


def dependency_probabilities(profiles: np.ndarray, lines: pd.DataFrame) -> np.ndarray:
    """The chance that an effect is one of its line's essential genes, not its nonessential ones.

    Each is a Student-t. The essentials' is level below its centre, so the chance only rises with
    depletion. NaN in a line that has a `reason`.
    """
    usable = lines.filter(like="essential_").where(lines["reason"].isna()).astype(np.float32)
    centre, noise = usable["nonessential_median"].to_numpy(), usable["nonessential_sd"].to_numpy()
    depth = usable["essential_median"].fillna(ASSUMED_ESSENTIALS[0]).to_numpy()
    breadth = np.maximum(usable["essential_sd"].fillna(ASSUMED_ESSENTIALS[1]).to_numpy(), noise)
    null = TAIL_DEGREES + np.square(np.minimum(profiles - centre, 0) / noise)
    essential = TAIL_DEGREES + np.square(np.maximum(profiles - depth, 0) / breadth)
    odds = PRIOR / (1 - PRIOR) * noise / breadth * (null / essential) ** ((TAIL_DEGREES + 1) / 2)
    return odds / (1 + odds)


def quality_covariates(lines: pd.DataFrame, confounders: np.ndarray) -> np.ndarray:
    """Covariates x lines: the leading components of what is known of each screen's quality."""
    own = lines[["nonessential_median", "nonessential_sd", "essential_median"]].to_numpy().T
    is_used = lines["is_used"].to_numpy()
    known = standardised(np.where(is_used, np.vstack([own, *confounders]), np.nan))
    _, strengths, components = np.linalg.svd(known.astype(np.float64), full_matrices=False)
    affordable = min(is_used.sum() // LINES_PER_COVARIATE, MAX_COVARIATES)
    return components[strengths > 1e-3][:affordable]


def centre_and_spread(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's median and robust SD; NaN if it has too few values."""
    centre = np.where(np.isfinite(rows).sum(axis=0) >= MIN_CONTROLS, medians_of(rows), np.nan)
    return centre, MAD_TO_SD * medians_of(abs(rows - centre))


def medians_of(rows: np.ndarray) -> np.ndarray:
    """Of each column, without its gaps. NumPy's `nanmedian` is ten times slower, and warns."""
    if not len(rows):
        return np.full(rows.shape[1], np.nan)
    ordered, counts = rows.T.copy(), np.isfinite(rows).sum(axis=0)
    ordered.sort(axis=1)
    middle = np.column_stack([(counts - 1) // 2, counts // 2])
    return np.take_along_axis(ordered, middle, axis=1).mean(axis=1, dtype=np.float64)
