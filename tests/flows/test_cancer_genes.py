"""The cancer-gene tables of whole releases."""

import json
import shutil

import pandas as pd
import pytest
import xgboost as xgb
import yaml

from oncomart.ml.cancer_genes.metrics import auroc
from oncomart.warehouse.store.home import Home
from tests.support import build_tables

CANDIDATES = """
    select symbol, probability from scores.cancer_genes where is_candidate order by probability desc
"""


def metric(release, model, name="auroc", evaluation="out_of_fold"):
    query = (
        "select value from scores.cancer_gene_metrics where (model, metric, evaluation) = (?, ?, ?)"
    )
    return release.execute(query, [model, name, evaluation]).fetchall()[0][0]


def truth(folder, name):
    return pd.read_csv(folder / "truth" / f"{name}.csv")


@pytest.fixture
def rebuild(demo_inputs, tmp_path):
    """Builds tables from the demo's gene files, with some entries replaced and quick settings."""
    shutil.copytree(demo_inputs / "genes", tmp_path / "genes")
    demo = yaml.safe_load((demo_inputs / "release.yml").read_text())

    def build(*tables, **entries):
        manifest = {
            "name": "changed",
            "gene_names": str(demo_inputs / demo["gene_names"]),
            "genes": demo["genes"] | entries,
            "settings": {"genes": {"folds": 3, "early_stopping_rounds": 10}},
        }
        (tmp_path / "release.yml").write_text(yaml.safe_dump(manifest))
        return build_tables(tmp_path / "release.yml", *tables)

    return build


def test_candidates_recover_the_planted_genes_that_no_label_names(demo_release, demo_inputs):
    scores = demo_release.sql("from scores.cancer_genes where not is_known").df()
    unknown = scores.merge(truth(demo_inputs, "cancer_genes"), on="gene_id")
    is_planted = unknown["is_cancer_gene"].to_numpy()
    assert auroc(is_planted, unknown["probability"].to_numpy()) > 0.75
    assert is_planted[unknown["is_candidate"]].mean() > 3 * is_planted.mean()
    assert metric(demo_release, "full", "specificity", "cv") == pytest.approx(0.89, abs=0.002)
    assert metric(demo_release, "role_leaning") > 0.65


def test_matching_on_publications_leaves_the_models_and_not_the_baselines(demo_release):
    assert metric(demo_release, "publications_only") > 0.75
    assert metric(demo_release, "publications_only", "auroc_matched") < 0.6
    assert metric(demo_release, "full", "auroc_matched") > 0.75


def test_only_shifted_properties_differ_in_cancer_genes(demo_release, demo_inputs):
    found = demo_release.sql("""
        select split_part(feature, ': ', 2) as property, fdr, auroc
        from scores.cancer_gene_feature_comparisons where gene_class = 'cancer_genes'
    """).df()
    planted = truth(demo_inputs, "properties").merge(found)
    shift = planted["oncogene_shift"] + planted["tumour_suppressor_shift"]
    assert {"tajima_d_exons", "fay_wu_h_exons", "tajima_d_regulatory"} <= set(planted["property"])
    assert ((planted["fdr"] < 0.005) == (shift != 0)).all()
    assert ((planted["auroc"] > 0.5) == (shift > 0))[shift != 0].all()
    assert found.loc[found["property"].str.startswith("disease_group = "), "fdr"].min() < 0.005


def test_cancer_ohnologs_gather_in_the_planted_pathways(demo_release, demo_inputs):
    found = demo_release.sql("""
        select pathway_id from scores.ohnolog_pathways
        where gene_class = 'cancer_ohnologs' and stringency = 'relaxed' order by p_value limit 3
    """).df()
    assert truth(demo_inputs, "pathways").merge(found)["is_cancer_pathway"].tolist() == [True] * 3


def test_each_genes_reasons_are_one_join_away_and_add_up(demo_release):
    n_genes, worst = demo_release.sql("""
        select count(*), max(abs(1 / (1 + exp(-log_odds)) - probability))
        from (
            select symbol, probability, sum(contribution) + max(baseline) as log_odds
            from scores.cancer_genes join scores.cancer_gene_contributions using (gene_id, symbol)
            where is_candidate group by all
        )
    """).fetchall()[0]
    assert n_genes == len(demo_release.sql(CANDIDATES).fetchall()) > 0
    assert worst < 1e-9


def test_models_are_stored_in_xgboosts_format_with_their_parameters(demo_home):
    home = Home(demo_home)
    folder = home.folder_of(home.published()) / "models" / "cancer_genes"
    models = sorted(folder.glob("*.ubj"))
    assert len(models) == 5 + 4 * 5
    for path in models:
        booster = xgb.Booster(model_file=path)
        parameters = json.loads(path.with_suffix(".parameters.json").read_text())
        assert booster.num_features() == len(parameters["columns"])
        assert booster.num_boosted_rounds() == parameters["rounds"]


def test_a_census_supplies_the_labels_and_a_leaking_column_is_reported(
    rebuild, demo_inputs, tmp_path
):
    genes = truth(demo_inputs, "cancer_genes")
    known = genes[genes["is_known"]]
    roles = known["role"].map({"oncogene": "oncogene, fusion", "tumour_suppressor": "TSG"})
    census = pd.DataFrame({"Gene Symbol": known["symbol"], "Tier": 1, "Role in Cancer": roles})
    census.to_csv(tmp_path / "census.csv", index=False)
    genes.assign(hits=5 * genes["is_known"])[["symbol", "hits"]].to_csv(
        tmp_path / "extra.csv", index=False
    )
    release = rebuild(
        "scores.cancer_genes",
        "scores.cancer_gene_features",
        "scores.cancer_gene_metrics",
        labels="census.csv",
        properties=[{"path": "extra.csv", "group": "general"}],
    )
    left_out = release.sql("from scores.cancer_gene_features where not is_used order by 1").df()
    assert left_out[["model", "feature", "gini"]].to_numpy().tolist() == [
        ["full", "extra: hits", 1],
        ["paper", "extra: hits", 1],
    ]
    assert left_out["reason"].str.startswith("leaks the label").all()
    assert metric(release, "paper") < 0.9
    counts = "select count_if(is_known), count(leaning) from scores.cancer_genes"
    assert release.sql(counts).fetchall()[0] == (len(known), len(genes))


def test_a_handful_of_labels_gives_no_scores_and_says_why(rebuild, demo_inputs, tmp_path):
    symbols = truth(demo_inputs, "cancer_genes")["symbol"].head(8)
    (tmp_path / "few.txt").write_text("\n".join(symbols))
    release = rebuild("scores.cancer_genes", "meta.skipped", labels="few.txt")
    assert release.sql("from scores.cancer_genes").fetchall() == []
    reasons = dict(release.sql("select step, reason from meta.skipped").fetchall())
    assert reasons["cancer genes, full model"].startswith("8 of ")


@pytest.mark.parametrize(
    ("model", "name", "evaluation", "floor"),
    [
        ("paper", "auroc", "out_of_fold", 0.83),
        ("full", "auroc", "out_of_fold", 0.87),
        ("full", "auprc", "out_of_fold", 0.29),
        ("full", "auroc_matched", "out_of_fold", 0.78),
        ("full", "auroc", "later", 0.76),
    ],
)
def test_the_pilot_reaches_its_floor(pilot_release, model, name, evaluation, floor):
    assert metric(pilot_release, model, name, evaluation) >= floor


def test_the_pilots_probabilities_are_calibrated(pilot_release):
    query = "select avg(probability), avg(is_known::int) from scores.cancer_genes"
    mean, base_rate = pilot_release.sql(query).fetchall()[0]
    assert mean == pytest.approx(base_rate, rel=0.1)
    predicted, actual = pilot_release.sql("""
        select mean_probability, actual_rate from scores.cancer_gene_lift
        where model = 'full' and evaluation = 'out_of_fold' and bin = 10
    """).fetchall()[0]
    assert predicted == pytest.approx(actual, rel=0.2)


def test_the_pilots_small_screen_is_no_feature(pilot_release):
    query = "select reason from scores.cancer_gene_features where feature_group = 'screens'"
    reasons = [reason for (reason,) in pilot_release.sql(query).fetchall()]
    assert len(reasons) == 3
    assert all("80% are needed" in reason for reason in reasons)
