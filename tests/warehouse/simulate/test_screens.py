"""The planted truth is looked for with plain pandas, without the readers and the models."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score


def matrix(folder, name):
    table = pd.read_csv(folder / "screens" / name, index_col=0)
    if "IsDefaultEntryForModel" in table:
        table = table.query("IsDefaultEntryForModel == 'Yes'").set_index("ModelID").iloc[:, 4:]
    return table.rename_axis(None).rename(columns=lambda label: label.split()[0])


@pytest.fixture(scope="module")
def folder(simulated):
    return simulated("screens", era="22Q2")


@pytest.fixture(scope="module")
def truth(folder):
    return pd.read_csv(folder / "truth/dependencies.csv", index_col="symbol")


@pytest.fixture(scope="module")
def effects(folder):
    return matrix(folder, "Achilles_gene_effect.csv")


def test_off_target_profiles_look_true_but_are_not_reproduced(folder, truth, effects):
    genes = truth[truth.is_selective | (truth.kind == "off_target")]
    assert roc_auc_score(genes.is_selective, effects.var()[genes.index]) == pytest.approx(
        0.5, abs=0.1
    )
    models = pd.read_csv(folder / "screens/sample_info.csv", index_col="CCLE_Name").DepMap_ID
    rnai = pd.read_csv(folder / "screens/D2_combined_gene_dep_scores.csv", index_col=0).T
    rnai = rnai.rename(index=models, columns=lambda label: label.split()[0])
    for other in (matrix(folder, "project-score/gene_effect.csv"), rnai):
        agreement = effects.corrwith(other)[genes.index]
        assert agreement[genes.is_selective].min() > 0.6
        assert agreement[~genes.is_selective].mean() == pytest.approx(0, abs=0.06)


def test_enough_off_target_genes_are_unexpressed_yet_depleted(folder, truth, effects):
    unexpressed = matrix(folder, "CCLE_expression.csv")[effects.columns] < 0.01
    suspects = effects.columns[((effects < -0.5) & unexpressed).sum() >= 2]
    assert len(suspects) >= 40
    assert set(truth.kind[suspects]) == {"off_target"}


def test_only_the_off_target_guides_carry_a_false_profile(folder, truth, effects):
    replicates = pd.read_csv(folder / "screens/Achilles_replicate_map.csv", index_col=0)
    lines = replicates.query("passes_QC").DepMap_ID
    profiles = matrix(folder, "Achilles_logfold_change.csv").T.groupby(lines).median()
    guides = pd.read_csv(folder / "truth/guides.csv").query("is_used")
    guides = guides[guides.symbol.map(truth.kind) == "off_target"]
    follows = np.array([profiles[g.guide].corr(effects[g.symbol]) for g in guides.itertuples()])
    assert follows[guides.is_off_target].min() > 0.8 > 0.5 > follows[~guides.is_off_target].max()
    assert (guides.n_alignments[guides.is_off_target] > 1).mean() > 0.6


def test_each_dependency_follows_its_driver(folder, truth, effects):
    lines = pd.read_csv(folder / "screens/sample_info.csv", index_col=0)
    calls = pd.read_csv(folder / "screens/CCLE_mutations.csv")
    quality = pd.read_csv(folder / "screens/Achilles_metadata.csv", index_col=0).cell_line_NNMD
    features = {
        "expression": matrix(folder, "CCLE_expression.csv"),
        "copy_number": matrix(folder, "CCLE_gene_cn.csv"),
        "mutation": pd.crosstab(calls.DepMap_ID, calls.Hugo_Symbol) > 0,
        "lineage": pd.get_dummies(lines.lineage),
        "confounder": {
            "screen quality": -quality,
            "growth pattern": lines.default_growth_pattern == "Suspension",
        },
        "module": -effects.T.groupby(truth.driver[truth.kind == "module"]).min().T,
    }
    driven = truth.dropna(subset="driver")
    assert set(driven.kind) == features.keys()
    for gene in driven.itertuples():
        assert effects[gene.Index].corr(features[gene.kind][gene.driver]) < -0.7, gene


def test_without_signal_only_the_control_genes_differ(simulated):
    folder = simulated("screens", era="22Q2", signal=False)
    kind = pd.read_csv(folder / "truth/dependencies.csv", index_col="symbol").kind
    assert set(kind) == {"neutral", "common_essential", "nonessential"}
    effects = matrix(folder, "Achilles_gene_effect.csv")
    assert (effects.mean() + (kind == "common_essential")).abs().max() < 0.05
    agreement = effects.corrwith(matrix(folder, "project-score/gene_effect.csv"))
    assert agreement.mean() == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(
    ("era", "expression"),
    [
        ("24Q4", "OmicsExpressionProteinCodingGenesTPMLogp1.csv"),
        ("25Q2", "OmicsExpressionTPMLogp1HumanProteinCodingGenes.csv"),
    ],
)
def test_every_era_holds_the_same_values(simulated, folder, effects, era, expression):
    newer = simulated("screens", era=era)
    assert matrix(newer, expression).equals(matrix(folder, "CCLE_expression.csv"))
    screens = matrix(newer, "ScreenGeneEffect.csv")
    for library, expected in (
        ("AV", effects),
        ("KY", matrix(folder, "project-score/gene_effect.csv")),
    ):
        rows = screens.filter(like=library, axis=0).rename(index=lambda id_: f"ACH-{id_[3:9]}")
        assert rows.equals(expected)
    used = set(pd.read_csv(newer / "screens/AvanaGuideMap.csv").query("UsedByChronos").sgRNA)
    guides = matrix(newer, "AvanaLogfoldChange.csv").loc[sorted(used)]
    assert guides.equals(matrix(folder, "Achilles_logfold_change.csv"))
    calls = pd.read_csv(folder / "screens/CCLE_mutations.csv")
    for source, flag in (("Hotspot", "isCOSMIChotspot"), ("Damaging", "isDeleterious")):
        counted = pd.crosstab(calls.DepMap_ID[calls[flag]], calls.Hugo_Symbol[calls[flag]])
        assert matrix(newer, f"OmicsSomaticMutationsMatrix{source}.csv").equals(counted)
