"""What each DepMap era, Chronos and users call a column. The first name that a file has wins.

Case, spaces and underscores do not matter, so `PassesQC` also stands for `passes_QC`.
"""

from collections.abc import Sequence

from oncomart.warehouse.readers.tables import header_key

LINE = (
    *("ModelID", "DepMap_ID", "Broad_ID"),
    *("cell_line_name", "cell_line", "cell_line_id", "line", "model", "sample", "sample_id"),
)
SCREEN = ("ScreenID",)
REPLICATE = ("SequenceID", "replicate_ID", "replicate")
LIBRARY = ("Library",)
PASSES_QC = ("PassesQC",)
IS_DEFAULT = ("IsDefaultEntryForModel",)
OMICS_PROFILE = ("SequencingID", "ProfileID", "ModelConditionID", "IsDefaultEntryForMC")

CCLE_NAME = ("CCLEName",)
STRIPPED_NAME = ("StrippedCellLineName",)
GROWTH_PATTERN = ("GrowthPattern", "default_growth_pattern", "culture_type")

GUIDE = ("sgRNA", "guide", "guide_id", "Construct Barcode")
SYMBOL = ("Gene", "HugoSymbol", "symbol", "gene_symbol", "gene_name")
GENE_ID = ("EntrezGeneID", "entrez_id", "entrez", "gene_id", "ensembl_id", "ensembl_gene_id")
GENE = (*SYMBOL, *GENE_ID)


def places(header: Sequence[str], names: Sequence[str]) -> list[int]:
    """The columns of `header` that have one of `names`, best name first."""
    cells = [header_key(cell) for cell in header]
    wanted = dict.fromkeys(header_key(name) for name in names)
    return [place for name in wanted for place, cell in enumerate(cells) if cell == name]
