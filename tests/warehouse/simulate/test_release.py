from dataclasses import replace

import pandas as pd
import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.roles import ROLES
from oncomart.warehouse.simulate import DEMO, FULL, output, simulate
from oncomart.warehouse.simulate.sizes import SCALED, sizes_for
from tests.manifests import load_manifest

TINY = replace(
    DEMO,
    coding_genes=200,
    screened_genes=100,
    cancer_genes=20,
    guides=420,
    damaging_genes=50,
    edges=900,
    second_network_edges=300,
    calls=2_000,
    tumours=20,
    untrained_tumours=2,
)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_manifest_says_simulated_and_fills_every_role_but_a_few(tmp_path):
    manifest = load_manifest(simulate(tmp_path, TINY, era="22Q2"))
    assert manifest.is_simulated
    assert "simulated" in manifest.name
    assert manifest.settings == {}
    assert {file.role for file in manifest.files} == ROLES.keys() - {
        "gene_notes",
        "gene_sets",
        "screens.paralogs",
        "screens.read_counts",
        "genomes.chain",
        "genomes.panels",
        "genomes.panel_matrix",
        "genomes.sequenced",
        "genomes.reference",
    }


def test_only_the_seed_changes_a_file(tmp_path, monkeypatch):
    whole = contents(simulate(tmp_path / "whole", TINY).parent)
    other = contents(simulate(tmp_path / "other", TINY, seed=1).parent)
    assert other["screens/AvanaLogfoldChange.csv"] != whole["screens/AvanaLogfoldChange.csv"]
    monkeypatch.setattr(output, "CELLS_PER_BLOCK", 10_000)
    parts = {}
    for section in ("screens", "genes", "genomes"):
        parts |= contents(simulate(tmp_path / section, TINY, sections=[section]).parent)
    differing = {name for name in whole if whole[name] != parts[name]}
    assert differing == {"release.yml", output.RECORD}


def test_files_have_exactly_the_sizes_asked_for(tmp_path):
    simulate(tmp_path, TINY, era="25Q2")

    def read(name, **options):
        return pd.read_csv(tmp_path / name, index_col=0, **options)

    assert read("screens/AvanaLogfoldChange.csv").shape == (420, 264)
    assert read("screens/ScreenGeneEffect.csv").shape == (120 + 60, 100)
    assert read("screens/OmicsSomaticMutationsMatrixDamaging.csv").shape[1] == 5 + 50
    rnai = read("screens/D2_combined_gene_dep_scores.csv")
    assert rnai.shape == (100, 84)
    assert rnai.isna().mean(axis=None) == pytest.approx(0.3, abs=0.015)
    network = read("genes/BIOGRID-ORGANISM-Homo_sapiens-simulated.tab3.txt", sep="\t").query(
        "`Experimental System Type` == 'physical' and `Organism ID Interactor B` == 9606"
    )
    edges = {frozenset(pair) for pair in network.filter(like="Entrez").to_numpy()}
    assert (len(edges), len(set().union(*edges)), set(map(len, edges))) == (900, 200, {2})
    mafs = (tmp_path / "genomes/calls").iterdir()
    assert sum(len(read(path, sep="\t", comment="#")) for path in mafs) == 2_000


def test_a_factor_scales_each_input_once():
    assert 2 * FULL.coding_genes + FULL.hotspot_genes + FULL.damaging_genes == 55_000
    assert sizes_for(1) == sizes_for("full") == FULL
    tenth = sizes_for("0.1")
    assert all(10 * getattr(tenth, name) == getattr(FULL, name) for name in SCALED)
    assert (tenth.lines, tenth.replicates, tenth.tumours) == (1_100, 2_400, 727)


@pytest.mark.parametrize(
    "options",
    [
        *({"scale": scale} for scale in ("huge", 0, "nan", 1e9)),
        {"seed": -1},
        {"era": "19Q1"},
        {"sections": []},
        {"mutation_format": "bam"},
        {"signal_sector": "genic"},
    ],
)
def test_a_wrong_option_is_refused_before_anything_is_written(tmp_path, options):
    with pytest.raises(OncomartError):
        simulate(tmp_path / "new", **options)
    assert not (tmp_path / "new").exists()


def test_an_earlier_simulation_is_replaced_whole_and_its_neighbours_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    simulate(tmp_path, TINY, sections=["screens"])
    simulate(tmp_path, TINY, sections=["genes"])
    names = {path.name for path in tmp_path.iterdir()} - {output.RECORD, "hgnc_complete_set.txt"}
    assert names == {"notes.txt", "genes", "truth", "release.yml"}


@pytest.mark.parametrize(
    "name", ["release.yml", "genes/evolution.tsv", "genes/mine.tsv", "screens"]
)
def test_a_users_file_or_edit_is_never_overwritten(tmp_path, name):
    simulate(tmp_path, TINY, sections=["genes"])
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(OncomartError, match=name):
        simulate(tmp_path, TINY, seed=1, sections=["genes"])
    assert contents(tmp_path) == before


def test_an_interrupted_simulation_leaves_the_earlier_one(tmp_path):
    simulate(tmp_path, TINY, sections=["genes"])
    before = contents(tmp_path)

    def interrupt(name, share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(tmp_path, TINY, seed=1, sections=["genes"], progress=interrupt)
    assert contents(tmp_path) == before
