"""One small, untidy release in DepMap's layout, with every value worked out by hand."""

import pytest

from tests.dbt.screens.screen_files import (
    BRAF,
    EGFR,
    HRAS,
    KRAS,
    MYC,
    NRAS,
    SEPTIN2,
    TP53,
    build,
    dropped,
    lookup,
    write_release,
)
from tests.support import build_tables

A, B, C, D, E = (f"ACH-00000{n}" for n in range(1, 6))

FILES = {
    "models": """
        ModelID,PatientID,CellLineName,OncotreeLineage,GrowthPattern,CCLEName
        ACH-000001,PT-1,TT,Thyroid,Adherent,TT_THYROID
        ACH-000002,PT-1,TT,Esophagus,adherent,TT_OESOPHAGUS
        ACH-000003,NA,,Skin,Suspension,A375_SKIN
        ACH-000003,NA,,Skin,Suspension,A375_SKIN
        ACH-000004,PT-4,A673,Bone,Suspension,A673_BONE
        ACH-000005,PT-5,HeLa,Cervix,Adherent,HELA_CERVIX
        """,
    "gene_effect": """
        ,KRAS (3845),KRAS,2-Sep (4735),1-Mar,RAS,NOVEL (999),TP53,tp53,MYC,MYC,ERBB1,BRAF
        SC-000001.AV01,-1,9,0.5,9,9,0.25,1,2,3,3,,
        SC-000001.AV02,-2,9,,9,9,0.25,1,2,3,3,,
        SC-000002.AV01,-3,9,1,9,9,0.25,1,2,4,4,,
        SC-000003.CD01,NA,9,2,9,9,0.25,1,2,5,5,,
        SC-000001.KY01,-7,9,4,9,9,,1,2,6,6,8,
        """,
    "rnai": """
        ,TT_OESOPHAGUS,A673_BONE,GONE_LUNG
        KRAS (3845),-0.5,NA,1
        NRAS&HRAS (4893&3265),1,1,1
        ENSG00000157764.12,,0.75,1
        """,
    "guide_map": """
        sgRNA,GenomeAlignment,Gene,nAlignments,UsedByChronos,DropReason
        g1,chr12_25245350_+,KRAS (3845),1.0,True,
        g2,chr1_114713908_-,NRAS (4893),3.0,True,
        g2,chr1_114713999_-,NRAS (4893),3.0,True,
        g2,chr11_533874_-,HRAS (3265),3.0,True,
        g3,chr7_140753336_+,BRAF (673),1.0,False,guide_dropped_by_ceres
        g4,chr7_55191822_+,NA,2.0,True,
        g4,chr7_140753000_+,BRAF (673),2.0,True,
        """,
    "replicate_map": """
        SequenceID,ScreenID,ModelID,Library,PassesQC
        a1,SC-000001.AV01,ACH-000001,Avana,True
        a2,SC-000001.AV01,ACH-000001,Avana,True
        a3,SC-000001.AV02,ACH-000001,Avana,True
        a4,SC-000001.AV02,ACH-000001,Avana,False
        b1,SC-000002.AV01,ACH-000002,Avana,True
        b2,SC-000002.AV01,ACH-000002,Avana,True
        k1,SC-000001.KY01,ACH-000001,KY,True
        p,pDNA,pDNA,Avana,True
        """,
    "guide_lfc": """
        ,b1,a1,a2,a3,a4,p,b2,stray
        g1,1,-1,-8,-2,99,99,2,99
        g2,,1,,2,99,99,4,99
        g2,,1,,2,99,99,4,99
        g3,1,1,1,1,1,1,1,1
        g4,,,5,,99,99,,99
        g5,1,1,1,1,1,1,1,1
        """,
    "expression": """
        ,SequencingID,IsDefaultEntryForModel,ModelID,ModelConditionID,IsDefaultEntryForMC,KRAS (3845),MYC (4609)
        0,CDS-1,No,ACH-000001,MC-1,Yes,9,9
        1,CDS-2,Yes,ACH-000001,MC-2,Yes,1.5,
        2,CDS-3,Yes,ACH-000005,MC-3,Yes,2.5,3
        """,  # noqa: E501
    "copy_number": """
        symbol,entrez_id,ACH-000002,ACH-000001
        2-Sep,4735.0,2,1
        """,
    "mutations": {
        "CCLE_mutations.csv": """
            Hugo_Symbol,Entrez_Gene_Id,Variant_Classification,DepMap_ID,isDeleterious,isTCGAhotspot
            KRAS,3845,Missense_Mutation,ACH-000001,False,True
            TP53,7157,Nonsense_Mutation,ACH-000001,True,True
            TP53,7157,Frame_Shift_Del,ACH-000001,True,False
            MYC,0,Missense_Mutation,ACH-000003,False,False
            KRAS,3845,Silent,ACH-000002,False,False
            """,
        "OmicsSomaticMutationsMatrixDamaging.csv": """
            ,TP53 (7157)
            ACH-000001,0
            ACH-000004,2
            """,
    },
    "confounders": """
        ScreenID,ScreenNNMD,PassesQC,ModelID,ModelConditionID,Library,CasActivity
        SC-000001.AV01,-4,True,ACH-000001,MC-1,Avana,50
        SC-000001.AV02,-6,True,ACH-000001,MC-2,Avana,
        SC-000001.KY01,-20,True,ACH-000001,MC-3,KY,10
        SC-000002.AV01,-3,True,ACH-000002,MC-4,Avana,70
        SC-000002.AV02,-1,False,ACH-000002,MC-5,Avana,10
        SC-000003.CD01,-2,True,ACH-000003,MC-6,Humagne-CD,
        SC-000005.AV01,-2,True,ACH-000005,MC-7,Avana,10
        """,
    "common_essentials": "Essentials\nMYC (4609)\nMYC\nNOVEL (999)\nUNHEARD\n",
    "nonessentials": "HRAS\n7157\n",
    "related_genes": "target,partner\nKRAS,BRAF\nBRAF,KRAS\nMYC,MYC\nKRAS,RAS\n",
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return build(write_release(tmp_path_factory.mktemp("depmap"), **FILES))


def effects(tables, dataset):
    query = f"select gene_id, model_id, effect from core.gene_effects where dataset = '{dataset}'"
    return lookup(tables, query)


def features(tables, kind):
    query = f"select gene_id, model_id, value from core.model_features where kind = '{kind}'"
    return lookup(tables, query)


def test_a_line_with_several_screens_gets_their_median(tables):
    primary = effects(tables, "primary")
    assert (primary[KRAS, A], primary[SEPTIN2, A], primary[KRAS, B]) == (-1.5, 0.5, -3)
    assert (KRAS, C) not in primary


def test_ky_screens_become_the_second_dataset(tables):
    second = {(KRAS, A): -7, (SEPTIN2, A): 4, (MYC, A): 6, (EGFR, A): 8}
    assert effects(tables, "second_crispr") == second
    assert effects(tables, "primary")[MYC, C] == 5


def test_genes_are_kept_once_or_counted(tables):
    query = "select gene_id from intermediate.effect_profiles where dataset = 'primary'"
    assert sorted(tables.sql(query).fetchall()) == [(KRAS,), (MYC,), (SEPTIN2,), ("NCBIGene:999",)]
    assert dropped(tables, "gene_effect") == {
        "gene also held under a more trusted name (columns)": 1,
        "gene held twice with different values (columns)": 2,
        "gene repeated with the same values (columns)": 1,
        "gene with no value (columns)": 1,
        "previous symbol of several genes (columns)": 1,
        "spreadsheet damage: a symbol turned into a date or number (columns)": 1,
    }


def test_a_gene_that_hgnc_lacks_keeps_its_own_names(tables):
    query = "select gene_id, symbol, entrez_id from intermediate.screened_genes where not in_hgnc"
    assert tables.sql(query).fetchall() == [("NCBIGene:999", "NOVEL", 999)]


def test_demeter2_is_mapped_through_ccle_names(tables):
    assert effects(tables, "rnai") == {(KRAS, B): -0.5, (BRAF, D): 0.75}
    assert dropped(tables, "rnai") == {
        "several genes": 1,
        "line in neither the models file nor gene_effect (columns)": 1,
    }


def test_lines_are_keyed_on_their_id(tables):
    query = "select model_id, [name, lineage, patient_id] from core.models where is_screened"
    assert lookup(tables, query) == {
        A: ["TT", "Thyroid", "PT-1"],
        B: ["TT", "Esophagus", "PT-1"],
        C: [C, "Skin", None],
        D: ["A673", "Bone", "PT-4"],
    }
    assert dropped(tables, "models") == {"repeated row": 1}


def test_profiles_follow_the_axis(tables):
    assert lookup(tables, "from intermediate.model_axis") == {A: 0, B: 1, C: 2, D: 3}
    profiles = lookup(tables, "select dataset, gene_id, effects from intermediate.effect_profiles")
    assert profiles["primary", KRAS] == [-1.5, -3, None, None]
    assert profiles["rnai", BRAF] == [None, None, None, 0.75]


def test_a_genes_rows_are_stored_together(tmp_path):
    manifest = write_release(tmp_path, **FILES)
    for stem in ("effect", "feature"):
        tables = build_tables(manifest, f"storage.{stem}_keys", f"storage.{stem}_cells")
        gene_of = dict(
            tables.sql(f"select profile_key, gene_id from storage.{stem}_keys").fetchall()
        )
        stored = tables.sql(f"select profile_key from storage.{stem}_cells").fetchall()
        genes = [gene_of[key] for (key,) in stored]
        assert genes == sorted(genes) != []


def test_a_guide_is_the_median_of_the_replicates_that_pass(tables):
    assert lookup(tables, "select guide, model_id, lfc from core.guide_effects") == {
        ("g1", A): -2,
        ("g1", B): 1.5,
        ("g2", A): 1.5,
        ("g2", B): 4,
        ("g4", A): 5,
    }


def test_failed_replicates_plasmid_and_unused_guides_are_counted(tables):
    assert dropped(tables, "guide_lfc") == {
        "replicate that fails QC (columns)": 1,
        "plasmid, or replicate of no line (columns)": 1,
        "not in the replicate map (columns)": 1,
        "guide marked as unused": 1,
        "guide not in the guide map": 1,
        "guide repeated with the same values": 1,
    }
    assert dropped(tables, "replicate_map") == {
        "replicate that fails QC": 1,
        "plasmid, or replicate of no line": 1,
        "replicate not in guide_lfc": 1,
    }
    assert dropped(tables, "guide_map") == {"guide marked as unused": 1, "no gene named": 1}


def test_the_guide_map_has_one_row_per_guide_and_gene(tables):
    assert lookup(tables, "select guide, gene_id, total_alignments from core.guide_map") == {
        ("g1", KRAS): 1,
        ("g2", NRAS): 3,
        ("g2", HRAS): 3,
        ("g4", BRAF): 2,
    }
    arms = {KRAS: "12p", NRAS: "1p", HRAS: "11p", BRAF: "7q"}
    assert lookup(tables, "from intermediate.guide_gene_arms") == arms


def test_only_default_omics_rows_count_and_unscreened_lines_stay(tables):
    assert features(tables, "expression") == {(KRAS, A): 1.5, (KRAS, E): 2.5, (MYC, E): 3}
    assert dropped(tables, "expression") == {"not the line's default omics profile": 1}


def test_a_damaged_symbol_is_recovered_through_the_id_beside_it(tables):
    assert features(tables, "copy_number") == {(SEPTIN2, A): 1, (SEPTIN2, B): 2}


def test_a_long_file_leaves_out_silent_changes_and_absent_lines_are_unmeasured(tables):
    query = "select source, gene_id, measurements from features.omics_profiles"
    assert lookup(tables, f"{query} where kind = 'mutation'") == {
        ("hotspot", KRAS): [1, 0, 0, None],
        ("hotspot", TP53): [1, 0, 0, None],
        ("damaging", TP53): [1, 0, 0, None],
        ("mutation", MYC): [0, 0, 1, None],
        ("damaging_2", TP53): [0, None, None, 2],
    }
    assert dropped(tables, "mutations") == {"silent change": 1}


def test_mutation_files_combine_to_their_largest_value(tables):
    mutations = features(tables, "mutation")
    assert [mutations.get((TP53, line)) for line in (A, B, C, D, E)] == [1, 0, 0, 2, None]


def test_confounders_describe_the_primary_screens_that_pass(tables):
    query = "select confounder, map(list(model_id), list(value)) from features.model_confounders"
    assert lookup(tables, f"{query} group by all") == {
        "nnmd": {A: -5, B: -3, C: -2},
        "cas9_activity": {A: 50, B: 70},
        "library=avana": {A: 1, B: 1, C: 0},
        "growth_pattern=adherent": {A: 1, B: 1, C: 0},
    }
    assert dropped(tables, "confounders") == {
        "screen of the second dataset": 1,
        "screen that fails QC": 1,
        "line not in the primary dataset": 1,
    }


def test_gene_lists_with_or_without_a_header(tables):
    assert lookup(tables, "from core.control_genes") == {
        MYC: "common_essential",
        "NCBIGene:999": "common_essential",
        HRAS: "nonessential",
        TP53: "nonessential",
    }
    assert dropped(tables, "common_essentials") == {
        "listed before": 1,
        "gene in neither HGNC nor a matrix": 1,
    }
    assert lookup(tables, "from features.related_genes") == {KRAS: BRAF, BRAF: KRAS}
    assert sum(dropped(tables, "related_genes").values()) == 3
