"""Which partner of a fusion is the 5' one, where a table's remarks say so.

cBioPortal's tables name the two genes in either order.
"""

import re
from collections import Counter
from collections.abc import Sequence

from oncomart.warehouse.readers.tables import Column

REMARKS = [
    Column(name.lower(), (name,), required=False)
    for name in ("Event_Info", "Annotation", "Comments")
]
Pair = tuple[str, str | None]
# The part that begins with exon 1 comes first. `exon 1 of B` is no statement about the gene before.
_FIRST_EXONS = r"exons? ?1(?: ?(?:-|to|through) ?\d+)?\b"
_HEAD = (
    r"\{{{gene}:",
    rf"(?<![\w-]){{gene}} (?:\(NM_[\d.]+\) )?{_FIRST_EXONS}(?! ?-| to \d| of )",
    rf"{_FIRST_EXONS} of {{gene}}(?![\w-])",
)


def in_order(pairs: Sequence[Pair], remarks: Sequence[str]) -> list[Pair]:
    """A row without a statement follows the other rows of its two genes, if those agree."""
    stated = [_stated(pair, text) for pair, text in zip(pairs, remarks, strict=True)]
    votes = Counter(stated)
    ordered: list[Pair] = []
    for (first, second), own in zip(pairs, stated, strict=True):
        if own is None and second and votes[second, first] and not votes[first, second]:
            ordered.append((second, first))
        else:
            ordered.append(own or (first, second))
    return ordered


def _stated(pair: Pair, text: str) -> Pair | None:
    first, second = pair
    if second is None or not text:
        return None
    is_first, is_second = (
        any(re.search(pattern.format(gene=re.escape(gene)), text) for pattern in _HEAD)
        for gene in (first, second)
    )
    if is_first == is_second:
        return None
    return pair if is_first else (second, first)
