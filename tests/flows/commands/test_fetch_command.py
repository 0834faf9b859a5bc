"""The built-in sources, served by a mock."""

import pytest
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.flows.pipeline.inputs import check_inputs
from oncomart.warehouse.errors import OncomartError
from tests.manifests import load_manifest
from tests.warehouse.fetch.mock_sources import mock_sources


def oncomart(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def sources(tmp_path_factory, demo_inputs):
    with mock_sources(tmp_path_factory.mktemp("sources"), demo_inputs) as catalogue:
        yield catalogue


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


@pytest.mark.parametrize(
    "names",
    [
        ("grch37", "chains"),
        ("chains", "grch38"),
        ("notes", "gdsc", "prism", "signatures-grch37"),
    ],
)
def test_sources_that_belong_together_are_fetched_in_any_order_and_twice(sources, tmp_path, names):
    for is_repeat in (False, True):
        for name in names:
            said = oncomart("fetch", name, tmp_path, "--sources", sources).stdout
            assert ("Files downloaded: 0" in said) == is_repeat


def test_two_builds_are_not_mixed(sources, tmp_path):
    oncomart("fetch", "grch37", tmp_path, "--sources", sources)
    with pytest.raises(OncomartError, match="must not be mixed"):
        oncomart("fetch", "grch38", tmp_path, "--sources", sources)


def test_sources_are_listed_with_their_licences():
    assert "HGNC complete set. Licence: CC0 1.0" in oncomart("fetch", "--list").stdout
    assert oncomart("fetch").exit_code == 2
