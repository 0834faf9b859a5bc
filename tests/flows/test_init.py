import pytest
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.flows.pipeline.inputs import check_inputs
from oncomart.warehouse.errors import InputError


def init(*arguments):
    return CliRunner().invoke(build_app(), ["init", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "hgnc.tsv").write_text("HGNC ID\tApproved symbol\nHGNC:6407\tKRAS\n")
    (tmp_path / "CRISPRGeneEffect.csv").write_text(",KRAS (3845)\nACH-000001,-0.5\n")
    return tmp_path


def test_writes_a_manifest_that_passes_the_check(folder):
    assert "Next:\n  oncomart refresh" in init(folder).stdout
    manifest, _ = check_inputs(folder / "release.yml")
    assert [file.role for file in manifest.files] == ["gene_names", "screens.gene_effect"]


def test_never_overwrites(folder):
    (folder / "release.yml").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        init(folder)
    assert init(folder, "--print").stdout.startswith("# Written by")
    assert (folder / "release.yml").read_text() == "mine"


@pytest.mark.parametrize(("name", "cause"), [(".", "is recognised"), ("absent", "no such folder")])
def test_writes_nothing_without_files(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        init(tmp_path / name)
    assert not list(tmp_path.iterdir())
