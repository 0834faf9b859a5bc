"""`oncomart init` on cBioPortal's folders, and on calls alone."""

import pytest

from oncomart.warehouse.readers.alterations.fusions import read_fusions
from oncomart.warehouse.recognise import draft_manifest, study
from tests.warehouse.readers.tables.role_samples import Collected
from tests.warehouse.recognise.test_draft import GTF, drafted, fill, labels, maf


def meta(kind, datatype, name):
    return (
        f"cancer_study_identifier: s\ngenetic_alteration_type: {kind}\n"
        f"datatype:{datatype}\ndata_filename: {name}"
    )


STUDY = {
    "meta_study.txt": "cancer_study_identifier: s\nreference_genome: hg38\n",
    "meta_mutations.txt": meta("MUTATION_EXTENDED", "MAF", "data_mutations.txt"),
    "data_mutations.txt": maf(""),
    "meta_clinical_sample.txt": meta("CLINICAL", "SAMPLE_ATTRIBUTES", "data_clinical_sample.txt"),
    "data_clinical_sample.txt": "#Patient\tSample\n#a\tb\n#STRING\tSTRING\n#1\t1\n"
    "PATIENT_ID\tSAMPLE_ID\nP1\tT1\n",
}
PANELS = {f"data_gene_panel_{name}.txt": f"stable_id: {name}\ngene_list: G\tH\n" for name in "AB"}
MATRIX = {
    "meta_matrix.txt": meta("GENE_PANEL_MATRIX", "GENE_PANEL_MATRIX", "which.txt"),
    "which.txt": "SAMPLE_ID\tmutations\nT1\tA\n",
}


def test_a_study_takes_the_files_that_its_meta_files_name_and_no_others(tmp_path):
    others = {
        "genes.gtf": GTF,
        "data_mutations_mskcc.txt": maf("38"),
        "old_sheet.csv": "sample,subtype\nT1,AML\n",
        "case_lists/cases_sequenced.txt": "stable_id: s_sequenced\ncase_list_ids: T1\n",
        "case_lists/cases_cna.txt": "stable_id: s_cna\ncase_list_ids: T1\n",
        "meta_rna.txt": meta("MRNA_EXPRESSION", "CONTINUOUS", "data_expression.txt"),
        "data_expression.txt": "Hugo_Symbol\tT1\nKRAS\t0.5\n",
        "s_meta_seg.txt": meta("COPY_NUMBER_ALTERATION", "SEG", "s.seg"),
        "s.seg": "ID\tchrom\tloc.start\tloc.end\tnum.mark\tseg.mean\nT1\t1\t1\t900\t9\t0.5\n",
        "meta_fusions.txt": meta("FUSION", "FUSION", "data_fusions.txt"),
        "data_fusions.txt": "these\tare\nno\tfusions\n",
        "meta_sv.txt": meta("STRUCTURAL_VARIANT", "SV", "data_sv.txt"),
    }
    manifest, notes = drafted(tmp_path, STUDY | PANELS | MATRIX | others)
    assert {(file.role.removeprefix("genomes."), file.label) for file in manifest.files} == {
        ("mutations", "data_mutations.txt"),
        ("samples", "data_clinical_sample.txt"),
        ("annotation", "genes.gtf"),
        ("copy_number", "s.seg"),
        ("panel_matrix", "which.txt"),
        ("sequenced", "case_lists/cases_sequenced.txt"),
        *(("panels", name) for name in PANELS),
    }
    assert manifest.build == "GRCh38"
    assert manifest.files_of("genomes.samples")[0].options["subtype"] == "none"
    assert "data_mutations_mskcc.txt: no meta file of the study names it" in notes
    assert "data_sv.txt: a meta file names it, but" in notes
    assert draft_manifest(tmp_path).is_ready


FUSIONS = {
    "genes.gtf": GTF,
    "meta_sv.txt": meta("STRUCTURAL_VARIANT", "SV", "data_sv.txt"),
    "data_sv.txt": "Sample_Id\tSite1_Hugo_Symbol\tSite2_Hugo_Symbol\nT1\tG\tH\n",
}
SV_CASES = {"case_lists/cases_sv.txt": "stable_id: s_sv\ncase_list_ids: T1\tT4\n"}
SV_MATRIX = {"which.txt": "SAMPLE_ID\tmutations\tstructural_variants\nT2\tA\tA\nT3\tA\tNA\n"}


@pytest.mark.parametrize(
    ("files", "tested"),
    [({}, []), (SV_MATRIX, ["T1", "T2"]), (SV_MATRIX | SV_CASES, ["T1", "T4"])],
)
def test_a_case_list_or_the_gene_matrix_says_who_was_tested_for_fusions(tmp_path, files, tested):
    manifest, _ = drafted(tmp_path, STUDY | PANELS | MATRIX | FUSIONS | files)
    read_fusions(*manifest.files_of("genomes.fusions"), sink := Collected())
    assert [row["name"] for row in sink.tables["raw.alteration_labels"] if row["tested"]] == tested


def test_a_kind_of_file_without_a_role_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setitem(study.KINDS, ("GENE_PANEL_MATRIX",) * 2, ("genomes.absent", "Matrix"))
    manifest, notes = drafted(tmp_path, STUDY | PANELS | MATRIX | {"genes.gtf": GTF})
    assert "which.txt: Matrix: no analysis reads it" in notes
    assert labels(manifest, "genomes.panels") == []
    assert "nothing says which sample had which panel" in notes


def test_of_two_studies_one_is_taken_whole(tmp_path):
    fill(tmp_path / "small", STUDY | PANELS | MATRIX)
    fill(tmp_path / "large", STUDY | {"data_mutations.txt": maf("") + "1\t16\tA\tT\tT1\t\n"})
    manifest, _ = drafted(tmp_path, {"genes.gtf": GTF})
    assert {file.label.partition("/")[0] for file in manifest.files} == {"large", "genes.gtf"}


def test_calls_need_no_sheet(tmp_path):
    manifest, _ = drafted(tmp_path, {"calls.maf": maf("37"), "genes.gtf": GTF})
    assert sorted(manifest.roles) == ["genomes.annotation", "genomes.mutations"]
