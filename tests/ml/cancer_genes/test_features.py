import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from oncomart.ml.cancer_genes.features import MAX_LEVELS, Features, from_properties
from oncomart.ml.cancer_genes.folds import split_genes
from oncomart.ml.cancer_genes.gene_sets import N_HANDS, GeneSets, embed, label_shares
from oncomart.ml.cancer_genes.leaks import screen_features, screen_sets
from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.ml.common import TooLittleDataError
from tests.ml.cancer_genes import planted

LABELS = planted.draw_labels()
SETTINGS = GenesSettings()
SPLIT = split_genes(planted.GENES["gene_id"], LABELS, SETTINGS, 0)
NOISE = np.random.default_rng(1).normal(size=len(LABELS))


def long_rows(feature, genes, value=None, category=None):
    columns = {"feature": feature, "feature_group": "general", "value": value, "category": category}
    return pd.DataFrame({"gene_id": list(genes), **columns})


def one_feature(group="general", **column):
    genes = planted.GENES["gene_id"]
    rows = long_rows("column", genes, **column).assign(feature_group=group)
    return from_properties(rows, pd.Index(genes))


def reason_for(features):
    kept, report = screen_features(features, SPLIT, SETTINGS)
    assert kept.columns.empty == report["reason"].notna().item()
    return report["reason"].fillna("").item()


def test_a_missing_number_stays_missing_and_a_missing_category_is_a_level():
    rows = pd.concat([long_rows("rvis", "ca", value=[3, 1]), long_rows("d", "ab", category="x")])
    features = from_properties(rows, pd.Index(list("abc")))
    assert features.column_names() == ["d = (missing)", "d = x", "rvis"]
    np.testing.assert_array_equal(features.values, [[0, 1, 1], [0, 1, np.nan], [1, 0, 3]])


def test_free_text_takes_a_bounded_number_of_columns():
    features = one_feature(category=[f"text {number // 2}" for number in range(len(LABELS))])
    assert features.values.shape[1] == MAX_LEVELS + 1
    assert (features.values.sum(axis=1) == 1).all()


@given(st.integers(40, 200), st.integers(40, 900), st.integers(0, 99))
def test_no_model_scores_a_gene_it_trained_on(n_known, n_other, seed):
    labels = np.arange(n_known + n_other) < n_known
    split = split_genes(planted.GENES["gene_id"][: len(labels)], labels, SETTINGS, seed)
    for fold in (*split.folds(), *split.dealt_folds(), *split.halves().values()):
        assert sorted([*fold.training, *fold.scored]) == list(range(len(labels)))
    assert not any(split.is_holdout[fold.training].any() for fold in split.folds())
    assert (np.bincount(np.hstack([f.scored for f in split.dealt_folds()])) == SETTINGS.deals).all()


def test_a_holdout_gene_gets_the_mean_of_the_fold_models():
    assert np.bincount(SPLIT.fold_of) / len(LABELS) == pytest.approx([0.2] + [0.16] * 5, abs=0.05)
    by_fold = [np.full(len(fold.scored), n) for n, fold in enumerate(SPLIT.folds(), 1)]
    expected = np.where(SPLIT.is_holdout, 3, SPLIT.fold_of)
    np.testing.assert_array_equal(SPLIT.gather(by_fold), expected)


def test_a_genes_folds_follow_its_id_whatever_the_labels_and_the_other_genes():
    ids = planted.GENES["gene_id"]
    again = split_genes(ids[::-2], planted.draw_labels(1)[::-2], SETTINGS, 0)
    for places in ("fold_of", "deals", "quarter_of"):
        np.testing.assert_array_equal(getattr(again, places), getattr(SPLIT, places)[..., ::-2])
    assert np.mean(split_genes(ids, LABELS, SETTINGS, 1).deals == SPLIT.deals) < 0.25


def test_too_few_labels_are_declined_with_their_count():
    with pytest.raises(TooLittleDataError, match="12 of 500"):
        split_genes(planted.GENES["gene_id"][:500], np.arange(500) < 12, SETTINGS, 0)


@pytest.mark.parametrize(
    "column",
    [
        {"value": 4 * LABELS + NOISE},
        {"value": -4 * LABELS + NOISE},
        {"value": np.where(LABELS, NOISE, np.nan)},
        {"value": np.where(NOISE > 0, LABELS, np.nan)},
        {"category": np.where(LABELS, NOISE.astype(str), None)},
    ],
    ids=["high", "low", "blank for the others", "half measured", "free text"],
)
def test_a_column_that_tells_the_label_is_left_out(column):
    assert "leaks the label" in reason_for(one_feature(**column))


def test_a_strong_honest_feature_is_kept():
    assert reason_for(one_feature(value=1.5 * LABELS + NOISE)) == ""


def test_the_holdout_plays_no_part_in_finding_leaks():
    values = np.where(SPLIT.is_holdout, ~LABELS, LABELS)
    _, report = screen_features(Features.of("column", "general", values), SPLIT, SETTINGS)
    assert report["gini"].item() == 1


@pytest.mark.parametrize(("n_screened", "reason"), [(948, "covers 79%"), (960, "")])
def test_screen_features_need_most_genes(n_screened, reason):
    values = np.where(np.arange(len(NOISE)) < n_screened, NOISE, np.nan)
    assert reason_for(one_feature("screens", value=values))[:10] == reason


def test_a_pathway_that_copies_the_labels_is_emptied():
    members = sparse.csr_array(np.column_stack([LABELS, NOISE > 1]).astype(float))
    sets = GeneSets("pathways", "pathways", members, np.array(["census", "honest"]))
    (kept,), report = screen_sets([sets], SPLIT, SETTINGS)
    assert kept.members.sum(axis=0).tolist() == [0, (NOISE > 1).sum()]
    assert report.dropna(subset="reason")["feature"].tolist() == ["pathways: census"]


def test_label_shares_equal_a_plain_count():
    network, fold = planted.collections(LABELS, 300)[0], SPLIT.folds()[0]
    shares = label_shares(network, fold.training, fold.labels).values
    known, rate = dict(zip(fold.training, fold.labels, strict=True)), fold.labels.mean()
    partners = [np.flatnonzero(row) for row in network.members.toarray()]
    for gene in range(0, len(LABELS), 37):
        near = [known[other] for other in partners[gene] if other in known]
        votes, far = np.transpose(
            [
                (1 / (len(partners[via]) - 1), known[other])
                for via in partners[gene]
                for other in partners[via]
                if other in known and (other - gene) % N_HANDS
            ]
        )
        assert shares[gene].tolist() == pytest.approx(
            [
                (votes @ far + 0.5 * rate) / (votes.sum() + 0.5),
                (sum(near) + 5 * rate) / (len(near) + 5),
            ],
            rel=1e-5,
        )


def test_a_share_is_the_same_for_positive_negative_and_held_out_genes_of_one_set():
    everyone = GeneSets("all", "pathways", sparse.csr_array(np.ones((len(LABELS), 1))), ["all"])
    fold = SPLIT.folds()[0]
    shares = label_shares(everyone, fold.training, fold.labels).values[:, 0]
    assert (shares.reshape(-1, N_HANDS) == shares[:N_HANDS]).all()


def test_an_embedding_puts_the_genes_of_one_set_in_one_place():
    pathways = planted.collections(LABELS, 0)[1]
    _, places = np.unique(embed(pathways), axis=0, return_inverse=True)
    assert len(set(zip(places, pathways.members.argmax(axis=1), strict=True))) == 3
    assert places.max() == 2
