import numpy as np
import pandas as pd
import pytest

from oncomart.warehouse.errors import InputErrors
from tests.dbt.screens.screen_files import build, write_release

EFFECTS = ",KRAS,BRAF,MYC\nACH-1,1,2,3\nACH-2,4,5,7\n"
PROFILES = ["intermediate.effect_profiles"]


def faults(folder, tables, **roles):
    with pytest.raises(InputErrors) as raised:
        build(write_release(folder, **roles), tables)
    return {error.file.name: error.problem for error in raised.value.errors}


def test_a_line_held_twice_is_refused_under_any_of_its_names(tmp_path):
    found = faults(
        tmp_path,
        ["intermediate.model_axis"],
        models="ModelID,CellLineName\nACH-1,HeLa\n",
        gene_effect=",KRAS\nACH-1,1\n\nACH-2,2\nACH-1,1\n",
        expression=",HeLa,ACH-1\nKRAS,1,2\n",
        second_crispr=",KRAS\nSC-1.KY01,1\nSC-1.KY02,1\nSC-1.KY02,1\n",
    )
    assert found["gene_effect.csv"].startswith("ACH-1 is there twice, in lines 2 and 5")
    assert "in columns 2 and 3 (as ACH-1 and HeLa)" in found["expression.csv"]
    assert found["second_crispr.csv"].startswith("SC-1.KY02 is there twice")


def test_files_that_match_nothing_are_refused(tmp_path):
    found = faults(
        tmp_path,
        ["intermediate.screens_dropped", "intermediate.counted_guides"],
        gene_effect=EFFECTS,
        rnai=",A673_BONE\nKRAS,1\n",
        expression=",Zfp1,Gm123\nACH-1,1,2\n",
        nonessentials="Zfp1\n",
        confounders="line,depth\nelsewhere,1\n",
    )
    assert "A673_BONE" in found["rnai.csv"]
    assert "a models file" in found["rnai.csv"]
    assert "none of its genes" in found["expression.csv"]
    assert set(found) == {"rnai.csv", "expression.csv", "nonessentials.csv", "confounders.csv"}


def test_maps_of_another_release_are_refused(tmp_path):
    found = faults(
        tmp_path,
        ["intermediate.screens_dropped", "intermediate.counted_guides"],
        gene_effect=EFFECTS,
        models="ModelID\nACH-9\n",
        guide_lfc=",r1\ng1,1\n",
        guide_map="sgRNA,Gene\ng2,KRAS\n",
        replicate_map="replicate_ID,DepMap_ID\nr2,ACH-1\n",
    )
    assert "replicate_map of the same release" in found["guide_lfc.csv"]
    assert "another library" in found["guide_map.csv"]
    assert "none of its cell lines" in found["models.csv"]


def test_a_copy_is_no_second_dataset(tmp_path):
    turned = ",ACH-2,ACH-1\nMYC,7,3\n673,5,2\nKRAS,4.0001,1\n"
    found = faults(tmp_path, PROFILES, gene_effect=EFFECTS, second_crispr=turned)
    assert "same measurements as gene_effect.csv in 2 of the 2 lines" in found["second_crispr.csv"]


def test_project_score_is_refused_beside_the_file_that_contains_it(tmp_path):
    found = faults(
        tmp_path,
        PROFILES,
        gene_effect={"CRISPRGeneEffect.csv": EFFECTS},
        second_crispr={"gene_effect.csv": ",KRAS,BRAF,MYC\nACH-1,0,1,9\n"},
    )
    assert "Project Score, whose screens CRISPRGeneEffect.csv already" in found["gene_effect.csv"]


def test_a_reanalysis_is_refused_and_a_faithful_repeat_is_not(tmp_path):
    random = np.random.default_rng(0)
    genes, lines = ["KRAS", *(f"G{n}" for n in range(399))], [f"ACH-{n}" for n in range(30)]
    truth = random.normal(size=(30, 400)) * (np.arange(400) < 150)
    noise, other_noise = random.normal(scale=0.1, size=(2, 30, 400))

    def text(values):
        return pd.DataFrame(values, lines, genes).to_csv()

    primary, repeat = text(truth + noise), text(truth + other_noise)
    tables = build(write_release(tmp_path, gene_effect=primary, second_crispr=repeat), PROFILES)
    assert tables.sql("select count(*) from intermediate.effect_profiles").fetchall()[0] == (800,)

    reanalysis = text(2 * (truth + noise) + other_noise - 0.3)
    found = faults(tmp_path, PROFILES, gene_effect=primary, second_crispr=reanalysis)
    assert "same measurements" in found["second_crispr.csv"]
