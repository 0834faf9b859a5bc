import pysam
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.alleles import change_of
from tests.warehouse.readers.genomes.reading import gtf_row, maf, read, tabbed, vcf

BASES = st.text("AC", min_size=1, max_size=5)
FILES = {
    "vcf": (
        "mutations",
        "raw.calls",
        vcf(
            "1 5 . C T,<DEL> . PASS gnomAD_AF=0.1,.;CSQ=T|stop_gained|HIGH|0.2 "
            "GT:AD 0/0:9,0,0 1/2:1,2,3",
            "chrUn 6 . CA C . q10 POPAF=3;END=7 GT:AF 0/0:0 0/1:0.3",
            "X 7 . G A . . . GT 0/1 ./.",
            samples="NORMAL b",
        ),
    ),
    "maf": ("mutations", "raw.calls", maf("a 1 5 C T 0.1", "b Un 6 - A 0", more="gnomAD_AF")),
    "gtf": ("annotation", "raw.gene_parts", gtf_row(1, "exon", 1, 9) + gtf_row(2, "CDS", 1, 9)),
    "gff3": (
        "annotation",
        "raw.gene_parts",
        tabbed("1 x gene 1 9 . + . ID=g;biotype=x", "1 x exon 1 9 . + . Parent=g"),
    ),
    "bed": ("regulatory", "raw.regulatory_features", tabbed("1 5 9 a", "Un 1 2 b", "X 0 3 c")),
    "samples": ("samples", "raw.samples", "sample,subtype\na,x\nb,\na,x\n"),
}
PIECES = st.sampled_from([*'\t\n,;:|=./-#"<>{}09AT \0é', "", "9" * 12, "9" * 30, "nan"])


@given(BASES, BASES)
def test_a_respelled_variant_makes_the_same_sequence(ref, alt):
    assume(ref != alt)
    genome = f"GG{ref}TT"
    shift, old, new = change_of(ref, alt)
    old, new = old.strip("-"), new.strip("-")
    start = 2 + shift + (not old)
    assert genome[start : start + len(old)] == old
    assert genome[:start] + new + genome[start + len(old) :] == f"GG{alt}TT"
    assert not (old and new) or (old[0] != new[0] and old[-1] != new[-1])


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_fully_accounted_for(tmp_path_factory, kind, data):
    role, table, text = FILES[kind]
    for _ in range(data.draw(st.integers(0, 3))):
        at = len(text) - data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(PIECES) + text[at + data.draw(st.integers(0, 4)) :]
    path = tmp_path_factory.getbasetemp() / "damaged.txt"
    path.write_bytes(text.encode())
    try:
        result = read(role, path)
    except InputError:
        assert text != FILES[kind][2]
    else:
        assert result.n_rows == len(result.tables[table]) + sum(result.dropped.values())


@st.composite
def records(draw):
    """A record of three tumours, whose FORMAT and number of alleles differ from the next one's."""
    alts = draw(st.permutations("AGT"))[: draw(st.integers(1, 3))]
    keys = ["GT", *draw(st.permutations(["AD", "DP"]))]
    number = st.integers(0, len(alts))
    cells = [
        {
            "GT": f"{draw(number)}{draw(st.sampled_from('/|'))}{draw(number)}",
            "AD": ",".join(str(draw(st.integers(1, 9))) for _ in ["C", *alts]),
            "DP": "9",
        }
        for _ in range(3)
    ]
    known = ",".join(draw(st.sampled_from([".", "0.25", "0.5"])) for _ in alts)
    samples = " ".join(":".join(cell[key] for key in keys) for cell in cells)
    return f". C {','.join(alts)} . PASS DB;gnomAD_AF={known} {':'.join(keys)} {samples}"


@settings(max_examples=25)
@given(st.lists(records(), min_size=1, max_size=6))
def test_columns_give_what_htslib_gives_record_by_record(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "random.vcf"
    path.write_text(vcf(*(f"1 {at} {row}" for at, row in enumerate(rows, 1)), samples="a b c"))
    pysam.set_verbosity(0)
    with pysam.VariantFile(str(path)) as parsed:
        expected = [
            (name, r.pos, r.alleles[n], r.info["gnomAD_AF"][n - 1], call["AD"][n] / sum(call["AD"]))
            for r in parsed
            for name, call in r.samples.items()
            for n in set(call["GT"]) - {0}
        ]
    columns = "sample_label position alt population_af allele_fraction"
    assert sorted(read("mutations", path).calls(columns)) == sorted(expected)
