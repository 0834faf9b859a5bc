"""Rows read equal rows kept plus rows dropped, and the kept ones are those of a plain version."""

import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gene_files import BRAF, KRAS, MYC, TP53, tsv, write_release
from tests.support import build_tables

# Each label's gene and trust.
MATCHES = {
    "3845": (KRAS, 1),
    "ENSG00000133703.2": (KRAS, 1),
    "KRAS": (KRAS, 2),
    "KRAS2": (KRAS, 3),
    "TP53": (TP53, 2),
    "p53": (TP53, 4),
    "LFS1": (TP53, 4),
    "BRAF (673)": (BRAF, 1),
    "BRAF1": (BRAF, 4),
}
labels = st.sampled_from([*MATCHES, "QARS", "p21", "2-Sep", "NOVEL", "NA"])


def plain_properties(rows):
    kept = {}
    for gene in (KRAS, TP53, BRAF):
        claims = [(MATCHES[label][1], z) for label, z in rows if MATCHES.get(label, [0])[0] == gene]
        best = {z for trust, z in claims if trust == min(claims)[0]}
        if len(best) == 1 and best != {-9999}:
            kept[gene] = best.pop()
    return kept


def plain_edges(rows):
    pairs = [{MATCHES[a][0], MATCHES[b][0]} for a, b in rows if {a, b} <= set(MATCHES)]
    return {tuple(sorted(pair)) for pair in pairs if len(pair) == 2}


@settings(max_examples=8)
@given(
    properties=st.lists(st.tuples(labels, st.sampled_from([1, 2, -9999])), min_size=6, max_size=14),
    edges=st.lists(st.tuples(labels, labels), min_size=6, max_size=20),
)
def test_every_row_is_kept_or_counted(tmp_path_factory, properties, edges):
    files = {
        "p.tsv": tsv(("gene", "z"), ("MYC", 5), *properties),
        "n.tsv": tsv(("gene_a", "gene_b"), ("MYC", "TP53"), *edges),
    }
    manifest = write_release(
        tmp_path_factory.mktemp("random"),
        files,
        properties=[{"path": "p.tsv", "group": "general"}],
        networks={"n": "n.tsv"},
    )
    tables = "core.network_edges", "intermediate.matched_properties", "intermediate.genes_dropped"
    with build_tables(manifest, *tables, "meta.sources") as connection:
        kept, links, read, dropped = (
            connection.sql(sql).fetchall()
            for sql in (
                "select gene_id, numbers[1] from intermediate.matched_properties "
                "where reason is null",
                "select gene_id_1, gene_id_2 from core.network_edges",
                "select role, n_rows from meta.sources",
                "select role, sum(n_rows) from intermediate.genes_dropped group by role",
            )
        )
    assert sorted(kept) == sorted((plain_properties(properties) | {MYC: 5}).items())
    assert sorted(links) == sorted(plain_edges(edges) | {(TP53, MYC)})
    for role, n_kept in (("genes.properties", len(kept)), ("genes.networks", len(links))):
        assert dict(read)[role] == n_kept + dict(dropped).get(role, 0)


def test_real_files_agree_with_pandas(real_data, tmp_path):
    names = ("hgnc", "intogen_2023", "gene2pubmed", "ensembl_biomart")
    paths = {name: str(real_data / "genes" / f"{name}.tsv.gz") for name in names}
    hgnc, drivers, papers, biomart = (pd.read_csv(path, sep="\t") for path in paths.values())
    genes = {"labels": paths["intogen_2023"], "publications": paths["gene2pubmed"]}
    genes["transcripts"] = paths["ensembl_biomart"]
    manifest = tmp_path / "release.yml"
    manifest.write_text(yaml.safe_dump({"name": "n", "gene_names": paths["hgnc"], "genes": genes}))
    tables = "core.gene_labels", "core.gene_publications", "intermediate.transcript_features"
    with build_tables(manifest, *tables) as connection:
        labels, counts, features = (
            connection.sql(f"from {table}").to_arrow_reader().read_pandas().set_index("gene_id")
            for table in tables
        )
    hgnc = hgnc[hgnc["Status"] == "Approved"]

    def by_gene(values, column):
        ids = hgnc.dropna(subset=column).set_index(column)["HGNC ID"]
        return values[values.index.isin(ids.index)].rename(ids)

    expected = by_gene(papers.groupby("GeneID").size(), "NCBI Gene ID(supplied by NCBI)")
    assert counts["publications"].to_dict() == expected.to_dict()

    votes = drivers.drop_duplicates(["SYMBOL", "COHORT", "ROLE"])
    votes = by_gene(pd.crosstab(votes["SYMBOL"], votes["ROLE"]), "Approved symbol")
    is_oncogene = (votes["Act"] >= votes["LoF"]) & (votes["Act"] > 0)
    assert len(votes) > 600
    assert labels.loc[votes.index, "is_oncogene"].tolist() == is_oncogene.tolist()

    lengths = biomart.drop_duplicates("Transcript stable ID").groupby("Gene stable ID")
    lengths = lengths["Transcript length (including UTRs and CDS)"].agg(["size", "mean", "std"])
    lengths = by_gene(lengths, "Ensembl gene ID")
    columns = ["transcript_count", "transcript_length_mean", "transcript_length_sd"]
    assert len(lengths) > 19_000
    assert features.loc[lengths.index, columns].to_numpy() == pytest.approx(
        lengths.to_numpy(), nan_ok=True
    )
