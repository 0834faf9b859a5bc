"""A word that no table knows never changes a result in silence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations.breakends import NO_JUNCTION
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.calls import UNREADABLE
from oncomart.warehouse.readers.genomes.mutations import check_mutations
from oncomart.warehouse.roles import ROLES
from tests.warehouse.readers.genomes.reading import Result, maf, read, tabbed, vcf

# Each holds a known word, at which a search for substrings would jump.
WORDS = st.builds(
    "{}{}{}".format,
    st.text("qxzj", min_size=2, max_size=4),
    st.sampled_from(["", "_", "-"]),
    st.sampled_from(["", "synonymous", "frameshift", "PASS", "somatic", "germline", "del", "true"]),
)


def in_table(column):
    return lambda *cells: maf(
        *(f"S 1 {at + 1} C T {cell}" for at, cell in enumerate(cells)),
        more=column,
    )


def in_rows(header, row):
    return lambda *cells: tabbed(header, *(row.format(at + 1, c) for at, c in enumerate(cells)))


def in_vcf(record, header=""):
    return lambda *cells: vcf(
        *(f"1 {at + 1} . {record.format(cell)}" for at, cell in enumerate(cells)),
        samples="S",
        header=header,
    )


def described(key, text):
    return f'##INFO=<ID={key},Number=.,Type=String,Description="{text}">'


FUNCOTATOR = described("FUNCOTATION", "are: Gencode_43_hugoSymbol|Gencode_43_variantClassification")
PAVE = described("IMPACT", "Variant Impact [Gene, CanonicalEffect]")
SIGPROFILER = "Sample mut_type chrom pos_start ref alt Type"
CALLS, LINES = "genomes.mutations", "screens.mutations"
FUSIONS, JUNCTIONS = "genomes.fusions", "genomes.structural_variants"
SVTYPE = described("SVTYPE", "Kind")
ARRIBA = "gene1 gene2 site1 site2 type confidence"
BEDPE, ENDS = "chrom1 start1 end1 chrom2 start2 end2 strand1 strand2", "1 {} 900 2 9 10"
SEG = "sample start end chrom seg.mean"
# For each deciding column: its role, a file with given cells there, and a known word.
COLUMNS = {
    "class": (CALLS, in_table("Variant_Classification"), "Silent"),
    "terms": (CALLS, in_table("Consequence"), "stop_gained"),
    "ICGC": (CALLS, in_table("consequence_type"), "stop_gained"),
    "ANNOVAR": (CALLS, in_table("ExonicFunc.refGene"), "stopgain"),
    "region": (CALLS, in_table("Func.refGene"), "splicing"),
    "status": (CALLS, in_table("Mutation_Status"), "Germline"),
    "validation": (CALLS, in_table("Validation_Status"), "Invalid"),
    "filter": (CALLS, in_table("FILTER"), "PASS"),
    "SigProfiler": (CALLS, in_rows(SIGPROFILER, "S SNP 1 {} C T {}"), "GERMLINE"),
    "ref": (CALLS, in_rows("chr pos ref alt", "1 {} {} T"), "C"),
    "alt": (CALLS, in_rows("chr pos ref alt", "1 {} C {}"), "T"),
    "VCF REF": (CALLS, in_vcf("{} T . . . GT 0/1"), "C"),
    "VCF ALT": (CALLS, in_vcf("C {} . . . GT 0/1"), "T"),
    "VCF FILTER": (CALLS, in_vcf("C T . {} . GT 0/1"), "PASS"),
    "VCF FT": (CALLS, in_vcf("C T . PASS . GT:FT 0/1:{}"), "PASS"),
    "VCF GT": (CALLS, in_vcf("C T . PASS . GT {}"), "0/1"),
    "allele filter": (CALLS, in_vcf("C T . PASS AS_FilterStatus={} GT 0/1"), "SITE"),
    "VarDict": (CALLS, in_vcf("C T . . STATUS={} GT 0/1"), "Germline"),
    "VarScan": (CALLS, in_vcf("C T . . SS={} GT 0/1"), "1"),
    "SomaticSniper": (CALLS, in_vcf("C T . . . GT:SS 0/1:{}"), "1"),
    "RADIA": (CALLS, in_vcf("C T . . MT={} GT 0/1"), "GERM"),
    "DRAGEN": (CALLS, in_vcf("C T . . GermlineStatus={} GT 0/1"), "Germline_DB"),
    "VEP": (CALLS, in_vcf("C T . . CSQ=T|intron_variant||,T|{}|| GT 0/1"), "stop_gained"),
    "SnpEff": (CALLS, in_vcf("C T . . ANN=T|{}|HIGH GT 0/1"), "stop_gained"),
    "Funcotator": (CALLS, in_vcf("C T . . FUNCOTATION=[A|{}] GT 0/1", FUNCOTATOR), "SILENT"),
    "PAVE": (CALLS, in_vcf("C T . . IMPACT=A,{} GT 0/1", PAVE), "stop_gained"),
    "Arriba site1": (FUSIONS, in_rows(ARRIBA, "A{} B {} CDS inversion high"), "intergenic"),
    "Arriba site2": (FUSIONS, in_rows(ARRIBA, "A{} B CDS {} inversion high"), "CDS/splice-site"),
    "Arriba type": (FUSIONS, in_rows(ARRIBA, "A{} B CDS CDS {} high"), "deletion/read-through"),
    "Arriba confidence": (FUSIONS, in_rows(ARRIBA, "A{} B CDS CDS inversion {}"), "low"),
    "LINX": (FUSIONS, in_rows("geneStart geneEnd reported", "A{} B {}"), "true"),
    "SV_Status": (FUSIONS, in_rows("gene1 gene2 SV_Status", "A{} B {}"), "GERMLINE"),
    "Fusion_Status": (FUSIONS, in_rows("Fusion Fusion_Status", "A{}::B {}"), "GERMLINE"),
    "BEDPE strand": (JUNCTIONS, in_rows(BEDPE, ENDS + " + {}"), "-"),
    "BEDPE kind": (JUNCTIONS, in_rows(f"{BEDPE} svclass", ENDS + " + - {}"), "TRA"),
    "BEDPE filter": (JUNCTIONS, in_rows(f"{BEDPE} FILTER", ENDS + " + - {}"), "PASS"),
    "SV FILTER": (JUNCTIONS, in_vcf("N <DEL> . {} END=900 GT 0/1", SVTYPE), "PASS"),
    "SV ALT": (JUNCTIONS, in_vcf("N <{}> . PASS END=900 GT 0/1", SVTYPE), "DEL"),
    "SV SVTYPE": (JUNCTIONS, in_vcf("N <DEL> . PASS END=900;SVTYPE={} GT 0/1", SVTYPE), "DEL"),
    "SV STRANDS": (JUNCTIONS, in_vcf("N <INV> . . END=900;STRANDS={} GT 0/1", SVTYPE), "++:4,--:2"),
    "SV CT": (JUNCTIONS, in_vcf("N <INV> . PASS END=900;CT={} GT 0/1", SVTYPE), "3to3"),
    "SV GT": (JUNCTIONS, in_vcf("N <DEL> . PASS END=900 GT {}", SVTYPE), "0/1"),
    "segment's level": ("genomes.copy_number", in_rows(SEG, "S {} 900 1 {}"), "0.1"),
    "gene's call": ("genomes.copy_number", in_rows("Hugo_Symbol S", "G{} {}"), "0"),
    **{
        f"lines' {column}": (LINES, in_rows(f"ModelID Gene {column}", "L{} MYC {}"), word)
        for column, word in {
            "VariantInfo": "SILENT",
            "Variant_annotation": "silent",
            "Hotspot": "True",
            "CosmicHotspot": "True",
            "LikelyLoF": "True",
            "IsDefaultEntryForModel": "Yes",
        }.items()
    },
    **{
        f"{role} {column}": (role, in_rows(f"{header} {column}", row), "True")
        for role, header, row, columns in (
            (
                "screens.replicate_map",
                "SequenceID ModelID",
                "R{} L {}",
                ("PassesQC", "ExcludeFromCRISPRCombined", "DrugTreated"),
            ),
            ("screens.guide_map", "sgRNA Gene", "G{} MYC {}", ("UsedByChronos",)),
            ("screens.confounders", "ModelID ScreenNNMD", "L{} -3 {}", ("PassesQC", "CanInclude")),
            ("genes.labels", "Hugo_Symbol", "G{} {}", ("Is_Oncogene", "Is_Tumor_Suppressor_Gene")),
        )
        for column in columns
    },
}


class Rows(Result):
    def write(self, table, rows):
        self.tables[table] += rows.to_dict("records") if hasattr(rows, "iloc") else rows.to_pylist()


def read_as(role, path, text):
    path.write_text(text)
    ROLES[role].read(InputFile(role, path, path.name, options={"build": "GRCh37"}), rows := Rows())
    return rows


def n_unreadable(rows):
    """These losses are not routine, so they lead the summary."""
    return rows.dropped[UNREADABLE] + rows.dropped[NO_JUNCTION]


@pytest.mark.parametrize("column", COLUMNS)
@settings(max_examples=4, derandomize=True)
@given(word=WORDS, n_rows=st.sampled_from([1, 3, 150]), place=st.integers(0, 149))
def test_an_unknown_word_is_refused_or_leads_the_summary(
    tmp_path_factory, column, word, n_rows, place
):
    role, write, known = COLUMNS[column]
    path, cells = tmp_path_factory.getbasetemp() / "words.txt", [known] * n_rows
    clean = read_as(role, path, write(*cells))
    assert (clean.warnings(), n_unreadable(clean)) == ([], 0)
    cells[place % n_rows] = word
    try:
        changed = read_as(role, path, write(*cells))
    except InputError as error:
        said = error.problem
    else:
        said = str(changed.warnings())
        if n_unreadable(changed) == 1:
            return
    # A field such as MT that never shows a known word is named in the word's place.
    assert word in said or "`statuses`" in said


@pytest.mark.parametrize(
    ("column", "word", "option", "meaning", "fact", "value"),
    [
        ("class", "not synonymous", "consequences", "Missense", "consequence", "missense_variant"),
        ("VEP", "new_term", "consequences", "stop_gained", "consequence", "stop_gained"),
        ("status", "inherited", "statuses", "not somatic", "fault", "not_somatic"),
        ("status", "acquired", "statuses", "somatic", "fault", None),
        ("alt", "del", "alleles", "-", "alt", "-"),
    ],
)
def test_the_option_that_the_refusal_names_maps_the_word(
    read_text, column, word, option, meaning, fact, value
):
    text = COLUMNS[column][1]("@").replace("@", word)
    with pytest.raises(InputError, match=f"'{word}'.*option `{option}`"):
        read_text("mutations", text)
    result = read_text("mutations", text, **{option: {word: meaning}})
    assert (result.calls(fact), result.warnings()) == ([(value,)], [])


@pytest.mark.parametrize("option", ["consequences", "statuses"])
def test_a_word_cannot_be_mapped_to_another_unknown_one(read_text, option):
    with pytest.raises(InputError, match="maps 'a' to 'b'"):
        read_text("mutations", maf("S 1 9 C T"), **{option: {"a": "b"}})


def test_a_stray_status_is_left_out_and_named(read_text):
    result = read_text("mutations", in_table("Mutation_Status")(*["Somatic"] * 99, "ask_again"))
    assert result.calls("fault") == [(None,)] * 99 + [("unknown_status",)]
    assert [subject for subject, _ in result.warnings()] == ["`ask_again` in input.txt"]


def test_the_check_refuses_what_reading_would(tmp_path):
    (path := tmp_path / "calls.maf").write_text(in_table("Variant_Classification")("Silent", "odd"))
    with pytest.raises(InputError, match=r"line 3: .*'odd'"):
        check_mutations(InputFile(CALLS, path, options={"build": "GRCh37"}))


def test_a_filter_that_the_header_describes_is_known(tmp_path):
    text = vcf("1 9 . C T . mine .", header='##FILTER=<ID=mine,Description="Our own">')
    (tmp_path / "S.vcf").write_text(text)
    result = read("mutations", tmp_path / "S.vcf")
    assert (result.calls("fault"), result.warnings()) == ([("failed",)], [])


def test_the_lines_consequences_become_terms(tmp_path):
    text = "ModelID,Gene,Consequence\nL,A,synonymous SNV\nL,B,intron_variant&Splice_Site\n"
    assert read_as(LINES, tmp_path / "lines.csv", text).rows(
        "raw.line_mutations", "consequence"
    ) == [
        ("synonymous_variant",),
        ("splice_site_variant&intron_variant",),
    ]
