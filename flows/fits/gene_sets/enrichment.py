"""The gene sets of each line's hits, and of each contrast's."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.gene_sets.enrichment import enrichment
from oncomart.ml.gene_sets.settings import GeneSetsSettings

LIST = ["model_id", "condition", "control", "days", "direction"]
SCREENED = """
    select lists.*, genes.symbol
    from features.hit_lists as lists join core.genes using (gene_id)
    order by strength desc, gene_id
"""


def fit_enrichment(fitting: Fitting) -> None:
    members = fitting.frame("core.gene_set_members")
    if members.empty:
        return
    screened = fitting.frame(SCREENED)
    screened = screened[screened["gene_id"].isin(members["gene_id"])]
    lists = [genes for _, genes in screened.groupby(LIST, dropna=False) if genes["is_hit"].any()]
    for rows in fitting.map(_test, lists, members, fitting.settings.gene_sets, label="gene sets"):
        fitting.write("scores.gene_set_enrichment", rows)


def _test(genes: pd.DataFrame, members: pd.DataFrame, settings: GeneSetsSettings) -> pd.DataFrame:
    sets = enrichment(genes[genes["is_hit"]], genes["gene_id"], members, settings)
    return genes[LIST].head(1).merge(sets, how="cross")
