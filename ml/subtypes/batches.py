"""How much of the per-sample model's accuracy a sample's batch alone would give."""

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.splits import Split

BATCH_ONLY = "batch_only"


def predict_from_batch(
    cohort: Cohort, batches: pd.Series, splits: list[Split], min_probability: float
) -> pd.DataFrame:
    """Each test sample gets the commonest subtype of its batch on the training side.

    Samples without a batch form one more. A new batch gets the commonest subtype of all.
    """
    codes, tables = pd.factorize(batches, use_na_sentinel=False)[0], []
    for split in splits:
        counts = np.zeros((codes.max() + 1, len(cohort.subtypes)))
        np.add.at(counts, (codes[split.train], split.labels[split.train]), 1)
        # One sample's worth of the whole cohort settles ties and new batches.
        counts = (counts + counts.sum(axis=0) / counts.sum())[codes[split.test]]
        likeliest = pd.Series(cohort.subtypes[counts.argmax(axis=1)], dtype="str")
        probability = counts.max(axis=1) / counts.sum(axis=1)
        columns = {
            "model": BATCH_ONLY,
            "split": split.number,
            "sample_id": cohort.sample_ids[split.test],
            "subtype": cohort.subtypes[split.labels[split.test]],
            "likeliest": likeliest,
            "probability": probability,
            "predicted": likeliest.where(probability >= min_probability),
            "typicality": np.nan,
            "is_unlike_any": False,
            "is_eligible": True,
            "reason": pd.Series(None, likeliest.index, "str"),
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables)


def compare_with_batch(full: pd.DataFrame, by_batch: pd.DataFrame) -> dict[str, float]:
    """From the held-out verdicts of the model and of `predict_from_batch`."""
    both = full.merge(by_batch, on=["split", "sample_id", "subtype"], suffixes=("", "_by_batch"))
    is_right = both["likeliest"] == both["subtype"]
    is_told = both["likeliest_by_batch"] == both["subtype"]
    chance = both["subtype"].value_counts(normalize=True).max()
    gain = is_right.mean() - chance
    return {
        "accuracy": is_right.mean(),
        "batch_accuracy": is_told.mean(),
        "chance_accuracy": chance,
        "share_explained": np.clip((is_told.mean() - chance) / gain, 0, 1) if gain > 0 else np.nan,
        "n_against_batch": both["sample_id"][~is_told].nunique(),
        "accuracy_against_batch": is_right[~is_told].mean(),
    }
