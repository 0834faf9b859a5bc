"""Which gene stands for a peak or a fusion, on counts that are made up for each rule."""

import duckdb
import pandas as pd
import pytest

from oncomart.warehouse.build.inline import run_models

GENE = {"n_whole": 100, "n_own": 20, "is_protein_coding": True, "length": 50_000}
GENE |= {"driver_of": None, "truncating_share": 0.0}


def database(**tables):
    db = duckdb.connect()
    db.execute("create schema core; create schema features; create schema scores")
    for name, rows in tables.items():
        db.from_df(rows).create(name)
    return db


def target_of(kind, **changes):
    """The genes are of one peak of subtype S, with the nearest to its summit first."""
    genes = pd.DataFrame(
        GENE | own | {"gene_id": name, "symbol": name, "distance": at}
        for at, (name, own) in enumerate(changes.items())
    ).astype({"driver_of": "string"})
    db = database(given=genes)
    db.execute(f"""
        create view core.genes as from given;
        create view core.gene_loci as select gene_id, 0 as start_pos, length as end_pos from given;
        create view scores.peak_genes as select 'S' as subtype, '{kind}' as kind, '1' as chrom,
            0 as summit, gene_id, symbol, distance from given;
        create view scores.mutated_genes as select driver_of as subtype, gene_id, truncating_share,
            9 as n_mutated, driver_of is not null as is_driver from given;
        create view features.alteration_counts as select gene_id, unnest(['S', 'all']) as subtype,
            unnest([n_own, n_whole]) as n_amplified, unnest([n_own, n_whole]) as n_deleted
        from given
    """)
    run_models(db, ["peak_targets"], {})
    return db.sql("select target, other_candidates from scores.peak_targets").fetchall()


LOST = {"driver_of": "T", "truncating_share": 0.6}


@pytest.mark.parametrize(
    ("kind", "genes", "expected"),
    [
        ("gain", {"near": {"n_whole": 70}, "top": {}}, [("top", None)]),
        ("gain", {"near": {"n_whole": 92}, "top": {}}, [("top", "near")]),
        ("gain", {"rna": {"is_protein_coding": False}, "top": {}}, [("top", None)]),
        ("gain", {"top": {}, "hot": {"driver_of": "T", "n_whole": 85}}, [("hot", None)]),
        ("gain", {"top": {}, "far": {"driver_of": "T", "n_whole": 40}}, [("top", None)]),
        ("gain", {"top": {}, "own": {"driver_of": "S", "n_whole": 40}}, [("own", None)]),
        ("gain", {"top": {}, "lost": LOST | {"n_whole": 85}}, [("top", None)]),
        ("loss", {"top": {}, "lost": LOST | {"n_whole": 85}}, [("lost", None)]),
        ("loss", {"fragile": {"length": 900_000}}, []),
        ("gain", {"rare": {"n_own": 4}}, []),
        ("gain", dict.fromkeys("abcd", {}), []),  # noqa: RUF024
    ],
)
def test_a_peak_names_a_gene_only_on_evidence(kind, genes, expected):
    assert target_of(kind, **genes) == expected


def test_a_fusion_recurs_in_either_order_with_any_partner_and_within_its_subtype():
    """Of 400 tested donors, 8 are 2%. K has 9 fusions, of which 6 are with P, in two orders."""
    pairs = [("P", "K")] * 3 + [("K", "P")] * 3 + [("Q", "K")] * 3
    pairs += [("N", f"other{at}") for at in range(9)]
    fusions = pd.DataFrame(pairs, columns=["gene_id_5p", "gene_id_3p"])
    db = database(**{"core.fusions": fusions.assign(sample_id=fusions.index)})
    db.execute("""
        create view features.assayed_samples as select sample_id, sample_id as donor_id,
            unnest(['S', 'all']) as subtype, null as panel from core.fusions;
        create view features.alteration_counts as
        select subtype, gene_id, gene_id as symbol, count(*) as n_fused, 0 as n_amplified,
            0 as n_deleted, 0 as n_copy_number_tested,
            if(subtype = 'S', 400, 9000) as n_fusion_tested
        from (select sample_id, unnest([gene_id_5p, gene_id_3p]) as gene_id from core.fusions)
        join features.assayed_samples using (sample_id) group by subtype, gene_id;
        create table core.gene_alterations (sample_id int, gene_id text, symbol text, kind text);
        create table core.panel_genes (panel text, gene_id text);
        create table scores.mutated_genes (subtype text, gene_id text, symbol text, is_driver bool);
        create table scores.peak_targets (subtype text, kind text, target_id text, target text,
            other_candidates text, is_mutated_driver bool)
    """)
    run_models(db, ["altered_drivers"], {})
    found = db.sql("select subtype, symbol from scores.altered_drivers").fetchall()
    assert sorted(found) == [("S", "K"), ("all", "K")]
