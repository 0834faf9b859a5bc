"""Scores the per-sample model and its controls, and calls every sample."""

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.splits import Split, deal_folds
from oncomart.ml.subtypes.tumour_features import TumourFeatures
from oncomart.ml.subtypes.tumour_model import Calls, call_subtypes

# Each fold's model sees nine donors in ten, so it is nearly the final model.
FOLDS = 10


def hold_out(
    cohort: Cohort, splits: list[Split], features: TumourFeatures, mapper: Mapper, label: str
) -> pd.DataFrame:
    """One row per split and test sample, called by a model of that split's training side."""
    tasks = [(split.labels, split.train, split.test) for split in splits]
    outcomes = mapper(_call, tasks, features, cohort.donors, label=label)
    return pd.concat(
        pd.DataFrame(
            {
                "split": split.number,
                "sample_id": cohort.sample_ids[split.test],
                "subtype": cohort.subtypes[split.labels[split.test]],
                "predicted": cohort.subtypes[calls.probabilities.argmax(axis=1)],
                "probability": calls.probabilities.max(axis=1),
                "typicality": calls.typicality,
            }
        )
        for split, calls in zip(splits, outcomes, strict=True)
    )


def call_all(cohort: Cohort, features: TumourFeatures, seed: int, mapper: Mapper) -> pd.DataFrame:
    """One row per sample and subtype, from a model that saw no sample of that donor.

    Donors without a labelled sample form a fold of their own, which the final model calls.
    """
    folds, labelled = deal_folds(cohort, FOLDS, seed), cohort.labelled
    tasks = [
        (cohort.labels, labelled[folds[labelled] != fold], np.flatnonzero(folds == fold))
        for fold in np.unique(folds)
    ]
    outcomes = mapper(_call, tasks, features, cohort.donors, label="subtype calls")
    n_subtypes = len(cohort.subtypes)
    return pd.concat(
        pd.DataFrame(
            {
                "sample_id": np.repeat(cohort.sample_ids[asked], n_subtypes),
                "subtype": np.tile(cohort.subtypes, len(asked)),
                "probability": calls.probabilities.ravel(),
                "typicality": np.repeat(calls.typicality, n_subtypes),
                "is_out_of_fold": np.repeat(folds[asked] >= 0, n_subtypes),
            }
        )
        for (_, _, asked), calls in zip(tasks, outcomes, strict=True)
    )


def _call(
    task: tuple[np.ndarray, np.ndarray, np.ndarray], features: TumourFeatures, donors: np.ndarray
) -> Calls:
    labels, train, asked = task
    return call_subtypes(features, labels, donors, train, asked)
