"""The built-in sources, with every address turned to a mock that serves simulated files."""

import gzip
import zipfile

import pytest
import yaml
from typer.testing import CliRunner

from oncomart.flows.cli import build_app
from oncomart.flows.inputs import check_inputs
from oncomart.warehouse.fetch.sources import load_catalogue
from oncomart.warehouse.simulate import simulate
from tests.manifests import load_manifest
from tests.warehouse.fetch.mock_server import running_site

STAND_INS = {
    "Compendium": "intogen-later/Compendium*",
    "gnomad": "gnomad*",
    "BIOGRID": "BIOGRID*",
    "Homo_sapiens": "*.gtf.gz",
    "cytoBand": "cytoBand.txt",
}
CHAIN = b"chain 1 chr1 100 + 0 100 chr1 100 + 0 100 1\n100\n"
UNSIMULATED = {
    **dict.fromkeys(["hg38ToHg19.over.chain.gz", "hg19ToHg38.over.chain.gz"], gzip.compress(CHAIN)),
    "druggable_genome.csv": b"ensembl_gene_id,druggability_tier,strand\nENSG1,Tier 1,-1\n",
    "paralogs.tsv": b"Gene name\tHuman paralogue associated gene name\nKRAS\tNRAS\n",
}
REGULATORY = b"1\tRegulatory_Build\tenhancer\t101\t200\t.\t.\t.\tID=enhancer:ENSR99900000001\n"


def oncomart(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


def content_for(name, folder):
    if name in UNSIMULATED:
        return UNSIMULATED[name]
    pattern = next((glob for start, glob in STAND_INS.items() if name.startswith(start)), name)
    content = REGULATORY if "Regulatory" in name else next(folder.rglob(pattern)).read_bytes()
    if name == "HuRI.tsv":
        return content.partition(b"\n")[2]
    is_plain = name.endswith("gz") and not content.startswith(b"\x1f\x8b")
    return gzip.compress(content) if is_plain else content


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    simulate(folder / "new")
    simulate(folder / "old", sections=["screens"], era="22Q2")
    catalogue = load_catalogue().model_dump(mode="json")
    with running_site() as site, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        catalogue["figshare"] = f"{site.address}/v2"
        for dataset in catalogue["datasets"].values():
            for name in dataset["files"]:
                site.publish(dataset["article"], name, content_for(name, folder))
            for name, download in dataset["downloads"].items():
                content = content_for(name, folder)
                if download["member"]:
                    with zipfile.ZipFile(folder / "member.zip", "w") as archive:
                        archive.writestr("v4/" + download["member"].replace("*", "4"), content)
                    content = (folder / "member.zip").read_bytes()
                download["url"] = site.serve(name, content)
        (folder / "sources.yml").write_text(yaml.safe_dump(catalogue))
        yield folder / "sources.yml"


def roles_in(folder):
    check_inputs(folder / "release.yml")
    return {file.role.rpartition(".")[2] for file in load_manifest(folder / "release.yml").files}


SCREENS = {
    *("gene_names", "models", "gene_effect", "guide_lfc", "guide_map", "replicate_map", "rnai"),
    *("expression", "copy_number", "mutations", "confounders"),
    *("common_essentials", "nonessentials"),
}


def test_an_achilles_release_ends_in_a_manifest_that_passes_its_checks(sources, tmp_path):
    result = oncomart("fetch", "depmap-22q2", tmp_path, "--sources", sources)
    assert "oncomart refresh" in result.stdout
    assert "Licence: CC BY 4.0" in result.stderr
    assert "Achilles_logfold_change.csv: 100%" in result.stderr
    assert roles_in(tmp_path) == SCREENS | {"second_crispr"}


def test_further_sources_extend_the_manifest_until_the_user_edits_it(sources, tmp_path):
    oncomart("fetch", "depmap-24q4", tmp_path, "--sources", sources)
    assert roles_in(tmp_path) == SCREENS
    oncomart("fetch", "genes", tmp_path, "--sources", sources)
    added = roles_in(tmp_path) - SCREENS
    assert added == {"labels", "properties", "networks", "pathways", "publications"}
    manifest = tmp_path / "release.yml"
    assert len(load_manifest(manifest).files_of("genes.networks")) == 2
    oncomart("fetch", "notes", tmp_path, "--sources", sources)
    assert roles_in(tmp_path) - SCREENS - added == {"gene_notes", "paralogs"}
    (notes,) = load_manifest(manifest).files_of("gene_notes")
    assert notes.options["columns"] == ["druggability_tier"]

    manifest.write_text(edited := manifest.read_text() + "settings: {seed: 1}\n")
    result = oncomart("fetch", "project-score", tmp_path, "--sources", sources)
    assert "is yours and is unchanged" in result.stdout
    assert manifest.read_text() == edited


def test_genome_references_are_recognised_and_wait_for_calls(sources, tmp_path):
    result = oncomart("fetch", "grch37", tmp_path, "--sources", sources)
    for line in ("annotation: ensembl/Homo", "regulatory: ensembl/homo", "cytobands: ucsc/"):
        assert line in (tmp_path / "release.yml").read_text()
    assert "Add what is lacking" in result.stdout


def test_sources_are_listed_with_their_licences():
    assert "HGNC complete set. Licence: CC0 1.0" in oncomart("fetch", "--list").stdout
    assert oncomart("fetch").exit_code == 2
