"""CRISPR and RNAi screens, and what is known of their cell lines."""

from oncomart.warehouse.readers.base import Reader
from oncomart.warehouse.readers.screens import confounders, guides, lists, matrices, mutations

_MATRIX = ("raw.matrix_genes", "raw.matrix_lines")

READERS = (
    *(
        Reader(f"screens.{role}", _MATRIX, matrices.read, matrices.check)
        for role in ("gene_effect", "second_crispr", "rnai", "expression", "copy_number")
    ),
    Reader("screens.mutations", (*_MATRIX, "raw.line_mutations"), mutations.read, mutations.check),
    Reader("screens.guide_lfc", ("raw.guide_lfcs", "raw.matrix_lines"), guides.read, guides.check),
    Reader("screens.confounders", ("raw.line_confounders",), confounders.read, confounders.check),
    lists.MODELS.reader("screens.models"),
    lists.GUIDE_MAP.reader("screens.guide_map"),
    lists.REPLICATE_MAP.reader("screens.replicate_map"),
    lists.CONTROLS.reader("screens.common_essentials"),
    lists.CONTROLS.reader("screens.nonessentials"),
    lists.RELATED_GENES.reader("screens.related_genes"),
)
