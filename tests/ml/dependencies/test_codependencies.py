import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.dependencies.codependencies import codependencies
from oncomart.ml.screens.settings import ScreensSettings
from tests.ml.screens.references import with_gaps


def correlates(profiles):
    genes = list(range(len(profiles)))
    return codependencies(genes, profiles.astype(np.float32), ScreensSettings(top_codependencies=5))


@pytest.mark.parametrize("gaps", [0, 0.35])
def test_the_lists_match_pandas_across_blocks(gaps):
    generator = np.random.default_rng(0)
    profiles = with_gaps(generator.normal(-1, 0.2, (300, 60)), gaps, generator)
    profiles[5] = 0.1
    r = pd.DataFrame(profiles.T).corr(min_periods=20)
    counts = (~np.isnan(profiles)).astype(int) @ ~np.isnan(profiles.T)
    found = correlates(profiles)
    assert 5 not in {*found["gene_id"], *found["partner_id"]}
    for gene, rows in found.groupby("gene_id"):
        best = (r[gene] ** 2 * (counts[gene] - 1)).drop(gene).nlargest(5).index
        assert rows["partner_id"].tolist() == best.tolist()
        assert rows["correlation"].tolist() == pytest.approx(r[gene][best].tolist(), abs=1e-5)
        assert rows["n_models"].tolist() == counts[gene, best].tolist()
    pair = pd.DataFrame(profiles[[0, found["partner_id"][0]]].T, dtype=float).dropna()
    assert found["p_value"][0] == pytest.approx(stats.pearsonr(pair[0], pair[1]).pvalue, rel=1e-3)


def test_a_weak_correlate_over_many_lines_outranks_a_stronger_one_over_few():
    noise = np.random.default_rng(0).normal(size=(3, 1000))
    few = np.where(np.arange(1000) < 20, noise[0] + noise[2] / 2, np.nan)
    found = correlates(np.array([noise[0], noise[1] - noise[0] / 2, few])).query("gene_id == 0")
    assert found["partner_id"].tolist() == [1, 2]
    assert found["correlation"].tolist() == pytest.approx([-0.45, 0.89], abs=0.1)


def test_too_few_lines_are_declined():
    with pytest.raises(TooLittleDataError, match="20 shared cell lines"):
        correlates(np.eye(19))
