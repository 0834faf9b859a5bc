"""The manual's examples on cancer genes. Each takes its numbers from its page."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from oncomart.ml.cancer_genes.leaks import gini
from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.warehouse.build.inline import insert, run_models
from tests.manual import stated


def test_the_shortlist_ends_where_half_of_it_is_known():
    n_known, n_top, n_candidates = stated(
        "cancer-genes.md",
        "suppose that {} of the top {} genes are known, and that the share falls after that. "
        "The other {} genes then have `is_candidate`.",
    )
    genes = pd.DataFrame({"gene_id": [f"G{n}" for n in range(2 * n_top)], "model": "full"})
    genes["probability"] = np.linspace(0.9, 0.1, len(genes))
    # The known genes come last, so the share dips below a half before it gets there.
    genes["is_known"] = genes.index.isin(range(n_top - n_known, n_top))
    db = duckdb.connect()
    insert(db, "scores.cancer_gene_predictions", genes)
    cutoff = {"model": "full", "evaluation": "cv", "beats_chance": True, "threshold": 0.5}
    insert(db, "scores.cancer_gene_confusion", pd.DataFrame([cutoff]))
    db.register("genes", genes)
    db.execute("""
        create schema features;
        create view features.cancer_gene_classes as select *, gene_id as symbol from genes;
        create table features.gene_study_bins (gene_id text, publications int, study_bin int)
    """)
    run_models(db, ["cancer_genes"], GenesSettings().model_dump())
    found = db.sql("select count_if(is_candidate) from scores.cancer_genes")
    assert found.fetchall() == [(n_candidates,)]


def test_the_gini_of_a_feature():
    area, expected = stated("cancer-genes.md", "an AUROC of {} is a Gini of {}.")
    # One known gene lies above this share of the others.
    values, labels = np.append(np.arange(100), 100 * area - 0.5), np.arange(101) == 100
    assert gini(values[:, None], labels) == pytest.approx(expected)
