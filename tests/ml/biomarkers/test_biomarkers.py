import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from threadpoolctl import threadpool_limits

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.biomarkers.biomarkers import Genes, find_biomarkers
from oncomart.ml.biomarkers.tails import shuffled_p_value
from oncomart.ml.common import TooLittleDataError, serial
from tests.ml.screens.planted import SETTINGS

LINES, GENES = 120, 150
LINEAGES = np.arange(LINES) % 4 == np.arange(4)[:, None]
KINDS = np.repeat(["expression", "mutation", "lineage"], [GENES, GENES, 4])


@pytest.fixture
def generator():
    return np.random.default_rng(0)


@pytest.fixture
def features(generator):
    parts = generator.normal(size=(GENES, LINES)), generator.random((GENES, LINES)) < 0.08
    return np.vstack([*parts, LINEAGES]).astype(np.float32)


@pytest.fixture
def profiles(generator):
    return generator.normal(0, 0.15, (GENES, LINES)).astype(np.float32)


@threadpool_limits.wrap(1)
def find(profiles, features, quality=(), mapper=serial, patients=None):
    """A gene's paralog is the next gene, and its partner the one after."""
    related = [
        [(gene + step) % GENES + np.array([0, GENES]) for step in range(3)] for gene in range(GENES)
    ]
    genes, quality = (
        Genes(profiles, related, np.ones(GENES, bool)),
        np.reshape(quality, (-1, profiles.shape[1])),
    )
    return find_biomarkers(genes, features, KINDS, quality, SETTINGS, mapper, patients)


def leaders(found):
    best = found.query("rank == 1 and is_supported")
    return {row.gene: (row.family, row.feature_row) for row in best.itertuples()}


def test_each_family_finds_what_is_planted_in_it_whatever_the_threads(
    profiles, features, monkeypatch
):
    monkeypatch.setattr("oncomart.ml.biomarkers.biomarkers.GENES_PER_BLOCK", 128)
    planted = {0: ("own", GENES), 1: ("paralog", 2), 2: ("partner", GENES + 4)}
    planted |= {3: ("lineage", 2 * GENES), 140: ("genome-wide", 77)}
    for gene, (_, row) in planted.items():
        profiles[gene] -= features[row] * (0.2 if row < GENES else 1)
    found = find(profiles, features)
    assert leaders(found).items() >= planted.items()
    assert len(leaders(found)) <= len(planted) + 2
    assert found.equals(find(profiles, features, mapper=on_threads(2)))


def test_estimates_are_those_of_least_squares_over_the_measured_lines(
    profiles, features, generator
):
    quality = generator.normal(size=LINES)
    profiles[0] += 0.3 * quality + 0.5 * LINEAGES[1] - 0.05 * features[GENES]
    mutated = features[GENES].copy()
    features[GENES] *= generator.integers(1, 3, LINES)
    row = find(profiles, features, [quality]).query(f"gene == 0 and feature_row == {GENES}").iloc[0]
    design = np.vstack([mutated, quality, LINEAGES]).T
    slopes, (squares,), *_ = np.linalg.lstsq(design, profiles[0].astype(float))
    t = slopes[0] / np.sqrt(squares / (LINES - 6) * np.linalg.inv(design.T @ design)[0, 0])
    assert row["effect_size"] == pytest.approx(slopes[0], rel=1e-3)
    assert row["p_value"] == pytest.approx(2 * stats.t.sf(abs(t), LINES - 6), rel=0.1)
    assert row["correlation"] == pytest.approx(np.corrcoef(mutated, profiles[0])[0, 1], abs=1e-5)
    assert (row["n_models"], row["n_with"]) == (LINES, mutated.sum())


def test_a_feature_that_only_marks_a_lineage_or_a_bad_screen_is_none(profiles, features, generator):
    quality = generator.normal(size=LINES)
    features[0] += 4 * LINEAGES[2]
    profiles[0] -= LINEAGES[2]
    features[1] += 2 * quality
    profiles[1] += 0.3 * quality
    assert leaders(find(profiles, features))[1] == ("own", 1)
    found = leaders(find(profiles, features, [quality]))
    assert found[0] == ("lineage", 2 * GENES + 2)
    assert 1 not in found


def test_outlying_lines_and_gaps_make_no_biomarkers(profiles, features, generator):
    profiles -= 2 * (generator.random(profiles.shape) < 0.03)
    features[GENES : 2 * GENES] = generator.random((GENES, LINES)) < 0.03
    profiles[::2, :70] = features[:-4:3, 100:] = np.nan
    assert len(leaders(find(profiles, features))) <= 1


def test_the_saddlepoint_matches_resampling_where_the_normal_curve_does_not(generator):
    values = generator.normal(0, 0.15, 60) + 2 * (np.arange(60) < 2)
    values, weights = values - values.mean(), (np.arange(60) < 4) - 4 / 60
    sums = generator.choice(values, (100_000, 60)) @ weights
    total = np.quantile(sums, 0.999)
    assert 0.001 < shuffled_p_value(weights, values, total) < 0.004
    assert 2 * stats.norm.sf(total / sums.std()) < 1e-5


@settings(max_examples=15)
@given(st.sampled_from([1, 9, 11, LINES]), st.booleans(), st.booleans())
def test_few_lines_copies_and_zeros_are_declined(lines, is_zero, has_omics):
    generator = np.random.default_rng(lines)
    profiles = np.tile(generator.normal(size=(GENES, 1)) * (not is_zero), lines).astype("f4")
    features = generator.normal(size=(len(KINDS), lines)).astype("f4") * has_omics
    with pytest.raises(TooLittleDataError):
        find(profiles, features)


def test_the_lines_of_one_patient_prove_no_biomarker(profiles, features):
    features[GENES] = np.arange(LINES) < 6
    profiles[0, :6] -= 0.6
    assert leaders(find(profiles, features, patients=np.arange(LINES)))[0] == ("own", GENES)
    assert 0 not in leaders(find(profiles, features, patients=np.maximum(np.arange(LINES), 5)))
