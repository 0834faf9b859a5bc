"""Random untidy releases against plain pandas, and one simulated release in every layout."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.warehouse.simulate import simulate
from tests.dbt.screens.screen_files import ACCOUNTS, TABLES, build, dropped, lookup, write_release

GENES = ["KRAS", "3845", "KRAS2", "RAS", "p53", "TP53", "1-Mar", "A&B (1&2)", "NEW", "MYC", "MYC"]


def with_gaps(random, rows, columns):
    values = random.integers(-40, 40, (len(rows), len(columns))) / 8
    values[random.random(values.shape) < 0.3] = np.nan
    return pd.DataFrame(values, rows, columns)


@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_medians_match_pandas_and_every_row_is_kept_or_counted(tmp_path_factory, seed):
    random = np.random.default_rng(seed)
    lines, guides = [f"ACH-{n}" for n in range(8)], [f"g{n}" for n in range(30)]
    replicates = pd.DataFrame(
        {
            "replicate": [f"r{n}" for n in range(30)],
            "line": random.choice([*lines, "pDNA"], 30),
            "PassesQC": random.random(30) < 0.8,
        }
    )
    guide_map = pd.DataFrame(
        {
            "guide": guides[3:],
            "gene": random.choice(GENES, 27),
            "UsedByChronos": random.random(27) < 0.8,
        }
    )
    lfc = with_gaps(random, guides, [f"r{n}" for n in random.permutation(range(2, 33))])
    calls = pd.DataFrame(
        {
            "ModelID": random.choice([*lines, ""], 40),
            "Gene": random.choice([*GENES, ""], 40),
            "VariantInfo": random.choice(["SILENT", "MISSENSE", "synonymous_variant"], 40),
        }
    )
    manifest = write_release(
        tmp_path_factory.mktemp("random"),
        gene_effect=with_gaps(random, ["BRAF", *random.choice(GENES, 12)], lines).to_csv(),
        guide_lfc=lfc.to_csv(),
        guide_map=guide_map.to_csv(index=False),
        replicate_map=replicates.to_csv(index=False),
        mutations=calls.to_csv(index=False),
        nonessentials="\n".join(["gene", "BRAF", *random.choice(GENES, 12)]),
    )
    tables = build(manifest, [*TABLES, *ACCOUNTS])

    good = replicates[replicates.PassesQC & (replicates.line != "pDNA")]
    good = good[good.replicate.isin(lfc.columns)]
    used = guide_map[guide_map.UsedByChronos & ~guide_map.gene.isin(["RAS", "1-Mar", "A&B (1&2)"])]
    medians = lfc.loc[used.guide, good.replicate].T.groupby(good.line.to_numpy()).median().T
    assert (
        lookup(tables, "select guide, model_id, lfc from core.guide_effects")
        == medians.stack().dropna().to_dict()
    )

    def count(table):
        return tables.sql(f"select count(*) from {table}").fetchall()[0][0]

    is_call = (calls.ModelID != "") & (calls.VariantInfo == "MISSENSE")
    kept = {
        "gene_effect": count("intermediate.effect_profiles"),
        "guide_lfc": count("intermediate.guide_profiles"),
        "guide_map": count("core.guide_map"),
        "nonessentials": count("core.control_genes"),
        "replicate_map": len(good),
        "mutations": (is_call & ~calls.Gene.isin(["", "RAS", "1-Mar", "A&B (1&2)"])).sum(),
    }
    read = lookup(tables, "select role, n_rows from meta.sources")
    for role, n_kept in kept.items():
        rows = [n for reason, n in dropped(tables, role).items() if "(columns)" not in reason]
        assert read[f"screens.{role}"] == n_kept + sum(rows), role
    columns = [n for reason, n in dropped(tables, "guide_lfc").items() if "(columns)" in reason]
    assert len(lfc.columns) == len(good) + sum(columns)


def test_every_era_gives_identical_tables(tmp_path):
    def contents(era):
        tables = build(simulate(tmp_path / era, sections=["screens"], era=era), TABLES)
        summary = "select count(*), sum(hash(rows)) from {} as rows"
        return {table: tables.sql(summary.format(table)).fetchall()[0] for table in TABLES}

    oldest = contents("22Q2")
    assert all(n_rows > 0 for n_rows, _ in oldest.values())
    assert contents("24Q4") == oldest
    assert contents("25Q2") == oldest
