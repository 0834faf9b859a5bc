"""The refresh's filters, run without dbt."""

import shutil
import subprocess

import numpy as np
import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.somatic import somatic_calls
from tests.warehouse.readers.genomes.reading import maf, vcf


def judged(folder, files, sequence=None, **options):
    inputs, reference = [], None
    for index, (name, text) in enumerate(files.items()):
        (folder / name).write_text(text)
        given = {"build": "GRCh37", **options}
        inputs.append(InputFile("genomes.mutations", folder / name, name, None, index, given))
    if sequence:
        (folder / "genome.fa").write_text(f">1\n{sequence}\n")
        reference = InputFile("genomes.reference", folder / "genome.fa")
    return somatic_calls(inputs, 0.02, reference)


def kept(result, columns="position ref alt"):
    calls = [call for call in result.calls.to_pylist() if not call["fault"]]
    return [tuple(call[name] for name in columns.split()) for call in calls]


def test_files_are_judged_together_and_an_empty_one_keeps_its_sample(tmp_path):
    sites = ["1 1 . C T . {} .", "1 2 . C T . {} .", "1 3 . C T . . gnomAD_AF=0.02"]
    files = {
        "S1.vcf": vcf(*(site.format(".") for site in sites), "1 4 . C <DEL> . . ."),
        "S1.filtered.vcf": vcf(sites[0].format("PASS"), sites[1].format("germline")),
        "S2.vcf": vcf(),
    }
    result = judged(tmp_path, files)
    assert kept(result, "sample_id position") == [("S1", 1)]
    assert (result.samples, sum(result.dropped.values())) == (["S1", "S2"], 1)


def test_two_spellings_of_an_indel_in_a_repeat_are_one_call(tmp_path):
    calls = maf("S 1 4 CA -", "S 1 7 AC -", "S 1 9 - CA", "S 1 4 - AC", "S 1 9 TT -")
    assert kept(judged(tmp_path, {"a.maf": calls}, "GGTCAcacaTGG")) == [
        (3, "-", "CA"),
        (4, "CA", "-"),
        (9, "TT", "-"),
    ]


@pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")
def test_indels_land_where_bcftools_norm_puts_them(tmp_path):
    random = np.random.default_rng(0)
    sequence, rows = "GT" + "".join(random.choice(list("AAC"), 3000)), []
    for at in range(10, 2990, 5):
        anchor, length = sequence[at - 1], random.integers(1, 5)
        deleted, inserted = sequence[at : at + length], "".join(random.choice(list("AAC"), length))
        ref, alt = (anchor + deleted, anchor) if at % 2 else (anchor, anchor + inserted)
        rows.append(f"1 {at} . {ref} {alt} . PASS .")
    ours = kept(judged(tmp_path, {"S.vcf": vcf(*rows, header="##contig=<ID=1>")}, sequence))
    command = ["bcftools", "norm", "-f", "genome.fa", "S.vcf"]
    normed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    theirs = normed.stdout.replace(",length=3002", "")
    assert ours == kept(judged(tmp_path, {"S.vcf": theirs}))
    assert ours != kept(judged(tmp_path, {"S.vcf": vcf(*rows)}))


def test_a_doublet_and_its_two_substitutions_are_one_call(tmp_path):
    files = {
        "S.mutect2.vcf": vcf("1 5 . CC TT . PASS ."),
        "S.strelka.vcf": vcf("1 5 . C T . PASS .", "1 6 . C T . PASS .", "1 6 . C A . PASS ."),
    }
    assert kept(judged(tmp_path, files)) == [(5, "CC", "TT"), (6, "C", "A")]


def test_between_files_the_more_specific_consequence_wins_and_the_conflict_is_counted(tmp_path):
    classes = ["S 1 5 C T Nonsense_Mutation", "S 1 6 C T Splice_Site"]
    terms = ["1 5 . C T . . CSQ=T|missense_variant||", "1 6 . C T . . CSQ=T|splice_donor_variant||"]
    files = {"S.maf": maf(*classes, more="Variant_Classification"), "S.vcf": vcf(*terms)}
    result = judged(tmp_path, files)
    assert kept(result, "consequence") == [("missense_variant",), ("splice_donor_variant",)]
    assert sorted(result.calls["fault"].drop_null().to_pylist()) == ["overruled", "repeated"]


@pytest.mark.parametrize("column", ["tumor_sample", "S1"])
@pytest.mark.parametrize("second", ["B.vcf", "B.strelka.vcf"])
def test_two_patients_under_one_column_name_never_merge(tmp_path, column, second):
    text = vcf("1 5 . C T . PASS . GT 0/1", samples=column)
    files = {"A.mutect2.vcf": text, second: text}
    with pytest.raises(OncomartError, match=r"two tumours\. Classify each file alone"):
        judged(tmp_path, files)
    assert judged(tmp_path, files, sample="P").warnings == ["2 files were read as the one tumour P"]


def test_a_call_that_changes_two_genes_counts_for_one_and_says_so(tmp_path):
    rows = ["S 1 5 C T Missense A", "S 1 5 C T Missense B", "S 1 5 C T Intron C"]
    result = judged(tmp_path, {"S.maf": maf(*rows, more="Variant_Classification Hugo_Symbol")})
    assert kept(result, "gene_label") == [("A",)]
    assert sorted(result.calls["fault"].drop_null().to_pylist()) == ["repeated", "second_gene"]
