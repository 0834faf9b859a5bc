import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.common import serial
from oncomart.ml.confidence.predictability import Targets, predictability, related_rows
from oncomart.ml.confidence.screening import fold_features, patient_folds, screen
from oncomart.ml.confidence.trees import CUT_POOL, grow_forest
from oncomart.ml.screens.blocks import standardised
from oncomart.ml.screens.settings import ScreensSettings
from tests.ml.screens.references import (
    most_correlated,
    plain_forest,
    published_predictability,
    with_gaps,
)

LINES = 200
FOLDS = np.arange(LINES) % 5
MUTATION, RELATED = 250, np.arange(100, 140)


@pytest.fixture
def generator():
    return np.random.default_rng(0)


@pytest.fixture
def features(generator):
    """200 measurements, then 100 mutations."""
    parts = [generator.normal(size=(200, LINES)), generator.random((100, LINES)) < 0.15]
    return np.vstack(parts).astype(np.float32)


def fit(features, profiles, folds=FOLDS, names=None, mapper=serial):
    names = names or [str(gene) for gene in range(len(profiles))]
    targets = Targets(names, np.array(profiles, np.float32), [RELATED] * len(names))
    folded = fold_features([features], np.arange(LINES), folds)
    accuracy, top = predictability(targets, folded, ScreensSettings(), 0, mapper)
    return accuracy.set_index(["model", "gene_id"])["pearson"].sort_index(), top


def test_screening_picks_what_each_training_set_alone_would(features, generator, monkeypatch):
    monkeypatch.setattr("oncomart.ml.confidence.screening.FEATURES_PER_BLOCK", 128)
    profiles = generator.normal(size=(6, LINES)).astype(np.float32)
    profiles[2:] = with_gaps(profiles[2:], 0.3, generator)
    features[7] = 0
    features[7, FOLDS == 1] = profiles[0, FOLDS == 1]
    folded = fold_features([features[:90], features[90:]], np.arange(LINES), FOLDS)
    ordered = profiles[:, folded.lines]
    chosen = screen(standardised(ordered), ~np.isnan(ordered), folded, [RELATED] * 6, 8)
    for gene, profile in enumerate(profiles):
        for fold in range(6):
            training = (fold != FOLDS) & ~np.isnan(profile)
            for model, rows in enumerate([np.arange(300), RELATED]):
                best = most_correlated(features[rows][:, training], profile[training], 8)
                assert chosen[gene, model, fold].tolist() == rows[best].tolist()
    assert [7 in selection for selection in chosen[0, 0]] == [True, False, True, True, True, True]


def test_one_cut_worked_by_hand():
    inputs = np.array([[0, 1]] * 5 + [[1, 1]] * 5 + [[0, 1], [1, 1]], np.float32)
    target = np.array([1] * 5 + [3] * 5 + [99, 99], np.float32)
    randoms = np.full(CUT_POOL + 2, 0.5, np.float32)
    predicted, importances = grow_forest(inputs, target, 10, (1, 8, 5), randoms)
    assert (predicted.tolist(), importances.tolist()) == ([1, 3], [10, 0])
    assert grow_forest(inputs, target, 10, (1, 8, 6), randoms)[0].tolist() == [2, 2]


def test_the_forest_matches_a_plain_recursive_one(generator):
    inputs = generator.normal(size=(500, 10)).astype(np.float32)
    target = (inputs[:, 0] + 2 * (inputs[:, 1] > 1) + generator.normal(0, 0.3, 500)).astype("f4")
    randoms = generator.random(CUT_POOL + 10, np.float32)
    predicted, importances = grow_forest(inputs, target, 400, (6, 5, 5), randoms)
    expected = plain_forest(inputs, target.astype(float), 400, (6, 5, 5), randoms)
    assert predicted == pytest.approx(expected[0], abs=1e-4)
    assert importances == pytest.approx(expected[1], rel=1e-3)


def test_planted_biomarkers_are_found_about_as_well_as_by_the_published_forest(features, generator):
    noise = generator.normal(0, 0.3, (2, LINES))
    profiles = [noise[0] - features[MUTATION], noise[1] - (features[120] > 1)]
    pearson, top = fit(features, profiles)
    # A search of every cut finds a sharp threshold on a measurement somewhat better.
    for gene, (profile, margin) in enumerate(zip(profiles, (0.03, 0.1), strict=True)):
        published = published_predictability(features, profile, FOLDS, trees=10)
        assert pearson["full", str(gene)] > published - margin
    leaders = top[top["rank"] == 1].set_index(["model", "gene_id"])
    assert leaders.loc["full", "feature_row"].tolist() == [MUTATION, 120]
    assert (leaders.loc["full", "correlation"] < -0.4).all()
    assert pearson["related", "0"] < 0.2 < 0.6 < pearson["related", "1"]
    assert top.loc[top["model"] == "related", "feature_row"].isin(RELATED).all()


def test_gaps_in_the_profile_and_the_features_are_ordinary(features, generator):
    profile = with_gaps(generator.normal(0, 0.2, LINES) - features[MUTATION], 0.3, generator)
    pearson, top = fit(with_gaps(features, 0.1, generator), [profile])
    assert pearson["full", "0"] > 0.6
    assert top["feature_row"][0] == MUTATION


def test_noise_is_not_predictable(features, generator):
    pearson, _ = fit(features, generator.normal(size=(60, LINES)))
    assert -0.06 < pearson["full"].mean() < 0.02


def test_lines_of_one_patient_do_not_predict_each_other(features, generator):
    patients = np.arange(LINES) // 5
    profiles = generator.normal(size=(30, LINES))[:, patients]
    grouped = patient_folds([str(patient) for patient in patients], 5, 0)
    assert fit(features[:, patients], profiles)[0]["full"].mean() > 0.8
    assert fit(features[:, patients], profiles, grouped)[0]["full"].mean() < 0.05


@given(st.lists(st.text("abcdefgh", max_size=2), min_size=1), st.integers(0, 99))
def test_a_patient_has_one_fold_whatever_the_order_of_lines(patients, seed):
    folds = patient_folds(patients, 5, seed)
    assert len(set(zip(patients, folds, strict=True))) == len(set(patients))
    assert len(set(folds)) == min(5, len(set(patients)))
    assert patient_folds(patients[::-1], 5, seed).tolist() == folds[::-1].tolist()


def test_a_genes_result_depends_on_neither_threads_nor_other_genes(
    features, generator, monkeypatch
):
    monkeypatch.setattr("oncomart.ml.confidence.predictability.GENES_PER_BLOCK", 64)
    profiles = generator.normal(size=(70, LINES))
    together, _ = fit(features, profiles, mapper=on_threads(2))
    apart, _ = fit(features, profiles[[69, 3]], names=["69", "3"])
    assert apart.tolist() == pytest.approx(together[apart.index].tolist(), abs=1e-9)


def test_genes_that_cannot_be_cross_validated_have_no_rows(features, generator):
    noise, line = generator.normal(size=LINES), np.arange(LINES)
    kept = [line < 19, FOLDS == 2, line < 0, line < 20]
    profiles = [np.full(LINES, 0.1), *(np.where(lines, noise, np.nan) for lines in kept)]
    assert fit(features, profiles)[0]["full"].index.tolist() == ["4"]


def test_related_features_are_the_genes_own_its_partners_and_those_of_no_gene():
    feature_genes = pd.Series(["A", "B", "C", "A", None])
    partners = pd.DataFrame({"gene_id": ["A", "A", "A"], "partner_id": ["C", "A", "unmeasured"]})
    rows = related_rows(["A", "B", "D"], feature_genes, partners)
    assert [list(of_gene) for of_gene in rows] == [[0, 2, 3, 4], [1, 4], [4]]
