"""The file names and headers of DepMap's three layouts, each named after a release that has it."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Era:
    """`files` names each role's file; the other maps go from a header to the column it holds."""

    files: dict[str, str]
    models: dict[str, str]
    confounders: dict[str, str]
    guide_map: dict[str, str]
    replicate_map: dict[str, str]
    control_header: str
    by_screen: bool
    """Rows are screens of either library, mutations are matrices, and unused guides are listed."""
    by_sequencing: bool = False
    """Omics rows are sequencing runs, of which one per line is the default."""


_ACHILLES = Era(
    files={
        "models": "sample_info.csv",
        "gene_effect": "Achilles_gene_effect.csv",
        "guide_lfc": "Achilles_logfold_change.csv",
        "guide_map": "Achilles_guide_map.csv",
        "replicate_map": "Achilles_replicate_map.csv",
        "expression": "CCLE_expression.csv",
        "copy_number": "CCLE_gene_cn.csv",
        "confounders": "Achilles_metadata.csv",
        "common_essentials": "common_essentials.csv",
        "nonessentials": "nonessentials.csv",
    },
    models={
        "DepMap_ID": "model_id",
        "cell_line_name": "name",
        "stripped_cell_line_name": "name",
        "CCLE_Name": "ccle_name",
        "lineage": "lineage",
        "default_growth_pattern": "growth",
        "patient_id": "patient_id",
        "primary_disease": "disease",
        "Sanger_Model_ID": "sanger_id",
    },
    confounders={
        "DepMap_ID": "model_id",
        "cell_line_NNMD": "nnmd",
        "cas9_activity": "cas_activity",
    },
    guide_map={
        "sgrna": "guide",
        "genome_alignment": "alignment",
        "gene": "gene",
        "n_alignments": "n_alignments",
    },
    replicate_map={
        "replicate_ID": "replicate_id",
        "DepMap_ID": "model_id",
        "pDNA_batch": "batch",
        "passes_QC": "passes_qc",
    },
    control_header="gene",
    by_screen=False,
)

_SCREENS = Era(
    files={
        "models": "Model.csv",
        "gene_effect": "ScreenGeneEffect.csv",
        "guide_lfc": "AvanaLogfoldChange.csv",
        "guide_map": "AvanaGuideMap.csv",
        "replicate_map": "ScreenSequenceMap.csv",
        "expression": "OmicsExpressionProteinCodingGenesTPMLogp1.csv",
        "copy_number": "OmicsCNGene.csv",
        "confounders": "AchillesScreenQCReport.csv",
        "common_essentials": "AchillesCommonEssentialControls.csv",
        "nonessentials": "AchillesNonessentialControls.csv",
    },
    models={
        "ModelID": "model_id",
        "PatientID": "patient_id",
        "CellLineName": "name",
        "StrippedCellLineName": "name",
        "OncotreeLineage": "lineage",
        "GrowthPattern": "growth",
        "CCLEName": "ccle_name",
        "OncotreePrimaryDisease": "disease",
        "SangerModelID": "sanger_id",
    },
    confounders={
        "ScreenID": "primary_screen",
        "ScreenNNMD": "nnmd",
        "PassesQC": "passes_qc",
        "ModelConditionID": "condition_id",
        "ModelID": "model_id",
        "Library": "library",
        "CasActivity": "cas_activity",
    },
    guide_map={
        "sgRNA": "guide",
        "GenomeAlignment": "alignment",
        "Gene": "gene",
        "nAlignments": "n_alignments",
        "DropReason": "drop_reason",
        "UsedByChronos": "is_used",
    },
    replicate_map={
        "SequenceID": "replicate_id",
        "ScreenID": "primary_screen",
        "pDNABatch": "batch",
        "Replicate": "letter",
        "ModelID": "model_id",
        "ModelConditionID": "condition_id",
        "Library": "library",
        "PassesQC": "passes_qc",
    },
    control_header="Gene",
    by_screen=True,
)

ERAS = {
    "22Q2": _ACHILLES,
    "24Q4": _SCREENS,
    "25Q2": replace(
        _SCREENS,
        files=_SCREENS.files
        | {
            "expression": "OmicsExpressionTPMLogp1HumanProteinCodingGenes.csv",
            "copy_number": "OmicsCNGeneWGS.csv",
        },
        by_sequencing=True,
    ),
}
