"""Known answers on DepMap's screens."""

import numpy as np
import pandas as pd
import pytest

from oncomart.ml.confidence.predictability import Targets, predictability
from oncomart.ml.confidence.screening import fold_features
from oncomart.ml.screens.settings import ScreensSettings
from oncomart.warehouse.report.card import gene_card
from oncomart.warehouse.report.lookup import find_gene
from oncomart.warehouse.report.queries import Published
from tests.ml.screens.references import plain_agreement

DEPMAP_TOP_20 = [
    *("PAX8", "HNF1B", "IRF4", "NRAS", "BRAF", "TP63", "CCND2", "CTNNB1", "SOX10", "MYB", "DUSP4"),
    *("SMARCA2", "KRAS", "TP53", "POU2AF1", "TCF7L2", "EBF1", "TTC7A", "CDKN1A", "MYCN"),
]


def beside_expected(release, path):
    """The reference files spell symbols as the input does, and HGNC has since renamed a few."""
    expected = pd.read_csv(path).add_prefix("expected_")
    genes = release.sql("from scores.gene_confidence").df()
    both = genes.merge(expected, left_on="symbol", right_on="expected_symbol")
    assert len(both) >= 0.94 * len(expected)
    return both.set_index("symbol")


def test_every_pilot_gene_is_scored_without_the_datasets_that_share_few_lines(pilot_release):
    counts = pilot_release.sql("""
        select count(*), count(confidence), count(score_consistency), count(rnai_consistency),
            count(needs_caution)
        from scores.gene_confidence
    """)
    assert counts.fetchall() == [(883, 883, 0, 0, 0)]
    skipped = dict(pilot_release.sql("select step, reason from meta.skipped").fetchall())
    assert "at most 9 cell lines" in skipped["score_consistency"]
    assert "at most 3 cell lines" in skipped["rnai_consistency"]


def test_depmaps_top_genes_rank_high_on_the_pilot(pilot_release):
    genes = pilot_release.sql("from scores.gene_confidence").df()
    percentiles = genes.loc[genes["symbol"].isin(DEPMAP_TOP_20), "percentile"]
    assert len(percentiles) == 13
    assert percentiles.median() >= 0.75


def test_published_guide_pairs_match_pandas_on_the_published_effects(pilot_release):
    effects = pilot_release.sql("from core.guide_effects").df()
    guides = effects.pivot(index="model_id", columns="guide", values="lfc")
    pairs = pilot_release.sql("from scores.guide_pairs").df()
    for pair in pairs.sample(100, random_state=0).to_dict("records"):
        expected = plain_agreement(guides[pair["guide_1"]], guides[pair["guide_2"]])
        assert {name: pair[name] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_norm_lrt_matches_scipy_and_never_falls_short_of_r(screens392_release, real_data):
    genes = beside_expected(screens392_release, real_data / "expected/screens392_norm_lrt.csv")
    ours, expected = genes["norm_lrt"], genes["expected_norm_lrt"]
    assert (ours >= 0).all()
    assert (abs(ours - expected) <= np.maximum(0.5, 0.01 * expected)).mean() >= 0.97
    assert (ours >= genes["expected_r_sn_selm"] - 0.5).mean() >= 0.99


def test_predictability_matches_depmaps_forest(screens392_release, real_data):
    path = real_data / "expected/screens392_predictability.csv"
    genes = beside_expected(screens392_release, path)
    assert genes["predictability"].mean() >= 0.13
    assert genes["predictability"].corr(genes["expected_pearson"]) >= 0.8
    assert genes.loc[["MDM2", "BRAF"], "predictability"].min() > 0.6


def test_shuffled_lines_are_not_predictable(real_data):
    folder = real_data / "screens" / "avana-392"
    effects, *omics = (
        pd.read_csv(folder / f"{name}.csv.gz", index_col=0).sort_index(axis=1)
        for name in ("gene_effect", "expression", "mutations")
    )
    lineages = pd.read_csv(folder.parent / "Model.csv", index_col=0)["OncotreeLineage"]
    omics.append(pd.get_dummies(lineages.reindex(effects.columns)).T)
    lines = np.arange(effects.shape[1])
    features = fold_features([table.to_numpy(np.float32) for table in omics], lines, lines % 5)
    symbols = pd.read_csv(real_data / "expected/screens392_predictability.csv")["symbol"].tolist()
    # Three shuffles of each gene: the mean of 39 has a standard error of 0.01.
    profiles = np.tile(effects.loc[symbols].to_numpy(np.float32), (3, 1))
    shuffled = np.random.default_rng(0).permuted(profiles, axis=1)
    targets = Targets(symbols * 3, shuffled, [lines[:0]] * len(shuffled))
    accuracy, _ = predictability(targets, features, ScreensSettings(), 0)
    assert -0.06 < accuracy["pearson"].mean() < 0.02


def test_braf_is_explained_by_skin_and_its_own_mutation(screens392_release):
    top = screens392_release.sql(
        "from scores.predictive_features where symbol = 'BRAF' and model = 'full' and rank <= 5"
    ).df()
    assert {"Skin lineage", "BRAF mutation"} <= set(top["feature"])
    selective = screens392_release.sql(
        "select lineage from scores.lineage_dependencies where symbol = 'BRAF' and is_selective"
    )
    assert ("Skin",) in selective.fetchall()


@pytest.mark.parametrize("release", ["pilot_release", "screens392_release"])
def test_exactly_the_missing_features_have_a_reason(request, release):
    kinds = request.getfixturevalue(release).sql(
        "select distinct value is null, missing_reason is not null from scores.confidence_evidence"
    )
    assert set(kinds.fetchall()) == {(True, True), (False, False)}


def test_selective_pilot_genes_are_few_controls_and_have_their_textbook_biomarkers(pilot_release):
    genes = pilot_release.sql("""
        select symbol, top_biomarker,
            gene_id in (select gene_id from core.control_genes) as is_control
        from scores.targets where dependency_class = 'selective'
    """).df()
    assert len(genes) > 30
    assert genes["is_control"].mean() <= 0.15
    known = {name: f"{name} mutation" for name in ("NRAS", "BRAF", "KRAS")}
    known["SOX10"] = "SOX10 expression"
    assert genes.set_index("symbol")["top_biomarker"][list(known)].to_dict() == known


def test_common_essentials_are_depmaps(pilot_release, real_data):
    listed = pd.read_csv(real_data / "expected/CRISPRInferredCommonEssentials.csv.gz").iloc[:, 0]
    genes = pilot_release.sql("from scores.dependencies").df()
    theirs = genes["symbol"].isin(listed.str.split().str[0])
    ours = genes["dependency_class"] == "common essential"
    assert min(ours[theirs].mean(), theirs[ours].mean()) > 0.9


def test_confidence_beats_every_baseline_on_project_score_and_trails_none_on_rnai(
    pilot_release, screens392_release
):
    baselines = "from scores.confidence_validation where predictor not like '%confidence'"
    assert pilot_release.sql(baselines).df()["verdict"].tolist() == ["better"] * 4
    assert (screens392_release.sql(baselines).df()["lead"] > 0).tolist() == [True] * 2


def test_textbook_drugs_rank_their_targets_first(screens392_release):
    first = dict(
        screens392_release.sql(
            "select drug, symbol from scores.drug_associations where rank = 1 and is_supported"
        ).fetchall()
    )
    assert (first["Nutlin-3a (-)"], first["Dabrafenib"]) == ("MDM2", "BRAF")
    card = gene_card(
        Published(screens392_release), find_gene(screens392_release, "BRAF")["gene_id"]
    )
    assert "Dabrafenib, which targets it, kills the lines that need it" in card.text()


def test_no_top_biomarker_is_a_lineage_that_needs_the_gene_less(screens392_release):
    directions = screens392_release.sql("""
        select direction from scores.targets join scores.biomarkers using (gene_id)
        where feature = top_biomarker and family = 'lineage'
    """).df()["direction"]
    assert len(directions) > 5
    assert set(directions) == {"more dependent"}
