import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.subtypes.cohort import UNLABELLED, make_cohort
from oncomart.ml.subtypes.splits import deal_folds, make_splits
from tests.ml.subtypes.planted import make_samples, make_study


def with_samples(samples, pairs):
    """More samples, given as (donor number, subtype)."""
    rows = [(f"X{i:04d}", f"D{donor:04d}", subtype) for i, (donor, subtype) in enumerate(pairs)]
    return pd.concat([samples, pd.DataFrame(rows, columns=samples.columns)], ignore_index=True)


@st.composite
def tangled_samples(draw):
    """Donors with several samples, of several subtypes or of none."""
    sizes = draw(st.lists(st.integers(10, 20), min_size=2, max_size=4))
    pairs = st.tuples(st.integers(0, sum(sizes) + 3), st.sampled_from([*"ABCD", None]))
    samples = make_samples(dict(zip("ABCD", sizes, strict=False)))
    return with_samples(samples, draw(st.lists(pairs, max_size=30)))


@given(tangled_samples(), st.integers(0, 1000))
def test_no_donor_is_on_both_sides_and_every_subtype_is(samples, seed):
    cohort = make_cohort(samples, 10)
    donors = samples["donor_id"].to_numpy()
    for split in make_splits(cohort, 3, seed):
        assert not set(donors[split.train]) & set(donors[split.test])
        assert sorted([*split.train, *split.test]) == list(cohort.labelled)
        for side in (split.train, split.test):
            assert set(split.labels[side]) == set(range(len(cohort.subtypes)))


@given(tangled_samples())
def test_shingles_hold_one_subtype_from_one_side(samples):
    for trial in make_study(samples, splits=1).trials:
        split = trial.split
        for shingles, side in (
            (trial.train_shingles, split.train),
            (trial.test_shingles, split.test),
        ):
            for block in shingles:
                assert set(block.members) == set(side[split.labels[side] == block.label])
                draws = block.weights * 35
                assert draws == pytest.approx(np.rint(draws))
                assert draws.sum(axis=1) == pytest.approx(35)


@given(tangled_samples())
def test_a_donor_has_one_fold_and_one_permuted_label(samples):
    cohort = make_cohort(samples, 10)
    table = samples.assign(
        fold=deal_folds(cohort, 10, 0), permuted=make_splits(cohort, 1, 0)[1].labels
    )
    assert (table.groupby("donor_id")["fold"].nunique() == 1).all()
    labelled = table.iloc[cohort.labelled]
    assert (labelled.groupby("donor_id")["permuted"].nunique() == 1).all()
    assert (table["fold"] >= 0).equals(table["donor_id"].isin(labelled["donor_id"]))


def test_a_donor_with_two_subtypes_is_stratified_under_the_rarer():
    samples = with_samples(make_samples({"common": 44, "rare": 8}), [(d, "rare") for d in range(4)])
    cohort = make_cohort(samples, 10)
    for split in make_splits(cohort, 10, 0)[:10]:
        tested = samples.iloc[split.test]
        assert tested[tested["subtype"] == "rare"]["donor_id"].nunique() == 3
        assert tested["donor_id"].nunique() == 13


def test_each_split_is_drawn_and_permuted_anew():
    cohort = make_cohort(make_samples({"A": 20, "B": 30}), 10)
    splits = make_splits(cohort, 10, 0)
    assert len({tuple(split.test) for split in splits}) == 20
    assert len({tuple(split.labels) for split in splits}) == 11
    assert all(list(np.bincount(split.labels)) == [20, 30] for split in splits)


def test_a_paired_study_keeps_both_labels_when_permuted():
    samples = with_samples(make_samples({"diagnosis": 20}), [(d, "relapse") for d in range(20)])
    permuted = make_splits(make_cohort(samples, 10), 1, 0)[1]
    assert list(np.bincount(permuted.labels)) == [20, 20]


def test_donors_and_not_samples_qualify_a_subtype():
    cohort = make_cohort(make_samples({"A": 10, "B": 10, "C": 9}, samples_per_donor=2), 10)
    assert list(cohort.subtypes) == ["A", "B"]
    assert (cohort.labels == UNLABELLED).sum() == 18


def test_one_large_subtype_is_too_little():
    with pytest.raises(TooLittleDataError, match="A has 30, B has 9"):
        make_cohort(make_samples({"A": 30, "B": 9}), 10)
