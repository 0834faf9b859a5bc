"""Simulated matrices of every kind. Without control lists, the symbols tell the controls."""

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.warehouse.build.inline import run_models
from oncomart.warehouse.errors import InputErrors
from tests.dbt.screens.screen_files import ACCOUNTS, build, dropped, lookup

ESSENTIAL, NONESSENTIAL = [f"RPL{n}" for n in range(21)], [f"OR1A{n}" for n in range(21)]
GENES, LINES = [*ESSENTIAL, *NONESSENTIAL, *(f"G{n}" for n in range(60))], list("abcdefghijkl")
RANDOM = np.random.default_rng(0)


def matrix(essential, nonessential, other, noise):
    levels = np.repeat([essential, nonessential, other], [21, 21, 60])[:, None]
    return pd.DataFrame(levels + RANDOM.normal(0, noise, (len(GENES), len(LINES))), GENES, LINES)


def effects():
    """In every line, the controls' medians are exactly -1 and 0."""
    values = matrix(-1, 0, -0.1, 0.12)
    values -= values.loc[NONESSENTIAL].median()
    return values / -values.loc[ESSENTIAL].median()


def z_scores(values):
    return values.sub(values.mean(axis=1), axis=0).div(values.std(axis=1), axis=0)


EFFECTS, EXPRESSION, COPIES = effects(), matrix(8, 0, 4, 1).clip(lower=0), matrix(1, 1, 1, 0.1)


def release(folder, **roles):
    rows = [f"HGNC:{n},{gene}" for n, gene in enumerate(GENES)]
    (folder / "hgnc.csv").write_text("\n".join(["hgnc_id,symbol", *rows]))
    screens = {}
    for role, (values, options) in roles.items():
        values.to_csv(folder / f"{role}.csv")
        screens[role] = {"path": f"{role}.csv", **options}
    manifest = {"name": "simulated", "gene_names": "hgnc.csv", "screens": screens}
    (folder / "release.yml").write_text(yaml.safe_dump(manifest))
    return folder / "release.yml"


def published(tables, query):
    cells = pd.Series(lookup(tables, query)).unstack()
    return cells.rename(lambda gene_id: GENES[int(gene_id[5:])]).loc[GENES]


def test_matrices_on_other_scales_are_converted_and_the_rest_kept_exactly(tmp_path):
    raw = 3 * EFFECTS + 0.5
    raw.loc["G1", "a"] = -9999
    second = effects()
    uneven = -second * np.linspace(5, 30, len(LINES)) - 7
    uneven["l"] = RANDOM.normal(-7, 1, len(GENES))
    manifest = release(
        tmp_path,
        gene_effect=(raw, {}),
        second_crispr=(uneven, {"kind": "reversed"}),
        rnai=(0.4 * EFFECTS, {}),
        expression=(2**EXPRESSION - 1, {}),
        copy_number=(np.log2(COPIES), {}),
    )
    wanted = ["gene_effects", "model_features", "matrix_scales", "line_scales"]
    tables = build(manifest, [*(f"core.{name}" for name in wanted), *ACCOUNTS])
    of = "select gene_id, model_id, effect from core.gene_effects where dataset = '{}'".format
    omics = "select gene_id, model_id, value from core.model_features where kind = '{}'".format
    for query, truth in {
        of("primary"): EFFECTS.mask(raw == -9999),
        of("second_crispr"): second.drop(columns="l"),
        omics("expression"): EXPRESSION,
        omics("copy_number"): COPIES,
    }.items():
        np.testing.assert_allclose(published(tables, query), truth, atol=1e-5)
    np.testing.assert_array_equal(published(tables, of("rnai")), np.float32(0.4 * EFFECTS))
    assert lookup(tables, "select dataset, treatment from core.matrix_scales") == {
        "primary": "rescaled",
        "second_crispr": "rescaled by line",
        "rnai": "kept",
        "expression": "log2(x + 1)",
        "copy_number": "2^x",
    }
    scales = lookup(tables, "select dataset, model_id, [zero_point, unit] from core.line_scales")
    assert scales["primary", "a"] == pytest.approx([0.5, 3])
    assert scales["second_crispr", "a"] == pytest.approx([-7, -5])
    assert dropped(tables, "gene_effect") == {"stand-in for a missing value (cells)": 1}
    assert list(dropped(tables, "second_crispr").values()) == [1]


def test_other_kinds_and_stray_values_stop_the_refresh(tmp_path):
    stray = EFFECTS.copy()
    stray.loc["G1", "a"] = -888
    roles = {"gene_effect": (-EFFECTS, {}), "expression": (z_scores(EXPRESSION), {})}
    with pytest.raises(InputErrors, match=r"Bayes factors.*`kind: reversed`") as raised:
        build(release(tmp_path, **roles), ["core.matrix_scales"])
    assert "z-scores" in str(raised.value)
    with pytest.raises(InputErrors, match=r"G1 reach from -888 .* the option `missing`"):
        build(
            release(tmp_path, gene_effect=(stray, {})), ["core.gene_effects", "core.model_features"]
        )


def judge(cases):
    """The models' verdicts on many matrices at once, each under a role of its own."""
    samples = [
        {
            "role": str(n),
            # The models know only these two datasets by name.
            "dataset": dataset if dataset != "primary" else f"effects {n}",
            "kind": kind,
            "gene_id": gene,
            "is_essential": gene in ESSENTIAL if has_controls and gene[0] != "G" else None,
            "source": "list" if has_controls else None,
            "is_random": True,
            "profile": row.to_numpy(np.float32),
        }
        for n, (dataset, values, kind, has_controls) in enumerate(cases)
        for gene, row in values.iterrows()
    ]
    connection = duckdb.connect(config={"threads": 1})
    connection.register("given", pa.Table.from_pylist(samples))
    connection.execute("""
        create schema intermediate;
        create table intermediate.matrix_samples as select * replace (
            kind::varchar as kind, is_essential::boolean as is_essential, source::varchar as source
        ) from given;
        create table intermediate.matrix_gene_matches as
        select distinct role, role as file from given
    """)
    run_models(connection, ["matrix_verdicts"], {})
    return connection.sql("from intermediate.matrix_verdicts order by role::integer").df()


def outcome(verdict):
    if isinstance(verdict.looks_like, str):
        return verdict.looks_like
    return verdict.treatment + ("" if verdict.is_on_scale else ", unknown")


ONE_RAW_LINE = EFFECTS.assign(a=4 * EFFECTS.a)
EFFECT_CASES = [
    (EFFECTS, None, True, "kept"),
    (1.25 * EFFECTS, None, True, "kept"),
    (0.5 * EFFECTS, None, True, "rescaled"),
    (EFFECTS + 0.3, None, True, "rescaled"),
    ((EFFECTS - EFFECTS.mean()) / EFFECTS.std(), None, True, "rescaled"),
    (ONE_RAW_LINE, None, True, "rescaled by line"),
    (-EFFECTS, None, True, "Bayes factors.* essential genes lie highest.* swapped"),
    (z_scores(EFFECTS), None, True, "z-scores.*"),
    (matrix(0, 0, 0, 1), None, True, ".*essential genes are not depleted.*"),
    (1 / (1 + np.exp(8 * EFFECTS + 4)), None, True, "probabilities.*"),
    (-1 / (1 + np.exp(8 * EFFECTS + 4)), "reversed", True, "probabilities.*"),
    (EFFECTS.rank(), None, True, "counts, ranks.*"),
    (EFFECTS, None, False, "kept"),
    (3 * EFFECTS, None, False, "kept, unknown"),
    (3 * EFFECTS, "scaled", False, "kept"),
    (-EFFECTS, None, False, "Bayes factors.* the long tail is positive.*"),
    (z_scores(EFFECTS), None, False, "z-scores.*"),
    (-EFFECTS[:3], None, False, "kept, unknown"),
]


def test_each_kind_of_effects_gets_its_verdict():
    verdicts = judge([("primary", *case[:3]) for case in EFFECT_CASES])
    found = pd.Series([outcome(verdict) for verdict in verdicts.itertuples()])
    assert [
        n for n, case in enumerate(EFFECT_CASES) if not found[[n]].str.fullmatch(case[3])[n]
    ] == []
    assert verdicts.control_auroc[[0, 6]].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("expression", "copies", "expected"),
    [
        (EXPRESSION, COPIES, ("kept", "kept")),
        (EXPRESSION - 3 * (EXPRESSION == 0), 3 * COPIES, ("kept, unknown", "divided by")),
        ((2**EXPRESSION).round(), (8 * COPIES - 8).round(), ("read counts", "GISTIC")),
        (COPIES, EFFECTS, ("copy numbers", "effects or expression")),
        (EFFECTS, z_scores(COPIES), ("z-scores, ratios or effects", "z-scores")),
    ],
    ids=range(5),
)
def test_each_kind_of_omics_gets_its_verdict(expression, copies, expected):
    verdicts = judge([("expression", expression, None, True), ("copy_number", copies, None, True)])
    for verdict, start in zip(verdicts.itertuples(), expected, strict=True):
        assert outcome(verdict).startswith(start)


@settings(max_examples=3)
@given(st.lists(st.tuples(st.floats(0.01, 100), st.floats(-5, 0.9)), min_size=8, max_size=8))
def test_any_zero_and_unit_are_found_again(scales):
    cases = [("primary", unit * (EFFECTS + zero), None, True) for unit, zero in scales]
    found = judge(cases)
    np.testing.assert_allclose(found.gap, [unit for unit, _ in scales], rtol=1e-4)
    np.testing.assert_allclose(found.zero / found.gap, [zero for _, zero in scales], atol=1e-4)


def test_published_bayes_factors_are_refused_and_beta_scores_rescaled(real_data, tmp_path):
    def tables(name):
        screens = {"gene_effect": str(real_data / f"screens/counts/uveal/published_{name}.tsv.gz")}
        genes = str(real_data / "genes/hgnc.tsv.gz")
        manifest = tmp_path / "release.yml"
        manifest.write_text(yaml.safe_dump({"name": "t", "gene_names": genes, "screens": screens}))
        return build(manifest, ["core.gene_effects"])

    with pytest.raises(InputErrors, match="Bayes factors"):
        tables("bagel")
    # Hart's lists had no part in the scaling.
    beta = tables("mageck_beta").sql("from core.gene_effects").df()
    for name, level in (("CEGv2", -1), ("NEGv1", 0)):
        listed = pd.read_csv(real_data / f"screens/counts/{name}.txt.gz", sep="\t").HGNC_ID
        medians = beta[beta.gene_id.isin(listed)].groupby("model_id").effect.median()
        np.testing.assert_allclose(medians, level, atol=0.3)
