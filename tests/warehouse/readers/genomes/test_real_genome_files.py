"""Public files in each format, against counts from bcftools and from plain line counting."""

import gzip
import shutil
import subprocess
import tarfile

import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.annotation import read_features
from oncomart.warehouse.readers.genomes.vcf import VcfCalls
from tests.warehouse.readers.genomes.reading import Result, read


@pytest.fixture
def formats(real_data):
    return real_data / "formats" / "genomes"


def bcftools_alts(path):
    if not shutil.which("bcftools"):
        pytest.skip("bcftools is not installed")
    # bcftools refuses SnpEff's example, which lacks the first line of a VCF.
    text = path.read_bytes()
    given = text if path.suffix == ".gz" else b"##fileformat=VCFv4.1\n" + text
    command = ["bcftools", "query", "-f", "%ALT\n", "-"]
    done = subprocess.run(command, input=given, capture_output=True, check=True)
    return done.stdout.decode().split()


def n_lines(path):
    with gzip.open(path, "rt") as lines:
        return sum(not line.startswith("#") for line in lines)


@pytest.mark.parametrize(
    ("name", "build", "tumour"),
    [
        ("hcc1395_somatic_vep_gnomad.vcf.gz", "GRCh38", "HCC1395_TUMOR_DNA"),
        ("mutect2_mcf10a.vcf.gz", "GRCh37", "MCF10A_Carb_Low_cl2"),
        ("snpeff_example.ann.vcf", "GRCh37", "Patient_01_Somatic"),
    ],
)
def test_vcf_has_the_alleles_that_bcftools_sees(formats, name, build, tumour):
    result = read("mutations", formats / name, build)
    assert result.n_rows == len(",".join(bcftools_alts(formats / name)).split(","))
    assert result.n_rows == len(result.calls()) + sum(result.dropped.values())
    assert set(result.calls("sample_label")) == {(tumour,)}


@pytest.mark.parametrize(
    ("role", "name", "build", "n_headers"),
    [
        ("mutations", "gdc_tcga_lusc.maf.gz", "GRCh38", 1),
        ("mutations", "icgc_ssm.open.ESCA-CN.tsv.gz", "GRCh37", 1),
        ("annotation", "ensembl_grch37.head.gtf.gz", "GRCh37", 0),
        ("annotation", "ensembl_human.gtf.gz", "GRCh38", 0),
        ("annotation", "gencode_human.gtf.gz", "GRCh38", 0),
        ("regulatory", "regulatory_2017_style.gff.gz", "GRCh38", 0),
    ],
)
def test_every_line_is_read(formats, role, name, build, n_headers):
    assert read(role, formats / name, build).n_rows == n_lines(formats / name) - n_headers


@pytest.mark.parametrize("name", ["strelka2_demo.snvs.vcf.gz", "strelka2_demo.indels.vcf.gz"])
def test_strelka_parses_and_is_refused_for_its_contig(formats, name):
    file = InputFile("genomes.mutations", formats / name, options={"build": "GRCh37"})
    (calls,) = VcfCalls(file).blocks(Result())
    assert calls["alt"].to_pylist() == bcftools_alts(file.path)
    assert calls["allele_fraction"].null_count == 0
    with pytest.raises(InputError, match="unknown contig, such as demo20"):
        read("mutations", file.path)


def test_the_newer_regulatory_style_parses_and_is_refused_for_its_contigs(formats):
    path = formats / "regulatory_2019_style.gff.gz"
    assert sum(map(len, read_features(path))) == n_lines(path)
    with pytest.raises(InputError, match="unknown contig, such as GL000008"):
        read("regulatory", path, "GRCh38")


def test_the_specifications_valid_files_parse_and_the_others_never_crash(formats, tmp_path):
    with tarfile.open(formats / "hts_specs_vcf.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    valid, refused = set(tmp_path.rglob("passed/*.vcf")), set()
    for path in tmp_path.rglob("*.vcf"):
        try:
            read("mutations", path)
        except InputError:
            refused.add(path)
    assert valid
    assert refused
    assert valid & refused == set()
