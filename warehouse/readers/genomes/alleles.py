"""One spelling of a variant, MAF's, whichever format it came in."""

import re
from functools import lru_cache
from typing import NamedTuple

NO_BASES = "-"
_BASES = re.compile("[ACGTN]*|-", re.IGNORECASE)
# A spanning deletion (ANNOVAR's `0`), a symbol such as <DEL>, or a breakend.
_SYMBOLIC = re.compile(r"[*0]|<.+>|.*[\[\]].*|\.[ACGTN]+|[ACGTN]+(\.|<.+>)", re.IGNORECASE)


class Change(NamedTuple):
    shift: int
    """From the position as written to the first changed base, or the base before an insertion."""
    ref: str
    alt: str


def is_bases(allele: str) -> bool:
    # `NA` is how R writes a missing allele.
    return bool(_BASES.fullmatch(allele)) and allele.upper() != "NA"


def is_symbolic(allele: str) -> bool:
    return bool(_SYMBOLIC.fullmatch(allele))


@lru_cache(maxsize=1 << 16)
def change_of(ref: str, alt: str) -> Change | None:
    """The alleles without the bases that they share, or None if either is not made of bases."""
    if not (is_bases(ref) and is_bases(alt)):
        return None
    old, new = ("" if allele == NO_BASES else allele.upper() for allele in (ref, alt))
    if not old or not new:
        return Change(0, old or NO_BASES, new or NO_BASES)
    # The end goes first, up to the anchor base: an allele of a multi-allelic record then lands
    # where it would in a record of its own.
    old, new = _without_shared_end(old, new, keep=1)
    shift = _n_shared(old, new)
    old, new = _without_shared_end(old[shift:], new[shift:], keep=0)
    return Change(shift - (not old and bool(new)), old or NO_BASES, new or NO_BASES)


def _without_shared_end(old: str, new: str, keep: int) -> tuple[str, str]:
    n_shared = _n_shared(old[keep:][::-1], new[keep:][::-1])
    return old[: len(old) - n_shared], new[: len(new) - n_shared]


def _n_shared(old: str, new: str) -> int:
    shortest = min(len(old), len(new))
    return next((at for at in range(shortest) if old[at] != new[at]), shortest)
