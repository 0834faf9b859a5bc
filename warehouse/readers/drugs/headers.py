"""What GDSC, PRISM, CTRP and users call a column. The first name that a file has wins."""

from oncomart.warehouse.readers.screens import headers

DRUG_ID = (
    *("DRUG_ID", "column_name", "broad_id", "broad_id_trimmed", "IDs"),
    *("compound_id", "master_cpd_id"),
)
# `name` alone could be a cell line's, so it shows nobody that a table is about drugs.
KNOWN_DRUG_NAME = ("DRUG_NAME", "drug", "compound_name", "compound", "cpd_name")
DRUG_NAME = (*KNOWN_DRUG_NAME, "name", "treatment")
TARGETS = (
    *("Gene Target", "GeneSymbolOfTargets", "gene_symbol_of_protein_target", "repurposing_target"),
    *("target", "targets", "PUTATIVE_TARGET"),
)
MECHANISM = ("moa", "mechanism", "TARGET_PATHWAY", "PATHWAY_NAME", "Pathway")
SCREEN = ("DATASET", "VERSION", "screen_id", "screen")
DOSE = ("dose", "concentration")

# A table may name each line in several of these ways, the surest first.
LINE = (
    ("ModelID", "DepMap_ID"),
    ("SANGER_MODEL_ID",),
    ("COSMIC_ID",),
    headers.CCLE_NAME,
    ("CELL_LINE_NAME", "cell_line", "cell_line_id", "ccl_name", "line", "model", "sample"),
)
ANY_LINE = tuple(name for names in LINE for name in names)
# PRISM gives an IC50 only where the curve crosses one half, so its AUC comes first.
KNOWN_MEASURE = (
    *("LN_IC50", "AUC", "area_under_curve", "log2_auc", "AAC", "ActArea", "DSS"),
    *("log_IC50", "log2_IC50", "log10_IC50", "pIC50", "IC50", "IC50 (uM)", "IC50 (nM)"),
    *("GI50", "EC50", "viability", "inhibition"),
)
MEASURE = (*KNOWN_MEASURE, "LFC", "logfold_change", "Z_SCORE", "response", "value")
