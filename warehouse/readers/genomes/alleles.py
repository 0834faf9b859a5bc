"""One spelling of a variant, MAF's, whichever format it came in."""

import re
from functools import lru_cache
from typing import NamedTuple

NO_BASES = "-"
_BASES = re.compile("[ACGTN]*")


class Change(NamedTuple):
    shift: int
    """From the position as written to the first changed base, or the base before an insertion."""
    ref: str
    alt: str


@lru_cache(maxsize=1 << 16)
def change_of(ref: str, alt: str) -> Change | None:
    """The alleles without the bases that they share, or None if either is not made of bases."""
    old, new = ("" if allele == NO_BASES else allele.upper() for allele in (ref, alt))
    # `NA` is how R writes a missing allele.
    if not (_BASES.fullmatch(old) and _BASES.fullmatch(new)) or "NA" in (old, new):
        return None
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
