"""What each DepMap era, Chronos and users call a column. The first name that a file has wins.

Case, spaces and underscores do not matter, so `PassesQC` also stands for `passes_QC`.
"""

from collections.abc import Sequence

from oncomart.warehouse.readers.genes.identifiers import (
    ENSEMBL_HEADERS,
    ENTREZ_HEADERS,
    SYMBOL_HEADERS,
)
from oncomart.warehouse.readers.tables import header_key

# These show `oncomart init` that a table is about cell lines.
KNOWN_LINE = ("ModelID", "DepMap_ID", "Broad_ID", "cell_line_name", "cell_line")
LINE = (
    *("ModelID", "DepMap_ID", "Broad_ID"),
    *("cell_line_name", "cell_line", "cell_line_id", "line", "model", "sample", "sample_id"),
)
SCREEN = ("ScreenID",)
REPLICATE = ("SequenceID", "replicate_ID", "replicate")
LIBRARY = ("Library",)
PASSES_QC = ("PassesQC",)
SCREEN_TYPE = ("ScreenType",)
IS_DEFAULT = ("IsDefaultEntryForModel", "IsDefaultEntry", "IsDefault")
OMICS_PROFILE = ("SequencingID", "ProfileID", "ModelConditionID", "IsDefaultEntryForMC")

CCLE_NAME = ("CCLEName",)
STRIPPED_NAME = ("StrippedCellLineName",)
GROWTH_PATTERN = ("GrowthPattern", "default_growth_pattern", "culture_type")

GUIDE = ("sgRNA", "guide", "guide_id", "Construct Barcode")
SYMBOL = ("Gene", *SYMBOL_HEADERS)
GENE_ID = (*ENTREZ_HEADERS, "Gene ID", *ENSEMBL_HEADERS)
GENE = (*SYMBOL, *GENE_ID)


def places(header: Sequence[str], names: Sequence[str]) -> list[int]:
    """The columns of `header` that have one of `names`, best name first."""
    cells = [header_key(cell) for cell in header]
    wanted = dict.fromkeys(header_key(name) for name in names)
    return [place for name in wanted for place, cell in enumerate(cells) if cell == name]
