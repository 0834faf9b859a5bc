"""Users' own line names, and Chronos's layout."""

from tests.dbt.screens.screen_files import BRAF, KRAS, TP53, build, lookup, write_release

ODD = "Zoë's {{ line }}; 2"


def test_own_names_need_no_models_file_and_either_orientation_is_read(tmp_path):
    first, second = "ACGTACGTACGTACGTACGT", "TTTTACGTACGTACGTACGT"
    tables = build(
        write_release(
            tmp_path,
            gene_effect=f",007,{ODD}\nKRAS,1,2\nBRAF,3,4\n",
            second_crispr=f"my line,BRAF,KRAS\n{ODD},5,6\nother,7,8\n",
            expression=f",673,3845,7157\n007,1,2,3\n{ODD},4,5,6\n",
            guide_lfc=f",{first},{second}\nr1,1,2\nr2,2,\nbatch,9,9\n",
            guide_map=f"sgrna,gene\n{first},KRAS\n{second},KRAS\n{second},BRAF\n",
            replicate_map=f"sequence_ID,cell_line_name\nr1,{ODD}\nr2,{ODD}\nbatch,pDNA\n",
            mutations=f"""
                ModelID,Gene,ProteinChange
                007,TP53 (7157),p.R175H
                {ODD},TP53 (7157),p.R175R
                {ODD},KRAS (3845),p.G12=
                """,
            related_genes="KRAS\tBRAF\n",
            confounders=f'who;depth\n007;1,5\n"{ODD}";2,5\n',
        )
    )
    assert lookup(tables, "from core.gene_effects") == {
        ("primary", KRAS, "007"): 1,
        ("primary", KRAS, ODD): 2,
        ("primary", BRAF, "007"): 3,
        ("primary", BRAF, ODD): 4,
        ("second_crispr", BRAF, ODD): 5,
        ("second_crispr", KRAS, ODD): 6,
        ("second_crispr", BRAF, "other"): 7,
        ("second_crispr", KRAS, "other"): 8,
    }
    omics = lookup(tables, "select source, gene_id, measurements from features.omics_profiles")
    assert omics["expression", TP53] == [3, 6, None]
    assert omics["mutation", TP53] == [1, 0, None]
    assert ("mutation", KRAS) not in omics
    assert lookup(tables, "select guide, model_id, lfc from core.guide_effects") == {
        (first, ODD): 1.5,
        (second, ODD): 2,
    }
    alignments = "select distinct guide, n_alignments from core.guide_map"
    assert lookup(tables, alignments) == {first: 1, second: 2}
    assert lookup(tables, "from features.related_genes") == {KRAS: BRAF, BRAF: KRAS}
    confounders = {("007", "depth"): 1.5, (ODD, "depth"): 2.5}
    assert lookup(tables, "from features.model_confounders") == confounders
    assert set(lookup(tables, "select model_id, name from core.models")) == {"007", ODD, "other"}


def test_names_map_through_a_models_file_unless_they_repeat(tmp_path):
    manifest = write_release(
        tmp_path,
        models="""
            DepMap_ID,cell_line_name,stripped_cell_line_name,lineage
            ACH-1,A-549,A549,lung
            ACH-2,TT,TT,thyroid
            ACH-3,TT,TT,esophagus
            ACH-000009,B,B,bone
            """,
        gene_effect=",KRAS,BRAF\na549,1,\nTT,2,\nmine,3,\nach-7,4,\nMean,2.5,\n",
        second_crispr=",KRAS\nSC-000009.AV01,5\nSC-000009.KY01,6\n",
    )
    tables = build(manifest, ["core.gene_effects"])
    assert lookup(tables, "select dataset, model_id, effect from core.gene_effects") == {
        ("primary", "ACH-1"): 1,
        ("primary", "TT"): 2,
        ("primary", "mine"): 3,
        ("primary", "ACH-7"): 4,
        ("second_crispr", "ACH-000009"): 6,
    }
