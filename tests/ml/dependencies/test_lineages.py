import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.dependencies.lineages import compare_lineages
from oncomart.ml.screens.settings import ScreensSettings
from tests.ml.screens.references import with_gaps

LINEAGES = pd.Series(["Skin"] * 20 + ["Lung"] * 60 + ["Eye"] * 6 + ["Rare"] * 4 + [None] * 10)


def compare(profiles, lineages=LINEAGES, **options):
    genes = list(range(len(profiles)))
    cutoffs = np.full(len(lineages), -0.5, np.float32)
    return compare_lineages(
        genes, profiles.astype(np.float32), lineages, cutoffs, ScreensSettings(), **options
    )


def test_every_column_matches_scipy_with_gaps_and_ties():
    generator = np.random.default_rng(0)
    profiles = with_gaps(generator.normal(size=(8, 100)).round(1), 0.2, generator)
    tests = compare(profiles)
    assert set(tests["lineage"]) == {"Skin", "Lung", "Eye"}
    for row in tests.itertuples():
        effects = pd.Series(profiles[row.gene_id], dtype=float)[LINEAGES.notna()].dropna()
        is_inside = LINEAGES[effects.index] == row.lineage
        inside, outside = effects[is_inside], effects[~is_inside]
        assert row[3:-1] == pytest.approx(
            (
                *(len(inside), (inside < -0.5).sum(), len(outside), (outside < -0.5).sum()),
                *(inside.mean(), outside.mean()),
                stats.ttest_ind(inside, outside)[0] * (1 / len(inside) + 1 / len(outside)) ** 0.5,
                stats.mannwhitneyu(inside, outside, method="asymptotic").pvalue,
            )
        )


def test_only_the_planted_dependency_is_found_among_long_tailed_noise():
    profiles = 0.1 * np.random.default_rng(0).standard_t(2, (600, 100))
    profiles[550, :20] -= 1
    profiles[1] = 0.3
    tests = compare(profiles)
    found = tests.query("fdr < 0.05 and mean_effect < other_mean_effect")
    assert found[["gene_id", "lineage"]].to_numpy().tolist() == [[550, "Skin"]]
    assert found["fdr"].item() == pytest.approx(600 * found["p_value"].item())
    constant = tests[tests["gene_id"] == 1]
    assert constant["effect_size"].isna().all()
    assert (constant["p_value"] == 1).all()


@pytest.mark.parametrize("lineage", [None, "Skin"])
def test_one_lineage_or_none_is_declined(lineage):
    with pytest.raises(TooLittleDataError, match="no lineage has 5"):
        compare(np.eye(30), pd.Series([lineage] * 30))


def test_a_lineage_of_one_patient_is_no_evidence():
    profiles = np.random.default_rng(0).normal(size=(1, 100)) - 9 * (LINEAGES == "Eye").to_numpy()
    patients = np.where(LINEAGES == "Eye", 100, np.arange(100))
    apart, related = (
        compare(profiles, patients=given).set_index("lineage")["p_value"]["Eye"]
        for given in (None, patients)
    )
    assert apart < 1e-4 < 0.05 < related
