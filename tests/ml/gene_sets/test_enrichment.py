from math import comb

import pandas as pd
import pytest

from oncomart.ml.gene_sets.enrichment import enrichment
from oncomart.ml.gene_sets.settings import GeneSetsSettings


def test_a_set_is_tested_among_the_screened_genes_that_any_set_holds():
    sets = {"repair": "abcdeZ", "other": "fghijklmnopqrst", "tiny": "ab"}
    rows = [("x.gmt", name, name, gene) for name, genes in sets.items() for gene in genes]
    members = pd.DataFrame(rows, columns=["collection", "gene_set_id", "gene_set", "gene_id"])
    hits = pd.DataFrame({"gene_id": [*"cabfz"], "symbol": [*"CABFZ"]})
    found = enrichment(hits, [*"abcdefghijklmnopqrstz"], members, GeneSetsSettings())
    assert found.gene_set.tolist() == ["repair", "other"]
    best = found.iloc[0]
    assert (best.n_genes, best.n_hits, best.expected_hits) == (5, 3, 1)
    assert best.p_value == pytest.approx((comb(5, 3) * 15 + comb(5, 4)) / comb(20, 4))
    assert best.fdr == pytest.approx(2 * best.p_value)
    assert best.hit_symbols == "C, A, B"
