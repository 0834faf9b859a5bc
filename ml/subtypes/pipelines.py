"""The same tumours as other pipelines might have called them: fewer calls, no indels, artefacts."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.tumour_features import GIVEN, SUBSTITUTIONS, Calls


@dataclass(frozen=True)
class Pipeline:
    """Each tumour draws the share of its calls that is kept, and of artefacts, from a range."""

    kept: tuple[float, float] = (1, 1)
    artefacts: tuple[float, float] = (0, 0)
    """As a share of the calls kept."""
    has_indels: bool = True
    has_consequences: bool = True


TRAINING = (
    Pipeline(kept=(0.3, 0.7), has_indels=False, has_consequences=False),
    Pipeline(kept=(0.5, 1), artefacts=(0, 0.3)),
)
STRESS_TESTS = {
    "substitutions_only": Pipeline(has_indels=False),
    "half_the_calls": Pipeline(kept=(0.5, 0.5)),
    "with_noise": Pipeline(artefacts=(0.2, 0.2)),
}


def recall(calls: Calls, pipeline: Pipeline, rng: np.random.Generator) -> Calls:
    """Only tumours with calls draw random numbers, so that the others change nothing."""
    rows, present = calls.rows, np.flatnonzero(calls.totals())
    kept, added = np.zeros(calls.n_samples), np.zeros(calls.n_samples, int)
    kept[present] = rng.uniform(*pipeline.kept, len(present))
    is_kept = rng.random(len(rows)) < kept[rows["sample_index"]]
    thinned = calls.where(is_kept & (pipeline.has_indels | (rows["substitution"] >= 0)))
    n_kept = thinned.totals()[present]
    added[present] = rng.poisson(n_kept * rng.uniform(*pipeline.artefacts, len(present)))
    # Artefacts favour a few substitutions, as oxidation and formalin do, and other ones each time.
    spectra = rng.dirichlet(np.ones(len(SUBSTITUTIONS)), len(present))
    kinds = np.tile(np.arange(len(SUBSTITUTIONS), dtype=np.int8), len(present))
    # They lie beside calls of any tumour, which keeps them where the assay looks.
    artefacts = rows.iloc[rng.integers(len(rows), size=added.sum())].assign(
        sample_index=np.repeat(np.arange(calls.n_samples, dtype=np.int32), added),
        substitution=np.repeat(kinds, rng.multinomial(added[present], spectra).ravel()),
        place=lambda drawn: (drawn["place"] - rng.integers(1, 50, len(drawn))).clip(0),
        is_truncating=False,
    )
    changed = pd.concat([thinned.rows, artefacts], ignore_index=True)
    changed["is_truncating"] &= pipeline.has_consequences

    def redrawn(contexts: pd.DataFrame) -> pd.DataFrame:
        counts = contexts.to_numpy(float, copy=True)
        known = np.nan_to_num(counts[present])
        shares = known / np.maximum(known.sum(axis=1, keepdims=True), 1e-12)
        before = np.rint(shares * calls.totals()[present, None]).astype(int)
        flat = (added[present] * known.any(axis=1))[:, None] / shares.shape[1] + 0 * shares
        counts[present] *= 0
        counts[present] += rng.binomial(before, kept[present, None]) + rng.poisson(flat)
        return pd.DataFrame(counts, columns=contexts.columns)

    tables = {name: t if name == GIVEN else redrawn(t) for name, t in calls.tables.items()}
    return replace(calls, rows=changed, tables=tables)
