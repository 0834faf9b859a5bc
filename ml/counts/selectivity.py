"""How unusual a lab's gene effects are among public lines, once its library is allowed for."""

import numpy as np
import pandas as pd

from oncomart.ml.counts.robust import MAD_TO_SD, median, row_medians, spread
from oncomart.ml.counts.settings import CountsSettings

MIN_PUBLIC_LINES = 10
MIN_GENES = 100
# A smaller difference is hard to see in an experiment, however sure it is.
MIN_DIFFERENCE = -0.3
# Among this many lines, leaving one out no longer moves the median.
MANY_LINES = 20


def compare_with_public(
    effects: pd.DataFrame, public: pd.DataFrame, settings: CountsSettings
) -> pd.DataFrame:
    """One row per own line and public gene. `public` is genes x lines."""
    public = public[public.count(axis=1) >= MIN_PUBLIC_LINES]
    public = public[public.index.isin(effects["gene_id"].unique())]
    if len(public) < MIN_GENES:
        return pd.DataFrame()
    values = public.to_numpy()
    centre = row_medians(values)
    scatter = MAD_TO_SD * row_medians(np.abs(values - centre[:, None])) + 1e-3
    libraries = [
        _distances(own.pivot_table("effect", "gene_id", "model_id"), public, centre, scatter)
        for _, own in effects.groupby("library")
    ]
    tables = []
    for line, rows in pd.concat(libraries).dropna(subset="z").groupby("model_id"):
        # A line's libraries must all show it, so the one that shows it least speaks.
        own = rows.sort_values("z", kind="stable").groupby("gene").tail(1).set_index("gene")
        at = own.index.to_numpy()
        same_line = public[line].to_numpy()[at] if line in public else np.nan
        others = values[at][:, public.columns != line]
        stronger = (others <= (centre[at] + own["distance"].to_numpy())[:, None]).sum(axis=1)
        stands_out = (own["z"] <= settings.selective_z) & (own["distance"] <= MIN_DIFFERENCE)
        is_checked = (
            (rows.groupby("gene")["n_others"].max()[at] >= 2)
            | (rows.groupby("gene").size()[at] >= 2)
            | (same_line - centre[at] <= np.minimum(-2 * scatter[at], MIN_DIFFERENCE / 2))
        )
        notes = {
            "stronger than in public lines": stands_out & is_checked,
            "stronger than in public lines, but too few lines to rule out the library": stands_out,
            "shared by the library's other lines: its bias, or their common biology": (
                (own["bias"] <= MIN_DIFFERENCE) & (own["distance"] + own["bias"] <= MIN_DIFFERENCE)
            ),
        }
        table = {
            "gene_id": public.index[at],
            "model_id": line,
            "public_effect": same_line,
            "public_median": centre[at],
            "public_share_stronger": stronger / (~np.isnan(others)).sum(axis=1),
            "library_bias": own["bias"],
            "selectivity_z": own["z"],
            "is_selective": stands_out.astype("boolean").mask(stands_out & ~is_checked),
            "selectivity_note": np.select(list(notes.values()), list(notes), "like public lines"),
        }
        tables.append(pd.DataFrame(table))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def _distances(
    own: pd.DataFrame, public: pd.DataFrame, centre: np.ndarray, scatter: np.ndarray
) -> pd.DataFrame:
    """For one library's lines, how far each effect lies from the public median."""
    own = own.reindex(public.index)
    shared = np.flatnonzero(own.notna().any(axis=1))
    # Screens differ in how deep their strong effects go, so genes are judged among their like.
    levels = np.array_split(shared[np.argsort(centre[shared])], np.clip(len(shared) // 100, 1, 30))

    def by_level(measures: list[float]) -> np.ndarray:
        points = np.array([(median(centre[at]), y) for at, y in zip(levels, measures, strict=True)])
        points = points[~np.isnan(points).any(axis=1)]
        return np.interp(centre, *points.T) if len(points) else np.full(len(centre), np.nan)

    distances = own.to_numpy() - centre[:, None]
    for column in distances.T:
        column -= by_level([median(column[at]) for at in levels])
    # Where the public release holds the line too, what it finds there is not the library's doing.
    biases = distances - np.nan_to_num(public.reindex(columns=own.columns).sub(centre, axis=0))
    overall, tables = row_medians(biases), []
    for place, line in enumerate(own.columns):
        bias, n_others = overall, own.count(axis=1).to_numpy() - 1
        if own.shape[1] < MANY_LINES:
            bias = row_medians(np.where(own.columns == line, np.nan, biases))
        rest = distances[:, place] - np.nan_to_num(bias)
        extra = [spread(rest[at]) ** 2 - median(scatter[at]) ** 2 for at in levels]
        # Allowing for the library can take a finding away, and never makes one.
        distance = np.maximum(rest, distances[:, place])
        z = distance / np.sqrt(scatter**2 + np.maximum(by_level(extra), 0.05**2))
        table = {"distance": distance, "z": z, "bias": bias, "n_others": n_others}
        tables.append(pd.DataFrame(table).assign(model_id=line).reset_index(names="gene"))
    return pd.concat(tables)
