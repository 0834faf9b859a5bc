import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy import sparse, stats
from sklearn.svm import SVC

from oncomart.ml.common import serial
from oncomart.ml.subtypes.classifiers import Model, Signal, classify
from oncomart.ml.subtypes.loads import SECTORS, gram, most_variable
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.shingles import labels_of, moments_of
from oncomart.ml.subtypes.study import score_loads, score_sectors
from tests.ml.subtypes.plain_study import drawn_rows, plain_f1
from tests.ml.subtypes.planted import make_loads, make_samples, make_study

SAMPLES = make_samples({"A": 30, "B": 24, "C": 16}, samples_per_donor=2)
MOMENTS = ("mean", "variance", "skewness", "kurtosis")
# Chance is a third. A test side of a few donors makes single scores swing widely around it.
NEAR_CHANCE = 0.55


@given(st.sampled_from([0, 0.002, 0.5]), st.integers(1, 5000), st.integers(0, 99))
def test_gram_is_exact_for_sparse_and_dense_loads(density, n_windows, seed):
    rng = np.random.default_rng(seed)
    loads = rng.integers(9000, size=(12, n_windows)) * (rng.random((12, n_windows)) < density)
    assert (gram(sparse.csc_array(loads.astype(np.float32))) == loads @ loads.T).all()


def test_moments_match_scipy():
    shingles = make_study(SAMPLES).trials[0].test_shingles
    loads = make_loads(SAMPLES).of("dark").toarray().astype(float)
    loads[:, 0] = 7
    drawn = loads[np.array(drawn_rows(shingles, 35))]
    mean, variance = drawn.mean(axis=1), drawn.var(axis=1)
    second = np.where(variance > 0, variance, np.nan)
    centred = drawn - mean[:, None]
    skewness = stats.moment(centred, 3, axis=1, center=0) / second**1.5
    kurtosis = stats.moment(centred, 4, axis=1, center=0) / second**2 - 3
    expected = np.nan_to_num(np.hstack([mean, variance, skewness, kurtosis]))
    np.testing.assert_allclose(moments_of(shingles, loads, MOMENTS), expected, atol=1e-8)


def test_f1_equals_the_plain_study():
    study = make_study(SAMPLES)
    loads = make_loads(SAMPLES, "dark", extra=0.4).of("dark")
    ours = score_loads(study, loads, serial, "").set_index(["is_permuted", "split", "protocol"])
    assert ours["f1"].nunique() > 20
    for trial in study.trials:
        for protocol, f1 in plain_f1(loads.toarray().astype(float), trial, 35).items():
            rows = ours.sort_index().loc[trial.split.is_permuted, trial.split.number, protocol]
            assert rows["f1"].to_numpy() == pytest.approx(f1)


def test_rbf_svm_equals_scikit_learns():
    trial, loads = make_study(SAMPLES).trials[0], make_loads(SAMPLES, "dark", 0.6).of("dark")
    train, test = (
        moments_of(s, loads.toarray(), ["mean"]) for s in (trial.train_samples, trial.test_samples)
    )
    svm = SVC(gamma=1 / train.var(axis=0).sum(), class_weight="balanced")
    expected = svm.fit(train, labels_of(trial.train_samples)).predict(test)
    ours = classify(Model("rbf_svm"), Signal.of(loads), trial.train_samples, trial.test_samples, 0)
    assert len(set(expected)) > 1
    assert list(ours) == list(expected)


@pytest.mark.parametrize("planted", ["dark", "exonic", None])
def test_only_sectors_that_hold_the_signal_score_high(planted):
    f1 = score_sectors(make_study(SAMPLES), make_loads(SAMPLES, planted), serial)
    means = f1.groupby(["is_permuted", "sector", "protocol"])["f1"].mean()
    assert len(means) == 2 * 9 * 3
    for (is_permuted, sector, _), mean in means.items():
        assert mean > 0.9 if planted in SECTORS[sector] and not is_permuted else mean < NEAR_CHANCE


@pytest.mark.parametrize("classifier", ["naive_bayes", "random_forest", "rbf_svm", "mlp"])
def test_other_classifiers_find_the_signal_and_their_controls_do_not(classifier):
    study = make_study(SAMPLES, splits=3, classifiers=classifier, max_dense_windows=30)
    f1 = score_loads(study, make_loads(SAMPLES, "dark").of("dark"), serial, "")
    means = f1.groupby(["is_permuted", "protocol"])["f1"].mean()
    assert set(f1["classifier"]) == {classifier}
    assert min(means[False, "shingle"], means[False, "sample"]) > 0.85
    assert means[True].max() < NEAR_CHANCE


@pytest.mark.parametrize("moments", [["variance"], ["skewness"], ["kurtosis"], MOMENTS])
def test_higher_moments_see_what_the_mean_cannot(moments):
    samples = make_samples({"A": 60, "B": 60, "C": 60})
    # The mean is 1 everywhere. In its own windows a subtype has rare bursts, not steady loads.
    rng = np.random.default_rng(0)
    is_own = np.repeat(np.repeat(np.eye(3, dtype=bool), 60, axis=0), 10, axis=1)
    loads = np.where(
        is_own, 8 * (rng.random(is_own.shape) < 1 / 8), rng.integers(3, size=is_own.shape)
    )

    def shingle_f1(moments):
        study = make_study(samples, moments=moments)
        f1 = score_loads(study, sparse.csc_array(loads.astype(np.float32)), serial, "")
        return f1[f1["protocol"] == "shingle"].groupby("is_permuted")["f1"].mean()

    f1 = shingle_f1(moments)
    assert f1[False] > 0.9
    assert max(f1[True], shingle_f1(["mean"])[False]) < NEAR_CHANCE


@pytest.mark.parametrize("classifier", ["linear_svm", "rbf_svm", "naive_bayes"])
def test_a_sector_without_calls_scores_no_better_than_chance(classifier):
    study = make_study(SAMPLES, splits=1, classifiers=classifier, moments=MOMENTS)
    f1 = score_loads(study, sparse.csc_array((len(SAMPLES), 50), dtype=np.float32), serial, "")
    assert f1["f1"].notna().all()
    assert f1["f1"].mean() < 1 / 3


def test_dense_classifiers_choose_windows_from_training_rows():
    loads = sparse.csc_array([[1, 0, 5], [1, 1, 0], [99, 0, 0]])
    assert most_variable(loads, np.array([0, 1]), 1).toarray().ravel().tolist() == [5, 0, 0]


def test_settings_take_choices_in_any_order_and_refuse_unknown_ones():
    assert GenomesSettings(moments=["variance", "mean", "mean"]).moments == ("mean", "variance")
    for wrong in ({"moments": []}, {"classifiers": "svm"}, {"window_kinds": ["1kb"]}):
        with pytest.raises(ValidationError):
            GenomesSettings(**wrong)
