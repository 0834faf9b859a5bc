"""Screens and names that must not become a line's values."""

import pytest

from oncomart.warehouse.errors import InputErrors
from tests.dbt.screens.screen_files import ACCOUNTS, KRAS, build, dropped, lookup, write_release

A, B = "ACH-000001", "ACH-000002"


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    manifest = write_release(
        tmp_path_factory.mktemp("left-out"),
        models="""
            ModelID,CellLineName,lineage
            ACH-000001,TT,Lung
            ACH-000002,TT,lung
            ModelID,CellLineName,lineage
            ACH-000003,C,Lung
            Total,3,
            """,
        gene_effect="""
            ,KRAS
            SC-000001.AV01,-1
            treated,-3
            SC-000900.AV01,-3
            SC-000901.AV01,-3
            SC-000902.AV01,-3
            SC-000002.AV01,-0.5
            SC-002875.AV01,-3
            sanger a,-2
            sanger b,-2.5
            """,
        replicate_map="""
            SequenceID,ScreenID,ModelID,ScreenType,Library,DrugTreated,ExcludeFromCRISPRCombined
            r1,SC-000001.AV01,ACH-000001,2DS,Avana,False,False
            r2,SC-000001.AV01,ACH-000001,2DS,Avana,False,True
            r3,treated,ACH-000001,2DS,Avana,True,False
            r4,SC-000900.AV01,ACH-000001,2DS,Avana,False,True
            r5,SC-000901.AV01,ACH-000001,2DD,Avana,,
            r6,SC-000902.AV01,ACH-000001,2DS,Avana,,
            k1,sanger a,ACH-000001,2DS,KY,,
            k2,sanger b,ACH-000002,2DS,ky,,
            """,
        confounders="""
            ScreenID,ModelID,CanInclude,ScreenNNMD
            SC-000001.AV01,ACH-000001,True,-5
            SC-000900.AV01,ACH-000001,True,-9
            SC-000902.AV01,ACH-000001,False,-9
            SC-000002.AV01,ACH-000002,True,-6
            """,
        guide_map="guide,gene\ng,KRAS\n",
        guide_lfc=",r1,r2,r3,r4,r5,r6\ng,-1,-3,-3,-3,-3,-3\n",
        expression="line,KRAS\nTT,1\nC,2\n",
    )
    wanted = ["core.models", "core.gene_effects", "core.guide_effects"]
    return build(manifest, [*wanted, "features.model_confounders", *ACCOUNTS])


def test_excluded_treated_and_unmapped_screens_are_counted_and_not_averaged_in(tables):
    assert lookup(tables, "from core.gene_effects where dataset = 'primary'") == {
        ("primary", KRAS, A): -1,
        ("primary", KRAS, B): -0.5,
    }
    assert dropped(tables, "gene_effect") == {
        "drug-treated screen": 2,
        "screen marked as excluded": 2,
        "screen that no file maps to a line": 1,
    }
    assert lookup(tables, "select model_id, lfc from core.guide_effects") == {A: -1}
    assert lookup(tables, "from features.model_confounders") == {(A, "nnmd"): -5, (B, "nnmd"): -6}


def test_a_library_is_one_in_any_case(tables):
    query = "select model_id, effect from core.gene_effects where dataset = 'second_crispr'"
    assert lookup(tables, query) == {A: -2, B: -2.5}


def test_totals_and_repeated_headers_are_no_lines_and_lineages_have_one_spelling(tables):
    lineages = lookup(tables, "select model_id, lineage from core.models")
    assert lineages == dict.fromkeys([A, B, "ACH-000003"], "Lung")
    assert dropped(tables, "models") == {"total, note or repeated header": 2}


def test_a_shared_name_is_given_as_the_reason(tables):
    assert dropped(tables, "expression") == {"name that several lines of the models file share": 1}


def test_screens_alone_are_refused_for_want_of_their_map(tmp_path):
    manifest = write_release(tmp_path, gene_effect=",KRAS\nSC-002875.AV01,-1\n")
    with pytest.raises(InputErrors, match="ScreenSequenceMap as replicate_map"):
        build(manifest, ["intermediate.screens_dropped", "intermediate.counted_guides"])
