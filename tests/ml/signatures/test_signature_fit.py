import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from oncomart.ml.signatures.exposures import fit_cohort, fit_tumours
from oncomart.ml.signatures.nonnegative import normal_equations, refit
from oncomart.ml.signatures.sampler import sweep

RANDOM = np.random.default_rng(0)
PROFILES = np.array([RANDOM.dirichlet(np.full(96, c)) for c in [3, 0.1, 0.3, 0.3, *[0.5] * 26]])


def cohort(n_tumours=40, burden=3_000, profiles=PROFILES):
    """Signatures 0 and 1 are in every tumour, and 2 is in half of them."""
    random = np.random.default_rng(1)
    shares = np.zeros((n_tumours, len(profiles)))
    shares[:, :3] = random.lognormal([0, -1, -0.5], 0.3, (n_tumours, 3))
    shares[::2, 2] = 0
    shares /= shares.sum(axis=1, keepdims=True)
    wobbling = profiles * random.gamma(25, 1 / 25, (n_tumours, *profiles.shape))
    return random.poisson(burden * np.einsum("ts,tsc->tc", shares, wobbling)).astype(float), shares


def fitted(counts, allowed=None):
    return fit_cohort(counts, PROFILES, ["A"] * len(counts), allowed or {})


def test_the_sampler_agrees_with_the_posterior_summed_on_a_grid():
    gram, pull = np.array([[1.0, 0.8], [0.8, 1.0]]), np.array([3.0, 2.9])
    prevalence, centre, spread = np.array([0.7, 0.2]), np.log([2.0, 1.0]), np.array([0.8, 0.5])
    grid = np.arange(1_500) / 100
    priors = [
        np.where(grid == 0, 1 - p, p * stats.lognorm.pdf(grid, s, scale=np.exp(c)) / 100)
        for p, c, s in zip(prevalence, centre, spread, strict=True)
    ]
    points = np.stack(np.meshgrid(grid, grid, indexing="ij"), axis=-1).reshape(-1, 2)
    mass = np.outer(*priors).ravel() * np.exp(points @ pull - (points @ gram * points).sum(1) / 2)
    mass /= mass.sum()

    draws = np.empty((100_000, 2))
    sweep(gram, pull, prevalence, centre, spread, np.ones(2), draws, 0)
    assert draws.mean(axis=0) == pytest.approx(mass @ points, abs=0.03)
    assert (draws > 0).mean(axis=0) == pytest.approx(mass @ (points > 0), abs=0.015)


def test_a_warm_refit_equals_scipys_fit_and_its_losses_equal_leaving_one_out():
    counts, _ = cohort(n_tumours=6)
    roots, exposures = np.sqrt(counts + 1), np.zeros((6, len(PROFILES)))
    grams, pulls = normal_equations(counts, PROFILES, roots**2)
    for every in (1, 2, 3):
        is_kept = np.arange(len(PROFILES)) % every == 0
        losses = refit(grams, pulls, np.arange(6), is_kept, exposures)
        for own, root, found, loss in zip(counts, roots, exposures, losses, strict=True):
            expected, distance = optimize.nnls((PROFILES[is_kept] / root).T, own / root)
            assert found[is_kept] == pytest.approx(expected, abs=1e-6)
            assert not found[~is_kept].any()
            rest = np.linalg.lstsq((PROFILES[found > 0][1:] / root).T, own / root)[1][0]
            assert loss[found > 0][0] == pytest.approx(rest - distance**2)


def test_a_signature_that_the_catalogue_repeats_does_not_break_the_fit():
    counts, truth = cohort(n_tumours=10)
    repeated = np.concatenate([PROFILES, PROFILES[:1]])
    share = fit_cohort(counts, repeated, ["A"] * 10, {}).shares.share
    assert share[:, 0] + share[:, -1] == pytest.approx(truth[:, 0], abs=0.08)


def test_planted_signatures_their_intervals_and_the_overdispersion_are_recovered():
    counts, truth = cohort()
    fit = fitted(counts)
    assert ((fit.shares.share > 0) == (truth > 0)).all()
    assert np.abs(fit.shares.share - truth).max() < 0.08
    is_covered = (fit.shares.share_low <= truth) & (truth <= fit.shares.share_high)
    assert is_covered[truth > 0].mean() > 0.85
    assert np.exp(fit.prior.log_dispersion) == pytest.approx(1 / 25, rel=0.3)


def test_a_misfit_that_all_tumours_share_brings_in_no_spare_signature():
    bent = PROFILES * np.random.default_rng(2).lognormal(0, 0.4, 96)
    counts, _ = cohort(n_tumours=100, profiles=bent)
    assert (fitted(counts).shares.share[:, 3:] > 0).mean() < 0.002


def test_a_list_rules_a_signature_out_and_a_new_tumour_can_show_an_unexpected_one():
    counts, _ = cohort(n_tumours=10)
    fit = fitted(counts, {"A": np.arange(len(PROFILES)) < 2})
    assert not fit.shares.share_high[:, 2:].any()
    new = np.round(2_000 * (PROFILES[0] + PROFILES[7]))
    assert fit_tumours(new[None], PROFILES, fit.prior).share[0, 7] == pytest.approx(0.5, abs=0.05)


def test_the_order_of_tumours_changes_nothing():
    counts, _ = cohort(n_tumours=8)
    assert (fitted(counts).shares.share == fitted(counts[::-1]).shares.share[::-1]).all()


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from([50, 10**3, 10**7]), st.sampled_from([0.001, 0.1, 9]))
def test_any_spectrum_gets_shares_that_sum_to_one_within_their_intervals(seed, burden, flatness):
    random = np.random.default_rng(seed)
    counts = random.multinomial(burden, random.dirichlet(np.full(96, flatness), 2)).astype(float)
    shares = fitted(counts).shares
    assert shares.share.sum(axis=1) == pytest.approx(1)
    assert ((shares.share_low <= shares.share) & (shares.share <= shares.share_high)).all()
