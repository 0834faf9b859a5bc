import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.drugs.associations import associate
from oncomart.ml.drugs.correlations import (
    correlate,
    general_sensitivities,
    lineage_members,
    within_lineages,
)
from oncomart.ml.drugs.measures import are_concentrations, find_direction, named_direction
from oncomart.ml.screens.settings import ScreensSettings

LINEAGES = lineage_members(pd.Series(np.arange(120) % 4))
TARGETS = [np.array([drug]) for drug in range(20)]
UNLISTED = [np.empty(0, int)] * 20


def panel(seed=0, n_active=12):
    """Drug n acts through gene n. Gene 30 follows lineage, and gene 31 general sensitivity."""
    generator = np.random.default_rng(seed)
    effects, general = generator.normal(size=(200, 120)), generator.normal(size=120)
    effects[30] += 5 * LINEAGES[0]
    effects[31] += 5 * general
    responses = generator.normal(size=(20, 120)) + 2 * general
    responses[19] += 5 * LINEAGES[0]
    responses[:n_active] += effects[:n_active]
    return responses.astype(np.float32), effects.astype(np.float32)


def plain_partial(x, y, fixed):
    lines = np.isfinite(x) & np.isfinite(y)
    both, design = np.column_stack([x, y])[lines], fixed.T[lines].astype(float)
    return np.corrcoef((both - design @ np.linalg.lstsq(design, both)[0]).T)[0, 1]


@settings(max_examples=10)
@given(st.integers(0, 99), st.sampled_from([0, 0.2]))
def test_correlations_are_those_of_plain_regression(seed, gaps):
    responses, effects = panel(seed)
    responses[np.random.default_rng(seed).random(responses.shape) < gaps] = np.nan
    general = general_sensitivities(responses)
    found = correlate(responses, general, within_lineages(effects, LINEAGES), 20).r
    for drug, gene in [(0, 0), (3, 7), (19, 30), (5, 31)]:
        fixed = np.vstack([LINEAGES, general[drug]])
        expected = plain_partial(responses[drug], effects[gene], fixed)
        assert abs(found[drug, gene]) <= abs(expected) + 1e-4
        assert found[drug, gene] == pytest.approx(expected, abs=0.04 if gaps else 1e-4)


def test_planted_targets_rank_first_and_confounded_genes_are_not_supported():
    responses, effects = panel()
    assert np.corrcoef(responses[19], effects[30])[0, 1] > 0.4
    assert np.corrcoef(responses[15], effects[31])[0, 1] > 0.4
    found = associate(responses, TARGETS, within_lineages(effects, LINEAGES), ScreensSettings())
    targets = found[found["is_target"]]
    assert targets["gene"].tolist() == list(range(20))
    assert (targets["rank"][:12] == 1).all()
    assert targets["is_supported"].tolist() == [True] * 12 + [False] * 8
    assert not found.loc[found["gene"] == 30, "is_supported"].any()


def test_outlying_lines_that_meet_by_chance_support_nothing():
    n_found = 0
    for seed in range(20):
        generator = np.random.default_rng(seed)
        responses, effects = (
            generator.normal(size=(n, 120)) - 12 * (generator.random((n, 120)) < 0.01)
            for n in (20, 200)
        )
        found = associate(responses, TARGETS, within_lineages(effects, LINEAGES), ScreensSettings())
        n_found += (found["fdr"] < 0.05).any()
    assert n_found <= 1


def test_thin_or_constant_profiles_are_not_ranked():
    responses, effects = panel()
    effects[0, 15:], effects[1], responses[2] = np.nan, 0.5, 1
    genes = within_lineages(effects, LINEAGES)
    found = associate(responses, TARGETS, genes, ScreensSettings())
    assert not (found["gene"].isin([0, 1]) | (found["drug"] == 2)).any()
    with pytest.raises(TooLittleDataError, match="over 121 shared"):
        associate(responses, TARGETS, genes, ScreensSettings(min_shared_lines=121))


@pytest.mark.parametrize(
    ("name", "stated", "sign", "targets", "n_active", "expected", "warns"),
    [
        ("response", None, 1, TARGETS, 12, "low", False),
        ("response", None, -1, TARGETS, 12, "high", False),
        ("auc", None, -1, TARGETS, 12, "high", True),
        ("response", "low", -1, TARGETS, 12, "low", True),
        ("pIC50", None, 1, UNLISTED, 0, "high", False),
        ("response", None, -1, UNLISTED, 16, "high", False),
        ("response", None, 1, TARGETS, 0, None, True),
    ],
)
def test_the_direction_of_a_measure(name, stated, sign, targets, n_active, expected, warns):
    responses, effects = panel(n_active=n_active)
    genes = within_lineages(effects, LINEAGES)
    found = find_direction(name, stated, sign * responses, targets, genes, 20)
    assert (found.sensitive, bool(found.warning)) == (expected, warns)


def test_names_of_measures():
    names = ["gdsc_ln_ic50.csv.gz", "Drug_sensitivity_AUC_(CTD^2).csv", "pIC50", "aac", "isaac.csv"]
    assert list(map(named_direction, names)) == ["low", "low", "high", "high", None]


def test_only_raw_concentrations_are_logged():
    logs = np.random.default_rng(0).normal(0, 2, 1000)
    measures = (np.exp(logs), logs, logs + 20, 1 / (1 + np.exp(-logs)))
    assert [are_concentrations(values, "x") for values in measures] == [True, False, False, False]
