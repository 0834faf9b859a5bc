"""Each tool's way of writing calls, in invented records."""

import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.dialects import DIALECTS
from oncomart.warehouse.readers.genomes.maf import INCOMPLETE
from tests.support import ROOT
from tests.warehouse.readers.genomes.reading import maf, tabbed, vcf

PAIR = "NORMAL TUMOR"
EFFECT = "consequence gene_label protein_change population_af"


@pytest.mark.parametrize(
    ("record", "fraction", "fault"),
    [
        ("T . Tier4 . GT:AD 0/0:9,0 0/1:6,2", 0.25, None),
        ("T . Tier5 . GT:AD 0/0:9,0 0/1:6,2", 0.25, "failed"),
        ("T . PASS SS=2 GT:RD:AD:FREQ 0/0:9:0:0% 0/1:6:2:25%", 0.25, None),
        ("T . PASS SS=3 GT:RD:AD 0/0:9:1 1/1:0:8", 1, "not_somatic"),
        ("T . PASS SS=5 GT:RD:AD 0/0:9:0 0/1:6:2", 0.25, "not_somatic"),
        ("T . PASS STATUS=LikelySomatic GT:DP:VD:RD 0/0:9:0:5,4 1/0:8:2:3,3", 0.25, None),
        ("T . PASS STATUS=LikelySomatic GT:DP:VD 0/1:30:1 0/1:8:2", 0.25, None),
        ("T . PASS STATUS=LikelySomatic GT:DP:VD 0/1:30:9 0/1:8:2", 0.25, "inherited"),
        ("T . PASS STATUS=SampleSpecific GT:DP:VD 0/0:0:0 0/1:8:2", 0.25, "not_somatic"),
        ("T . PASS . GT:PM 0|0:0.0e+00 0|1:2.5e-01", 0.25, None),
        ("CA . PASS . GT:PP:NP:PR:NR:PU:NU ./.:0:0:9:9:0:0 ./.:1:0:4:4:1:1", 0.25, None),
        ("CA . PASS . GT:PP:NP:PR:NR ./.:0:0:9:9 ./.:1:1:4:4", 0.25, None),
        ("CA . PASS . GT:AD 0/0:40,0 0/0:35,5", 0.125, None),
        ("CA . PASS . GT:AD 0/0:34,6 0/0:35,5", 0.125, "inherited"),
        ("CA . PASS . GT:XX ./.:1 ./.:2", None, None),
        ("T . . . GT:BCOUNT:SS 0/0:0,9,0,0:0 0/1:0,6,0,2:2", 0.25, None),
        ("T . . . GT:BCOUNT:SS 0/0:0,9,0,0:0 0/1:0,6,0,2:4", 0.25, "not_somatic"),
        ("T . PASS MT=TUM_EDIT GT:AD 0/0:9,0 0/1:6,2", 0.25, "not_somatic"),
        ("T . PASS GermlineStatus=Germline_DB GT:AF 0/0:0 0/1:0.25", 0.25, "not_somatic"),
        ("T . . . GT:RO:AO 0/0:9:0 0/1:6:2", 0.25, None),
        ("T . PASS . GT:AD:AF 0/0:9,0:0 0/1:0,0:0.5", None, None),
    ],
)
def test_a_callers_record(read_text, record, fraction, fault):
    result = read_text("mutations", vcf(f"1 100 . C {record}", samples=PAIR))
    assert result.calls("allele_fraction fault") == [(fraction, fault)]


@pytest.mark.parametrize("call", ["0/0:40,1", "./.:.", "."])
def test_a_column_split_from_a_cohort_keeps_only_its_own_calls(read_text, call):
    assert not read_text("mutations", vcf(f"1 9 . C T . PASS . GT:AD {call}", samples="S")).calls()


@pytest.mark.parametrize(
    ("header", "verdict", "options", "fault"),
    [
        ("##source=Mutect2", ".", {}, "raw"),
        ("##source=Mutect2", "PASS", {}, None),
        ("##source=Mutect2", ".", {"caller": "other"}, None),
        ("##filtering_status=Warning: unfiltered", "PASS", {}, "raw"),
        ("##cavemanVersion=1.15", ".", {}, "raw"),
        (
            '##DRAGENCommandLine=<ID=dragen,CommandLineOptions="--tumor-bam-input a">',
            ".",
            {},
            "raw",
        ),
        ('##DRAGENCommandLine=<ID=dragen,CommandLineOptions="-b a">', "PASS", {}, "germline"),
        ("##source=HaplotypeCaller", "PASS", {}, "germline"),
        ("##source=HaplotypeCaller\n##MutectVersion=2.2", "PASS", {}, None),
        ("##content=strelka germline small-variant calls", "PASS", {}, "germline"),
        ("##DeepVariant_version=1.6", "PASS", {}, "germline"),
        ('##DeepVariant_version=1.6\n##FILTER=<ID=GERMLINE,Description="x">', "PASS", {}, None),
        ("##source=freeBayes v1.3", ".", {}, "germline"),
        ("##source=GenerateSVCandidates 1.6", "PASS", {}, "structural"),
        ("##source=DRAGEN_SV\n##DRAGENCommandLine=<--tumor-bam-input>", "PASS", {}, "structural"),
        ("##sageVersion=3.4", "PASS", {"name": "S.sage.germline.vcf"}, "germline"),
        ("", "LowEVS", {"passes": ["LowEVS"]}, None),
    ],
)
def test_a_file_that_holds_no_filtered_somatic_calls(read_text, header, verdict, options, fault):
    text = vcf(f"1 9 . C T . {verdict} . GT 0/1", samples="S", header=header)
    assert read_text("mutations", text, **options).calls("fault") == [(fault,)]


@pytest.mark.parametrize(
    ("samples", "header", "options"),
    [
        ("a b", "##sageVersion=3.4", {}),
        ("a b", '##FORMAT=<ID=SQ,Number=A,Type=Float,Description="Somatic quality">', {}),
        ("b a", '##INFO=<ID=STATUS,Number=1,Type=String,Description="Somatic or germline">', {}),
        ("b a", "##source=freeBayes", {"name": "b_vs_a.vcf"}),
        ("b a", "", {"normal": "a"}),
        ("x_Normal b", "", {}),
        ("b TCGA-ZZ-0001-10A", "", {}),
        ("DNA_NORMAL DNA_TUMOR RNA_TUMOR", "", {"sample": "b"}),
    ],
)
def test_the_normal_is_found_without_a_header_line_for_it(read_text, samples, header, options):
    somatic = " ".join("0/1" if name in ("b", "DNA_TUMOR") else "0/0" for name in samples.split())
    everywhere = somatic.replace("0/0", "0/1")
    rows = f"1 1 . C T . PASS . GT {somatic}", f"1 2 . C T . PASS . GT {everywhere}"
    result = read_text("mutations", vcf(*rows, samples=samples, header=header), **options)
    assert result.calls("sample_label position fault") == [("b", 1, None), ("b", 2, "inherited")]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"caller": "mutect"}, "Did you mean `Mutect2`"), ({"normal": "N"}, "columns are S")],
)
def test_an_option_that_fits_nothing_is_refused(read_text, options, message):
    with pytest.raises(InputError, match=message):
        read_text("mutations", vcf("1 9 . C T . PASS . GT 0/1", samples="S"), **options)


def described(key, text):
    return f'##INFO=<ID={key},Number=.,Type=String,Description="{text}">'


@pytest.mark.parametrize(
    ("header", "info", "protein"),
    [
        (
            described("vep", "Format: Allele|Consequence|SYMBOL|HGVSp|CANONICAL|gnomADe_AF"),
            "vep=A|intron_variant|OTHER|||,A|missense_variant|GENE|P2:p.Gly9Asp||,"
            "A|missense_variant|GENE|P1:p.Gly12Asp|YES|,T|synonymous_variant|GENE|P1:p.Gly12%3D||0.5",
            ("p.Gly12Asp", "p.Gly12="),
        ),
        (
            "",
            "ExAC_AF=.,0.5;ANN=T|synonymous_variant|LOW|GENE|GENE||||||p.Gly12Gly,"
            "A|missense_variant|MODERATE|GENE|GENE||||||p.Gly12Asp",
            ("p.Gly12Asp", "p.Gly12Gly"),
        ),
        (
            "",
            "Func.refGene=exonic;Gene.refGene=GENE;ExonicFunc.refGene=nonsynonymous_SNV;"
            "AAChange.refGene=GENE:NM_1:exon2:c.C35A:p.G12D,GENE:NM_2:exon1:c.C5A:p.G2D;"
            "1000g2015aug_all=.;ALLELE_END;Func.refGene=exonic;Gene.refGene=GENE;"
            "ExonicFunc.refGene=synonymous_SNV;AAChange.refGene=GENE:NM_1:exon2:c.C35T:p.G12G;"
            "1000g2015aug_all=0.5;ALLELE_END",
            ("p.G12D", "p.G12G"),
        ),
        (
            described(
                "FUNCOTATION",
                "Funcotation fields are: Gencode_43_hugoSymbol|Gencode_43_variantClassification|"
                "Gencode_43_proteinChange|gnomAD_exome_AF",
            ),
            "FUNCOTATION=[OTHER|INTRON||]#[GENE|MISSENSE|p.G12D|],[GENE|SILENT|p.G12G|0.1_%7C_0.5]",
            ("p.G12D", "p.G12G"),
        ),
    ],
    ids=["VEP", "SnpEff", "ANNOVAR", "Funcotator"],
)
def test_an_annotators_record(read_text, header, info, protein):
    result = read_text("mutations", vcf(f"1 9 . C A,T . PASS {info}", header=header))
    assert result.calls(EFFECT) == [
        ("missense_variant", "GENE", protein[0], None),
        ("synonymous_variant", "GENE", protein[1], 0.5),
    ]


@pytest.mark.parametrize("frequency", ["gnomAD AF", "gnomAD.AF", "X1000G_AF", "gnomad41_exome_AF"])
def test_a_tables_headers_and_words_have_many_spellings(read_text, frequency):
    header = f"Hugo_Symbol,Entrez_Gene_Id,Variant Classification,HGVSp_Short,{frequency}"
    text = (
        f"sampleID,chr,pos,ref,mut,{header}\n"
        "S,1,9,C,TRUE,GENE,7,Missense Mutation,p.G12D,0.5\nS,1,10,C,T,GENE,0,Intron,,\n"
    )
    assert read_text("mutations", text).calls(f"alt {EFFECT}") == [
        ("T", "missense_variant", "GENE (7)", "p.G12D", 0.5),
        ("T", "intron_variant", None, None, None),
    ]


def test_annovars_table(read_text):
    text = "Chr,Start,End,Ref,Alt,Func.refGene,ExonicFunc.refGene\n"
    text += "chr1,9,9,C,T,exonic,synonymous SNV\nchr1,20,20,-,TT,splicing,.\n"
    assert read_text("mutations", text, sample="S").calls("position consequence") == [
        (9, "synonymous_variant"),
        (20, "splice_site_variant"),
    ]


def test_options_name_any_tables_columns(read_text):
    names = "sample chrom position ref alt filter consequence gene protein_change population_af"
    options = dict(zip(names.split(), "abcdefghij", strict=True))
    text = tabbed("a b c d e f g h i j", "S 1 9 C T low stop_gained GENE R2* 0.5")
    assert read_text("mutations", text, **options).calls(f"position fault {EFFECT}") == [
        (9, "failed", "stop_gained", "GENE", "R2*", 0.5)
    ]


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ("wga Somatic", None),
        ("native_wga_mix,wga Unknown", None),
        ("oxog,wga Somatic", "failed"),
        *((f"PASS {word}", "not_somatic") for word in ("LOH", "Wildtype", "None", "UNCALLED")),
    ],
)
def test_a_mafs_flags_and_status(read_text, cells, fault):
    text = maf(f"S 1 9 C T {cells}", more="FILTER Mutation_Status")
    assert read_text("mutations", text).calls("fault") == [(fault,)]


def test_na_is_never_bases_and_a_few_incomplete_rows_are_counted(read_text):
    rows = ["1 GA NA DEL", "2 NA TT INS", "3 C T SNP", "4 C NA SNP", "NA - NA INS"]
    result = read_text("mutations", maf(*(f"S 1 {row}" for row in rows), more="Variant_Type"))
    assert result.calls("position ref alt") == [(1, "GA", "-"), (2, "-", "TT"), (3, "C", "T")]
    assert (result.n_rows, result.dropped) == (5, {INCOMPLETE: 2})


def test_the_manual_shows_every_tool_and_its_words():
    manual = (ROOT / "docs" / "genomes-data.md").read_text().splitlines()
    table = [line.split(" | ", 1) for line in manual if line.startswith("| ") and " | " in line]
    for tool, dialect in DIALECTS.items():
        (row,) = (text for tools, text in table if tool in tools[2:].split(", "))
        words = [word for fact in dialect.values() if isinstance(fact, list) for word in fact]
        words = [word for word in words if word not in dialect.get("fails", ())]
        for fact in ("somatic", "not_somatic"):
            for field, values in dialect.get(fact, {}).items():
                words += [field, *values]
        assert [word for word in words if f"`{word}`" not in row] == [], tool
