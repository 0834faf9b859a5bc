"""Whose calls a file holds."""

import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.calls import Tumour
from oncomart.warehouse.readers.genomes.matching import match_samples, own_samples
from oncomart.warehouse.readers.genomes.mutations import read_mutations
from tests.warehouse.readers.genomes.reading import Result, maf, vcf

PATIENT = "TCGA-ZZ-0001"
ALIQUOT = f"{PATIENT}-01A-11D-A000-08"
SNVS = vcf("1 7 . C T . PASS . DP 9 9", samples="NORMAL TUMOR")
INDELS = vcf("1 7 . C CT . PASS . DP 9 9", samples="NORMAL TUMOR")
UNNAMED_PAIR = vcf("1 7 . C T . . . GT 0/1 0/1", "1 8 . C T . . . GT 0/0 0/1", samples="N1 S1")


def named(name, header=""):
    return vcf("1 7 . C T . PASS . GT 0/1", samples=name, header=header)


def table(*names):
    return maf(*(f"{name} 1 7 C T" for name in names))


@pytest.fixture
def tumours(tmp_path):
    def read_all(files):
        result = Result()
        for index, (label, content) in enumerate(files.items()):
            text, options = (content, {}) if isinstance(content, str) else content
            (path := tmp_path / f"{index}.txt").write_text(text)
            options = {"build": "GRCh37", **options}
            read_mutations(InputFile("", path, label, index=index, options=options), result)
        return [Tumour(**row) for row in result.tables["raw.call_labels"]]

    return read_all


def sheet(text):
    return {cell.partition("=")[0]: cell.partition("=")[2] or None for cell in text.split()}


@pytest.mark.parametrize(
    ("listed", "files", "expected"),
    [
        (
            "S1 S10 S1_relapse",
            dict.fromkeys(
                ["S10.vcf", "S1_relapse.snvs.vcf", "S1/out/somatic.vcf", "S11.vcf"], SNVS
            ),
            "S10 S1_relapse S1 -",
        ),
        ("S1", {"S1.snvs.vcf": SNVS, "S1.weird_gaps.vcf": INDELS}, "S1 S1"),
        ("S1", {"mutect2/S1.vcf": SNVS, "v2/strelka/S1/somatic.snvs.vcf": SNVS}, "S1 S1"),
        (
            "S1",
            {
                "S1.a.vcf": named("TUMOR", "##source=One"),
                "S1.b.vcf": named("TUMOR", "##source=Two"),
            },
            "S1 S1",
        ),
        ("S1", {"S1.chr1.vcf": SNVS, "S1.chr2.vcf": SNVS}, "S1 S1"),
        ("S1", dict.fromkeys(["primary.vcf", "relapse.vcf"], (SNVS, {"sample": "S1"})), "S1 S1"),
        ("S1", {"S1.vcf": named("library7")}, "S1"),
        ("S1", {"S1.maf": table("TUMOR")}, "S1"),
        ("S1", {"S1.vcf": (SNVS, {"sample": "TUMOR"})}, "S1"),
        ("S1", {"S1.vcf": SNVS, "S1.hc.vcf": named("S1", "##source=HaplotypeCaller")}, "S1 S1"),
        ("T1", {"T1_vs_N1.mutect2.vcf": named("P1_T1"), "T1_vs_N1.strelka.vcf": SNVS}, "T1 T1"),
        ("T1=P1", {"a.maf": table("P1_T1", "P2_T1")}, "T1 -"),
        (PATIENT, {"a.maf": table(ALIQUOT, f"{PATIENT}-10A")}, f"{PATIENT} -"),
        (PATIENT, {"a.maf": table(ALIQUOT), "b.maf": table(ALIQUOT[:15])}, f"{PATIENT} {PATIENT}"),
        (ALIQUOT, {"a.maf": table(f"{PATIENT}-01", f"{PATIENT}-06")}, f"{ALIQUOT} -"),
        ("TCGA.ZZ.0001", {f"{ALIQUOT}.vcf": SNVS}, "TCGA.ZZ.0001"),
        ("S1", {"a.vcf": (UNNAMED_PAIR, {"normal": "none"})}, "- S1"),
        ("S1 N1", {"a.vcf": UNNAMED_PAIR}, "N1 S1"),
        ("S1 S2", {"a.maf": table("S1", "S20")}, "S1 -"),
    ],
)
def test_a_tumour_finds_its_sample(tumours, listed, files, expected):
    matched = match_samples(tumours(files), sheet(listed))
    assert " ".join(sample or "-" for sample in matched) == expected


@pytest.mark.parametrize(
    ("listed", "files", "message"),
    [
        ("S1", {"S1.primary.vcf": SNVS, "S1.relapse.vcf": SNVS}, "primary.vcf and S1.relapse.vcf"),
        ("S1", {"S1.primary.vcf": SNVS, "S1.relapse.vcf": INDELS}, "two tumours"),
        ("S1", {"A.vcf": named("S1"), "B.vcf": named("S1")}, "two tumours"),
        ("S1", {"S1.vcf": SNVS, "S1_b.vcf": SNVS}, "two tumours"),
        ("S1", {"2019/S1.vcf": SNVS, "2021/S1.vcf": SNVS}, "two tumours"),
        ("S1", {"dx/a.vcf": named("S1"), "relapse/a.vcf": named("S1")}, "two tumours"),
        ("S1", {"a/S1.vcf": named("one"), "b/S1.vcf": named("two")}, '"one" of a/S1.vcf and "two"'),
        (PATIENT, {"a.maf": table(ALIQUOT, f"{PATIENT}-06A")}, "two tumours"),
        (f"{PATIENT}-01 {PATIENT}-06", {"a.maf": table(PATIENT)}, "fits both"),
        ("S1 S2", {"S1_S2.vcf": SNVS}, 'fits both "S1" and "S2"'),
        ("S1", {"a.vcf": UNNAMED_PAIR}, "which column is the normal.*`normal: N1`"),
        ("S1", {"a.vcf": (UNNAMED_PAIR, {"sample": "S1"})}, "which column is the normal"),
        ("S1", {"a.vcf": named("S1", "##source=HaplotypeCaller")}, "a.vcf: .* germline caller"),
        ("S1", {"a.vcf": named("S1", "##filtering_status=Warning")}, "a.vcf: .* raw output"),
        ("S1", {"a.maf": table("s1")}, 'no sample of the calls .such as "s1"'),
        ("S1 S2", {"a.maf": table("S1", "s-02")}, 'sample "S2" would have no calls'),
        ("S1 S2", {"a.maf": table("S1", "S2_T")}, 'sample "S2" would have no calls'),
        ("S1 S2_T", {"a.maf": table("S1", "S2")}, 'sample "S2_T" would have no calls'),
        ("S1 S2", {"S1.vcf": SNVS, "S2/a.vcf": named("x")}, 'sample "S2" would have no calls'),
        ("S1 S2", {"S1.vcf": SNVS, "s2.vcf": SNVS}, 'sample "S2" would have no calls'),
        ("S1 S2", {"S2.vcf": named("S1")}, 'sample "S2" would have no calls'),
    ],
)
def test_a_doubtful_match_is_refused(tumours, listed, files, message):
    with pytest.raises(OncomartError, match=message):
        match_samples(tumours(files), sheet(listed))


def test_without_a_sheet_files_name_their_own_samples(tumours):
    files = {
        "A.primary.snvs.vcf.gz": SNVS,
        "A.primary.indels.vcf.gz": INDELS,
        "A.relapse.vcf": SNVS,
        "B/results/variants/somatic.snvs.vcf": SNVS,
        "T1_vs_N1.mutect2.filtered.vcf": named("P1_T1"),
        "T1_vs_N1.strelka.somatic_snvs.vcf": SNVS,
        "cohort.maf": table("C", "D"),
    }
    found = tumours(files)
    matched = match_samples(found, own_samples(found))
    assert " ".join(matched) == "A.primary A.primary A.relapse B T1 T1 C D"
