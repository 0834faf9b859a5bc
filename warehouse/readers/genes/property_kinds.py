"""Tells numbers from categories, and both from identifiers, in a properties file."""

import re
from enum import Enum

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genes.identifiers import GENE_HEADERS
from oncomart.warehouse.readers.tables import MISSING_WORDS, header_key

MISSING_NUMBER = -9999
"""How the table of Safadi and others (2024) writes a missing value."""

MAX_CATEGORIES = 100
"""Text with more levels is a name or free text. Chromosome arms, with 48, still count."""

_MISSING_NUMBERS = rf"^{MISSING_NUMBER}([.,]0+)?$"
# Wider than what parses, so that `1,234,567`, `12%` and `Inf` are refused and not made categories.
_LIKE_A_NUMBER = r"(?i)^[-+−(]?([\d.,' ]*\d[.,]?(e[-+]?\d+)? ?[%)]?|inf(inity)?)$"  # noqa: RUF001
_CHROMOSOME = r"^(\d\d?|X|Y|MT?)$"
_IDENTIFIER_KEYS = {
    *map(header_key, GENE_HEADERS),
    *("", "id", "name", "description", "transcript", "uniprot", "refseq", "index", "unnamed:0"),
    *("hgnc", "omim", "mim", "pmid", "alias", "aliases", "synonyms", "transcriptid"),
}
_IDENTIFIER_HEADER = re.compile(r"(?i)[\s_.\-](ids?|accession)$")
_ACCESSION = r"^(ENS[A-Z]*[GTP]\d+|HGNC:\d+|[NX][MPR]_\d+)(\.\d+)?$"


class Kind(Enum):
    NUMBER = "number"
    CATEGORY = "category"
    IDENTIFIER = "identifier"


def is_identifier_header(header: str) -> bool:
    """NCBI IDs are numbers, and low ones belong to long-studied genes: they would leak."""
    return header_key(header) in _IDENTIFIER_KEYS or bool(_IDENTIFIER_HEADER.search(header))


def kind_of(cells: pa.Array, is_categorical: bool) -> Kind:
    """A column that is mostly numbers is numeric, so that stray text in it is an error."""
    present = cells.filter(pc.invert(_is_missing(cells, MISSING_WORDS)))
    levels = present.unique()
    if not is_categorical and (_is_half_numbers(present) or _is_half_numbers(levels)):
        is_chromosome = _all_like(levels, _CHROMOSOME) and not _all_like(levels, _LIKE_A_NUMBER)
        return Kind.CATEGORY if is_chromosome else Kind.NUMBER
    if len(levels) > MAX_CATEGORIES or (len(levels) and _all_like(levels, _ACCESSION)):
        return Kind.IDENTIFIER
    return Kind.CATEGORY


def as_numbers(numbers: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(numbers, MISSING_NUMBER), None, numbers)


def as_categories(cells: pa.Array) -> pa.Array:
    """`None` is a fair level, and so is the `-` of a strand."""
    levels = {"none", "-"} if pc.any(pc.equal(cells, "+")).as_py() else {"none"}
    missing = tuple(word for word in MISSING_WORDS if word not in levels)
    return pc.if_else(_is_missing(cells, missing), pa.scalar(None, pa.string()), cells)


def _is_missing(cells: pa.Array, words: tuple[str, ...]) -> pa.Array:
    text = pc.ascii_lower(cells.fill_null(""))
    return pc.or_(pc.is_in(text, pa.array(words)), pc.match_substring_regex(text, _MISSING_NUMBERS))


def _is_half_numbers(cells: pa.Array) -> bool:
    return 2 * pc.match_substring_regex(cells, _LIKE_A_NUMBER).true_count >= len(cells)


def _all_like(cells: pa.Array, pattern: str) -> bool:
    return pc.match_substring_regex(cells, pattern).false_count == 0
