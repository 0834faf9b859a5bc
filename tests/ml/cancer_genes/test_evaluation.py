from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as peer

from oncomart.ml.cancer_genes import metrics
from oncomart.ml.cancer_genes.comparisons import (
    compare_features,
    ohnolog_enrichment,
    ohnolog_pathways,
)
from oncomart.ml.cancer_genes.evaluation import evaluate, lift_chart, roc_points
from oncomart.ml.cancer_genes.features import Features

SCORED_GENES = st.lists(st.tuples(st.booleans(), st.integers(1, 19)), max_size=60).map(
    lambda rows: np.transpose([*rows, (True, 15), (False, 5)])
)
GENES = pd.DataFrame(
    {
        "gene_id": list("abcdefgh"),
        "is_known": np.arange(8) < 3,
        "is_oncogene": np.arange(8) < 2,
        "is_tumour_suppressor": np.isin(np.arange(8), [1, 2]),
    }
)
OHNOLOGS = pd.DataFrame({"stringency": "strict", "gene_id": [*"abd", "not coding"]})


@given(SCORED_GENES)
def test_metrics_agree_with_scikit_learn_under_ties(rows):
    labels, probabilities = rows[0].astype(bool), rows[1] / 20
    ours, called = metrics.all_metrics(labels, probabilities, 0.5), probabilities > 0.5
    expected = {
        "auroc": peer.roc_auc_score(labels, probabilities),
        "log_loss": peer.log_loss(labels, probabilities),
        "sensitivity": peer.recall_score(labels, called),
        "specificity": peer.recall_score(~labels, ~called),
        "precision": peer.precision_score(labels, called),
        "f1": peer.f1_score(labels, called),
        "mcc": peer.matthews_corrcoef(labels, called),
    }
    assert {name: ours[name] for name in expected} == pytest.approx(expected)
    curve = roc_points(labels, probabilities)
    area = np.trapezoid(curve["true_positive_rate"], curve["false_positive_rate"])
    assert area == pytest.approx(expected["auroc"])


def test_matched_auroc_weights_bins_by_positives_and_skips_those_of_one_class():
    labels = np.array([1, 1, 0, 1, 0, 1, 0], bool)
    scores, bins = np.array([3, 2, 1, 4, 5, 9, 0]), np.array([1, 1, 1, 2, 2, 3, 4])
    assert metrics.matched_auroc(labels, scores, bins) == pytest.approx(2 / 3)


def test_the_lift_chart_has_ten_equal_bins_in_rising_order():
    chart = lift_chart(np.arange(100) >= 95, np.arange(100) / 100)
    assert chart["n_genes"].tolist() == [10] * 10
    assert chart.iloc[-1].tolist() == pytest.approx([10, 10, 0.945, 0.5, 10])


def test_the_threshold_comes_from_the_folds_and_later_labels_judge_only_unknown_genes():
    probabilities = [*np.arange(1, 101) / 100, 0.95, 0.5, 0.99, 0.99]
    genes = pd.DataFrame(
        {
            "model": "full",
            "probability": probabilities,
            "fold": [1] * 102 + [0, 0],
            "is_known": [False] * 100 + [True, True, True, False],
            "is_later": [False] * 99 + [True] * 4 + [False],
            "study_bin": None,
        }
    )
    tables = evaluate(genes, specificity=0.89)
    confusion = tables["confusion"].set_index("evaluation")
    assert set(confusion["threshold"]) == {0.89}
    assert confusion.iloc[:, :4].T.to_dict("list") == {
        "cv": [1, 11, 1, 89],
        "holdout": [1, 1, 0, 0],
        "out_of_fold": [2, 12, 1, 89],
        "later": [1, 11, 0, 89],
    }
    assert "auroc_matched" not in set(tables["metrics"]["metric"])
    assert tables["distribution"].query("evaluation == 'out_of_fold'")["n_genes"].sum() == 104


def test_a_gene_with_both_roles_counts_in_both_and_missing_values_in_neither():
    features = Features.of("size", "general", np.array([8, 6, 4, 5, 3, 2, 1, np.nan]))
    table = compare_features(features, GENES).set_index("gene_class")
    assert table["mean"].to_dict() == {"cancer_genes": 6, "oncogenes": 7, "tumour_suppressors": 5}
    figures = table.loc["cancer_genes", ["n_others", "mean_of_others", "auroc"]]
    assert figures.tolist() == pytest.approx([4, 2.75, 11 / 12])


def test_ohnolog_enrichment_by_hand():
    row = ohnolog_enrichment(GENES, OHNOLOGS).set_index("gene_class").loc["cancer_genes"]
    assert row[["share", "share_of_all", "odds_ratio"]].tolist() == pytest.approx([2 / 3, 3 / 8, 8])
    assert row["p_value"] == pytest.approx((15 + 1 + 10) / comb(8, 3))


def test_pathway_over_representation_by_hand():
    pathways = pd.DataFrame({"pathway_id": [*"PP", *"QQQQ"], "gene_id": list("abcdef")})
    table = ohnolog_pathways(GENES, OHNOLOGS, pathways.assign(pathway="name"))
    columns = ["gene_class", "pathway_id", "fold_enrichment", "p_value", "fdr"]
    assert table[columns].to_numpy().tolist() == [
        ["cancer_ohnologs", "P", 3, pytest.approx(1 / 15), pytest.approx(2 / 15)],
        ["non_cancer_ohnologs", "Q", 1.5, pytest.approx(2 / 3), 1],
    ]
