import numpy as np
import pandas as pd
import pytest

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.agreement import agreement_metrics
from oncomart.ml.confidence.consistency import gene_folds, learn_consistency, sample_pairs
from oncomart.ml.screens.settings import ScreensSettings

GENES = 400


def learn(first, second):
    genes = np.arange(len(first))
    profiles = np.vstack([first, second]).astype(np.float32)
    pairs = pd.DataFrame({"gene_id": genes, "row_1": genes, "row_2": genes + len(genes)})
    metrics = agreement_metrics(profiles, pairs[["row_1", "row_2"]].to_numpy(), ScreensSettings())
    return learn_consistency(profiles, pairs.join(metrics), ScreensSettings(), 0)


@pytest.fixture
def noise():
    return np.random.default_rng(0).normal(size=(3, GENES, 40))


def test_pairs_that_share_nothing_score_lowest_and_thin_pairs_not_at_all(noise):
    first, second = noise[0] + noise[1] / 2, noise[0] + noise[2] / 2
    second[:10] = noise[2, :10]
    second[10, 19:] = np.nan
    second[11] = 0
    learnt = learn(first, second)
    assert learnt.auroc > 0.95
    assert learnt.agreement[:10].max() < 0.5 < learnt.agreement[12:].min()
    assert np.flatnonzero(np.isnan(learnt.agreement)).tolist() == [10]
    assert (learnt.n_genes, learnt.leaf_size) == (GENES - 1, 8)
    assert learnt.histogram.groupby("is_same_gene")["n_pairs"].sum().tolist() == [GENES - 1] * 2


def test_unrelated_datasets_cannot_be_told_apart(noise):
    learnt = learn(noise[0], noise[1])
    assert learnt.auroc == pytest.approx(0.5, abs=0.07)
    # A forest that had trained on these pairs would recognise them, and give 0.55.
    assert learnt.agreement.mean() == pytest.approx(0.5, abs=0.015)


def test_too_little_data_is_declined_with_the_count(noise):
    with pytest.raises(TooLittleDataError, match="at most 9 cell lines, and 20"):
        learn(noise[0, :, :9], noise[1, :, :9])
    with pytest.raises(TooLittleDataError, match="only 29 genes"):
        learn(noise[0, :29], noise[1, :29])


@pytest.mark.parametrize("seed", range(5))
def test_mismatched_pairs_stay_in_their_fold_and_never_share_a_guide(seed):
    # Twenty paralogs have the same three guides; the other genes have their own.
    guides = {gene: 3 * max(gene, 19) + np.arange(3) for gene in range(60)}
    pairs = pd.DataFrame(
        [
            (gene, *rows[[a, b]])
            for gene, rows in guides.items()
            for a, b in [(0, 1), (0, 2), (1, 2)]
        ],
        columns=["gene_id", "row_1", "row_2"],
    )
    generator = np.random.default_rng(seed)
    pairs["fold"] = gene_folds(pairs, generator)
    assert pairs.groupby(pairs["row_1"] // 3)["fold"].nunique().max() == 1
    same, mismatched = sample_pairs(pairs, pairs["gene_id"] >= 0, 50, generator)
    assert same["gene_id"].is_unique
    assert 30 < len(same) < 50
    assert (mismatched[:, 0] // 3 != mismatched[:, 1] // 3).all()
    fold_of = dict(zip(same["row_2"], same["fold"], strict=True))
    assert all(
        fold_of.get(row, fold) == fold
        for row, fold in zip(mismatched[:, 1], same["fold"], strict=True)
        if row >= 60
    )
