"""`match_genes` on labels of every kind, against both layouts of HGNC."""

import re

import jinja2
import pytest

from oncomart.warehouse.errors import OncomartError
from tests.gene_files import (
    BRAF,
    GENES,
    KRAS,
    MALAT1,
    MYC,
    SEPTIN2,
    TP53,
    hgnc_complete_set,
    hgnc_custom_download,
    write_release,
)
from tests.support import ROOT, build_tables

DAMAGE = "spreadsheet damage: a symbol turned into a date or number"


@pytest.fixture(scope="module", params=[hgnc_complete_set, hgnc_custom_download])
def hgnc(request, tmp_path_factory):
    manifest = write_release(tmp_path_factory.mktemp("hgnc"), {"hgnc.tsv": request.param()})
    tables = "intermediate.gene_keys", "core.genes", "core.gene_aliases", "features.coding_genes"
    with build_tables(manifest, *tables) as connection:
        yield connection


@pytest.fixture(scope="module")
def match(hgnc):
    source = (ROOT / "dbt_project" / "macros" / "sql" / "match_genes.sql").read_text("utf-8")
    macros = jinja2.Template(source).make_module({"ref": lambda name: f"intermediate.{name}"})

    def match(label, columns):
        sql = f"select {columns} from ({macros.match_genes('(select ?::varchar as gene_label)')})"
        (row,) = hgnc.execute(sql, [label]).fetchall()
        return row

    return match


@pytest.mark.parametrize(
    ("label", "gene_id", "trust"),
    [
        ("KRAS (3845)", KRAS, 1),
        ("3845", KRAS, 1),
        ("3845.0", KRAS, 1),
        ("ENSG00000133703.12", KRAS, 1),
        ("HGNC:6407", KRAS, 1),
        ("NCBIGene:3845", KRAS, 1),
        ("KRAS..3845.", KRAS, 1),
        ("KRAS|3845", KRAS, 1),
        ("TP53 (ENSG00000133703)", KRAS, 1),
        (" kras ", KRAS, 2),
        ("KRAS (nan)", KRAS, 2),
        ("KRAS (99999999)", KRAS, 2),
        pytest.param("TP53", TP53, 2, id="approved symbol beats MYC's alias"),
        pytest.param("KRAS2", KRAS, 3, id="previous symbol beats BRAF's alias"),
        ("BRAF1", BRAF, 4),
        ("MYC(1)", MYC, 4),
        ("SEPT2", SEPTIN2, 3),
        ("2-Sep (4735)", SEPTIN2, 1),
        ("QARS (2058)", "HGNC:3418", 1),
    ],
)
def test_order_of_trust(match, label, gene_id, trust):
    assert match(label, "gene_id, trust, in_hgnc, reason") == (gene_id, trust, True, None)


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        pytest.param("QARS", "previous symbol of several genes", id="two heirs and an alias"),
        ("p21", "alias of several genes"),
        *((label, DAMAGE) for label in ("2-Sep", "1-Mar", "Sep-02", "01. Dez", "1-12月")),
        *((label, DAMAGE) for label in ("2021-09-02 00:00:00", "9/2/2021", "2.31E+13")),
        ("KRAS&TP53 (3845&7157)", "several genes"),
        ("ENSG00000133703.1_PAR_Y", "Y copy of a pseudoautosomal gene"),
        (" ", "no gene named"),
    ],
)
def test_label_that_names_no_one_gene_is_never_guessed(match, label, reason):
    assert match(label, "gene_id, symbol, in_hgnc, reason") == (None, None, False, reason)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("LOC9 (999)", ("NCBIGene:999", "LOC9", 999, None)),
        ("2-Sep (999)", ("NCBIGene:999", "NCBIGene:999", 999, None)),
        ("ENSG9.2", ("ENSEMBL:ENSG9", "ENSG9", None, "ENSG9")),
        ("it's {{ new }}", ("SYMBOL:it's {{ new }}", "it's {{ new }}", None, None)),
        pytest.param("GONE", ("SYMBOL:GONE", "GONE", None, None), id="withdrawn"),
    ],
)
def test_gene_that_hgnc_lacks_keeps_its_own_name(match, label, expected):
    found = match(label, "gene_id, symbol, entrez_id, ensembl_id, in_hgnc, trust")
    assert found == (*expected, False, 5)


def test_genes_are_the_approved_entries(hgnc):
    columns = "gene_id, symbol, entrez_id, ensembl_id, is_protein_coding, chrom, chrom_arm"
    genes = {row[0]: row[1:] for row in hgnc.sql(f"select {columns} from core.genes").fetchall()}
    assert set(genes) == {gene[0] for gene in GENES}
    assert genes[KRAS] == ("KRAS", 3845, "ENSG00000133703", True, "12", "12p")
    assert genes[MALAT1] == ("MALAT1", 378938, None, False, "11", "11q")
    assert genes["HGNC:7455"][-2:] == ("MT", None)
    coding = hgnc.sql("select gene_id from features.coding_genes").fetchall()
    assert {gene for (gene,) in coding} == set(genes) - {MALAT1}


def test_aliases_list_every_claim_to_a_name(hgnc):
    claims = hgnc.sql("select gene_id, kind from core.gene_aliases where alias = 'KRAS2'")
    assert set(claims.fetchall()) == {(KRAS, "previous_symbol"), (BRAF, "alias")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hgnc_id,symbol\nHGNC:6407,KRAS\n", "hgnc.tsv: the column 'Locus type' is missing"),
        ("hgnc_id,symbol,locus_type\n6407,KRAS,x\n6407,MYC,x\n", "HGNC:6407 has several rows"),
    ],
)
def test_unusable_hgnc_table_is_refused(tmp_path, text, message):
    with pytest.raises(OncomartError, match=re.escape(message)):
        build_tables(write_release(tmp_path, {"hgnc.tsv": text}), "core.gene_labels")
