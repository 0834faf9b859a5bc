import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations import breakends, fusions, junctions
from oncomart.warehouse.readers.alterations.fusion_order import in_order
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.verdicts import UNKNOWN_FILTER
from tests.warehouse.readers.genomes.reading import VCF_COLUMNS, read, tabbed
from tests.warehouse.readers.tables.role_samples import Collected

JUNCTION = "chrom1 position1 strand1 chrom2 position2 strand2"
BEDPE = "chrom1 start1 end1 chrom2 start2 end2 strand1 strand2 svclass"
ARRIBA = "#gene1 gene2 site1 site2 type confidence"
GRIDSS = '##FORMAT=<ID=ASQ,Number=1,Type=Float,Description="x">\n'


def vcf(*rows, header="", samples=""):
    columns = f"{VCF_COLUMNS} FORMAT {samples}" if samples else VCF_COLUMNS
    return f"##fileformat=VCFv4.2\n{header}{tabbed(columns, *rows)}"


def partners(result):
    return result.rows("raw.fusion_rows", "label_5p label_3p")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "#FusionName,LeftGene,RightGene\nA--B,A^ENSG01.2,B^ENSG02\n",
            ("A (ENSG01.2)", "B (ENSG02)"),
        ),
        ("sample,Gene_A,Gene_B\nT1,BCR,ABL1\n", ("BCR", "ABL1")),
        ("sample,fusion\nT1,BCR::ABL1\n", ("BCR", "ABL1")),
        ("sample,fusion\nT1,TRA-NKX2-1\n", ("TRA", "NKX2-1")),
        ("Hugo_Symbol,sample,Fusion\nHLA-A,T1,HLA-A-ROS1 fusion\n", ("HLA-A", "ROS1")),
        ("Hugo_Symbol,sample,Fusion\nRB1,T1,RB1-intragenic\n", ("RB1", None)),
        ("Sample_Id,Site1_Hugo_Symbol,Site2_Hugo_Symbol\nT1,,ALK\n", ("ALK", None)),
    ],
)
def test_each_layout_gives_its_partners(read_text, text, expected):
    assert partners(read_text("fusions", text)) == [expected]


def test_callers_own_verdicts_hold_unless_unfiltered(read_text):
    arriba = tabbed(
        ARRIBA,
        "A B CDS CDS inversion high",
        "C D CDS CDS inversion low",
        "E F CDS CDS deletion/read-through high",
        "G(5),H(9) I intergenic CDS inversion high",
    )
    result = read_text("fusions", arriba)
    assert partners(result) == [("A", "B")]
    assert result.dropped == {fusions.LOW_CONFIDENCE: 1, fusions.NO_FUSION: 2}
    assert partners(read_text("fusions", arriba, unfiltered=True)) == [("A", "B"), ("C", "D")]
    linx = tabbed("reported geneStart geneEnd", "true A B", "false C D")
    assert partners(read_text("fusions", linx)) == [("A", "B")]
    status = tabbed("Site1_Hugo_Symbol Site2_Hugo_Symbol SV_Status", "A B SOMATIC", "C D GERMLINE")
    assert partners(read_text("fusions", status)) == [("A", "B")]
    status = tabbed("Hugo_Symbol Fusion Fusion_Status", "A A-B SOMATIC", "C C-D GERMLINE")
    assert partners(read_text("fusions", status)) == [("A", "B")]


def test_a_blank_cell_is_no_routine_loss(read_text):
    assert read_text("fusions", tabbed(ARRIBA, "  CDS CDS inversion high")).dropped == {
        fusions.NO_GENE: 1
    }
    with pytest.raises(InputError, match="`reported` is blank"):
        read_text("fusions", tabbed("geneStart geneEnd reported", "A B true", "C D "))


def test_an_unknown_word_is_refused(read_text):
    with pytest.raises(InputError, match="'doubtful'"):
        read_text("fusions", tabbed(ARRIBA, "A B CDS CDS inversion doubtful"))
    with pytest.raises(InputError, match="option `tested`"):
        read_text("fusions", tabbed(ARRIBA), tested="everyone")


@pytest.mark.parametrize("listed", ["T1\nT2\n", "sample\nT1\nT2\n", "case_list_ids: T1\tT2\n"])
def test_a_list_names_the_tumours_without_a_fusion(read_text, tmp_path, listed):
    (path := tmp_path / "tested").write_text(listed)
    result = read_text("fusions", "sample,gene1,gene2\nT1,A,B\n", tested_samples=path)
    labels = result.rows("raw.alteration_labels", "name tested")
    assert labels == [("T1", "named"), ("T2", "named")]


def breakend(other, own_strand):
    chrom, position, strand = other
    mate = f"]{chrom}:{position}]" if strand == "+" else f"[{chrom}:{position}["
    return f"N{mate}" if own_strand == "+" else f"{mate}N"


ENDS = st.tuples(st.sampled_from(["2", "10", "X"]), st.integers(1, 10**6), st.sampled_from("+-"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(ENDS, min_size=2, max_size=2, unique_by=lambda end: end[:2]), st.booleans())
def test_a_pair_of_breakends_is_the_one_junction_of_its_bedpe_row(read_text, ends, is_named):
    records = [
        f"{own[0]} {own[1]} {name} N {breakend(other, own[2])} . PASS "
        + (f"MATEID={mate}" if is_named else ".")
        for own, other, name, mate in [(*ends, "a", "b"), (*ends[::-1], "b", "a")]
    ]
    places = " ".join(f"{chrom} {position - 1} {position}" for chrom, position, _ in ends)
    from_bedpe = read_text("structural_variants", tabbed(f"{places} a . {ends[0][2]} {ends[1][2]}"))
    from_vcf = read_text("structural_variants", vcf(*records))
    (junction,) = from_vcf.rows("raw.junction_rows", JUNCTION)
    assert from_bedpe.rows("raw.junction_rows", JUNCTION) == [junction]
    assert {junction[:3], junction[3:]} == set(ends)


def test_symbolic_alleles_and_single_breakends(read_text):
    text = vcf(
        "1 10 a N <DEL> . PASS END=90",
        "1 10 b N <DUP:TANDEM> . PASS SVTYPE=DUP;SVLEN=80",
        "2 10 c N <INV> . PASS END=90",
        "3 10 d N <INV> . PASS END=90;INV5",
        "4 10 e N NACGT. . PASS SVTYPE=BND",
        "5 10 f N <DEL> . PON END=90",
    )
    result = read_text("structural_variants", text)
    assert result.rows("raw.junction_rows", JUNCTION) == [
        ("1", 10, "+", "1", 90, "-"),
        ("1", 10, "-", "1", 90, "+"),
        ("2", 10, "+", "2", 90, "+"),
        ("2", 10, "-", "2", 90, "-"),
        ("3", 10, "-", "3", 90, "-"),
        ("4", 10, "+", None, None, None),
    ]
    assert result.dropped == {junctions.FAILED: 1}


def test_what_the_normal_has_too_is_left_out(read_text):
    rows = ("1 10 a N <DEL> . PASS END=90 VF 1 40", "2 10 b N <DEL> . PASS END=90 VF 18 40")
    result = read_text("structural_variants", vcf(*rows, header=GRIDSS, samples="R T"))
    assert result.rows("raw.junction_rows", "sample_label chrom1") == [("T", "1")]
    assert result.dropped == {breakends.INHERITED: 1}
    with pytest.raises(InputError, match="is the normal"):
        read_text("structural_variants", vcf(*rows, samples="R T"))


def test_the_deletions_of_a_bedpe_tell_what_its_strands_mean(read_text):
    brass = tabbed(BEDPE, "1 9 10 1 89 90 + + deletion", "1 9 10 2 89 90 + + translocation")
    strands = read_text("structural_variants", brass).rows("raw.junction_rows", "strand1 strand2")
    assert strands == [("+", "-"), ("+", "-")]


@pytest.mark.parametrize("start", ["1000000", "1e+06", "1000000.0"])
def test_a_bedpe_without_a_header_may_begin_with_any_spelling_of_a_number(read_text, start):
    result = read_text("structural_variants", tabbed(f"1 {start} 1000001 2 9 10 a . + -"))
    assert result.rows("raw.junction_rows", JUNCTION) == [("1", 1000001, "+", "2", 10, "-")]


def test_only_a_filter_that_nothing_describes_is_named(read_text):
    rows = ("1 10 a N <DEL> . mine END=90", "2 10 b N <DEL> . odd END=90")
    text = vcf(*rows, header='##FILTER=<ID=mine,Description="Our own">\n')
    ((subject, warning),) = read_text("structural_variants", text).warnings()
    assert (subject.split()[0], warning) == ("`odd`", UNKNOWN_FILTER)
    result = read_text("structural_variants", text, passes=["odd"])
    assert (result.rows("raw.junction_rows", "chrom1"), result.warnings()) == ([("2",)], [])


def test_a_breakpoint_in_a_reversed_stretch_changes_its_strand(read_text, tmp_path):
    chain = tmp_path / "chain"
    chain.write_text(
        "chain 9 chr1 248956422 + 0 1000 chr1 249250621 - 249249621 249250621 1\n1000\n\n"
    )
    text = tabbed(BEDPE, "1 9 10 1 89 90 + + x")
    result = read_text("structural_variants", text, chain=chain, file_build="GRCh38")
    assert result.rows("raw.junction_rows", JUNCTION) == [("1", 911, "-", "1", 991, "-")]


@pytest.mark.parametrize(
    "name", ["COLO829T.purple.sv.ann", "colo829_somatic_gridss", "colo829_somatic_manta"]
)
def test_real_callers_find_most_of_a_truth_set_once(real_data, name):
    def read_junctions(stem):
        result = read("structural_variants", real_data / f"formats/events/{stem}.vcf.gz")
        return [row for row in result.rows("raw.junction_rows", JUNCTION) if row[3]]

    def is_same(one, other):
        pairs = zip(one, other, strict=True)
        return all(abs(a - b) < 100 if isinstance(a, int) else a == b for a, b in pairs)

    found, truth = read_junctions(name), read_junctions("truthset_somaticSVs_COLO829")
    n_found = [sum(is_same(true, junction) for junction in found) for true in truth]
    assert len(truth) == 66
    assert n_found.count(1) >= 50


@pytest.mark.parametrize(
    ("remark", "is_turned"),
    [
        ("Protein Fusion: in frame {B:A}", True),
        ("B (NM_01) - A (NM_02) fusion (B exons 1-15 fused with A exons 12-20)", True),
        ("a fusion of exons 1 to 16 of B and exons 12 to 20 of A", True),
        ("B exon1 with A exon 12", True),
        ("Protein Fusion: in frame {A:B}", False),
        ("B exon 15 fused to A exon 12", False),
        ("B exons 1-3 and A exons 1-9 are joined head to head", False),
        ("AB exons 1-3", False),
    ],
)
def test_a_remark_that_names_the_first_exons_orders_every_row_of_its_genes(remark, is_turned):
    pairs = [("A", "B"), ("A", "B"), ("A", "C"), ("A", None)]
    expected = [("B", "A")] * 2 + pairs[2:] if is_turned else pairs
    assert in_order(pairs, [remark, "", "", remark]) == expected


def test_a_portals_comments_are_read_for_the_order(tmp_path):
    text = "Hugo_Symbol,sample,Fusion,Comments\nA,T1,A-B fusion,B exons 1-15\nA,T2,A-B fusion,\n"
    (path := tmp_path / "data_fusions.csv").write_text(text)
    sink = Collected()
    fusions.read_fusions(InputFile("genomes.fusions", path, path.name), sink)
    assert [row["label_5p"] for row in sink.tables["raw.fusion_rows"]] == ["B", "B"]
