from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.cancer_genes import linear
from oncomart.ml.cancer_genes.combined import combined_log_odds
from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.folds import split_genes
from oncomart.ml.cancer_genes.full import fit_full
from oncomart.ml.cancer_genes.gene_sets import label_shares, log_odds_ratios
from oncomart.ml.cancer_genes.metrics import auroc
from oncomart.ml.cancer_genes.paper import fit_paper
from oncomart.ml.cancer_genes.reasons import top_contributions
from oncomart.ml.cancer_genes.roles import oncogene_probabilities
from oncomart.ml.cancer_genes.trees import down_sample, tree_log_odds
from oncomart.ml.common import TooLittleDataError
from tests.ml.cancer_genes import planted

LABELS = planted.draw_labels()
SPLIT = split_genes(planted.GENES["gene_id"], LABELS, planted.QUICK, 0)
EVIDENCE = planted.evidence(LABELS, shift=1.2, affinity=300)
# A third of the cancer genes are drivers of the cohort.
P_VALUES = np.random.default_rng(2).random((len(LABELS), 1))
P_VALUES[np.flatnonzero(LABELS)[::3]] *= 1e-30


def with_labels_reversed(genes):
    return replace(SPLIT, labels=LABELS ^ genes)


@pytest.fixture(scope="module")
def paper():
    return fit_paper(EVIDENCE.properties, SPLIT, planted.QUICK)


@pytest.fixture(scope="module")
def full():
    return fit_full(EVIDENCE, SPLIT)


def test_down_sampling_keeps_every_positive_and_the_base_rate():
    rows, weights = down_sample(LABELS, 2, seed=0)
    assert np.bincount(LABELS[rows]).tolist() == [300, 150]
    assert np.average(LABELS[rows], weights=weights) == pytest.approx(LABELS.mean())


def test_the_paper_model_finds_the_shifted_property(paper):
    # A shift of 1.2 deviations allows an AUROC of 0.80.
    assert auroc(LABELS, paper.log_odds["paper"]) > 0.74
    assert expit(paper.log_odds["paper"]).mean() == pytest.approx(LABELS.mean(), rel=0.15)
    assert auroc(LABELS, paper.log_odds["paper_without_essentiality"]) < 0.58
    impact = paper.impact.set_index("feature")["impact"]
    assert impact["shifted"] == 100
    assert impact.drop("shifted").max() < 15


def test_the_leaderboard_ranks_nine_configurations_by_cross_validation(paper):
    ranked = paper.leaderboard.dropna(subset="rank")
    assert ranked["rank"].tolist() == list(range(1, 10))
    assert ranked["cv_log_loss"].is_monotonic_increasing
    assert ranked.query("kind == 'boosted_trees'")["is_paper_model"].tolist() == [1, 0, 0, 0, 0, 0]
    assert ranked["is_in_blend"].tolist() == [True] * 3 + [False] * 6


def test_the_holdouts_labels_change_no_paper_score(paper):
    split = with_labels_reversed(SPLIT.is_holdout)
    again = fit_paper(EVIDENCE.properties, split, planted.QUICK, on_threads(2))
    for model, log_odds in paper.log_odds.items():
        np.testing.assert_array_equal(again.log_odds[model], log_odds)


def test_the_linear_model_agrees_with_scikit_learn():
    fold, network = SPLIT.folds()[0], EVIDENCE.collections[0]
    members = network.members.toarray()
    damped = members * np.maximum(members.sum(axis=1, keepdims=True), 1) ** linear.SET_COUNT_POWER
    design = np.hstack([linear.SCORE_SCALE * EVIDENCE.scores.values, linear.SET_SCALE * damped])
    peer = LogisticRegression(tol=1e-9).fit(design[fold.training], fold.labels)
    model = linear.fit_linear(EVIDENCE.scores, [network], fold.training, fold.labels)
    expected = peer.decision_function(design[fold.scored])
    np.testing.assert_allclose(model.log_odds(fold.scored), expected, atol=0.01)


def test_the_full_model_gains_from_the_labels_of_partners(paper, full):
    assert auroc(LABELS, full.log_odds) > auroc(LABELS, paper.log_odds["paper"]) + 0.08
    leading = full.impact.nlargest(2, "impact")["feature"]
    assert set(leading) == {"shifted", "net: share of cancer genes among partners"}


def test_without_signal_the_full_model_finds_nothing_and_claims_little():
    probabilities = expit(fit_full(planted.evidence(LABELS, 0, 0), SPLIT).log_odds)
    assert auroc(LABELS, probabilities) == pytest.approx(0.5, abs=0.07)
    assert probabilities.max() < 2.5 * LABELS.mean()


def test_a_genes_scores_and_reasons_ignore_its_own_label(full):
    # These genes are held out together in every deal, so none may gain from another either.
    own = (SPLIT.deals.T == [0, 1]).all(axis=1) & (SPLIT.quarter_of == 2)
    split = with_labels_reversed(own)
    again = fit_full(EVIDENCE, split, on_threads(2))
    assert own.sum() > 20
    np.testing.assert_array_equal(again.log_odds == full.log_odds, own)
    before, after = (top_contributions(EVIDENCE, SPLIT, fit.models, 4) for fit in (full, again))
    assert before[own[before["gene"]]].equals(after[own[after["gene"]]])
    np.testing.assert_array_equal(
        combined_log_odds(again.log_odds, again.rehearsals, P_VALUES, split)[own],
        combined_log_odds(full.log_odds, full.rehearsals, P_VALUES, SPLIT)[own],
    )


def test_the_cohort_raises_its_drivers_and_a_silent_cohort_changes_little(full):
    def combined(p_values):
        return expit(combined_log_odds(full.log_odds, full.rehearsals, p_values, SPLIT))

    assert np.median(combined(P_VALUES)[P_VALUES[:, 0] < 1e-30]) > 0.9
    assert combined(P_VALUES).mean() == pytest.approx(LABELS.mean(), rel=0.1)
    assert np.abs(combined(np.ones_like(P_VALUES)) - expit(full.log_odds)).max() < 0.1


def test_reasons_add_up_to_the_score_and_describe_the_gene(full):
    reasons = top_contributions(EVIDENCE, SPLIT, full.models, 4)
    by_gene = reasons.groupby("gene")
    total = by_gene["contribution"].sum() + by_gene["baseline"].first()
    np.testing.assert_allclose(total, full.log_odds, atol=1e-9)
    assert (by_gene["rank"].agg(list).map(tuple) == (1, 2, 3, 4, 5)).all()
    shifted = reasons[reasons["feature"] == "shifted"]
    np.testing.assert_array_equal(shifted["value"], EVIDENCE.properties.values[shifted["gene"], 0])
    assert shifted["value"].corr(shifted["contribution"]) > 0.9
    named = reasons[reasons["feature"] == "net: partners"].dropna(subset="detail")
    assert len(named) > 50
    partners = named["detail"].str[1:].astype(int)
    assert EVIDENCE.collections[0].members.toarray()[named["gene"], partners].all()


def test_the_stored_trees_and_parameters_give_the_published_score(full):
    fold, model = SPLIT.dealt_folds()[0], full.models[0]
    parts = [label_shares(sets, fold.training, fold.labels) for sets in EVIDENCE.collections]
    shares = Features.join(len(LABELS), parts)
    tree_input = Features.join(len(LABELS), [EVIDENCE.properties, shares])
    scores = Features.join(
        len(LABELS), [EVIDENCE.scores, log_odds_ratios(shares, fold.labels.mean())]
    )
    stored = model.parameters["linear"]
    blend = pd.DataFrame(model.parameters["blend_by_quarter"]).iloc[SPLIT.quarter_of]
    assert model.parameters["columns"] == tree_input.column_names()
    of_linear = stored["intercept"] + scores.values @ [
        stored["scores"].get(name, 0) for name in scores.column_names()
    ]
    for sets in EVIDENCE.collections:
        weights = [stored["sets"][sets.feature].get(name, 0) for name in sets.names]
        damping = np.maximum(sets.members.sum(axis=1), 1) ** stored["set_count_power"]
        of_linear += damping * (sets.members @ np.array(weights))
    of_trees = tree_log_odds(model.booster, tree_input.values)
    rebuilt = blend["intercept"] + blend["trees"] * of_trees + blend["linear"] * of_linear
    np.testing.assert_allclose(rebuilt.iloc[fold.scored], model.log_odds, atol=1e-4)


def test_role_leaning_finds_a_planted_difference_without_seeing_a_genes_own_role():
    is_high = EVIDENCE.properties.values[:, 2] > 0

    def leanings(is_oncogene):
        return oncogene_probabilities(EVIDENCE, SPLIT, LABELS & is_oncogene, LABELS & ~is_oncogene)

    found, own = leanings(is_high), SPLIT.fold_of == 1
    assert auroc(is_high[LABELS], found[LABELS]) > 0.8
    np.testing.assert_array_equal(leanings(is_high ^ own)[own], found[own])
    with pytest.raises(TooLittleDataError, match="0 tumour suppressors"):
        leanings(np.ones(len(LABELS), bool))
