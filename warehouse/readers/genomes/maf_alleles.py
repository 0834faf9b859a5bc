"""A table's two alleles, from the several ways in which tables write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.alleles import NO_BASES, is_bases, is_symbolic
from oncomart.warehouse.readers.genomes.cuts import Cut, distinct, flags, map_distinct
from oncomart.warehouse.readers.genomes.doubts import Doubts, word_key
from oncomart.warehouse.readers.tables import MISSING_WORDS

# The keys of the variant types and classes in which one allele has no bases.
_INSERTIONS = {"ins", "insertion", "frameshiftins", "inframeins"}
_DELETIONS = {"del", "deletion", "frameshiftdel", "inframedel"}


def alleles_of(rows: pa.RecordBatch, doubts: Doubts) -> dict[str, pa.Array]:
    """Each row's `ref`, `alt` and `position`, with NULL where the row does not tell."""
    own: dict[str, str] = doubts.file.options.get("alleles", {})
    seen: set[str | None] = set()

    def spelled(cells: pa.Array) -> pa.Array:
        texts, codes = distinct(cells)
        alleles = [_allele(own.get(text, text)) for text in texts.to_pylist()]
        seen.update(alleles)
        return pa.array(alleles, pa.string()).take(codes)

    ref, alt, kinds = rows["ref"], rows["alt"], rows["variant_type"]
    if "change" in rows.schema.names:
        parts = Cut(pc.replace_substring(rows["change"], "/", ">"), ">", 1)
        ref, alt = parts.at(0), parts.at(1)
    ref, alt = spelled(ref), spelled(alt)
    if rows["other_allele"].null_count < len(rows):
        alt = _changed(ref, spelled(rows["other_allele"]), alt, kinds)
    if ref.null_count or alt.null_count:
        ref, alt = (
            _or_no_bases(ref, alt, kinds, _INSERTIONS),
            _or_no_bases(alt, ref, kinds, _DELETIONS),
        )
    position = rows["position"]
    if any(_sign(text) for text in seen if text):
        ref, alt, position = _from_pileup(ref, alt, position)
    if odd := {text for text in seen if text and not (is_bases(text) or is_symbolic(text))}:
        for texts, codes in map(distinct, (ref, alt)):
            unknown = [text if text in odd else None for text in texts.to_pylist()]
            doubts.unknown("alleles", unknown, codes, rows["line"].to_numpy())
    return {"ref": ref, "alt": alt, "position": position}


def _allele(text: str) -> str | None:
    """Some write a dash for each base that is not there, and R reads a column of T as true."""
    if is_bases(text) and text:
        return text
    text = text.strip()
    if text and not text.strip(NO_BASES):
        return NO_BASES
    if text.lower() in MISSING_WORDS:
        return None
    if text.upper() == "TRUE":
        return "T"
    return text.rstrip(NO_BASES) if is_bases(text.rstrip(NO_BASES)) else text


def _from_pileup(ref: pa.Array, alt: pa.Array, position: pa.Array) -> tuple[pa.Array, ...]:
    """samtools and VarScan write +AG or -AG for the bases that follow the one at `position`."""
    signs = map_distinct(alt, _sign, np.int8)
    signs *= flags(pc.equal(pc.binary_length(ref), 1))
    bases = pc.utf8_slice_codeunits(alt, 1)
    return (
        pc.if_else(signs == 0, ref, pc.if_else(signs < 0, bases, NO_BASES)),
        pc.if_else(signs == 0, alt, pc.if_else(signs > 0, bases, NO_BASES)),
        pc.add(position, (signs < 0).astype(int)),
    )


def _sign(allele: str) -> int:
    return {"+": 1, "-": -1}.get(allele[:1], 0) if allele[1:].isalpha() else 0


def _changed(ref: pa.Array, first: pa.Array, second: pa.Array, kinds: pa.Array) -> pa.Array:
    """A MAF has two alleles of the tumour. The second counts, unless only the first is a change."""
    is_change = flags(pc.not_equal(first, ref))
    if not is_change.any():
        return second
    is_first = flags(pc.equal(pc.coalesce(second, ref), ref))
    # Where both are changes, cBioPortal prefers bases to a dash.
    is_first |= flags(pc.equal(second, NO_BASES)) & ~_is_kind(kinds, _DELETIONS)
    return pc.if_else(is_change & is_first, first, second)


def _or_no_bases(allele: pa.Array, other: pa.Array, kinds: pa.Array, keys: set[str]) -> pa.Array:
    """A missing allele is `-` in a row of that kind, or of no stated kind beside several bases."""
    is_long = flags(pc.greater(pc.binary_length(other), 1))
    is_kind = _is_kind(kinds, keys) | (flags(kinds.is_null()) & is_long)
    return pc.if_else(is_kind & flags(allele.is_null()), NO_BASES, allele)


def _is_kind(kinds: pa.Array, keys: set[str]) -> np.ndarray:
    return map_distinct(kinds, lambda kind: word_key(kind) in keys, bool)
