"""Gene confidence recovers what the simulator plants, and finds nothing where it plants nothing."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.metrics import roc_auc_score

from oncomart.ml.confidence.score import PUBLISHED_WEIGHTS
from oncomart.warehouse.simulate import simulate
from tests.support import build_tables

DRIVEN = ["expression", "copy_number", "mutation", "lineage"]


@pytest.fixture(scope="module")
def truth(demo_inputs):
    return pd.read_csv(demo_inputs / "truth" / "dependencies.csv").drop(columns="symbol")


@pytest.fixture(scope="module")
def scores(demo_release, truth):
    """Reads a scores table, with each gene's planted kind and driver."""

    def read(table):
        rows = demo_release.sql(f"from scores.{table}").df()
        return rows.merge(truth, on="gene_id", suffixes=("", "_planted"))

    return read


def test_confidence_separates_true_dependencies_from_off_target_profiles(scores):
    genes = scores("gene_confidence").query("is_selective or kind == 'off_target'")
    unlabelled = genes[genes["training_label"] != "bad"]
    for compared in (genes, unlabelled):
        assert roc_auc_score(compared["is_selective"], compared["confidence"]) >= 0.9
    assert genes[list(PUBLISHED_WEIGHTS)].notna().all(axis=None)
    assert (genes["needs_caution"] != genes["is_selective"]).mean() > 0.9


def test_the_bad_genes_are_off_target_and_include_the_unexpressed_ones(scores):
    genes = scores("gene_confidence")
    is_bad, is_off_target = genes["training_label"] == "bad", genes["kind"] == "off_target"
    assert is_bad[is_off_target & genes["is_unexpressed"]].all()
    assert is_off_target[is_bad].mean() > 0.95


def test_contributions_and_the_intercept_add_up_to_the_logit(demo_release):
    totals = demo_release.sql("""
        select confidence, sum(contribution) + any_value(weight) as total
        from scores.gene_confidence join scores.confidence_evidence using (gene_id)
        join scores.confidence_weights as terms on terms.feature = 'intercept'
        group by gene_id, confidence
    """).df()
    assert len(totals) > 100
    np.testing.assert_allclose(totals["total"], logit(totals["confidence"]), atol=1e-9)


def test_all_three_forests_beat_chance(demo_release):
    forests = dict(
        demo_release.sql("select comparison, auroc from scores.consistency_forests").fetchall()
    )
    assert set(forests) == {"guides", "second_crispr", "rnai"}
    assert min(forests.values()) > 0.8


def test_the_top_feature_is_the_planted_driver_or_a_confounder(scores):
    top = scores("predictive_features").query("model == 'full' and rank == 1")
    driven = top[top["kind_planted"].isin(DRIVEN)]
    assert (driven["feature"].str.split().str[0] == driven["driver"]).mean() > 0.9
    assert top.loc[top["kind_planted"] == "confounder", "is_confounder"].mean() > 0.9


def test_the_most_discordant_guide_is_the_off_target_one(scores, demo_inputs):
    planted = pd.read_csv(demo_inputs / "truth" / "guides.csv")
    guides = scores("guides").merge(planted, on=["gene_id", "guide"])
    # When two guides of four are off target, neither side is the odd one out.
    share = guides.groupby("gene_id")["is_off_target"].transform("mean")
    worst = guides[guides["is_most_discordant"].fillna(False) & share.between(0, 0.5, "neither")]
    assert len(worst) > 10
    assert worst["is_off_target"].mean() > 0.9
    assert guides["other_genes"].notna().any()
    assert guides["other_genes"].fillna("").equals(guides["other_symbol"].fillna(""))


def test_dependency_classes_follow_the_planted_kinds(scores):
    genes = scores("dependencies").query("kind not in ['off_target', 'confounder']")
    kinds = [genes["kind"] == "common_essential", genes["is_selective"]]
    planted = np.select(kinds, ["common essential", "selective"], "not dependent")
    assert (genes["dependency_class"] == planted).mean() > 0.97
    by_quality = scores("dependencies").query("driver == 'screen quality'")
    assert set(by_quality["dependency_class"]) == {"weakly essential"}


def test_probabilities_agree_with_the_cutoffs_and_the_counts(demo_release):
    differing = demo_release.sql("""
        select count(*), count(*) filter (counted != n_dependent) from (
            select gene_id, count(*) filter (probability > 0.5 and effect < -0.5) as counted
            from scores.dependency_probabilities join core.gene_effects using (gene_id, model_id)
            where dataset = 'primary' group by gene_id
        ) join scores.dependencies using (gene_id)
    """).fetchall()
    # A cutoff is rounded to 0.001.
    assert differing[0][1] < 0.02 * differing[0][0]


def test_top_biomarkers_are_the_planted_drivers_and_false_profiles_have_none(scores):
    genes = scores("targets")
    is_driven = genes["kind"].isin(DRIVEN)
    assert (genes["top_biomarker"].str.split().str[0] == genes["driver"])[is_driven].mean() > 0.95
    is_unexplained = ~is_driven & (genes["driver"] != "module 1")
    assert genes.loc[is_unexplained, "top_biomarker"].notna().mean() < 0.02


def test_confidence_predicts_both_second_datasets_better_than_spread_does(demo_release):
    verdicts = demo_release.sql("""
        select dataset, verdict from scores.confidence_validation where predictor = 'spread'
    """)
    assert dict(verdicts.fetchall()) == {"second_crispr": "better", "rnai": "better"}


def test_the_selective_lineages_are_the_planted_ones(scores):
    tests = scores("lineage_dependencies")
    planted = tests["lineage"] == tests["driver"]
    assert tests.loc[planted, "is_selective"].all()
    assert planted[tests["is_selective"]].mean() > 0.85


def test_a_modules_genes_are_each_others_best_correlates(scores, truth):
    best = scores("codependencies").query("rank == 1 and kind == 'module'")
    assert len(best) > 10
    assert best["partner_id"].map(truth.set_index("gene_id")["driver"]).equals(best["driver"])


def test_nothing_is_found_without_signal(tmp_path):
    names = ("gene_confidence", "lineage_dependencies", "codependencies", "dependencies")
    manifest = simulate(tmp_path, sections=["screens"], signal=False)
    tables = build_tables(manifest, *(f"scores.{name}" for name in names))
    genes, lineages, correlates, classes = (tables.sql(f"from scores.{n}").df() for n in names)
    assert (genes["training_label"] == "good").all()
    assert genes["needs_caution"].isna().all()
    assert -0.06 < genes["predictability"].mean() < 0.02
    assert genes["norm_lrt"].quantile(0.95) < 7
    assert not lineages["is_selective"].any()
    assert (classes["dependency_class"] == "selective").mean() < 0.01
    assert correlates["p_value"].min() * len(genes) ** 2 / 2 > 0.01


def test_off_target_profiles_rank_low_and_the_unexpressed_ones_are_marked(scores):
    genes = scores("targets")
    is_off_target = genes["kind"] == "off_target"
    assert genes.loc[is_off_target, "confidence_percentile"].median() < 0.25
    is_marked = genes["is_unexpressed_effect"].isin([True])
    assert is_marked.tolist() == (is_off_target & genes["is_unexpressed"]).tolist()
    assert genes.loc[is_marked, "needs_caution"].all()


def test_the_planted_disease_marks_its_genes(scores, demo_inputs):
    planted = pd.read_csv(demo_inputs / "truth" / "diseases.csv")
    genes = scores("targets").merge(planted, on="gene_id")
    assert len(genes) == 4
    assert (genes["strongest_disease"] == genes["disease"]).all()
    assert (genes["top_biomarker"] == genes["disease"] + " disease").all()
    assert (genes["biomarker_direction"] == "present").all()


def test_active_drugs_confirm_their_targets_and_inactive_ones_do_not(demo_release, demo_inputs):
    planted = pd.read_csv(demo_inputs / "truth" / "drugs.csv")
    pairs = demo_release.sql("from scores.drug_associations where is_target").df()
    pairs = pairs.merge(planted, on=["drug", "gene_id"])
    assert len(pairs) == planted["gene_id"].count()
    # A gene that one whole lineage needs cannot be told from that lineage.
    is_active = (pairs["kind"] == "on_target") & (pairs["target_kind"] != "lineage")
    assert pairs.loc[is_active, "is_supported"].all()
    assert pairs.loc[pairs["kind"] == "inactive", "is_supported"].mean() < 0.1
    named = demo_release.sql("select gene_id, top_drug as drug from scores.targets").df()
    assert len(pairs[is_active].merge(named)) == is_active.sum()
