import pytest

from oncomart.warehouse.errors import InputError
from tests.warehouse.readers.genomes.reading import tabbed

SEG = "ID chrom loc.start loc.end num.mark seg.mean"
SEGMENT = "sample_label chrom start_pos end_pos value scale"
BATTENBERG = "chr startpos endpos LogR nMaj1_A nMin1_A frac1_A nMaj2_A nMin2_A frac2_A"
# GRCh38's chromosome 17 from base 1,001 on is GRCh37's from base 1 on.
CHAIN = "chain 9 chr17 83257441 + 1000 81001000 chr17 81195210 + 0 81000000 1\n81000000\n\n"


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        (SEG, "T1 23 101 900 8 -0.5", ("T1", "X", 100, 900, -0.5, None)),
        ("Array Chromosome Start End Segment_Mean", "T1 2 1 9 1", ("T1", "2", 0, 9, 1, None)),
        (
            "chromosome start end gene log2 cn probes",
            "chr1 100 900 A,B 0.3 3 9",
            ("", "1", 100, 900, 0.3, "log2_ratio"),
        ),
        ("chromosome start end copyNumber", "1 1 900 2.5", ("", "1", 0, 900, 2.5, "copies")),
        (
            "sample chr startpos endpos nMajor nMinor",
            "T1 1 1 900 2 1",
            ("T1", "1", 0, 900, 3, "copies"),
        ),
        (BATTENBERG, "1 1 900 0.1 2 1 0.75 1 0 0.25", ("", "1", 0, 900, 2.5, "copies")),
        (BATTENBERG, "1 1 900 0.1 2 2 1 NA NA NA", ("", "1", 0, 900, 4, "copies")),
    ],
)
def test_each_tool_gives_its_level_and_coordinates(read_text, header, row, expected):
    result = read_text("copy_number", tabbed(header, row))
    assert result.rows("raw.segment_rows", SEGMENT) == [expected]


def test_ascat_ngs_has_no_header(read_text):
    text = "1,1,1,900,2,1,5,2\n2,X,1,900,1,0,1,0\n"
    result = read_text("copy_number", text, name="T1.copynumber.caveman.csv")
    assert result.rows("raw.segment_rows", "chrom value") == [("1", 5), ("X", 1)]


def test_a_last_bin_that_is_rounded_up_ends_with_its_chromosome(read_text):
    result = read_text("copy_number", tabbed(SEG, "T1 1 1 250000000 250 0"))
    assert result.rows("raw.segment_rows", "end_pos") == [(249_250_621,)]


def test_segments_of_the_other_build_are_refused_or_lifted(read_text, tmp_path):
    text = tabbed(SEG, "T1 17 5001 9000 8 1", "T1 17 9001 82500001 800 0")
    with pytest.raises(InputError, match="its positions are of build GRCh38"):
        read_text("copy_number", text)
    (chain := tmp_path / "chain").write_text(CHAIN)
    first, second = read_text("copy_number", text, chain=chain).rows(
        "raw.segment_rows", "start_pos end_pos"
    )
    assert first == (4000, 8000)
    # The end that the chain lacks moves inwards.
    assert second[0] == 8000
    assert 80_000_000 < second[1] <= 81_000_000


def test_with_a_chain_a_file_that_fits_both_builds_must_state_one(read_text, tmp_path):
    (chain := tmp_path / "chain").write_text(CHAIN)
    text = tabbed(SEG, "T1 17 5001 9000 8 1")
    with pytest.raises(InputError, match="fit both"):
        read_text("copy_number", text, chain=chain)
    result = read_text("copy_number", text, chain=chain, file_build="GRCh38")
    assert result.rows("raw.segment_rows", "start_pos") == [(4000,)]


def test_a_matrix_and_its_long_form_give_the_same_calls_and_measured_genes(read_text):
    wide = tabbed("Hugo_Symbol Entrez_Gene_Id T1 T2", "MYC 4609 2 1", "PTEN -7 -1.5 NA")
    long = tabbed(
        "Hugo_Symbol Entrez_Gene_Id Sample_Id Value",
        *("MYC 4609 T1 2", "MYC 4609 T2 1", "PTEN -7 T1 -1.5"),
    )
    for text in (wide + "RB1\t\t0\tNA\n", long + "RB1\t\tT1\t0\n"):
        result = read_text("copy_number", text)
        assert result.rows("raw.gene_call_rows", "sample_label gene_label kind") == [
            ("T1", "MYC (4609)", "amplified"),
            ("T1", "PTEN", "deleted"),
        ]
        sets = dict(result.rows("raw.alteration_labels", "sample_label gene_set"))
        genes = result.rows("raw.called_genes", "gene_set gene_label")
        assert [gene for number, gene in genes if number == sets["T2"]] == ["MYC (4609)"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (tabbed("Hugo_Symbol T1 T2", "MYC 0.25 1"), "not a discrete call"),
        (tabbed("Hugo_Symbol T1 T2", "MYC 2 2", "RB1 0 2"), "numbers of copies"),
        (tabbed("Hugo_Symbol Sample_Id Value", "MYC T1 2"), "who was tested"),
        (tabbed("chrom start end log2 Patient", "1 1 9 0 P1"), "may name the samples"),
        (tabbed("chrom start end depth", "1 1 9 30"), "option `value`"),
        (tabbed(SEG, "T1 1 900 100 8 0"), "after its end"),
        (tabbed(SEG), "no segments"),
    ],
)
def test_what_would_be_misread_is_refused(read_text, text, problem):
    with pytest.raises(InputError, match=problem):
        read_text("copy_number", text)
