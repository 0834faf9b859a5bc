import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.assembly import UNPLACED
from oncomart.warehouse.readers.genomes.build_labels import OVERRULED
from tests.warehouse.readers.genomes.reading import maf, tabbed


def test_chromosomes_get_one_naming(read_text):
    written = "chr1 1 Chr2 23 chr24 x chrM MT NC_000007.13 GL000220.1 chr1_gl000191_random"
    result = read_text("mutations", maf(*(f"S {name} 9 C T" for name in written.split())))
    assert " ".join(chrom for (chrom,) in result.calls("chrom")) == "1 1 2 X Y X MT MT 7"
    assert result.dropped == {UNPLACED: 2}


def test_a_wide_file_with_comments_is_read(read_text):
    more = " ".join(f"c{at}" for at in range(111)) + " t_ref_count t_alt_count FILTER IMPACT"
    text = "#version 2.4\n# a, b\n" + maf("S 1 9 T - " + "x " * 111 + "6 2 . HIGH", more=more)
    assert read_text("mutations", text).calls("position ref alt allele_fraction fault impact") == [
        (9, "T", "-", 0.25, None, "HIGH")
    ]


def test_the_changed_allele_may_stand_in_the_first_tumour_column(read_text):
    text = maf("S 1 9 C C T", "S 1 10 C G C", "S 1 11 C C C", more="Tumor_Seq_Allele1")
    result = read_text("mutations", text)
    assert result.calls("position alt") == [(9, "T"), (10, "G")]
    assert sum(result.dropped.values()) == 1


@pytest.mark.parametrize(
    ("more", "cells", "expected"),
    [
        ("AF", "0.4", None),
        ("AF AFR_AF", "0.4 0.9", 0.4),
        ("gnomAD_AF ExAC_AF", "0.01 0.03", 0.03),
        ("gnomAD_AF", "0.01,0.2", 0.2),
        ("gnomAD_AF", "0,03", 0.03),
        ("gnomAD_AF", "NA", None),
    ],
)
def test_population_frequency(read_text, more, cells, expected):
    result = read_text("mutations", maf(f"S 1 9 C T {cells}", more=more))
    assert result.calls("population_af") == [(expected,)]


def test_icgc_places_an_insertion_after_it_and_has_several_names_for_a_sample(read_text):
    text = tabbed(
        "icgc_donor_id icgc_sample_id chromosome chromosome_start reference_genome_allele "
        "mutated_to_allele consequence_type",
        "DO1 SA1 1 101 - AG frameshift_variant",
        "DO1 SA1 1 201 AG - exon_variant",
    )
    result = read_text("mutations", text)
    assert result.calls() == [("SA1", "1", 100, "-", "AG"), ("SA1", "1", 201, "AG", "-")]
    assert result.rows("raw.call_labels", "names") == [(["SA1", "DO1"],)]


def test_the_option_sample_names_a_column_or_the_one_sample(read_text):
    two = maf("a 1 9 C T p", "b 1 9 C T q", more="case")
    assert read_text("mutations", two, sample="case").calls("sample_label") == [("p",), ("q",)]
    one = read_text("mutations", maf("TUMOR 1 9 C T"), sample="S1")
    assert one.rows("raw.call_labels", "names") == [(["S1"],)]
    with pytest.raises(InputError, match="holds 2 samples"):
        read_text("mutations", two, sample="S1")


@pytest.mark.parametrize("stated", ["37", "hg19", "GRCh37", "GRCh37.p13"])
def test_a_build_has_many_names(read_text, stated):
    text = maf(f"S 1 9 C T {stated}", more="NCBI_Build")
    assert len(read_text("mutations", text).calls()) == 1
    with pytest.raises(InputError, match=f"of build {stated}, but the manifest says GRCh38"):
        read_text("mutations", text, build="GRCh38")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (maf(*["S 1 9 C T 37"] * 99, "S 1 9 C T 36", more="NCBI_Build"), "line 101: .* build 36"),
        (maf("S 21 48129895 C T", "S 21 48129896 C T"), "line 3: .* past the end of chromosome 21"),
        (tabbed("chr pos ref alt Patient", "1 9 C T a"), "'Tumor_Sample_Barcode' .* is missing"),
        (maf("S 1 0 C T"), "line 2: position 0"),
        (maf("S 1 9 C T", *[" 1 9 C T"] * 2), "line 3: the row lacks .* 2 of 3 rows"),
        (maf(*["S 1 9 C T"] * 99, *["S 1 NA C T"] * 11), "line 101: .* 11 of 110 rows"),
        (tabbed("Chr Start End Ref Alt", "1 8 9 C T"), "line 2: .* count from 0 or from 1"),
        (maf("S 1 9 C T 5", more="gnomAD_AF"), "line 2: gnomAD_AF is '5'"),
        (maf("S scaffold_1 9 C T"), "every row is on an unplaced"),
        (tabbed("Chromosome Start_Position", "1 9"), "'Reference_Allele' .* is missing"),
    ],
)
def test_a_fault_is_named(read_text, text, message):
    with pytest.raises(InputError, match=message):
        read_text("mutations", text)


@pytest.mark.parametrize(
    ("cells", "call"),
    [
        ("TG -- -- DEL", (9, "TG", "-")),
        ("---- CAAC CAAC INS", (9, "-", "CAAC")),
        ("ATG A-- ATG DEL", (10, "TG", "-")),
        ("C - T SNP", (9, "C", "T")),
        ("C - T DEL", (9, "C", "-")),
        ("C -AG NA DEL", (10, "AG", "-")),
        ("C +AG NA INS", (9, "-", "AG")),
    ],
)
def test_the_ways_to_write_an_allele(read_text, cells, call):
    text = maf(f"S 1 9 {cells}", more="Tumor_Seq_Allele1 Variant_Type")
    assert read_text("mutations", text).calls("position ref alt") == [call]


def test_both_alleles_in_one_column_and_consequences_under_any_header(read_text):
    text = tabbed(
        "Sample chr pos Substitution Kind", "S 1 9 C>A STOP_GAINED", "S 1 20 *>-G FRAME_SHIFT"
    )
    assert read_text("mutations", text).calls("position ref alt consequence") == [
        (9, "C", "A", "stop_gained"),
        (21, "G", "-", "frameshift_variant"),
    ]


def test_sigprofilers_table(read_text):
    header = "Project Sample ID Genome mut_type chrom pos_start pos_end ref alt Type"
    text = tabbed(header, "P S . GRCh37 SNP 2 9 9 C T SOMATIC")
    assert read_text("mutations", text).calls("sample_label position fault") == [("S", 9, None)]


def test_vcf2mafs_common_variant_leaves_the_decision_to_the_frequency(read_text):
    cells = ["common_variant 0.0004", "common_variant NA", "oxog;common_variant 0.0004"]
    text = maf(*(f"S 1 9 C T {cell}" for cell in cells), more="FILTER gnomADe_AF")
    assert read_text("mutations", text).calls("fault") == [(None,), ("failed",), ("failed",)]


def test_the_option_build_overrules_a_label_but_two_labels_are_refused(read_text):
    result = read_text("mutations", maf("S 1 9 C T hg38", more="NCBI_Build"), file_build="GRCh37")
    assert result.calls("position") == [(9,)]
    assert result.warnings() == [("`hg38` in input.txt", OVERRULED)]
    with pytest.raises(InputError, match="Split it into one file for each build"):
        read_text("mutations", maf("S 1 9 C T hg38", "S 1 9 C T 37", more="NCBI_Build"))
