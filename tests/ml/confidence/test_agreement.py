import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.ml.confidence.agreement import METRICS, agreement_metrics
from oncomart.ml.screens.settings import ScreensSettings
from tests.ml.screens.references import plain_agreement, with_gaps

FEW_LINES = ScreensSettings(min_shared_lines=3)


def measure(one, other, settings=FEW_LINES):
    profiles = np.array([one, other], np.float32)
    return agreement_metrics(profiles, np.array([[0, 1]]), settings).iloc[0].to_dict()


def test_a_pair_worked_by_hand():
    metrics = measure([-1, 0, 1, np.nan, 9], [-2, 2, 3, 7, np.nan])
    assert metrics == pytest.approx(
        {"n_models": 3, "mean_se": 1, "mean_mean": 0.5, "max_mean": 1, "min_mean": 0}
        | {"var_se": 6, "var_mean": 4, "max_var": 7, "min_var": 1, "corr": 2.5 / 7**0.5}
        | {"spearman": 1, "centered_se": 2, "max_max": 3, "min_min": -2, "status_agreement": 1}
    )


@pytest.mark.parametrize(("gaps", "decimals"), [(0, 6), (0.3, 6), (0.3, 1), (0.6, 0)])
def test_metrics_match_pandas_and_scipy_with_gaps_and_ties(gaps, decimals):
    generator = np.random.default_rng(1)
    profiles = with_gaps(generator.normal(-0.3, 1, (30, 300)).round(decimals), gaps, generator)
    pairs = generator.integers(30, size=(600, 2))
    measured = agreement_metrics(profiles, pairs, ScreensSettings())
    for pair in range(0, 600, 20):
        expected = plain_agreement(*profiles[pairs[pair]])
        assert measured.iloc[pair].to_dict() == pytest.approx(expected, abs=1e-9)


def test_values_that_differ_only_in_their_last_bits_are_ranked_exactly():
    steps = np.random.default_rng(0).permutation(200)
    assert measure(-1 - steps * 2.0**-23, steps)["spearman"] == pytest.approx(-1, abs=1e-12)


effects = st.sampled_from([-0.5, -0.0, 0.0, 0.1]) | st.floats(-4, 4, width=16)


@given(st.lists(st.tuples(effects, effects), min_size=3, max_size=30), st.randoms())
def test_any_pair_matches_in_either_order_and_any_order_of_lines(lines, random):
    expected = plain_agreement(*np.array(lines, np.float32).T)
    lines = [*lines, (np.nan, 5), (-5, np.nan)]
    random.shuffle(lines)
    one, other = zip(*lines, strict=True)
    assert measure(other, one) == pytest.approx(expected, abs=1e-8, nan_ok=True)


def test_a_profile_that_is_constant_on_the_shared_lines_has_no_correlation():
    metrics = measure([0.1, 0.1, 0.1, 5], [1, 2, 3, np.nan])
    assert np.isnan([metrics["corr"], metrics["spearman"]]).all()
    assert metrics["min_var"] == 0


@pytest.mark.parametrize(("shared", "is_evidence"), [(0, False), (19, False), (20, True)])
def test_a_pair_needs_twenty_shared_lines(shared, is_evidence):
    line = np.arange(40.0)
    metrics = measure(line, np.where(line < shared, line, np.nan), ScreensSettings())
    assert metrics["n_models"] == shared
    assert [not np.isnan(metrics[name]) for name in METRICS] == [is_evidence] * 14
