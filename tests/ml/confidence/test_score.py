from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from oncomart.ml.confidence.score import PUBLISHED_WEIGHTS, fit_logistic, label_weights, score_genes
from oncomart.ml.screens.settings import ScreensSettings

SETTINGS = ScreensSettings(interval_resamples=50)


def simulated_genes(count):
    """Only guide_consistency_max, whose published weight is negative, tells good from bad."""
    generator = np.random.default_rng(0)
    genes = pd.DataFrame(generator.normal(size=(count, 9)), columns=list(PUBLISHED_WEIGHTS))
    is_good = generator.random(count) < expit(1 + genes["guide_consistency_max"])
    labels = np.where(is_good, "good", "bad")
    genes[["spread", "guide_reliability", "spread_se", "guide_reliability_se"]] = np.nan
    genes = genes.assign(unexpressed_share=np.nan, is_unexpressed_effect=None, lines_screened=121)
    return genes.assign(gene_id=genes.index, training_label=labels, is_unexpressed_dependent=False)


def test_a_prior_at_zero_is_scikit_learns_penalty():
    genes = simulated_genes(300)
    design, is_good = genes.iloc[:, :9].to_numpy(), (genes["training_label"] == "good").to_numpy()
    weights = np.arange(300) % 3 / 2
    peer = LogisticRegression(C=0.25**2, fit_intercept=False, tol=1e-12, solver="newton-cg")
    fitted = fit_logistic(design, is_good, weights, np.zeros(9), np.full(9, 0.25))
    assert fitted == pytest.approx(peer.fit(design, is_good, weights).coef_[0], abs=1e-7)


def test_a_start_that_is_far_wrong_still_reaches_the_peak():
    design, is_good = np.array([[100.0], [-100.0]]), np.array([False, True])
    (fitted,) = fit_logistic(design, is_good, np.ones(2), np.array([0.7]), np.array([0.25]))
    assert 200 * expit(100 * fitted) == pytest.approx(16 * (0.7 - fitted))


def test_label_weights_worked_by_hand():
    genes = pd.DataFrame(
        {
            "training_label": ["bad"] * 5 + [None] + ["good"] * 2,
            "is_unexpressed_dependent": [True] * 4 + [False, True, False, False],
        }
    )
    assert label_weights(genes, 2).tolist() == [0.5] * 4 + [1, 0, 1.5, 1.5]
    assert label_weights(genes, 200).tolist() == [1] * 5 + [0, 2.5, 2.5]


def test_without_bad_genes_the_weights_are_the_published_ones():
    terms = score_genes(simulated_genes(50).assign(training_label="good"), SETTINGS, 0).terms
    assert terms["weight"].dropna().tolist() == pytest.approx([0, *PUBLISHED_WEIGHTS.values()])


def test_many_labels_overrule_the_prior_and_narrow_the_intervals():
    few = score_genes(simulated_genes(30), SETTINGS, 0).genes
    many, terms, _ = astuple(score_genes(simulated_genes(5000), SETTINGS, 0))
    assert terms["weight"][1:10].tolist() == pytest.approx([0, 1, 0, 0, 0, 0, 0, 0, 0], abs=0.12)
    assert many["confidence"].between(many["confidence_low"], many["confidence_high"]).all()
    wide, narrow = (
        scores.eval("confidence_high - confidence_low").mean() for scores in (few, many)
    )
    assert 0 < narrow < wide / 4


def test_gaps_take_the_median_and_absent_or_constant_features_do_nothing():
    genes = simulated_genes(101).assign(rnai_consistency=np.nan, unique_guides=4)
    genes.loc[:49, "norm_lrt"] = np.nan
    scores, terms, _ = astuple(score_genes(genes, SETTINGS, 0))
    same = genes.assign(
        norm_lrt=genes["norm_lrt"].fillna(genes["norm_lrt"].median()), unique_guides=np.nan
    )
    expected = score_genes(same, SETTINGS, 0).genes["confidence"]
    assert scores["confidence"].tolist() == pytest.approx(expected.tolist())
    terms = terms.set_index("feature")
    assert terms.loc[["rnai_consistency", "norm_lrt"], "n_genes_measured"].tolist() == [0, 51]
    assert np.isnan(terms.loc["rnai_consistency", "weight"])


def test_no_genes_own_label_moves_its_contributions():
    genes = simulated_genes(60)
    flipped = genes.copy()
    flipped.loc[7, "training_label"] = {"good": "bad", "bad": "good"}[genes["training_label"][7]]
    before, after = (score_genes(given, SETTINGS, 0).contributions for given in (genes, flipped))
    assert before.loc[7].equals(after.loc[7])
    assert (before != after).any(axis=1).mean() > 0.6


def test_spread_adds_its_fixed_term_to_the_logit_and_its_error_to_the_interval():
    genes = simulated_genes(400).assign(spread=np.tile([0, 4], 200), spread_se=0.0)
    sure, unsure = (score_genes(genes.assign(spread_se=se), SETTINGS, 0).genes for se in (0, 2))
    without = score_genes(genes.assign(spread=np.nan), SETTINGS, 0).genes
    assert sure["published_confidence"].equals(without["published_confidence"])
    added = logit(sure["confidence"]) - logit(without["confidence"])
    assert added.tolist() == pytest.approx([-0.75, 0.75] * 200)
    margins = [logit(s["confidence_high"]) - logit(s["confidence"]) for s in (sure, unsure)]
    np.testing.assert_allclose(margins[1], np.hypot(margins[0], 1.645 * 0.75), rtol=1e-3)


def test_a_feature_that_few_genes_have_moves_them_no_further_than_others():
    genes = simulated_genes(2000)
    genes["rnai_consistency"] = [0.1, 0.5, 0.9] + [np.nan] * 1997
    scores = score_genes(genes, SETTINGS, 0)
    sd = scores.terms.set_index("feature")["sd"]["rnai_consistency"]
    assert sd == pytest.approx(np.std([0.1, 0.5, 0.9]) / 2)
    assert scores.contributions["rnai_consistency"].abs().max() < 2


def test_a_wide_profile_loses_its_place_if_unexpressed_or_screened_in_few_lines():
    genes = simulated_genes(200).assign(training_label="good", spread=np.linspace(0, 1, 200))
    genes.loc[:3, list(PUBLISHED_WEIGHTS)] = 0.0
    genes.loc[:3, "spread"] = 2
    genes.loc[1:2, "unexpressed_share"] = 1
    genes.loc[2, "is_unexpressed_effect"] = True
    genes.loc[3, "lines_screened"] = 11
    sound, *others = logit(score_genes(genes, SETTINGS, 0).genes["confidence"][:4])
    assert sound > 2
    assert others[0] == pytest.approx(sound - 0.5)
    assert others[1] == pytest.approx(-1, abs=0.1)
    assert others[2] == pytest.approx(sound + 1.5 * np.log((11 / 61) / (121 / 171)))
