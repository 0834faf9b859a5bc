import duckdb
import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.card import gene_card
from oncomart.warehouse.report.lookup import find_gene
from oncomart.warehouse.report.queries import record


@pytest.fixture
def names():
    db = duckdb.connect()
    db.execute("""
        create schema core;
        create table core.genes as from (values
            ('HGNC:1', 'ALPHA1', 11, 'ENSG01', true), ('HGNC:2', 'C1orf2', 22, 'ENSG02', true),
            ('NCBIGene:33', 'NOVEL', 33, null, false)
        ) as genes(gene_id, symbol, entrez_id, ensembl_id, in_hgnc);
        create table core.gene_aliases as from (values
            ('OLDA', 'HGNC:1', 3), ('SPLIT', 'HGNC:1', 3), ('SPLIT', 'HGNC:2', 3),
            ('ALPHA1', 'HGNC:2', 4)
        ) as aliases(alias, gene_id, trust);
    """)
    return db


@pytest.mark.parametrize(
    ("typed", "symbol"),
    [
        *[(name, "ALPHA1") for name in (" alpha1", "OLDA", "11", "hgnc:1", "ENSG01.7", "X (11)")],
        ("c1ORF2", "C1orf2"),
        ("NCBIGene:33", "NOVEL"),
    ],
)
def test_a_gene_is_found_by_any_of_its_names(names, typed, symbol):
    assert find_gene(names, typed)["symbol"] == symbol


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("SPLIT", "several genes: ALPHA1 .* C1orf2"),
        ("ALPAH1", "Near: ALPHA1"),
        ("' or 1 --", "no gene"),
    ],
)
def test_a_doubtful_name_is_never_guessed(names, typed, message):
    with pytest.raises(OncomartError, match=message):
        find_gene(names, typed)


def card_of(db, query):
    gene = find_gene(db, record(db, query)["symbol"])
    return list(gene_card(db, gene).sections.values())


def test_a_bad_gene_is_argued_against(demo_release):
    trust, *_ = card_of(
        demo_release, "from scores.gene_confidence where training_label = 'bad' order by confidence"
    )
    assert "among the lowest of genes. Treat it with caution." in trust[0][1]
    assert {"Against", "Suspect"} <= {label for label, _ in trust}


def test_an_unscreened_gene_says_why_it_has_no_confidence(demo_release):
    trust, cancer, _ = card_of(demo_release, "from scores.targets where confidence is null")
    assert trust == [("Missing", "The gene is not in the release's primary CRISPR dataset.")]
    assert cancer[0][0] == "Probability"


def test_kras_is_found_by_its_old_symbol_and_its_gaps_are_explained(pilot_release):
    card = gene_card(pilot_release, find_gene(pilot_release, "KRAS2"))
    assert card.title.startswith("KRAS: ")
    assert "A known cancer gene" in card.text()
    assert "RNAi agreement: " in " ".join(card.text().split())
