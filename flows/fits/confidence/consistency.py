"""The three consistency forests: guide against guide, and primary against each other dataset."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.screens.profiles import EFFECTS, without_unused_lines
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.agreement import agreement_metrics
from oncomart.ml.confidence.consistency import learn_consistency
from oncomart.ml.confidence.reliability import guide_reliabilities

STEPS = {
    "guides": "guide_consistency",
    "second_crispr": "score_consistency",
    "rnai": "rnai_consistency",
}


def fit_consistency(fitting: Fitting) -> None:
    for comparison, profiles, pairs in _comparisons(fitting):
        rows = pairs[["row_1", "row_2"]].to_numpy(int)
        pairs = pairs.join(agreement_metrics(profiles, rows, fitting.settings, fitting.map))
        pairs = pairs.assign(comparison=comparison, agreement=np.nan)
        try:
            pairs["agreement"] = _train(fitting, comparison, profiles, pairs)
        except TooLittleDataError as reason:
            fitting.skip(STEPS[comparison], str(reason))
        if len(pairs):
            fitting.write("results.profile_pairs", pairs)
        if len(pairs) and comparison == "guides":
            guides = pairs.melt("gene_id", ["row_1", "row_2"], value_name="row")[["gene_id", "row"]]
            guides = guides.drop_duplicates().sort_values(["gene_id", "row"])
            fitting.write("results.guide_reliabilities", guide_reliabilities(profiles, guides))


def _comparisons(fitting: Fitting) -> Iterator[tuple[str, np.ndarray, pd.DataFrame]]:
    """Each comparison's profiles, and the rows of its same-gene pairs."""
    labels, profiles = fitting.matrix("intermediate.guide_profiles", "lfc", ("guide",))
    guides, pairs = pd.Index(labels["guide"]), fitting.frame("features.sibling_guides")
    rows = {f"row_{side}": guides.get_indexer(pairs[f"guide_{side}"]) for side in (1, 2)}
    yield "guides", without_unused_lines(fitting, profiles), pairs.assign(**rows)

    labels, profiles = fitting.matrix(EFFECTS, "effects", ("dataset", "gene_id"))
    labels["row_"], profiles = labels.index, without_unused_lines(fitting, profiles)
    for dataset in ("second_crispr", "rnai"):
        primary, other = (labels[labels["dataset"] == name] for name in ("primary", dataset))
        pairs = primary.merge(other, on="gene_id", suffixes=("1", "2"))
        yield dataset, profiles, pairs.assign(guide_1=None, guide_2=None)


def _train(
    fitting: Fitting, comparison: str, profiles: np.ndarray, pairs: pd.DataFrame
) -> np.ndarray:
    if pairs.empty:
        raise TooLittleDataError(
            "the release has no gene with two measured guides"
            if comparison == "guides"
            else f"the release has no {comparison} profile of a screened gene"
        )
    learnt = learn_consistency(profiles, pairs, fitting.settings, fitting.seed, fitting.map)
    summary = {"auroc": learnt.auroc, "n_genes": learnt.n_genes, "leaf_size": learnt.leaf_size}
    fitting.write(
        "scores.consistency_forests", pd.DataFrame([{"comparison": comparison} | summary])
    )
    fitting.write(
        "scores.consistency_distributions", learnt.histogram.assign(comparison=comparison)
    )
    return learnt.agreement
