import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oncomart.ml.screens.groups import (
    TAIL_T,
    _ModeratedTest,
    compare_groups,
    design_effect,
    false_discovery_rates,
)

LIMMA = """
if (!suppressMessages(require(limma))) quit(status = 3)
cells <- as.matrix(read.table(file("stdin")))
fit <- eBayes(lmFit(cells[-1, ], cbind(1, cells[1, ])), legacy = TRUE)
write.csv(topTable(fit, 2, Inf, sort.by = "none"))
"""


def limma(profiles, in_group):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    cells = io.BytesIO()
    np.savetxt(cells, np.vstack([in_group, profiles]))
    # Since 3.62 limma has another prior for genes with gaps, and `legacy` asks for this one.
    older = 'if (packageVersion("limma") < "3.62") eBayes <- function(f, ...) limma::eBayes(f)'
    script = LIMMA.strip().replace("\ncells", f"\n{older}\ncells").replace("\n", ";")
    run = subprocess.run(["Rscript", "-e", script], input=cells.getvalue(), capture_output=True)
    if run.returncode == 3:
        pytest.skip("R has no limma")
    assert run.returncode == 0, run.stderr
    return pd.read_csv(io.BytesIO(run.stdout))


def screens(genes=300, lines=16, seed=0):
    generator = np.random.default_rng(seed)
    spreads = 0.2 / np.sqrt(generator.chisquare(6, (genes, 1)) / 6)
    return (spreads * generator.normal(size=(genes, lines))).astype(np.float32)


def test_statistics_are_limmas_also_with_gaps():
    profiles, in_group = screens(), np.arange(16) < 6
    profiles[5:50, [0, 1, 9]] = np.nan
    test, expected = compare_groups(profiles, in_group), limma(profiles, in_group)
    assert not test.is_recalibrated
    for ours, theirs in {"difference": "logFC", "t": "t", "p_value": "P.Value"}.items():
        np.testing.assert_allclose(test.genes[ours], expected[theirs], rtol=1e-5)
    np.testing.assert_allclose(test.genes["fdr"], expected["adj.P.Val"], rtol=1e-5)


def test_means_and_counts_are_the_plain_ones_and_a_thin_side_is_not_tested():
    profiles, in_group = screens(), np.arange(16) < 4
    profiles[0, :2] = profiles[1] = profiles[2, 8:] = np.nan
    genes = compare_groups(profiles, in_group).genes
    assert genes.loc[:2, ["n_group", "n_others"]].to_numpy().tolist() == [[2, 12], [0, 0], [4, 4]]
    assert genes.loc[:1, ["difference", "t", "fdr"]].isna().all(axis=None)
    for column, side in (("mean_group", in_group), ("mean_others", ~in_group)):
        expected = np.nanmean(profiles[2:, side], axis=1)
        np.testing.assert_allclose(genes[column][2:], expected, atol=1e-6)


def test_one_gene_gets_students_test_and_constant_genes_none():
    profile, in_group = screens(1), np.arange(16) < 5
    expected = stats.ttest_ind(profile[0, in_group], profile[0, ~in_group]).pvalue
    assert compare_groups(profile, in_group).genes["p_value"][0] == pytest.approx(expected, 1e-5)
    assert compare_groups(np.full((40, 16), 0.1), in_group).genes["fdr"].isna().all()


def test_outlying_lines_fool_the_t_test_but_not_the_fdr():
    generator, profiles = np.random.default_rng(1), screens(200, 40)
    profiles[:100] -= 2 * (generator.random((100, 40)) < 0.04)
    groups = [generator.permutation(40) < 3 for _ in range(40)]
    tests = [compare_groups(profiles, group).genes for group in groups]
    assert sum(stats.false_discovery_control(test["p_value"]).min() < 0.05 for test in tests) > 10
    assert sum(test["fdr"].min() < 0.05 for test in tests) <= 4
    profiles[150, groups[0]] -= 3
    assert compare_groups(profiles, groups[0]).genes["fdr"][150] < 0.05


def test_false_discovery_rates_are_benjamini_and_hochbergs():
    p_values = np.random.default_rng(0).random(50) ** 3
    found = false_discovery_rates(np.append(np.nan, p_values), 50 * np.append(np.nan, p_values))
    assert np.isnan(found[0])
    np.testing.assert_allclose(found[1:], stats.false_discovery_control(p_values))


def test_lines_that_are_copies_within_a_patient_count_once():
    in_group, patients = np.repeat(np.arange(20) < 5, 4), np.repeat(np.arange(20), 4)
    assert design_effect(in_group, patients) == pytest.approx(4)
    assert design_effect(in_group, np.maximum(np.arange(80), 1)) == 1
    noise = np.repeat(np.random.default_rng(0).normal(size=(300, 20)), 4, axis=1)
    assert (compare_groups(noise, in_group).genes["fdr"] < 0.05).sum() > 30
    assert (compare_groups(noise, in_group, patients=patients).genes["fdr"] < 0.05).sum() == 0


@pytest.mark.parametrize("is_noise_even", [False, True])
def test_the_quick_search_of_shuffles_finds_what_whole_tests_find(is_noise_even):
    generator = np.random.default_rng(2)
    profiles = generator.normal(size=(300, 16)) if is_noise_even else screens()
    profiles[generator.random(profiles.shape) < 0.1] = np.nan
    groups = np.array([generator.permutation(16) < 5 for _ in range(20)])
    test, *others = (_ModeratedTest(profiles, group) for group in groups)
    whole = [abs(test.run()[3])]
    for other in others:
        other.prior = test.prior
        whole.append(abs(other.run()[3]))
    for t, found in zip(whole, test.tail_p_values(groups), strict=True):
        expected = 2 * stats.t.sf(t, test.degrees)[t > TAIL_T]
        np.testing.assert_allclose(found, expected, rtol=1e-4)
