import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import pairwise_distances_argmin
from sklearn.svm import SVC

from oncomart.ml.common import serial
from oncomart.ml.subtypes.chromosomes import score_chromosomes
from oncomart.ml.subtypes.classifiers import Signal
from oncomart.ml.subtypes.embedding import embed_sector
from oncomart.ml.subtypes.ranking import rank_windows, window_coefficients
from oncomart.ml.subtypes.shingles import labels_of, means
from tests.ml.subtypes.planted import WINDOWS, make_loads, make_samples, make_study, planted_windows

SAMPLES = make_samples({"A": 30, "B": 24, "C": 16})
STUDY = make_study(SAMPLES, splits=6, chromosome_sectors=["dark", "exonic"])
NEAR_CHANCE = 0.55


def test_coefficients_equal_scikit_learns():
    trial, loads = STUDY.trials[0], make_loads(SAMPLES, "dark", 0.5).of("dark")
    shingles, labels = means(trial.train_shingles, loads.toarray()), labels_of(trial.train_shingles)
    expected = [SVC(kernel="linear").fit(shingles, labels == k).coef_[0] for k in range(3)]
    np.testing.assert_allclose(window_coefficients(trial, Signal.of(loads)), expected, atol=1e-4)


@pytest.mark.parametrize("sector", ["dark", "exonic"])
def test_planted_windows_lead_the_ranking(sector):
    top, f1 = rank_windows(STUDY, make_loads(SAMPLES, sector), WINDOWS, sector, serial)
    planted = {window: name for k, name in enumerate("ABC") for window in planted_windows(k)}
    assert dict(zip(top["window_index"], top["subtype"], strict=True)) == planted
    assert list(top["rank"]) == list(range(1, 13))
    assert (top["splits_in_top"] == 6).all()
    by_labelling = f1.groupby(["is_permuted", "selection"])["f1"].mean()
    assert by_labelling[False].min() > 0.95
    assert by_labelling[True].max() < NEAR_CHANCE


def test_choosing_the_best_windows_finds_nothing_in_noise():
    _, f1 = rank_windows(STUDY, make_loads(SAMPLES), WINDOWS, "dark", serial)
    assert f1.groupby(["is_permuted", "selection"])["f1"].mean().max() < NEAR_CHANCE


def test_length_normalisation_keeps_as_many_bases_as_the_exons_have():
    windows = WINDOWS.assign(dark_bases=np.where(WINDOWS.index < 100, 0, 25_000))
    top, f1 = rank_windows(STUDY, make_loads(SAMPLES, "dark"), windows, "dark", serial)
    kept = f1[f1["selection"] == "exonic_length"]
    assert set(zip(kept["n_windows"], kept["n_bases"], strict=True)) == {(48, 600 * 2_000)}
    assert set(planted_windows(0)) < set(top["window_index"])


def test_only_the_planted_chromosome_scores_high():
    f1 = pd.concat(score_chromosomes(STUDY, make_loads(SAMPLES, "dark"), WINDOWS, serial))
    by_model = f1.groupby(["sector", "chrom", "is_permuted"])["f1"].mean()
    assert len(by_model) == 2 * 4 * 2
    assert by_model.pop(("dark", "2", False)) > 0.95
    assert by_model.max() < NEAR_CHANCE


def test_test_points_lie_with_their_subtype_unless_permuted():
    samples = make_samples({"A": 60, "B": 60, "C": 60})
    study = make_study(samples, splits=1, test_shingles=20)
    points = embed_sector(study, make_loads(samples, "dark").of("dark"), serial)
    agreement = {}
    for key, drawn in points.groupby(["is_permuted", "unit"]):
        train, test = drawn[~drawn["is_test"]], drawn[drawn["is_test"]]
        nearest = pairwise_distances_argmin(test[["x", "y"]], train[["x", "y"]])
        agreement[key] = np.mean(train["subtype"].to_numpy()[nearest] == test["subtype"])
    assert min(agreement[False, "shingle"], agreement[False, "sample"]) > 0.9
    assert max(agreement[True, "shingle"], agreement[True, "sample"]) < 0.7
    named = points[~points["is_permuted"]].merge(samples, on=["sample_id", "subtype"])
    assert len(named) == len(samples)
