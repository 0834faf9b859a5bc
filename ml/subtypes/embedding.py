"""t-SNE of shingles and of single samples on a sector's top windows.

The windows come from the first split's training side alone, so its test points are a fair check.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.manifold import TSNE

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes.classifiers import Signal
from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.ranking import best_first, window_coefficients
from oncomart.ml.subtypes.shingles import Trial, labels_of, means
from oncomart.ml.subtypes.study import Study

PERPLEXITY = 40
# A few hundred points have settled by then, at half the cost of scikit-learn's default.
ITERATIONS = 500


def embed_sector(study: Study, loads: sparse.csc_array, mapper: Mapper) -> pd.DataFrame:
    """One row per labelling, unit (`shingle` or `sample`) and point."""
    firsts = [trial for trial in study.trials if trial.split.number == 1]
    shared = Signal.of(loads), study.cohort, study.settings.top_windows
    return pd.concat(mapper(_embed_trial, firsts, *shared, label="t-SNE"))


def _embed_trial(trial: Trial, signal: Signal, cohort: Cohort, n_top: int) -> pd.DataFrame:
    top = best_first(window_coefficients(trial, signal))[:n_top]
    loads = signal.loads[:, top].toarray().astype(float)
    # As many training as test shingles, so that neither side crowds the other out.
    n_each = len(trial.test_shingles[0].weights)
    thinned = tuple(replace(b, weights=b.weights[:n_each]) for b in trial.train_shingles)
    units = {
        "shingle": (thinned, trial.test_shingles),
        "sample": (trial.train_samples, trial.test_samples),
    }
    tables = []
    for unit, (train, test) in units.items():
        labels = labels_of(train + test)
        members = np.concatenate([block.members for block in train + test])
        x, y = _tsne(means(train + test, loads), trial.split.seed).T
        points = {
            "is_permuted": trial.split.is_permuted,
            "unit": unit,
            "point": np.arange(1, len(labels) + 1),
            "sample_id": cohort.sample_ids[members] if unit == "sample" else None,
            "subtype": cohort.subtypes[labels],
            "is_test": np.arange(len(labels)) >= len(labels_of(train)),
        }
        tables.append(pd.DataFrame({**points, "x": x, "y": y}))
    return pd.concat(tables)


def _tsne(points: np.ndarray, seed: int) -> np.ndarray:
    perplexity = min(PERPLEXITY, len(points) - 1)
    tsne = TSNE(perplexity=perplexity, max_iter=ITERATIONS, init="random", random_state=seed)
    return tsne.fit_transform(points)
