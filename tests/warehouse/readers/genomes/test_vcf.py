import gzip
import io
import zipfile

import pysam
import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.calls import SYMBOLIC
from oncomart.warehouse.readers.genomes.vcf import NO_ALT, NOT_CARRIED, TELOMERE
from tests.warehouse.readers.genomes.reading import maf, read, vcf

SITE = "1 100 . C T . PASS ."
CLEAN = vcf(f"{SITE} GT 0/1", "2 7 . A G . PASS . GT 1/1", samples="S1")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("100 . C T", (100, "C", "T")),
        ("100 . c t", (100, "C", "T")),
        ("100 . CAG C", (101, "AG", "-")),
        ("100 . C CAG", (100, "-", "AG")),
        ("100 . CA TG", (100, "CA", "TG")),
        ("100 . GCA GTA", (101, "C", "T")),
        ("100 . CTT CT", (101, "T", "-")),
        ("100 . CTT CTTT", (100, "-", "T")),
        ("100 . CAG CT", (101, "AG", "T")),
        ("1 . AT T", (1, "A", "-")),
    ],
)
def test_a_variant_is_spelled_as_in_maf(read_text, written, expected):
    from_vcf = read_text("mutations", vcf(f"chr1 {written} . PASS . GT 0/1", samples="S1"))
    from_maf = read_text("mutations", maf("S1 1 {} {} {}".format(*expected)))
    assert from_vcf.calls() == from_maf.calls() == [("S1", "1", *expected)]


@pytest.mark.parametrize(
    ("samples", "header", "calls", "label"),
    [
        ("T N", "##tumor_sample=T\n##normal_sample=N", "0/1:6,2 0/0:9,0", "T"),
        ("N T", "##tumor_sample=T\n##normal_sample=N", "0/0:9,0 0/1:6,2", "T"),
        ("N T", "##normal_sample=N", "0/0:9,0 0/1:6,2", "T"),
        ("N T", "##PEDIGREE=<Derived=T,Original=N>", "0/0:9,0 0/1:6,2", "T"),
        ("NORMAL TUMOUR", "##SAMPLE=<ID=TUMOUR,SampleName=PD1>", "0/0:9,0 0/1:6,2", "PD1"),
        ("NORMAL TUMOR", "##tumor_sample=T", "0/0:9,0 0/1:6,2", "T"),
        ("NORMAL TUMOR", "", "./.:9,0 ./.:6,2", "TUMOR"),
    ],
)
def test_only_the_tumour_is_read(read_text, samples, header, calls, label):
    result = read_text("mutations", vcf(f"{SITE} GT:AD {calls}", samples=samples, header=header))
    assert result.calls("sample_label allele_fraction fault") == [(label, 0.25, None)]


def test_strelka_has_read_counts_in_place_of_genotypes(read_text):
    text = vcf(
        f"{SITE} AU:CU:GU:TU 0,0:20,20:0,0:0,0 0,0:6,7:0,0:2,3",
        "1 200 . C CT . PASS . TAR:TIR 9,9:0,0 5,5:5,6",
        samples="NORMAL TUMOR",
    )
    result = read_text("mutations", text, sample="P 1")
    assert result.calls("sample_label position allele_fraction") == [
        ("P 1", 100, 0.25),
        ("P 1", 200, 0.5),
    ]


def test_each_of_many_samples_gets_the_alleles_that_it_carries(read_text):
    text = vcf(
        "1 100 . C A,T,G . PASS . GT 0/1 2|2 1/2 ./.",
        "1 200 . C T . PASS . GT:AD 0/1:9,0 0/0:9,1 0/1:5,5 .",
        samples="a b c d",
    )
    result = read_text("mutations", text)
    assert sorted(result.calls("sample_label position alt")) == [
        ("a", 100, "A"),
        ("b", 100, "T"),
        ("c", 100, "A"),
        ("c", 100, "T"),
        ("c", 200, "T"),
    ]
    assert result.dropped == {NOT_CARRIED: 1}
    assert read_text("mutations", text, sample="b").calls("sample_label alt") == [("b", "T")]
    with pytest.raises(InputError, match="4 columns that may be tumours"):
        read_text("mutations", text, sample="e")


def test_an_allele_of_the_matched_normal_is_marked(read_text):
    result = read_text("mutations", vcf("1 9 . A C,G . . . GT 0/1 1/2", samples="NORMAL TUMOR"))
    assert result.calls("alt fault") == [("C", "inherited"), ("G", None)]


def test_alleles_are_split_and_symbolic_ones_counted(read_text):
    alts = ["A,T", "*,G", "<DEL>", "C]2:300]", ".C", "."]
    rows = [f"1 {at} . C {alt} . PASS ." for at, alt in enumerate(alts, start=1)]
    result = read_text("mutations", vcf(*rows, "1 0 . N A . PASS ."))
    assert result.calls("position alt") == [(1, "A"), (1, "T"), (2, "G")]
    assert result.dropped == {SYMBOLIC: 4, NO_ALT: 1, TELOMERE: 1}
    assert result.n_rows == 9


@pytest.mark.parametrize(
    ("alleles", "info", "expected"),
    [
        ("C A,T", "AF=0.5,0.4", [None, None]),
        ("C A,T", "gnomAD_AF=0.3,.", [0.3, None]),
        ("C A,T", "POPAF=6,1", [1e-6, 0.1]),
        ("C A", "POP_AF=0.020", [0.02]),
        ("C A", "gnomAD_AF=0.001;MAX_AF=0.5", [0.001]),
        ("C A", "MAX_AF=0.5", [0.5]),
        ("C A,T", "CSQ=T|intron_variant||0.2&0.3,A|intron_variant||", [None, 0.3]),
        ("CT C,CTT", "CSQ=TT|intron_variant||0.1,-|intron_variant||0.2", [0.2, 0.1]),
        ("C CC,CCC", "CSQ=C|intron_variant||0.1,CC|intron_variant||0.2", [0.1, 0.2]),
        ("C A", "CSQ=T|intron_variant||0.2,A|intron_variant||", [None]),
    ],
)
def test_population_frequency_is_per_allele(read_text, alleles, info, expected):
    result = read_text("mutations", vcf(f"1 100 . {alleles} . PASS {info}"))
    assert [row[0] for row in result.calls("population_af")] == pytest.approx(expected)


@pytest.mark.parametrize("key", ["CSQ", "ANN"])
def test_the_most_severe_consequence_of_each_allele_is_taken(read_text, key):
    entries = [
        "A|synonymous_variant|LOW|",
        "A|missense_variant|MODERATE|",
        "T|upstream_gene_variant|MODIFIER|",
        "T|synonymous_variant|LOW|",
        "T-A|stop_gained|HIGH|",
        "G|synonymous_variant&splice_region_variant|LOW|",
    ]
    result = read_text("mutations", vcf(f"1 100 . C A,T,G . PASS {key}={','.join(entries)}"))
    assert result.calls("alt consequence impact") == [
        ("A", "missense_variant", "MODERATE"),
        ("T", "synonymous_variant", "LOW"),
        ("G", "splice_region_variant", "LOW"),
    ]


def zipped(text):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("calls.vcf", text)
    return archive.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(CLEAN.encode(), mtime=0),
        zipped(CLEAN),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.rstrip(),
    ],
    ids=["gzip", "zip", "bom", "crlf", "blank lines", "no last newline"],
)
def test_a_file_reads_the_same_however_it_was_saved(read_text, saved):
    expected = [("S1", "1", 100, "C", "T"), ("S1", "2", 7, "A", "G")]
    assert read_text("mutations", saved).calls() == expected


def test_bgzip_cut_between_blocks_is_refused(tmp_path):
    path = tmp_path / "calls.vcf.gz"
    with pysam.BGZFile(str(path), "wb") as packed:
        packed.write(CLEAN.encode())
    assert len(read("mutations", path).calls()) == 2
    path.write_bytes(path.read_bytes()[:-28])
    with pytest.raises(InputError, match="cut off"):
        read("mutations", path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "3\t5\t.\tA", "line 10: the row has 4 fields"),
        (CLEAN + CLEAN, "line 16: a second header"),
        (vcf("1 1e3 . C T . . ."), "line 8: '1e3' is not a position"),
        (vcf("1 249250622 . C T . . ."), "line 8: position 249,250,622 is past the end"),
        (vcf(f"{SITE} GT:AD 0/1:x", samples="S1"), "line 8: the record is not valid VCF"),
        (vcf("1 5 . C T . . gnomAD_AF=high"), "line 8: gnomAD_AF is 'high'"),
        (vcf("1 5 . C T,A . . gnomAD_AF=0.5"), "1 values for 2 ALT alleles"),
        (vcf("1 5 . C T . . vep=T|x"), "does not give the format of vep"),
        (vcf(SITE, header="##contig=<ID=chr1,length=248956422>"), "as in GRCh38, but 249,250,621"),
        (vcf("GL000220.1 5 . C T . . ."), "every row is on an unplaced"),
        (vcf(f"{SITE} GT 0/1", samples="NORMAL"), "the only sample is a normal"),
        (vcf('1 5 . C "T,A" . . .'), "as a spreadsheet saves them"),
        (CLEAN[:60], "ends before its header row"),
    ],
)
def test_a_fault_is_named(read_text, text, message):
    with pytest.raises(InputError, match=message):
        read_text("mutations", text)


def test_one_sample_may_have_calls_on_unplaced_contigs_only(read_text):
    text = vcf("GL000220.1 5 . C T . . .", header="##contig=<ID=1,length=249250621>")
    assert sum(read_text("mutations", text).dropped.values()) == 1


def test_an_allele_may_fail_in_a_record_that_passes(read_text):
    text = vcf(
        "1 1 . C T,A . PASS AS_FilterStatus=SITE|weak_evidence",
        "1 2 . C T,A . PASS AS_FilterStatus=map_qual,strand_bias|SITE",
        "1 3 . C T . PASS AS_FilterStatus=SITE|map_qual",
    )
    result = read_text("mutations", text)
    assert result.calls("filter fault") == [
        ("PASS", None),
        ("weak_evidence", "failed"),
        ("map_qual,strand_bias", "failed"),
        ("PASS", None),
        ("PASS", None),
    ]
    assert [subject for subject, _ in result.warnings()] == ["1 in input.txt"]


def test_a_sample_may_fail_in_a_record_that_passes(read_text):
    text = vcf(f"{SITE} GT:FT 0/1:PASS 0/1:map_qual 0/1", samples="a b c")
    assert read_text("mutations", text).calls("fault") == [(None,), ("failed",), (None,)]


def test_reads_of_local_alleles(read_text):
    rows = ["1 1 . C A,T,G . . . GT:LAA:LAD |2|3:3,2:5,1,4", "1 2 . C T . . . GT:LAA:LAD /0/1::"]
    result = read_text("mutations", vcf(*rows, samples="S"))
    assert result.calls("alt allele_fraction") == [("T", 0.4), ("G", 0.1), ("T", None)]
