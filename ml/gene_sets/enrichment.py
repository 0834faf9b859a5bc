"""The hypergeometric test of a list of genes, against the genes that could have been on it."""

from collections.abc import Collection

import pandas as pd
from scipy import stats

from oncomart.ml.gene_sets.settings import GeneSetsSettings

GENE_SET = ["collection", "gene_set_id", "gene_set"]


def enrichment(
    hits: pd.DataFrame,
    background: Collection[str],
    members: pd.DataFrame,
    settings: GeneSetsSettings,
) -> pd.DataFrame:
    """One row per tested set, the most significant first.

    `hits` has `gene_id` and `symbol`, strongest first. `members` has `GENE_SET` and `gene_id`.
    Genes that no set holds are not counted: hits are better studied than other genes, and would
    otherwise be enriched in every set.
    """
    members = members[members["gene_id"].isin(background)]
    hits = hits[hits["gene_id"].isin(members["gene_id"])]
    n_background = members["gene_id"].nunique()
    sizes = members.groupby(GENE_SET).size()
    sets = sizes[sizes.between(settings.min_genes, settings.max_genes)].to_frame("n_genes")
    symbols = hits.merge(members, on="gene_id").groupby(GENE_SET)["symbol"]
    sets["n_hits"] = symbols.size().reindex(sets.index, fill_value=0)
    sets["expected_hits"] = sets["n_genes"] * len(hits) / n_background
    sets["fold_enrichment"] = sets["n_hits"] / sets["expected_hits"]
    tails = stats.hypergeom.sf(sets["n_hits"] - 1, n_background, sets["n_genes"], len(hits))
    sets["p_value"] = tails.clip(0, 1)
    sets["fdr"] = stats.false_discovery_control(sets["p_value"])
    sets["is_enriched"] = sets["fdr"] <= settings.fdr
    sets["hit_symbols"] = symbols.agg(", ".join).reindex(sets.index).astype("str")
    return sets.reset_index().sort_values("p_value", kind="stable", ignore_index=True)
