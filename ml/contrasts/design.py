"""Which samples are compared with which, and one row per gene over a contrast's libraries."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from oncomart.ml.contrasts.contrast import Arms, two_sided_fdr
from oncomart.ml.counts.quality import NO_DEPLETION, NO_SCALE

CONTRAST = ["model_id", "condition", "days"]
# Separate cultures are replicates of one harvest if the last is taken within this share more days.
SAME_HARVEST = 0.2


def plan_contrasts(replicates: pd.DataFrame) -> Iterator[tuple[dict[str, object], Arms | None]]:
    """Each arm and day of one library, with its samples; None if it has no control to compare.

    `replicates` are the library's, with the `reason` of each that fails. Harvests stay apart, since
    a drug's early and late effects differ.
    """
    by_arm = replicates.groupby(["model_id", "condition"])
    replicates = replicates.assign(days=pd.concat(_harvests(own) for _, own in by_arm))
    treated = replicates[~replicates["is_control_arm"] & replicates["reason"].isna()]
    for key, own in treated.groupby(CONTRAST, dropna=False):
        labels = dict(zip(CONTRAST, key, strict=True))
        controls = _controls(replicates, labels["model_id"], labels["days"])
        if controls.empty:
            yield labels, None
            continue
        partners = [controls[controls["pair"] == pair] for pair in own["pair"]]
        arms = Arms(
            treated=tuple(own["column"]),
            partners=tuple(tuple((rows if len(rows) else controls)["column"]) for rows in partners),
            controls=tuple(controls["column"]),
            references=tuple(sorted(set().union(*controls["references"]))),
        )
        labels |= {
            "control": " + ".join(sorted(set(controls["condition"]))),
            "n_replicates": len(own),
            "n_control_replicates": len(controls),
            "n_pairs": sum(len(rows) > 0 for rows in partners),
        }
        yield labels, arms


def _harvests(arm: pd.DataFrame) -> pd.Series:
    """Each replicate's day, or the mean day of the cultures that were harvested about then.

    A replicate that is sampled again is a time course, however near the days are.
    """
    harvests: list[pd.DataFrame] = []
    for day, own in arm.groupby("days"):
        is_near = bool(harvests) and day <= (1 + SAME_HARVEST) * harvests[-1]["days"].min()
        if is_near and not own["pair"].dropna().isin(harvests[-1]["pair"]).any():
            harvests[-1] = pd.concat([harvests[-1], own])
        else:
            harvests.append(own)
    days = arm["days"].astype(float)
    for own in harvests:
        if own["days"].nunique() > 1:
            days[own.index] = round(own["days"].mean(), 1)
    return days


def _controls(replicates: pd.DataFrame, line: object, days: float) -> pd.DataFrame:
    """Those of the nearest day: a slowed arm is often harvested later, after as many doublings."""
    rows = replicates[replicates["is_control_arm"] & (replicates["model_id"] == line)]
    passing = rows[rows["reason"].isna()]
    # A sorted or short screen loses no essential gene, and its arms can be compared all the same.
    rows = passing if len(passing) else rows[rows["reason"].isin([NO_DEPLETION, NO_SCALE])]
    gaps = (rows["days"].fillna(0) - np.nan_to_num(days)).abs()
    return rows[gaps == gaps.min()]


def combine_libraries(genes: pd.DataFrame) -> pd.DataFrame:
    """One contrast's `Contrast.genes`, of any number of libraries, by Stouffer's method."""
    n_guides, by_gene = genes["n_guides"], genes["gene_id"]
    sums = genes[["n_guides", "n_supporting_guides"]].groupby(by_gene).sum()
    for name in ("difference", "control_lfc"):
        weights = n_guides.where(genes[name].notna())
        totals = (genes[name] * weights).groupby(by_gene).sum(min_count=1)
        sums[name] = totals / weights.groupby(by_gene).sum()
    z = (genes["z"] * np.sqrt(n_guides)).groupby(by_gene).sum() / np.sqrt(sums["n_guides"])
    return sums.assign(z=z, fdr=two_sided_fdr(z.to_numpy())).reset_index()
