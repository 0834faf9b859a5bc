from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge

from oncomart.ml.common import serial
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.splits import make_splits
from oncomart.ml.subtypes.tumour_features import TumourFeatures, describe_calls, describe_table
from oncomart.ml.subtypes.tumour_model import INTERCEPT, call_subtypes, ridge_scores
from oncomart.ml.subtypes.tumour_study import call_all, hold_out
from tests.ml.subtypes.planted import WINDOWS, make_loads, make_samples

SIZES = {"A": 40, "B": 30, "C": 20}


def features_of(samples, sector="dark", extra=3.0):
    loads = make_loads(samples, sector, extra)
    counts = pd.DataFrame({"mutations": loads.of("genome").sum(axis=1)})
    counts = counts.assign(sample_index=counts.index, mutation_type="C>T", spacing="alone")
    return describe_calls(loads, WINDOWS, counts)


def accuracy(samples, features, is_permuted=False):
    cohort = make_cohort(samples, 10)
    splits = [split for split in make_splits(cohort, 5, 0) if split.is_permuted == is_permuted]
    calls = hold_out(cohort, splits, features, serial, "")
    return (calls["predicted"] == calls["subtype"]).mean()


def test_closed_form_scores_equal_refitting_without_the_donor():
    rng = np.random.default_rng(0)
    points, donors = rng.normal(size=(30, 5)), np.r_[rng.integers(14, size=26), 20, 20, 21, 22]
    kernel, targets = points @ points[:26].T, np.eye(3)[rng.integers(3, size=26)]
    visible = donors[:, None] != donors[:26]
    for row, ours in enumerate(ridge_scores(kernel, targets, visible, 0.7)):
        seen = np.flatnonzero(visible[row])
        refit = KernelRidge(0.7, kernel="precomputed")
        refit.fit(kernel[np.ix_(seen, seen)] + INTERCEPT, targets[seen])
        expected = refit.predict(kernel[[row]][:, seen] + INTERCEPT)[0] - targets[seen].mean(axis=0)
        assert ours == pytest.approx(expected)


def test_planted_signal_is_found_and_no_control_finds_it():
    samples = make_samples(SIZES, samples_per_donor=2)
    features = features_of(samples)
    assert accuracy(samples, features) > 0.95
    assert accuracy(samples, features, is_permuted=True) < 0.55
    assert accuracy(samples, TumourFeatures(features.burden)) < 0.55
    assert accuracy(samples, features_of(samples, sector=None)) < 0.55


@pytest.mark.parametrize("name", ["A[C>T]G", "age"])
def test_signal_in_given_features_is_found_despite_gaps_and_constants(name):
    samples = make_samples(SIZES)
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            name: rng.poisson(samples["subtype"].map({"A": 20, "B": 100, "C": 400})).astype(float),
            "T[T>A]T": 100,
            "constant": 0.1,
            "empty": np.nan,
        }
    )
    table.loc[::30, name] = np.nan
    assert accuracy(samples, features_of(samples, None).plus(describe_table(table))) > 0.85


@pytest.mark.parametrize("extra", [0.1, 0.6])
def test_probabilities_are_calibrated(extra):
    samples = make_samples({"A": 150, "B": 100, "C": 50})
    calls = call_all(make_cohort(samples, 10), features_of(samples, extra=extra), 0, serial)
    assert calls.groupby("sample_id")["probability"].sum().to_numpy() == pytest.approx(1)
    best = calls.sort_values("probability").groupby("sample_id").last()
    is_right = best["subtype"] == samples.set_index("sample_id")["subtype"]
    assert is_right.mean() < 0.9
    assert best["probability"].mean() == pytest.approx(is_right.mean(), abs=0.08)


def test_an_untrained_subtype_is_unlike_any_and_trained_ones_seldom_are():
    samples = make_samples(SIZES | {"new": 30})
    is_new = samples["subtype"] == "new"
    cohort = make_cohort(samples.assign(subtype=samples["subtype"].mask(is_new)), 10)
    calls = call_all(cohort, features_of(samples, extra=6), 0, serial).groupby("sample_id").first()
    is_marked = (calls["typicality"] <= 0.05).to_numpy()
    assert is_marked[is_new].mean() > 0.8
    assert is_marked[~is_new].mean() < 0.12
    assert list(calls["is_out_of_fold"]) == list(~is_new)


def test_an_unlabelled_copy_of_a_labelled_tumour_is_not_recognised():
    samples = make_samples(SIZES, samples_per_donor=2)
    hidden = samples.assign(subtype=samples["subtype"].mask(samples.index % 2 == 1))
    calls = call_all(make_cohort(hidden, 10), features_of(samples, None), 0, serial)
    by_sample = calls.pivot(index="sample_id", columns="subtype", values="probability")
    assert by_sample[1::2].to_numpy() == pytest.approx(by_sample[::2].to_numpy())
    assert (by_sample.idxmax(axis=1).to_numpy() == samples["subtype"]).mean() < 0.55


def test_a_call_rests_on_neither_the_labels_nor_the_company_of_the_rows_asked():
    samples = make_samples(SIZES)
    cohort, features = make_cohort(samples, 10), features_of(samples, extra=0.6)
    split = make_splits(cohort, 1, 0)[0]
    together = call_subtypes(features, cohort.labels, cohort.donors, split.train, split.test)
    labels, burden = cohort.labels.copy(), features.burden.copy()
    labels[split.test], burden[split.test[1:]] = 2, 99
    changed = replace(features, burden=burden)
    alone = call_subtypes(changed, labels, cohort.donors, split.train, split.test[:1])
    assert alone.probabilities[0] == pytest.approx(together.probabilities[0])
    assert alone.typicality[0] == together.typicality[0]
