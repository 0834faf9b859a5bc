import duckdb
import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.card import gene_card
from oncomart.warehouse.report.card_figures import card_figures
from oncomart.warehouse.report.lookup import find_gene
from oncomart.warehouse.report.queries import Published, records
from oncomart.warehouse.report.words import property_name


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
            ('HGNC:1', 'HGNC:1', 'hgnc_id', 1), ('11', 'HGNC:1', 'entrez_id', 1),
            ('ENSG01', 'HGNC:1', 'ensembl_id', 1), ('ALPHA1', 'HGNC:1', 'symbol', 2),
            ('C1orf2', 'HGNC:2', 'symbol', 2), ('OLDA', 'HGNC:1', 'previous_symbol', 3),
            ('SPLIT', 'HGNC:1', 'previous_symbol', 3), ('SPLIT', 'HGNC:2', 'previous_symbol', 3),
            ('ALPHA1', 'HGNC:2', 'alias', 4)
        ) as aliases(alias, gene_id, kind, trust);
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
    return gene_card(Published(db), records(db, query)[0]["gene_id"]).sections


def test_a_bad_gene_is_argued_against(demo_release):
    trust, *_ = card_of(
        demo_release, "from scores.gene_confidence where training_label = 'bad' order by confidence"
    ).values()
    assert trust[0][1].endswith("of genes. Treat it with caution.")
    assert {"Against", "Suspect"} <= {label for label, _ in trust}


def test_an_unscreened_gene_says_why_it_has_no_confidence(demo_release):
    card = card_of(demo_release, "from scores.targets where n_models is null")
    trust, cancer = card["Can I trust its CRISPR profile?"], card["Is it a cancer gene?"]
    assert trust == [("Missing", "The gene is not in the release's primary CRISPR dataset.")]
    assert cancer[0][0] == "Probability"


def test_a_gene_that_only_the_calls_name_has_a_card(release):
    (driver, *_) = records(release, "from scores.mutated_genes where is_driver and subtype = 'all'")
    release.execute("delete from core.genes")
    card = gene_card(Published(release), find_gene(release, driver["symbol"])["gene_id"])
    label, words = card.sections["Is it mutated in the cohort?"][0]
    assert label == "Driver"
    assert words.startswith(f"Whole cohort: {driver['n_mutated']} of {driver['n_donors']} donors")


def test_kras_is_found_by_its_old_symbol_and_its_gaps_are_explained(pilot_release):
    card = gene_card(Published(pilot_release), find_gene(pilot_release, "KRAS2")["gene_id"])
    assert card.title.startswith("KRAS: ")
    assert "A known cancer gene" in card.text()
    assert "RNAi agreement: " in " ".join(card.text().split())
    assert "GO:" not in card.text()


@pytest.mark.parametrize(
    ("feature", "name"),
    [
        ("gnomad_v4: oe_lof", "Tolerance of loss-of-function variants (gnomad v4)"),
        ("transcripts: gc_content", "GC content"),
        (
            "pathways: share of cancer genes among fellow members",
            "Share of cancer genes in its pathways",
        ),
        ("lab: half_life: HeLa", "Half life: HeLa (lab)"),
        ("all other features", "All other features"),
    ],
)
def test_a_feature_has_a_plain_name(feature, name):
    assert property_name(feature) == name


def test_text_and_plot_put_each_feature_on_the_same_side(release):
    gene_id = records(release, "from scores.gene_confidence order by gene_id")[0]["gene_id"]
    release.execute("""
        update scores.confidence_evidence set contribution = case feature
            when 'guide_consistency_mean' then 0.1 when 'guide_consistency_max' then -0.3 else 0 end
    """)
    trust = gene_card(Published(release), gene_id).sections["Can I trust its CRISPR profile?"]
    ((label, words),) = [line for line in trust if "guides' agreement" in line[1]]
    assert (label, words[-8:]) == ("Against", "(-0.20).")
    (plot,) = [f for f in card_figures(Published(release), gene_id) if "confidence" in f.title]
    assert "'For'" not in repr(plot.panels)
    assert "'Against'" in repr(plot.panels)


def test_an_unexpressed_effect_is_marked_beside_its_class(demo_release):
    card = card_of(demo_release, "from scores.targets where is_unexpressed_effect")
    lines = dict(card["Which cell lines depend on it?"])
    assert "lines that do not express it" in lines["Caution"]
    assert "Biomarker" not in lines
