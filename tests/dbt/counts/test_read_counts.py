import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

from oncomart.flows.pipeline.inputs import check_inputs, gather_inputs
from oncomart.warehouse.errors import InputErrors
from oncomart.warehouse.recognise import draft_manifest
from oncomart.warehouse.simulate import simulate
from tests.manifests import load_manifest
from tests.support import build_tables

TABLES = ("scores.screen_hits", "scores.screen_quality", "core.gene_effects", "core.guide_effects")


@pytest.fixture
def lab(tmp_path):
    """Without its drug screen, which `test_arms.py` builds."""
    simulate(tmp_path, sections=["screens"], read_counts=True)
    manifest = yaml.safe_load((tmp_path / "release.yml").read_text())
    rewrite(tmp_path, read_counts=manifest["screens"]["read_counts"][:1])
    shutil.rmtree(tmp_path / "screens/drug")
    return tmp_path


def rewrite(lab, **screens):
    manifest = yaml.safe_load((lab / "release.yml").read_text())
    manifest["screens"] |= screens
    (lab / "release.yml").write_text(yaml.safe_dump(manifest))
    return lab / "release.yml"


def test_counts_in_two_files_become_the_primary_dataset(lab):
    table = pd.read_csv(lab / "screens/counts.tsv", sep="\t")
    later = table.filter(like="SIMLAB06").columns
    table.drop(columns=later).to_csv(lab / "a.csv", index=False)
    table[["sgRNA", "gene", *later, "plasmid"]][::-1].to_csv(lab / "b.csv", index=False)
    beside = {"samples": "screens/samples.tsv", "library": "screens/library.tsv"}
    manifest = rewrite(lab, read_counts=[{"path": name, **beside} for name in ("a.csv", "b.csv")])
    db = build_tables(
        manifest,
        *TABLES,
        "core.guide_map",
        "intermediate.counts_dropped",
        "intermediate.count_warnings",
    )
    db.register("truth", pd.read_csv(lab / "truth/count_effects.tsv", sep="\t"))

    assert db.sql("""
        select dataset, count(*), corr(own.effect, truth.effect) > 0.95
        from core.gene_effects as own join truth using (gene_id, model_id) group by all
    """).fetchall() == [("primary", 6 * 1500, True)]
    false_share, amplified_share = db.sql("""
        select avg((truth.effect = 0)::int) filter (is_hit),
            avg(is_hit::int) filter (is_amplified and truth.effect = 0)
        from scores.screen_hits join truth using (gene_id, model_id)
    """).fetchall()[0]
    assert false_share < 0.07
    assert amplified_share < 0.05
    assert db.sql("""
        select distinct model_id, copy_number_correction, may_be_mislabelled
        from scores.screen_quality join scores.screen_hits using (model_id)
        where level = 'screen' and model_id[-1] in ('1', '3', '6') order by all
    """).fetchall() == [
        ("SIMLAB01", "copy_number", True),
        ("SIMLAB03", "copy_number", False),
        ("SIMLAB06", "positions", False),
    ]
    swaps = ("failed: closer to another line than to its own (replicates)", 2)
    assert db.sql("select reason, n_rows from intermediate.counts_dropped").fetchall() == [swaps]
    warned = db.sql("select subject from intermediate.count_warnings order by all").fetchall()
    assert warned == [("SIMLAB01_R3",), ("SIMLAB02_R3",)]
    lfcs = db.sql("from core.guide_effects join core.guide_map using (guide)").df()
    lfcs = lfcs[lfcs.model_id == "SIMLAB06"].set_index("guide").lfc
    plain = np.log2((table[later].sum(axis=1) + 1) / table.plasmid).set_axis(table.sgRNA)
    assert len(lfcs) == 6000
    assert lfcs.corr(plain) > 0.99


def test_beside_a_public_release_a_shared_line_has_two_profiles(lab):
    truth = pd.read_csv(lab / "truth/count_effects.tsv", sep="\t")
    planted = truth.pivot(index="model_id", columns="symbol", values="effect")
    public = pd.DataFrame([planted.max()] * 20, [f"PUBLIC{n}" for n in range(20)])
    public.loc["SIMLAB03"] = planted.loc["SIMLAB03"]
    public += np.random.default_rng(0).normal(0, 0.1, public.shape)
    public.rename_axis("ModelID").to_csv(lab / "public.csv")
    db = build_tables(rewrite(lab, gene_effect="public.csv"), *TABLES)
    assert db.sql("""
        select dataset, count(distinct model_id), count(*) filter (model_id = 'SIMLAB03')
        from core.gene_effects group by all order by all
    """).fetchall() == [("own", 6, 1500), ("primary", 21, 1500)]
    assert db.sql("select distinct dataset from core.guide_effects").fetchall() == [("own",)]
    hits = db.sql("from scores.screen_hits").df().merge(truth, on=["model_id", "symbol"])
    is_planted = (hits.kind == "selective") & (hits.effect_y < 0)
    assert hits.is_selective[is_planted].mean() > 0.8
    assert hits.is_selective[~is_planted].mean() < 0.005
    assert set(hits.dropna(subset="public_effect").model_id) == {"SIMLAB03"}


def test_a_changed_sheet_is_a_changed_input(lab):
    def fingerprint():
        return gather_inputs(*check_inputs(lab / "release.yml"), threads=1).fingerprint

    before, sheet = fingerprint(), lab / "screens/samples.tsv"
    sheet.write_text(sheet.read_text().replace("\tSIMLAB06", "\tSIMLAB09"))
    assert fingerprint() != before
    sheet.unlink()
    with pytest.raises(InputErrors, match=r"read_counts.samples`: there is no file"):
        fingerprint()


def test_depmaps_maps_may_stand_beside_the_counts(lab):
    maps = {"guide_map": "screens/library.tsv", "replicate_map": "screens/samples.tsv"}
    manifest, _ = check_inputs(rewrite(lab, read_counts=["screens/counts.tsv"], **maps))
    (file,) = manifest.files_of("screens.read_counts")
    assert file.companions == {key: lab / name for key, name in maps.items()}
    assert not manifest.files_of("screens.guide_map")


def drafted_options(folder):
    draft = draft_manifest(folder)
    (folder / "drafted.yml").write_text(draft.text)
    (file,) = load_manifest(folder / "drafted.yml").files_of("screens.read_counts")
    return dict(file.options), draft


def test_init_drafts_a_count_table_with_its_sheet_or_its_one_line(lab):
    options, draft = drafted_options(lab)
    library, sheet = lab / "screens/library.tsv", lab / "screens/samples.tsv"
    assert options == {"samples": sheet, "library": library}
    assert draft.is_ready

    sheet.unlink()
    options, draft = drafted_options(lab)
    assert "line" not in options
    assert not draft.is_ready
    assert "or a sheet as `samples`" in "".join(draft.notes)

    table = pd.read_csv(lab / "screens/counts.tsv", sep="\t")
    table.iloc[:, :6].to_csv(lab / "screens/counts.tsv", sep="\t", index=False)
    options, draft = drafted_options(lab)
    assert options == {"line": "SIMLAB01", "reference": ["plasmid"], "library": library}
    assert draft.is_ready
