import pyarrow as pa
import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.annotation import read_annotation
from tests.warehouse.readers.genomes.reading import gtf_row, tabbed

PART = "feature gene_id symbol biotype chrom start_pos end_pos"
INTERVAL = "chrom start_pos end_pos"
EXON = "1\tx\texon\t101\t200\t.\t+\t.\t"
GFF3 = tabbed(
    "##gff-version 3",
    "1 x chromosome 1 249250621 . . . ID=chromosome:1",
    "1 x exon 101 200 . + . Parent=transcript:t1,transcript:t2;Name=e1",
    "1 x gene 51 900 . + . ID=gene:g1;Name=A%3BB;biotype=protein_coding",
    "1 x mRNA 51 900 . + . ID=transcript:t1;Parent=gene:g1;biotype=retained_intron",
    "1 x mRNA 51 800 . + . ID=transcript:t2;Parent=gene:g1;biotype=protein_coding",
    "1 x CDS 121 200 . + 0 ID=CDS:p1;Parent=transcript:t1",
    "1 x exon 5 9 . + . Parent=transcript:lost",
    "##FASTA",
    ">1",
    "ACGT",
)


@pytest.mark.parametrize(
    "attributes",
    [
        'gene_id "g"; gene_name "A;B"; gene_biotype "protein_coding";',
        'gene_id "g"; gene_type "protein_coding"; gene_name "A;B"; level 2;',
        'havana_gene_id "h"; note "x; gene_type lncRNA"; gene_name "A;B"; '
        'transcript_biotype "x"; gene_biotype "protein_coding"; gene_id "g"',
    ],
)
def test_gtf_attributes(read_text, attributes):
    assert read_text("annotation", EXON + attributes).rows("raw.gene_parts", PART) == [
        ("exon", "g", "A;B", "protein_coding", "1", 100, 200)
    ]


def test_gff3_rows_take_their_gene_from_their_parents(read_text):
    result = read_text("annotation", GFF3)
    assert result.rows("raw.gene_parts", PART)[1:3] == [
        ("exon", "g1", "A;B", "protein_coding", "1", 100, 200),
        ("gene", "g1", "A;B", "protein_coding", "1", 50, 900),
    ]
    parts = result.rows("raw.gene_parts", "feature transcript_id transcript_biotype")
    assert [*parts[:2], parts[-1]] == [
        ("exon", "t1", "retained_intron"),
        ("exon", "t2", "protein_coding"),
        ("CDS", "t1", "retained_intron"),
    ]
    assert result.n_rows == 8
    assert result.dropped == {"not a gene, transcript, exon or CDS": 1, "belongs to no gene": 1}


def test_an_exon_of_two_transcripts_comes_once_for_each(tmp_path):
    (tmp_path / "genes.gff3").write_text(GFF3)
    rows = pa.concat_tables(read_annotation(tmp_path / "genes.gff3")).to_pylist()
    assert [(r["transcript_id"], r["transcript_biotype"]) for r in rows if r["line"] == 3] == [
        ("t1", "retained_intron"),
        ("t2", "protein_coding"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "chr1\t100\t200\n",
        "track name=x\n# comment\n\nchr1\t100\t200\tCTCF site\t0\t+\t100\t200\t0,0,0\r\n",
        "1 100  200 enhancer\n",
        '"chr1"\t1e+02\t200\n',
        "chr1,100,200\n",
        "Enhancers of liver, 2024\n\nchr1\t100\t200\n",
        "Chromosome\tStart position\tEnd position\n1\t100\t200\n",
        "#chrom\tchromStart\tchromEnd\nchr1\t100\t200\n",
        "Enhancers\nEnd;Start;Chr\n200;100;1\n",
        "1\tRegulatory_Build\tregulatory_region\t101\t200\t.\t.\t.\tID=R1;feature_type=Open c\n",
        "1\tRegulatory_Build\tenhancer\t101\t200\t.\t.\t.\tID=enhancer:R1;bound_end=900\n",
    ],
)
def test_regulatory_features_as_bed_or_gff(read_text, text):
    result = read_text("regulatory", text)
    assert result.rows("raw.regulatory_features", INTERVAL) == [("1", 100, 200)]


@pytest.mark.parametrize("header", ["", "chrom\tstart\tend\tband\tstain\n"])
def test_cytobands(read_text, header):
    rows = "chr1\t0\t2300000\tp36.33\tgneg\nchrM\t0\t16571\t\tgneg\nchrUn_x\t0\t9\t\tgneg\n"
    result = read_text("cytobands", header + rows)
    assert result.rows("raw.bands", f"{INTERVAL} band") == [("1", 0, 2300000, "p36.33")]
    assert sum(result.dropped.values()) == 2


@pytest.mark.parametrize(
    ("comment", "build", "other"),
    [
        ("#!genome-build GRCh38.p14", "GRCh38", "GRCh37"),
        ("#!genome-build Ensembl GRCh37.p13", "GRCh37", "GRCh38"),
        ("##description: the human genome (GRCh38), version 29", "GRCh38", "GRCh37"),
        ("##description: the human genome (GRCh38), mapped to GRCh37 with x", "GRCh37", "GRCh38"),
        ("##sequence-region   1 1 248956422", "GRCh38", "GRCh37"),
    ],
)
def test_a_header_may_contradict_the_build(read_text, comment, build, other):
    text = f"{comment}\n{gtf_row(1, 'exon', 1, 9)}"
    assert read_text("annotation", text, build=build).n_rows == 1
    with pytest.raises(InputError, match="Correct `build`"):
        read_text("annotation", text, build=other)


@pytest.mark.parametrize(
    ("role", "text", "message"),
    [
        ("annotation", gtf_row(1, "exon", 1, 9) + "1\tx\tex", "line 2: .* 9 fields"),
        ("annotation", gtf_row(1, "exon", 1, 9)[:-6], "line 1: a quote is not closed"),
        ("annotation", gtf_row(1, "exon", 9, 1), "line 1: the start must"),
        ("annotation", gtf_row(1, "exon", 1, "x"), "line 1: 'x' is not a position"),
        ("annotation", gtf_row(21, "gene", 1, 48129896), "past the end"),
        ("annotation", gtf_row("KI270711.1", "gene", 1, 9), "every row is on an unplaced"),
        ("annotation", "#!genome-build GRCh37\n", "has no rows"),
        ("annotation", "1\t100\t200\n", "not GTF or GFF3"),
        ("regulatory", "1\t100\t200\n1\t300\n", "line 2: a BED row"),
        ("regulatory", "1\t100\t200\n1\tten\t20\n", "line 2: 'ten' is not a number"),
        ("regulatory", "1\t200\t100\n", "line 1: the start must"),
        ("regulatory", b"1\t1\t2\n1\t1\t2\t\xe9\n", "line 2: .* not UTF-8"),
        ("cytobands", "1\t100\t200\n", "line 1: the row has no band"),
        ("reference", "ACGT\n", "not FASTA"),
    ],
)
def test_a_fault_is_named(read_text, role, text, message):
    with pytest.raises(InputError, match=message):
        read_text(role, text)
