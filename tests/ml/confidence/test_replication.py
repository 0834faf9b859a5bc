import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.reliability import guide_reliabilities, spreads
from oncomart.ml.confidence.validation import replication, validate, without_dataset


@pytest.fixture
def generator():
    return np.random.default_rng(0)


def test_spread_is_in_each_lines_own_noise_and_its_error_is_that_between_genes(generator):
    noise = generator.uniform(0.1, 0.5, 200)
    profiles = noise * generator.normal(size=(600, 200)) * np.repeat([1, 4], 300)[:, None]
    found = spreads(profiles, np.arange(600) < 300, np.empty((0, 200)))
    assert [found["spread"][:300].mean(), found["spread"][300:].mean()] == pytest.approx(
        [0, 2], abs=0.05
    )
    assert found["spread_se"].mean() == pytest.approx(found["spread"][300:].std(), rel=0.15)


def test_guide_reliability_is_the_planted_share_and_screen_quality_earns_none(generator):
    shared = (
        np.repeat(generator.normal(size=(400, 150)), 4, axis=0) * (np.arange(1600) < 800)[:, None]
    )
    lfcs = 0.1 * (shared + generator.normal(size=(1600, 150))) + generator.normal(0, 0.3, 150)
    lfcs[4:8, 9:] = np.nan
    guides = pd.DataFrame({"gene_id": np.arange(1600) // 4, "row": np.arange(1600)})
    found = guide_reliabilities(lfcs.astype(np.float32), guides)
    alpha = found["guide_reliability"]
    assert [alpha[:200].mean(), alpha[200:].mean()] == pytest.approx([4 / 5, 0], abs=0.04)
    assert found["guide_reliability_se"][:200].mean() == pytest.approx(alpha[:200].std(), rel=0.2)
    assert np.flatnonzero(alpha.isna()).tolist() == [1]


def test_agreement_is_pearsons_over_the_shared_lines(generator):
    first, second = generator.normal(size=(2, 40, 12))
    first[0, :8] = second[1, :3] = np.nan
    found = replication(first, second)
    assert found.index.tolist() == list(range(1, 40))
    assert found.loc[1].tolist() == pytest.approx(
        [stats.pearsonr(first[1, 3:], second[1, 3:])[0], 9]
    )
    with pytest.raises(TooLittleDataError, match="0 genes vary over 5 shared"):
        replication(first[:, :4], second[:, :4])


def test_verdicts_follow_the_planted_order_and_intervals_have_the_textbook_width(generator):
    truth = generator.normal(size=900)
    noise = {"confidence": 1, "sharper": 0.3, "alike": 1, "blind": 1e6}
    predictors = pd.DataFrame({name: generator.normal(truth, sd) for name, sd in noise.items()})
    found = validate(predictors.assign(absent=np.nan), pd.Series(truth), 0).set_index("predictor")
    assert found["verdict"].dropna().tolist() == ["worse", "level", "better"]
    assert found["spearman"].tolist() == pytest.approx(
        stats.spearmanr(predictors, truth)[0][-1, :4]
    )
    width = found.eval("spearman_high - spearman_low")["blind"]
    assert width == pytest.approx(2 * 1.96 / 30, rel=0.1)


def test_a_dataset_leaves_through_its_feature_and_through_the_labels():
    fired = [
        ("a", "suspect", "other_datasets_disagree"),
        *[(gene, "suspect", "dependent_where_unexpressed") for gene in "bc"],
        ("b", "rescue", "rnai_agrees"),
        ("c", "rescue", "unique_guides_agree"),
    ]
    rules = pd.DataFrame(fired, columns=["gene_id", "kind", "rule"])
    genes = pd.DataFrame({"gene_id": list("abc"), "rnai_consistency": 1, "score_consistency": 1})
    blind = without_dataset(genes, rules, "rnai")
    assert blind["training_label"].fillna("").tolist() == ["good", "bad", ""]
    assert blind[["rnai_consistency", "score_consistency"]].count().tolist() == [0, 3]
    labels = without_dataset(genes, rules, "second_crispr")["training_label"]
    assert labels.fillna("").tolist() == ["good", "", ""]
