"""Consequences, transcripts, protein changes and allele fractions, in invented rows."""

import pytest

from oncomart.warehouse.readers.genomes.consequences import DISPUTED
from tests.warehouse.readers.genomes.reading import maf, tabbed, vcf

VEP = (
    '##INFO=<ID=vep,Number=.,Type=String,Description="Format: '
    'Allele|Consequence|SYMBOL|BIOTYPE|CANONICAL|MANE_SELECT">'
)
PAVE = (
    '##INFO=<ID=IMPACT,Number=5,Type=String,Description="Variant Impact '
    '[Gene, Transcript, CanonicalEffect, SpliceRegion, HgvsProteinImpact]">'
)
ANNOVAR = "Chr Start End Ref Alt Func.refGene"


def table(header, *cells):
    """One substitution for each text of `cells`, which may hold spaces."""
    rows = (f"S\t1\t{at}\tC\tT\t{cell}\n" for at, cell in enumerate(cells, start=1))
    return maf(more=header) + "".join(rows)


@pytest.mark.parametrize(
    ("word", "term"),
    [
        ("non synonymous", "missense_variant"),
        ("NON_SYNONYMOUS_CODING", "missense_variant"),
        ("non frameshift deletion", "inframe_deletion"),
        ("stopgain_SNV", "stop_gained"),
        ("Frameshift_INDEL", "frameshift_variant"),
        ("Inframe_INDEL", "protein_altering_variant"),
        ("Splice_Site_SNP", "splice_site_variant"),
        ("ITD", "inframe_insertion"),
        ("intron_variant splice_donor_variant", "splice_donor_variant"),
        ("Targeted_Region", None),
    ],
)
def test_a_consequence_is_read_as_a_whole(read_text, word, term):
    result = read_text("mutations", table("Variant_Classification", word))
    assert (result.calls("consequence"), result.warnings()) == ([(term,)], [])


@pytest.mark.parametrize(
    ("broad", "detailed", "term", "is_disputed"),
    [
        ("Splice_Site", "splice_donor_variant,intron_variant", "splice_donor_variant", False),
        ("Splice_Site", "", "splice_site_variant", False),
        ("Missense_Mutation", "stop_gained", "stop_gained", True),
        ("Nonsense_Mutation", "missense_variant", "missense_variant", True),
        ("Frame_Shift_Ins", "protein_altering_variant", "frameshift_variant", True),
        ("In_Frame_Del", "coding_sequence_variant", "inframe_deletion", False),
        ("Silent", "splice_region_variant,synonymous_variant", "synonymous_variant", False),
    ],
)
def test_the_more_specific_field_wins(read_text, broad, detailed, term, is_disputed):
    text = table("Variant_Classification Consequence", f"{broad}\t{detailed}")
    result = read_text("mutations", text)
    assert result.calls("consequence") == [(term,)]
    assert result.warnings() == [("1 in input.txt", DISPUTED)] * is_disputed


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("stop_gained|A|protein_coding|| missense_variant|A|protein_coding|YES|", "missense A"),
        ("splice_donor_variant|B|lncRNA|YES| missense_variant|A|protein_coding|YES|", "missense A"),
        (
            "intron_variant|B|protein_coding|YES|N missense_variant|A|protein_coding|YES|",
            "missense A",
        ),
        (
            "missense_variant|A|protein_coding|YES| synonymous_variant|A|protein_coding||N",
            "synonymous A",
        ),
        (
            "stop_gained|A|nonsense_mediated_decay|| missense_variant|A|protein_coding||",
            "missense A",
        ),
        ("stop_gained|A|protein_coding|| missense_variant|B|protein_coding|YES|", "missense B"),
        (
            "upstream_gene_variant|B|protein_coding|YES| missense_variant|A|IG_V_gene|YES|",
            "missense A",
        ),
    ],
)
def test_the_canonical_transcript_of_the_worst_hit_gene_counts(read_text, entries, expected):
    term, gene = expected.split()
    for order in (entries.split(), entries.split()[::-1]):
        info = "vep=" + ",".join(f"T|{entry}" for entry in order)
        result = read_text(
            "mutations", vcf(f"1 9 . C T . . {info}", "1 10 . C T . . .", header=VEP)
        )
        assert result.calls("consequence gene_label") == [(f"{term}_variant", gene), (None, None)]


def test_snpeffs_contacts_are_no_consequence(read_text):
    rows = [
        "1 1 . C T . . ANN=T|structural_interaction_variant|HIGH|A,T|missense_variant|MODERATE|A",
        "1 2 . C T . . ANN=T|protein_protein_contact|HIGH|A,T|synonymous_variant|LOW|A",
    ]
    assert read_text("mutations", vcf(*rows)).calls("consequence impact") == [
        ("missense_variant", "MODERATE"),
        ("synonymous_variant", "LOW"),
    ]


def test_veps_canonical_transcript_outranks_snpeffs_worst(read_text):
    info = "ANN=T|stop_gained|HIGH|A;vep=T|missense_variant|A|protein_coding|YES|"
    result = read_text("mutations", vcf(f"1 9 . C T . . {info}", header=VEP))
    assert result.calls("consequence") == [("missense_variant",)]
    assert result.warnings() == [("1 in input.txt", DISPUTED)]


def test_paves_impact(read_text):
    text = vcf("1 9 . C T . . IMPACT=A,T1,stop_gained,false,p.Arg3*;GND_FREQ=0.5", header=PAVE)
    assert read_text("mutations", text).calls(
        "consequence gene_label protein_change population_af"
    ) == [("stop_gained", "A", "p.Arg3*", 0.5)]


@pytest.mark.parametrize(
    ("cells", "change"),
    [
        ("\tV600E", "V600E"),
        ("p.V600E\tV640E", "p.V600E"),
        ("\tVal600Glu", "Val600Glu"),
        ("\t620_621insNEY", "620_621insNEY"),
        ("\t-888", None),
        ("\tENST00000288602", None),
        ("\tA:NM_001100:exon1:c.C4T:p.R2C,A:NM_000900:exon2:c.C7T:p.R3C", "p.R3C"),
    ],
)
def test_the_first_column_with_a_protein_change_counts(read_text, cells, change):
    text = table("HGVSp_Short Amino_Acid_Change", cells)
    assert read_text("mutations", text).calls("protein_change") == [(change,)]


def test_a_tandem_duplication_keeps_its_gene(read_text):
    text = table(
        "Hugo_Symbol Variant_Classification", "FLT3_ITD\tITD", "FLT3-ITD\tITD", "APITD\tITD"
    )
    assert read_text("mutations", text).calls("gene_label") == [("FLT3",), ("FLT3",), ("APITD",)]


@pytest.mark.parametrize(
    ("header", "cells", "fractions"),
    [
        ("i_TumorVAF_WU", ["25", "0.5", "NA"], [0.25, 0.005, None]),
        ("tumor_f", ["0.25", "0,5"], [0.25, 0.5]),
        ("VAF", ["0.5%"], [0.005]),
        ("t_alt_count t_ref_count VAF", ["1\t3\t0.9", "-1\t-1\t0.5"], [0.25, 0.5]),
        ("t_alt_count t_ref_count", ["__UNKNOWN__\t__UNKNOWN__"], [None]),
    ],
)
def test_allele_fractions(read_text, header, cells, fractions):
    result = read_text("mutations", table(header, *cells))
    assert [fraction for (fraction,) in result.calls("allele_fraction")] == fractions


def test_one_mistake_does_not_turn_fractions_into_percentages(read_text):
    result = read_text("mutations", table("VAF", *["0.25"] * 20, "25"))
    assert result.calls("allele_fraction") == [(0.25,)] * 20 + [(None,)]
    assert [subject for subject, _ in result.warnings()] == ["1 in input.txt"]


@pytest.mark.parametrize(
    ("header", "cell", "option", "column", "value"),
    [
        ("My_AA_Change", "V600E", "protein_change", "protein_change", "V600E"),
        ("DNA_VAF", "0.25", "allele_fraction", "allele_fraction", 0.25),
        ("Gene_Symbol", "BRAF", "gene", "gene_label", "BRAF"),
        ("Call_Status", "germline", "status", "fault", "not_somatic"),
        ("Filters", "oxog", "filter", "fault", "failed"),
        ("TOPMed_freq", "0.5", "population_af", "population_af", 0.5),
        ("Effect", "Intron", "consequence", "consequence", "intron_variant"),
    ],
)
def test_an_unread_column_is_named_with_its_option(read_text, header, cell, option, column, value):
    text = table(header, cell)
    ((subject, warning),) = read_text("mutations", text).warnings()
    assert subject == f"`{header}` in input.txt"
    assert warning.endswith(f"`{option}`")
    named = read_text("mutations", text, **{option: header})
    assert (named.calls(column), named.warnings()) == ([(value,)], [])


def test_an_unread_info_field_is_named_with_its_option(read_text):
    text = vcf("1 9 . C T . . TOPMED_AF=0.5")
    assert read_text("mutations", text).warnings()[0][0] == "`TOPMED_AF` in input.txt"
    assert read_text("mutations", text, population_af="TOPMED_AF").calls("population_af") == [
        (0.5,)
    ]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("gnomad312_AF gnomad312_AF_afr", "0.25 0.9"),
        ("gnomad312_AF_popmax", "0.25"),
        ("AF AF_raw AF AF_raw", ". . 0.25 0.9"),
    ],
)
def test_annovars_gnomad_columns(read_text, headers, cells):
    text = tabbed(f"{ANNOVAR} {headers}", f"1 9 9 C T exonic {cells}")
    assert read_text("mutations", text).calls("population_af") == [(0.25,)]


@pytest.mark.parametrize("layout", ["numbered", "one header", "one cell"])
def test_annovar_keeps_a_vcfs_filter_among_its_other_columns(read_text, layout):
    records = [f"0.5 . 40 1 9 . C T . {word} . GT 0/1" for word in ("PASS", "germline")]
    headers = (
        " ".join(f"Otherinfo{n + 1}" for n in range(13)) if layout == "numbered" else "Otherinfo"
    )
    text = tabbed(f"{ANNOVAR} {headers}", *(f"1 9 9 C T exonic {record}" for record in records))
    if layout == "one cell":
        rows = (f'1,9,9,C,T,exonic,"{tabbed(record).strip()}"\n' for record in records)
        text = f"{ANNOVAR} Otherinfo\n".replace(" ", ",") + "".join(rows)
    assert read_text("mutations", text).calls("fault") == [(None,), ("failed",)]
