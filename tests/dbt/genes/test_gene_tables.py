"""One untidy release, from its files to the core tables. Expected values are worked out by hand."""

import pytest

from oncomart.warehouse.errors import OncomartError
from tests.gene_files import BRAF, KRAS, MYC, QARS1, SEPTIN2, TAT, TP53, tsv, write_release
from tests.support import build_tables, sources_of

TABLES = (
    *("core.gene_labels", "core.gene_properties", "core.property_columns", "core.network_edges"),
    *("core.gene_pathways", "core.gene_terms", "core.ohnologs", "core.ohnolog_pairs"),
    *("core.gene_publications", "intermediate.genes_dropped"),
)
BIOMART = tsv(
    (
        *("Gene stable ID", "HGNC symbol", "Transcript stable ID", "Gene start (bp)"),
        *("Gene end (bp)", "Gene % GC content", "Transcript length (including UTRs and CDS)"),
        *("Exon rank in transcript", "GO term accession"),
    ),
    ("ENSG00000133703", "KRAS", "T1", 101, 1100, 36.5, 100, 1, "GO:1"),
    ("ENSG00000133703", "KRAS", "T1", 101, 1100, 36.5, 100, 1, "GO:2"),
    ("ENSG00000133703", "KRAS", "T1", 101, 1100, 36.5, 100, 2, "GO:2"),
    ("ENSG00000133703", "KRAS", "T2", 101, 1100, 36.5, 300, 1, ""),
    ("ENSG00000133703", "KRAS", "T3", 101, 1100, 36.5, 500, 1, ""),
    ("ENSG00000999001", "KRAS", "T4", 5001, 9000, 50, 900, 1, "GO:3"),
    ("ENSG00000999002", "MYC", "T5", 1, 10, 50, 10, 1, ""),
    ("ENSG00000999003", "MYC", "T6", 21, 40, 50, 20, 1, ""),
)
FILES = {
    "census.csv": "Gene Symbol,Entrez GeneId,Tier,Role in Cancer\n"
    'KRAS,3845,1,oncogene\nTP53,7157,1,"oncogene, TSG, fusion"\n2-Sep,4735,2,fusion\n'
    "MYC,,2,\nBRAF,673,2,TSG\nIGH,3492,1,fusion\n",
    "intogen.tsv": tsv(
        ("SYMBOL", "COHORT", "ROLE"),
        *[("KRAS", "A", "Act"), ("KRAS2", "B", "Act"), *[("KRAS", "C", "LoF")] * 3],
        *[("TP53", "A", "LoF"), ("TP53", "B", "ambiguous"), ("TP53", "C", "ambiguous")],
        *[("MYC", "A", "Act"), ("MYC", "B", "LoF"), ("BRAF", "A", "ambiguous")],
    ),
    "first.tsv": tsv(
        ("gene", "pLi", "disease", "uniprot_id"),
        *[("KRAS2", 9, "complex", "P1"), ("3845", 0.1, "Mendelian", "P1")],
        *[("TP53", 0.2, "", "P2"), ("TP53", 0.3, "", "P2"), ("p53", 0.4, "", "P2")],
        *[("ENSG00000157764.3", 0.5, "", "P3"), ("HGNC:1097", 0.5, "", "P3")],
        *[("1-Mar", 1, "", ""), ("QARS", 1, "", ""), ("NOVEL", 1, "", ""), ("", 1, "", "")],
        ("MYC", -9999, "NA", "P4"),
    ),
    "a/second.csv": "gene,pLI,it's {{ long }}; é\nKRAS,0.9,7\n",
    "b/second.csv": "gene,pLI\nKRAS,0.8\n",
    "biomart.tsv": BIOMART,
    "edges.tsv": "KRAS\tBRAF\n673\tKRAS2\nTP53\tp53\nTP53\tNOVEL\nMYC\tTP53\nMYC\t\n",
    "other.csv": "from,to\nKRAS,BRAF\n",
    "sets.gmt": "RAS\tR-HSA-1\tKRAS\tKRAS2\tBRAF\t\nHIV\thttp://example.org\ttat\tMYC\n"
    "Empty\tna\nOne\tv1\tTAT\nTwo\tv1\tTAT\n",
    "pairs.tsv": "Ohno1\tOhno2\nKRAS\tBRAF\nBRAF\tKRAS\nMYC\tNOVEL\n",
    "list.txt": "QARS1\n",
    "gene2pubmed": tsv(
        ("#tax_id", "GeneID", "PubMed_ID"),
        *[(9606, 3845, 1), (9606, 3845, 2), (9606, 3845, 2), (9606, 7157, 2), (10090, 673, 3)],
    ),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    manifest = write_release(
        tmp_path_factory.mktemp("untidy"),
        FILES,
        labels="census.csv",
        later_labels="intogen.tsv",
        properties=[
            {"path": "first.tsv", "group": "essentiality"},
            {"path": "a/second.csv", "group": "essentiality", "columns": ["pLI"]},
            {"path": "a/second.csv", "group": "general", "exclude": ["pLI"]},
            {"path": "a/second.csv", "group": "essentiality", "columns": ["pLI"]},
            {"path": "b/second.csv", "group": "evolution"},
        ],
        transcripts="biomart.tsv",
        networks={"zeta": "edges.tsv", "alpha": "other.csv"},
        pathways="sets.gmt",
        ohnologs={"strict": "pairs.tsv", "relaxed": "list.txt"},
        publications="gene2pubmed",
    )
    with build_tables(manifest, *TABLES) as connection:
        yield lambda sql: sorted(connection.sql(sql).fetchall())


def dropped(rows, role):
    return dict(
        rows(f"select reason, n_rows from intermediate.genes_dropped where role = '{role}'")
    )


def test_census_gives_tiers_and_roles(rows):
    assert rows("select * exclude label_set from core.gene_labels where label_set = 'labels'") == [
        (BRAF, 2, False, True),
        (TP53, 1, True, True),
        (KRAS, 1, True, False),
        (MYC, 2, False, False),
        (SEPTIN2, 2, False, False),
    ]
    assert dropped(rows, "genes.labels") == {"gene not in HGNC": 1}


def test_each_cohort_of_intogen_has_one_vote(rows):
    assert rows("select * exclude label_set from core.gene_labels where label_set != 'labels'") == [
        (BRAF, None, False, False),
        (TP53, None, False, True),
        (KRAS, None, True, False),
        (MYC, None, True, True),
    ]


def test_rows_for_one_gene_never_fan_out(rows):
    columns = "gene_id, property, value, category"
    assert rows(f"select {columns} from core.gene_properties where source = 'first'") == [
        (BRAF, "pLi", 0.5, None),
        (KRAS, "disease", None, "Mendelian"),
        (KRAS, "pLi", 0.1, None),
    ]
    assert dropped(rows, "genes.properties") == {
        "another row is a more trusted match for the gene": 2,
        "rows for one gene disagree": 2,
        "repeated row": 1,
        "spreadsheet damage: a symbol turned into a date or number": 1,
        "previous symbol of several genes": 1,
        "gene not in HGNC": 1,
        "no gene named": 1,
        "every property is missing": 1,
    }


def test_files_and_columns_of_like_names_stay_apart(rows):
    assert rows(
        "select source, property, property_group, value from core.gene_properties "
        f"where gene_id = '{KRAS}' and (source like '%second%' or property = 'pLi')"
    ) == [
        ("./a/second.csv", "it's {{ long }}; é", "general", 7),
        ("./a/second.csv", "pLI", "essentiality", 0.9),
        ("./b/second.csv", "pLI", "evolution", 0.8),
        ("first", "pLi", "essentiality", 0.1),
    ]


def test_left_out_columns_are_published(rows):
    left_out = rows("select property from core.property_columns where kind = 'identifier'")
    assert left_out == [("uniprot_id",)]


def test_biomart_repeats_and_other_haplotypes_do_not_count(rows):
    found = rows(
        "select gene_id, property, value from core.gene_properties "
        "where source = 'transcripts' and property_group = 'general'"
    )
    assert found == [
        (KRAS, "exon_count", 2),
        (KRAS, "gc_content", 36.5),
        (KRAS, "gene_length", 1000),
        (KRAS, "transcript_count", 3),
        (KRAS, "transcript_length_max", 500),
        (KRAS, "transcript_length_mean", 300),
        (KRAS, "transcript_length_min", 100),
        (KRAS, "transcript_length_sd", 200),
    ]
    assert rows("from core.gene_terms") == [(KRAS, "GO:1"), (KRAS, "GO:2")]
    assert dropped(rows, "genes.transcripts") == {
        "another locus is a more trusted match for the gene": 1,
        "several loci match the gene equally": 2,
    }


def test_edges_are_undirected_without_loops_or_repeats(rows):
    assert rows("from core.network_edges") == [
        ("alpha", 1, BRAF, KRAS),
        ("zeta", 0, BRAF, KRAS),
        ("zeta", 0, TP53, MYC),
    ]
    assert dropped(rows, "genes.networks") == {
        "repeated interaction": 1,
        "a gene with itself": 1,
        "gene not in HGNC": 1,
        "no gene named": 1,
    }


def test_pathways_hold_each_human_gene_once(rows):
    assert rows("from core.gene_pathways") == [
        ("HIV", "HIV", MYC),
        ("One", "One", TAT),
        ("R-HSA-1", "RAS", BRAF),
        ("R-HSA-1", "RAS", KRAS),
        ("Two", "Two", TAT),
    ]
    assert sum(dropped(rows, "genes.pathways").values()) == 2


def test_ohnolog_whose_partner_is_unknown_is_still_one(rows):
    strict = [("strict", gene) for gene in (BRAF, KRAS, MYC)]
    assert rows("from core.ohnologs") == [("relaxed", QARS1), *strict]
    assert rows("from core.ohnolog_pairs") == [("strict", BRAF, KRAS)]


def test_publications_are_distinct_papers_of_human_genes(rows):
    assert rows("from core.gene_publications") == [(TP53, 1), (KRAS, 2)]


def annotation(*rows):
    return tsv(
        *(("12", "x", kind, start, end, ".", "+", ".", text) for kind, start, end, text in rows)
    )


GTF = annotation(
    ("gene", 101, 1100, 'gene_id "1"; gene_name "KRAS";'),
    ("exon", 101, 200, 'gene_id "1"; transcript_id "T1";'),
    ("CDS", 151, 200, 'gene_id "1"; transcript_id "T1";'),
    ("exon", 901, 1100, 'gene_id "1"; transcript_id "T1";'),
    ("exon", 101, 200, 'gene_id "1"; transcript_id "T2";'),
)
GFF3 = "##gff-version 3\n" + annotation(
    ("gene", 101, 1100, "ID=gene:ENSG00000133703.4;Name=OLDER"),
    ("mRNA", 101, 1100, "ID=transcript:T1;Parent=gene:ENSG00000133703.4"),
    ("mRNA", 101, 200, "ID=transcript:T2;Parent=gene:ENSG00000133703.4"),
    ("exon", 101, 200, "Parent=transcript:T1,transcript:T2"),
    ("exon", 901, 1100, "Parent=transcript:T1"),
)


@pytest.mark.parametrize("text", [GTF, GFF3], ids=["GTF", "GFF3"])
def test_transcript_features_from_an_annotation(tmp_path, text):
    manifest = write_release(tmp_path, {"genes.txt": text}, transcripts="genes.txt")
    with build_tables(manifest, "intermediate.transcript_features") as connection:
        found = connection.sql("from intermediate.transcript_features").fetchall()
    assert found == [(KRAS, None, 1000, 2, 200, pytest.approx(100 * 2**0.5), 100, 300, 2)]


def test_plain_list_has_no_roles_and_counts_add_up(tmp_path):
    files = {"counts.csv": "gene,papers\nKRAS,5\nKRAS2,2\nMYC,0\n"}
    manifest = write_release(tmp_path, files, publications="counts.csv")
    with build_tables(manifest, "core.gene_labels", "core.gene_publications") as connection:
        labels = connection.sql("from core.gene_labels").fetchall()
        counts = connection.sql("from core.gene_publications").fetchall()
    assert labels == [("labels", KRAS, None, None, None)]
    assert dict(counts) == {KRAS: 7, MYC: 0}


def test_every_file_in_which_no_gene_matches_is_named(tmp_path):
    files = {
        "labels.txt": "CDC28\n",
        "p.csv": "gene,z\nCDC28,1\n",
        "t.csv": "Gene stable ID,transcript_length\nYBR160W,10\n",
        "n.csv": "CDC28,KRAS\n",
        "s.gmt": "cycle\tna\tCDC28\n",
        "o.txt": "CDC28\n",
        "c.csv": "gene,count\nCDC28,3\n",
    }
    manifest = write_release(
        tmp_path,
        files | {"fine.csv": "KRAS,MYC\n"},
        properties=[{"path": "p.csv", "group": "general"}],
        transcripts="t.csv",
        networks={"yeast": "n.csv", "fine": "fine.csv"},
        pathways="s.gmt",
        publications="c.csv",
    )
    with pytest.raises(OncomartError) as caught:
        build_tables(manifest, "intermediate.genes_dropped")
    assert [name for name in files if f"{name}: no gene in the file" not in str(caught.value)] == []
    assert "fine.csv" not in str(caught.value)


def test_column_in_two_groups_is_refused(tmp_path):
    entries = [{"path": "p.csv", "group": group} for group in ("general", "evolution")]
    manifest = write_release(tmp_path, {"p.csv": "gene,z\nKRAS,1\n"}, properties=entries)
    with pytest.raises(OncomartError, match="'z' in two groups, evolution and general"):
        build_tables(manifest, "core.property_columns")


def test_edges_depend_only_on_the_networks_and_hgnc():
    assert sources_of("core.network_edges") == {"raw.gene_names", "raw.interactions"}
