import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from oncomart.ml.confidence.norm_lrt import norm_lrt
from oncomart.ml.confidence.skew_t import likelihood_table, log_likelihood
from oncomart.ml.screens.settings import ScreensSettings
from tests.ml.screens.references import plain_norm_lrt, skew_t_log_likelihood

SHAPES = {
    "normal": lambda g, n: g.normal(size=n),
    "heavy tails": lambda g, n: g.standard_t(2, n),
    "one-sided": lambda g, n: -g.exponential(size=n),
    "flat": lambda g, n: g.random(n),
    "selective": lambda g, n: g.normal(0, 0.1, n) - (np.arange(n) % 12 == 0),
    "two even groups": lambda g, n: g.normal(0, 0.15, n) - np.arange(n) % 2,
    "one outlier": lambda g, n: g.normal(0, 0.1, n) - 3 * (np.arange(n) == 0),
}


def ratios(*profiles):
    return norm_lrt(np.array(profiles, np.float32), ScreensSettings())


@given(st.floats(-1, 1), st.floats(-1, 1), st.floats(-3, 3), st.floats(0.01, 2.1))
def test_the_tabulated_likelihood_and_its_gradient_match_scipy(location, log_scale, shape, tail):
    values = np.random.default_rng(0).normal(size=30) / 2

    def exact(p):
        return skew_t_log_likelihood(values, p[0], np.exp(p[1]), np.sinh(p[2]), 4 / np.expm1(p[3]))

    point, scores = np.array([location, log_scale, shape, tail]), np.empty((4, 30))
    height = log_likelihood(values, np.ones(len(values)), point, likelihood_table(), scores)
    # The table is coarsest where a value is all but impossible, which no fit comes near.
    slack = 1e-3 if height > -100 else 0.2
    assert height == pytest.approx(exact(point), rel=slack / 10)
    assert scores.sum(axis=1) == pytest.approx(
        optimize.approx_fprime(point, exact), rel=10 * slack, abs=10 * slack
    )


@pytest.mark.filterwarnings("ignore::RuntimeWarning:scipy")
@pytest.mark.parametrize("lines", [25, 200])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_fit_matches_scipys_best_of_four_starts(shape, lines):
    values = SHAPES[shape](np.random.default_rng(3), lines).astype(np.float32)
    assert ratios(values)[0] == pytest.approx(plain_norm_lrt(values), abs=0.05)


def test_normal_profiles_give_no_more_than_chi_squared_does():
    found = ratios(*np.random.default_rng(0).normal(size=(300, 200)))
    assert found.min() >= 0
    assert (found > stats.chi2.ppf(0.95, 2)).mean() < 0.07


def test_gaps_order_sign_and_units_do_not_matter():
    values = SHAPES["selective"](np.random.default_rng(0), 100)
    gaps = np.full(20, np.nan)
    plain, other = ratios([*values, *gaps], [*gaps, *(5 - 3 * values[::-1])])
    assert other == pytest.approx(plain, abs=1e-2)


def test_nine_values_or_one_value_repeated_give_nothing():
    found = ratios([*range(9), np.nan], [0.1] * 10, [np.nan] * 10, range(10))
    assert np.isnan(found).tolist() == [True, True, True, False]


@given(st.lists(st.floats(-8, 8, width=16), min_size=10, max_size=40).filter(np.ptp))
def test_any_varying_profile_gets_a_finite_value_that_is_not_negative(values):
    assert 0 <= ratios(values)[0] < np.inf
