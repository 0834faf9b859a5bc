"""Small and incomplete screens are scored as far as they can be, and say what they lack."""

import numpy as np
import pandas as pd
import pytest

from tests.dbt.screens.screen_files import BRAF, KRAS, MYC, NRAS, lookup, write_release
from tests.support import build_tables

TABLES = ("scores.gene_confidence", "scores.confidence_evidence", "scores.guides")
LINES = pd.Index([f"line{number}" for number in range(30)], name="ModelID")


def noise(*columns):
    values = np.random.default_rng(len(columns)).normal(size=(len(LINES), len(columns)))
    return pd.DataFrame(values, index=LINES, columns=columns)


def build(folder, **frames):
    folder.mkdir(exist_ok=True)
    manifest = write_release(folder, **{role: frame.to_csv() for role, frame in frames.items()})
    return build_tables(manifest, *TABLES)


def reasons(tables, feature):
    query = "select gene_id, missing_reason from scores.confidence_evidence where feature = '{}'"
    return lookup(tables, query.format(feature))


@pytest.fixture(scope="module")
def frames():
    effects, rnai = noise("KRAS", "NRAS", "BRAF", "MYC"), noise("KRAS", "NRAS", "BRAF")
    effects.loc[LINES[9:], "NRAS"] = np.nan
    effects["BRAF"] = 0.1
    return {"gene_effect": effects, "rnai": rnai, "expression": noise("KRAS", "TP53") + 5}


@pytest.fixture(scope="module")
def patchy(tmp_path_factory, frames):
    return build(tmp_path_factory.mktemp("patchy"), **frames)


def test_each_gap_has_its_own_reason(patchy):
    constant, untrained = "the effect is the same in every cell line", "too few genes can be"
    for feature, needed in (("norm_lrt", 10), ("predictability", 20)):
        few = f"screened in 9 cell lines, and {needed} are needed"
        assert reasons(patchy, feature) == {KRAS: None, MYC: None, NRAS: few, BRAF: constant}
    rnai = reasons(patchy, "rnai_consistency")
    assert rnai[KRAS].startswith(untrained)
    assert rnai[NRAS] == "the datasets share 9 cell lines, and 20 are needed"
    assert rnai[MYC] == "the gene is not in the RNAi dataset"
    assert reasons(patchy, "score_consistency")[KRAS] == "the release has no second CRISPR dataset"


def test_four_genes_keep_their_features_but_are_too_few_to_rank(patchy):
    counts = lookup(patchy, "select gene_id, n_features_measured from scores.gene_confidence")
    assert counts == {KRAS: 4, MYC: 4, NRAS: 0, BRAF: 0}
    scored = patchy.sql("select count(confidence), count(percentile) from scores.gene_confidence")
    assert scored.fetchall() == [(0, 0)]


def test_the_order_of_rows_and_columns_changes_nothing(patchy, frames, tmp_path):
    turned = build(tmp_path, **{role: frame.iloc[::-1, ::-1] for role, frame in frames.items()})
    pd.testing.assert_frame_equal(
        *(tables.sql("from scores.gene_confidence").df() for tables in (patchy, turned)), atol=1e-9
    )


def test_copies_of_one_line_give_hits_but_no_class_and_say_why(tmp_path):
    line = np.random.default_rng(0).normal(0, 0.1, 200) - (np.arange(200) < 40)
    genes = [f"GENE{number}" for number in range(200)]
    copies = pd.DataFrame([line] * len(LINES), LINES, ["KRAS", *genes[1:]])
    controls = {"common_essentials": genes[1:40], "nonessentials": genes[40:]}
    lists = {role: "\n".join(["Gene", *listed]) for role, listed in controls.items()}
    manifest = write_release(tmp_path, gene_effect=copies.to_csv(), **lists)
    tables = build_tables(manifest, "scores.dependencies", "scores.line_controls", *TABLES)
    found = tables.sql("""
        select sum(n_dependent), count(dependency_class), count(confidence), count(norm_lrt),
            any_value(class_reason)
        from scores.dependencies join scores.gene_confidence using (gene_id)
    """).fetchall()
    reason = "5 distinct cell lines with a usable screen are needed, and it has 1"
    assert found == [(40, 0, 0, 0, reason)]
    reasons = lookup(tables, "select reason, count(*) from scores.line_controls group by all")
    assert reasons == {None: 1, "a copy of line0": 29}
    explained = tables.sql("select count(missing_reason) from scores.confidence_evidence")
    assert explained.fetchall() == [(200 * 12,)]
