"""Training and test sides that never share a donor, with true and with permuted subtypes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.subtypes.cohort import UNLABELLED, Cohort

TEST_SHARE = 0.25
# A draw misses a subtype only when nearly all its donors are stratified under other subtypes.
MAX_DRAWS = 100


@dataclass(frozen=True)
class Split:
    """Rows of the cohort on each side. `labels` covers every row; `seed` feeds later draws."""

    number: int
    is_permuted: bool
    labels: np.ndarray
    train: np.ndarray
    test: np.ndarray
    seed: int


def make_splits(cohort: Cohort, n_splits: int, seed: int) -> list[Split]:
    """The true splits, numbered from 1, then as many with subtypes permuted anew for each."""
    splits = []
    for is_permuted in (False, True):
        for number in range(1, n_splits + 1):
            rng = np.random.default_rng([seed, is_permuted, number])
            shown = _permute(cohort, rng) if is_permuted else cohort
            train, test = _draw_sides(shown, rng)
            later_seed = int(rng.integers(2**31))
            splits.append(Split(number, is_permuted, shown.labels, train, test, later_seed))
    return splits


def deal_folds(cohort: Cohort, n_folds: int, seed: int) -> np.ndarray:
    """Each sample's fold, stratified and by donor; -1 where its donor has no labelled sample."""
    strata = _strata(cohort)
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(strata != UNLABELLED))
    dealt = shuffled[np.argsort(strata[shuffled], kind="stable")]
    folds = np.full(len(strata), -1)
    folds[dealt] = np.arange(len(dealt)) % n_folds
    return folds[cohort.donors]


def list_sides(cohort: Cohort, splits: list[Split]) -> pd.DataFrame:
    """One row per labelling, split and labelled sample."""
    rows = cohort.labelled
    return pd.concat(
        pd.DataFrame(
            {
                "is_permuted": split.is_permuted,
                "split": split.number,
                "sample_id": cohort.sample_ids[rows],
                "subtype": cohort.subtypes[split.labels[rows]],
                "is_test": np.isin(rows, split.test),
            }
        )
        for split in splits
    )


def _strata(cohort: Cohort) -> np.ndarray:
    """Each donor's rarest subtype."""
    holds = cohort.holds
    rarest = np.where(holds, holds.sum(axis=0), np.inf).argmin(axis=1)
    return np.where(holds.any(axis=1), rarest, UNLABELLED)


def _permute(cohort: Cohort, rng: np.random.Generator) -> Cohort:
    holds = cohort.holds
    n_held = holds.sum(axis=1)
    labels = holds.argmax(axis=1)
    sizes = holds[n_held == 1].sum(axis=0)
    # A donor with two subtypes keeps the one that is rarer so far. A fixed choice would leave a
    # paired study (each donor at diagnosis and at relapse) with a single label.
    for donor in np.flatnonzero(n_held > 1):
        labels[donor] = np.where(holds[donor], sizes, np.inf).argmin()
        sizes[labels[donor]] += 1
    labels[n_held > 0] = rng.permutation(labels[n_held > 0])
    is_labelled = cohort.labels != UNLABELLED
    return replace(cohort, labels=np.where(is_labelled, labels[cohort.donors], UNLABELLED))


def _draw_sides(cohort: Cohort, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    strata, rows, n_subtypes = _strata(cohort), cohort.labelled, len(cohort.subtypes)
    for _ in range(MAX_DRAWS):
        is_test = np.zeros(len(strata), dtype=bool)
        for label in range(n_subtypes):
            donors = rng.permutation(np.flatnonzero(strata == label))
            is_test[donors[: int(len(donors) * TEST_SHARE + 0.5)]] = True
        sides = rows[~is_test[cohort.donors[rows]]], rows[is_test[cohort.donors[rows]]]
        if all(len(np.unique(cohort.labels[side])) == n_subtypes for side in sides):
            return sides
    raise TooLittleDataError(
        "The subtypes share so many donors that no split puts each of them on both sides. "
        "Check the donor column of the samples file."
    )
