"""Whatever the shape of the gene inputs, a model declines with a reason or claims nothing false."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy import sparse
from scipy.special import expit

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.folds import split_genes
from oncomart.ml.cancer_genes.full import fit_full, gather_evidence
from oncomart.ml.cancer_genes.gene_sets import GeneSets
from oncomart.ml.cancer_genes.leaks import screen_features, screen_sets
from oncomart.ml.cancer_genes.metrics import auroc
from oncomart.ml.cancer_genes.paper import fit_paper
from oncomart.ml.cancer_genes.reasons import top_contributions
from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.ml.common import TooLittleDataError
from tests.ml.cancer_genes import planted

N = 240
NOISE = np.random.default_rng(0).normal(size=N)
COLUMNS = {
    "noise": NOISE,
    "constant": np.ones(N),
    "blank": np.full(N, np.nan),
    "one value": np.where(np.arange(N) == 100, 1, np.nan),
    "huge": NOISE * 1e37,
    "the label": None,
}
NETWORKS = {
    "one edge": np.isin(np.arange(N * N), [1, N]).reshape(N, N),
    "star": (np.arange(N) == 0) ^ (np.arange(N) == 0)[:, None],
    "complete": ~np.eye(N, dtype=bool),
}
SMALL = GenesSettings(
    folds=3,
    deals=1,
    early_stopping_rounds=1,
    learning_rates=[0.3],
    max_depths=[2],
    negatives_per_positive=[2],
)


def scores(model, labels, columns, network):
    split = split_genes(planted.GENES["gene_id"][:N], labels, SMALL, 0)
    values = COLUMNS | {"the label": labels}
    offered = Features.join(N, [Features.of(name, "general", values[name]) for name in columns])
    features, _ = screen_features(offered, split, SMALL)
    if model == "paper":
        return fit_paper(features, split, SMALL).log_odds["paper"]
    members = [sparse.csr_array(NETWORKS[network].astype(float))] if network else []
    sets = [GeneSets("net", "partners", each, np.arange(N).astype(str)) for each in members]
    evidence = gather_evidence(features, Features.join(N, []), screen_sets(sets, split, SMALL)[0])
    result = fit_full(evidence, split)
    assert len(top_contributions(evidence, split, result.models, 10)) >= N
    return result.log_odds


@settings(max_examples=20)
@given(
    model=st.sampled_from(["full", "full", "paper"]),
    n_known=st.sampled_from([30, 120, 210, 29, 0, N]),
    columns=st.lists(st.sampled_from(list(COLUMNS)), max_size=3, unique=True),
    network=st.sampled_from([None, *NETWORKS]),
)
def test_inputs_without_information_get_a_reason_or_the_base_rate(model, n_known, columns, network):
    labels = np.random.default_rng(1).permutation(N) < n_known
    try:
        probabilities = expit(scores(model, labels, columns, network))
    except TooLittleDataError:
        assert not 30 <= n_known <= N - 30 or "noise" not in columns
        return
    assert 30 <= n_known <= N - 30
    assert probabilities.mean() == pytest.approx(labels.mean(), abs=0.05)
    assert auroc(labels, probabilities) < 0.65


@pytest.mark.parametrize("name", GenesSettings.model_fields)
@pytest.mark.parametrize("value", [-1, 10**20])
def test_every_setting_is_bounded(name, value):
    is_list = isinstance(getattr(GenesSettings(), name), tuple)
    with pytest.raises(ValidationError, match=r"greater than|less than"):
        GenesSettings(**{name: [value] if is_list else value})
