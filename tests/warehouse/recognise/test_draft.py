import pytest

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.recognise import draft_manifest
from oncomart.warehouse.simulate import simulate
from tests.manifests import load_manifest
from tests.warehouse.readers.tables.forms import workbook

HGNC = {"names.txt": "hgnc_id\tsymbol\tprev_symbol\nHGNC:6407\tKRAS\tKRAS2\n"}
MATRIX = ",KRAS (3845),TP53 (7157)\nACH-000001,-0.5,0.1\n"
GTF = '1\tx\tgene\t10\t20\t.\t+\t.\tgene_id "G";\n'
COHORT = {"sheet.csv": "sample,subtype\nT1,AML\n", "genes.gtf": GTF}
INTOGEN = "SYMBOL\tCOHORT\tCANCER_TYPE\tMETHODS\n"
CHROMOSOME_1 = {"GRCh37": 249_250_621, "GRCh38": 248_956_422}


def vcf(*meta):
    columns = "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO"
    return "\n".join(["##fileformat=VCFv4.2", *meta, columns, "1\t15\t.\tA\tT\t.\tPASS\t.\n"])


def vcf_of(build):
    return vcf(f"##contig=<ID=1,length={CHROMOSOME_1[build]}>")


def maf(build):
    header = "Chromosome\tStart_Position\tReference_Allele\tTumor_Seq_Allele2\tTumor_Sample_Barcode"
    return f"{header}\tNCBI_Build\n1\t15\tA\tT\tT1\t{build}\n"


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def drafted(folder, files=None):
    draft = draft_manifest(fill(folder, files or {}))
    (folder / "drafted.yml").write_text(draft.text, encoding="utf-8")
    return load_manifest(folder / "drafted.yml"), "\n".join(draft.notes)


def labels(manifest, role):
    return [file.label for file in manifest.files_of(role)]


def entries(manifest):
    return {
        (file.role, file.label, file.name, file.options.get("group")) for file in manifest.files
    }


@pytest.mark.parametrize(("era", "calls"), [("22Q2", "maf"), ("24Q4", "vcf"), ("25Q2", "maf")])
@pytest.mark.slow
def test_finds_what_the_simulator_wrote(tmp_path, era, calls):
    written = load_manifest(simulate(tmp_path, "demo", era=era, mutation_format=calls))
    manifest, notes = drafted(tmp_path)
    assert entries(manifest) == entries(written)
    assert (manifest.build, manifest.is_simulated) == (written.build, True)
    assert "Not recognised" not in notes
    assert "mended" not in notes


NOTES = ("paralogs.tsv", "pharos.csv", "druggable_genome.csv")


def test_finds_the_pilot_among_other_files(tmp_path, real_data):
    pilot = load_manifest(real_data / "pilot.yml")
    others = ["genes/biogrid_2024.tsv.gz", *(f"genes/{name}.gz" for name in NOTES)]
    others.append("formats/screens/AchillesScreenQCReport.excerpt.csv")
    for label in {*others, *(file.label for file in pilot.files)}:
        (tmp_path / "data" / label).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / label).symlink_to(real_data / label)
    manifest, _ = drafted(tmp_path / "data")
    # The pilot takes the older BioGRID and gnomAD's gene lengths, and no quality report.
    assert {entry[1:] for entry in entries(pilot) ^ entries(manifest)} == {
        ("formats/screens/AchillesScreenQCReport.excerpt.csv", None, None),
        ("genes/biogrid_2019.tsv.gz", "biogrid", None),
        ("genes/biogrid_2024.tsv.gz", "biogrid", None),
        *((f"genes/{name}.gz", None, None) for name in NOTES),
        ("genes/gnomad_constraint.tsv.gz", None, "general"),
    }
    assert manifest.build == "GRCh37"


@pytest.mark.parametrize(
    ("names", "primary", "second"),
    [
        (["CRISPRGeneEffect", "ScreenGeneEffect"], "ScreenGeneEffect", False),
        (["CRISPRGeneEffect"], "CRISPRGeneEffect", False),
        (["CRISPR_gene_effect", "Achilles_gene_effect"], "Achilles_gene_effect", True),
        (["Achilles_gene_effect_unscaled", "my gene effects (1)"], "my gene effects (1)", True),
    ],
)
def test_project_score_is_never_compared_with_itself(tmp_path, names, primary, second):
    files = dict.fromkeys([*(f"{n}.csv" for n in names), "Project Score/gene_effect.csv"], MATRIX)
    manifest, notes = drafted(tmp_path, HGNC | files)
    assert labels(manifest, "screens.gene_effect") == [f"{primary}.csv"]
    assert bool(labels(manifest, "screens.second_crispr")) == second
    assert ("holds the same screens" in notes) != second


def test_look_alikes_get_no_role(tmp_path):
    names = ["ScreenGeneDependency", "ScreenGeneEffectUncorrected", "KYLogfoldChange"]
    names += ["CCLE_expression_proteincoding_genes_expected_count", "OmicsAbsoluteCNGene"]
    files = {f"{name}.csv": MATRIX for name in [*names, "ScreenGeneEffect"]}
    files["Achilles_common_essentials.csv"] = "gene\nKRAS (3845)\n"
    manifest, notes = drafted(tmp_path, HGNC | files)
    assert [file.label for file in manifest.files] == ["names.txt", "ScreenGeneEffect.csv"]
    assert "Not recognised" not in notes


def test_competitors_are_named_and_one_study_is_kept_together(tmp_path):
    files = ["a/ScreenGeneEffect.csv", "a/expression.csv", "b/CCLE_expression.csv"]
    manifest, notes = drafted(tmp_path, HGNC | dict.fromkeys(files, MATRIX))
    assert labels(manifest, "screens.expression") == ["a/expression.csv"]
    assert "b/CCLE_expression.csv: competes for `screens.expression` with a/expression.csv" in notes


def test_mutation_matrices_replace_the_long_file(tmp_path):
    matrices = [f"OmicsSomaticMutationsMatrix{kind}.csv" for kind in ("Damaging", "Hotspot")]
    files = dict.fromkeys([*matrices, "ScreenGeneEffect.csv"], MATRIX)
    files["OmicsSomaticMutations.csv"] = "ModelID,Gene,ProteinChange\nACH-000001,KRAS,p.G12D\n"
    manifest, _ = drafted(tmp_path, HGNC | files)
    assert labels(manifest, "screens.mutations") == matrices


def test_guides_without_their_maps_are_left_out(tmp_path):
    files = dict.fromkeys(["ScreenGeneEffect.csv", "AvanaLogfoldChange.csv"], MATRIX)
    manifest, notes = drafted(tmp_path, HGNC | files)
    assert not labels(manifest, "screens.guide_lfc")
    assert "AvanaLogfoldChange.csv: guides need all of" in notes


def test_labels(tmp_path):
    files = HGNC | {"p.gmt": "set\tR-1\tKRAS\n", "z_2020.tsv": INTOGEN + "KRAS\ta\tb\tc\n" * 2}
    manifest, _ = drafted(tmp_path, files | {"a_2023.tsv": INTOGEN + "KRAS\ta\tb\tc\n"})
    assert labels(manifest, "genes.labels") == ["z_2020.tsv"]
    assert labels(manifest, "genes.later_labels") == ["a_2023.tsv"]
    manifest, _ = drafted(tmp_path, {"export.csv": "GENE_SYMBOL,TIER,ROLE_IN_CANCER\nKRAS,1,TSG\n"})
    assert labels(manifest, "genes.labels") == ["export.csv"]
    assert not labels(manifest, "genes.later_labels")


@pytest.mark.parametrize(
    ("files", "build"),
    [
        ({"T1.vcf": vcf_of("GRCh37")}, "GRCh37"),
        ({"T1.vcf": vcf_of("GRCh38")}, "GRCh38"),
        ({"hg19/T1.vcf": vcf_of("GRCh38")}, "GRCh38"),
        ({"calls.txt": maf("hg38")}, "GRCh38"),
        ({"T1.vcf": vcf("##reference=/ref/ucsc.hg19.fa")}, "GRCh37"),
        ({"T1.vcf": vcf(), "genes.gtf": "#!genome-build GRCh38.p14\n" + GTF}, "GRCh38"),
        ({"T1.vcf": vcf(), "b.txt": "chr1\t243700000\t249250621\tq44\tgneg\n"}, "GRCh37"),
    ],
)
def test_infers_the_build(tmp_path, files, build):
    assert drafted(tmp_path, COHORT | files)[0].build == build


@pytest.mark.parametrize(
    "calls", [{"T1.vcf": vcf()}, {"T1.vcf": vcf_of("GRCh37"), "T2.vcf": vcf_of("GRCh38")}]
)
def test_never_guesses_the_build(tmp_path, calls):
    draft = draft_manifest(fill(tmp_path, COHORT | calls))
    assert not draft.is_ready
    assert "  build: GRCh37 or GRCh38, which the files do not settle" in draft.notes
    section = draft.text[draft.text.index("# genomes:") :].splitlines()
    mended = "\n".join(line[2:] for line in section).replace("build: ", "build: GRCh38")
    (tmp_path / "mended.yml").write_text(f"name: x\n{mended}")
    assert labels(load_manifest(tmp_path / "mended.yml"), "genomes.mutations") == list(calls)


def test_annotation_follows_the_calls_build(tmp_path):
    files = {"T1.vcf": vcf_of("GRCh37"), "big.gtf": "#!genome-build GRCh38\n" + GTF * 9}
    manifest, notes = drafted(tmp_path, COHORT | files)
    assert labels(manifest, "genomes.annotation") == ["genes.gtf"]
    assert "big.gtf: it is of GRCh38" in notes


def test_sample_sheet_with_other_headers(tmp_path):
    sheet = workbook([["Sample Name", "Patient", "Cancer type"], ["T1", "P1", "AML"]])
    manifest, _ = drafted(tmp_path, {"s.xlsx": sheet, "genes.gtf": GTF, "c.maf": maf("37")})
    assert manifest.files_of("genomes.samples")[0].options == {
        "sample": "Sample Name",
        "subtype": "Cancer type",
        "donor": "Patient",
        "build": "GRCh37",
    }


@pytest.mark.parametrize("n_files", [2, 13])
@pytest.mark.parametrize("odd", ["[a]*?", 'it\'s "é" {{ x }}; #1: &y', "~", "a\nb", "null"])
def test_odd_names_arrive_unchanged(tmp_path, odd, n_files):
    calls = {f"{odd}/{odd}{n:02}.vcf": vcf_of("GRCh37") for n in range(n_files)}
    manifest, _ = drafted(tmp_path / odd, COHORT | calls | {"a/a1.vcf": "junk"})
    assert (manifest.name, labels(manifest, "genomes.mutations")) == (odd, list(calls))
    assert ("*.vcf" in (tmp_path / odd / "drafted.yml").read_text()) == (n_files > 12)


def test_a_folder_with_a_file_of_segments_for_each_tumour_is_one_glob(tmp_path):
    segments = "chromosome\tstart\tend\tgene\tlog2\tprobes\n1\t0\t9000000\t-\t0.1\t90\n"
    files = {f"copies/T{n:02}.cns": segments for n in range(13)}
    manifest, _ = drafted(tmp_path, COHORT | files | {"T00.vcf": vcf_of("GRCh37")})
    assert labels(manifest, "genomes.copy_number") == list(files)
    assert "- copies/*.cns" in (tmp_path / "drafted.yml").read_text()


def test_no_glob_takes_in_a_file_that_was_left_out(tmp_path):
    calls = {f"T{n:02}.vcf": vcf_of("GRCh37") for n in range(13)}
    manifest, _ = drafted(tmp_path, COHORT | calls | {"T.germline.vcf": vcf_of("GRCh37")})
    assert labels(manifest, "genomes.mutations") == list(calls)


def test_says_what_is_unknown_broken_and_lacking(tmp_path):
    files = {"ScreenGeneEffect.csv": MATRIX, "Model.csv": "<html>", "notes.csv": "a,b\n1,2\n"}
    draft = draft_manifest(fill(tmp_path, files | {"README.txt": "", ".cache/x.csv": ""}))
    notes = "\n".join(draft.notes)
    assert not draft.is_ready
    assert "Could not be read:\n  Model.csv: this is an HTML" in notes
    assert "Not recognised:\n  notes.csv\nThe analysis of screens" in notes
    assert "(screens) cannot run yet. It lacks:\n  gene_names: " in notes


def test_a_file_that_its_reader_refuses_is_kept_and_flagged(tmp_path):
    twice = ",ACH-000001,ACH-000001\nKRAS,1,2\n"
    draft = draft_manifest(fill(tmp_path, HGNC | {"gene_effect.csv": twice}))
    assert not draft.is_ready
    assert "gene_effect.csv: line 1: the cell line 'ACH-000001' is there twice" in str(draft.notes)


def test_linked_folders_are_followed_once(tmp_path):
    fill(tmp_path / "store", HGNC | {"gene_effect.csv": MATRIX})
    (tmp_path / "release").mkdir()
    (tmp_path / "release/data").symlink_to(tmp_path / "store")
    (tmp_path / "release/loop").symlink_to(tmp_path / "release")
    manifest, notes = drafted(tmp_path / "release")
    assert labels(manifest, "screens.gene_effect") == ["data/gene_effect.csv"]
    assert "competes" not in notes


def test_too_many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FOLDER_FILES", 1)
    with pytest.raises(InputError, match="more than the limit"):
        draft_manifest(fill(tmp_path, COHORT))


def test_raw_and_germline_calls_are_passed_over_and_cbioportals_sheet_is_found(tmp_path):
    files = {
        "T1.filtered.vcf": vcf("##source=Mutect2"),
        "T1.vcf": vcf("##filtering_status=Warning: unfiltered"),
        "T1.variants.vcf": vcf("##content=strelka germline small-variant calls"),
        "clinical.txt": "#Sample\tPatient\tCode\n#STRING\tSTRING\tSTRING\n#1\t1\t1\n"
        "SAMPLE_ID\tPATIENT_ID\tONCOTREE_CODE\nT1\tP1\tPRAD\n",
        "genes.gtf": "#!genome-build GRCh38\n" + GTF,
    }
    manifest, notes = drafted(tmp_path, files)
    assert labels(manifest, "genomes.mutations") == ["T1.filtered.vcf"]
    assert "T1.vcf: it holds a caller's raw output" in notes
    assert manifest.files_of("genomes.samples")[0].options["donor"] == "PATIENT_ID"
