"""The protein change in an annotator's cell."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.cuts import flags, holds, map_distinct

# With `p.` it may stand anywhere in the cell. Without, it is the whole cell, such as V600E,
# Val600Glu or 620_621insNEY. No codon's number begins with 0, as the digits of an ID do.
_CHANGE = (
    r"(?P<change>\bp\.[^,:;]+"
    r"|^\.?(?:[A-Z*]+|[A-Z][a-z]{2})[1-9][^:]*$"
    r"|^-?[1-9]\d*(?:_\d+)?(?:fs|ins|del|dup|[A-Z*]+>)[^:]*$)"
)
_ANNOVAR_ENTRY = re.compile(r"[^:,]+:[A-Za-z_]+(\d+)[^,]*:p\.[^,]+")


def protein_changes(cells: pa.Array) -> pa.Array:
    """As the file spells them, and NULL where a cell holds none."""
    if any(holds(cells, mark) for mark in ",:;%"):
        return _extracted(cells)
    # Most columns hold little else than plain changes, which need no search.
    is_other = pc.invert(pc.starts_with(cells, "p.").fill_null(True))
    return pc.replace_with_mask(cells, is_other, _extracted(cells.filter(is_other)))


def _extracted(cells: pa.Array) -> pa.Array:
    if holds(cells, ",") and (is_list := flags(pc.match_substring(cells, ","))).any():
        chosen = map_distinct(cells.filter(is_list), _of_oldest_transcript, pa.string())
        cells = pc.replace_with_mask(cells, pa.array(is_list), chosen)
    changes = pc.struct_field(pc.extract_regex(cells, _CHANGE), 0)
    return pc.replace_substring(changes, "%3D", "=") if holds(changes, "%") else changes


def _of_oldest_transcript(cell: str) -> str:
    """ANNOVAR lists every transcript and marks none as canonical.

    The lowest accession number stands in: a gene's main transcript was usually described first.
    """
    entries = _ANNOVAR_ENTRY.finditer(cell)
    oldest = min(entries, key=lambda entry: int(entry[1]), default=None)
    return oldest[0] if oldest else cell
