"""CRISPR and RNAi screens, and what is known of their cell lines."""

from oncomart.warehouse.readers.base import Reader
from oncomart.warehouse.readers.screens import confounders, guides, maps, matrices, mutations
from oncomart.warehouse.readers.screens.gene_lists import (
    check_controls,
    check_related,
    read_controls,
    read_related,
)

_MATRIX = ("raw.matrix_genes", "raw.matrix_lines", "raw.matrix_kinds")

READERS = (
    *(
        Reader(f"screens.{role}", _MATRIX, matrices.read, matrices.check)
        for role in ("gene_effect", "second_crispr", "rnai", "expression", "copy_number")
    ),
    *(
        Reader(f"screens.{role}", ("raw.control_labels",), read_controls, check_controls)
        for role in ("common_essentials", "nonessentials")
    ),
    Reader("screens.mutations", (*_MATRIX, "raw.line_mutations"), mutations.read, mutations.check),
    Reader("screens.guide_lfc", ("raw.guide_lfcs", "raw.matrix_lines"), guides.read, guides.check),
    Reader("screens.confounders", ("raw.line_confounders",), confounders.read, confounders.check),
    Reader("screens.related_genes", ("raw.related_labels",), read_related, check_related),
    maps.MODELS.reader("screens.models"),
    maps.GUIDE_MAP.reader("screens.guide_map"),
    maps.REPLICATE_MAP.reader("screens.replicate_map"),
)
