"""What an annotator says of an allele: its consequence, gene and frequency in the population."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.assembly import packaged_rows
from oncomart.warehouse.readers.genomes.cuts import (
    Cut,
    RowError,
    distinct,
    map_distinct,
    numbers,
    pick,
)
from oncomart.warehouse.readers.genomes.dialects import fields_for
from oncomart.warehouse.readers.tables import MISSING_WORDS

IMPACTS = ("HIGH", "MODERATE", "LOW", "MODIFIER")
# Mutect2 gives this frequency as a negative power of ten.
LOG_FREQUENCY = "POPAF"
NO_EFFECT = np.iinfo(np.int16).max

# Sequence Ontology terms in Ensembl's order of severity, with other tools' words for them.
_TERMS = packaged_rows("consequences.tsv")
_RANKS = {
    name.lower(): rank
    for rank, row in enumerate(_TERMS)
    for name in (row["term"], *row["aliases"].split(","))
}
_NO_WORDS = (*MISSING_WORDS, "unknown", "__unknown__", "0")


class Effect(NamedTuple):
    severity: int
    """Lower is more severe."""
    consequence: str | None
    impact: str | None


class Fields:
    """Which of an annotation's fields hold what, be they columns, INFO keys or parts of entries."""

    def __init__(self, names: Sequence[str], af_is_population: bool = False) -> None:
        self.terms = fields_for("consequence", names)
        # ANNOVAR's exonic function is blank outside exons, where its region stands in.
        self.terms = self.terms[: None if "func" in "".join(self.terms[:1]).lower() else 1]
        self.impact = [name for name in names if name.upper() in ("IMPACT", "ANNOTATION_IMPACT")]
        self.gene, self.gene_id, self.protein = (
            fields_for(fact, names)[:1] for fact in ("gene", "gene_id", "protein")
        )
        # Over a whole panel: one ancestry's is noisier, and `AF` alone may be the tumour's.
        self.frequencies = fields_for("frequency", names)
        if af_is_population and "AF" in names:
            self.frequencies.append("AF")
        if self.frequencies in ([], [LOG_FREQUENCY]):
            self.frequencies += fields_for("highest_frequency", names)

    @property
    def names(self) -> list[str]:
        facts = (self.terms, self.impact, self.gene, self.gene_id, self.protein, self.frequencies)
        return [name for names in facts for name in names]

    def effects(self, cells: Callable[..., pa.Array], n_rows: int) -> dict[str, pa.Array]:
        """`Effect`'s columns, `gene_label` and `protein_change`, from `cells(field, rows=all)`."""
        nothing = pa.nulls(n_rows, pa.string())
        terms, impact = ([cells(name) for name in names] for names in (self.terms, self.impact))
        stated = pc.binary_join_element_wise(
            *impact[:1] or [nothing], *terms or [nothing], "\t", null_handling="replace"
        )
        texts, codes = distinct(stated)
        found = [_effect_of_cells(text) for text in texts.to_pylist()]
        columns = {
            name: pa.array([effect[at] for effect in found], kind).take(codes)
            for at, (name, kind) in enumerate(
                zip(Effect._fields, (pa.int16(), pa.string(), pa.string()), strict=True)
            )
        }
        # In a whole genome 99 calls in 100 are outside the coding sequence, and need no more.
        is_coding = np.array([effect.impact != "MODIFIER" for effect in found], bool)[codes]
        coding = np.flatnonzero(is_coding)
        gene, gene_id, protein = (
            cells(names[0], coding) if names else nothing[: len(coding)]
            for names in (self.gene, self.gene_id, self.protein)
        )
        both = pc.binary_join_element_wise(gene, gene_id, "\t", null_handling="replace")
        named = {"gene_label": map_distinct(both, _gene_label, pa.string())}
        change = pc.extract_regex(protein, r"(?P<change>\bp\.[^,:;]+|^[A-Z*]\d+[^:]*$)")
        change = pc.replace_substring(pc.struct_field(change, 0), "%3D", "=")
        named["protein_change"] = change
        place = np.cumsum(is_coding) - 1
        return columns | {name: pick(values, place, is_coding) for name, values in named.items()}


def _effect_of_cells(cells: str) -> Effect:
    impact, *terms = cells.split("\t")
    return effect_of(next((t for t in terms if t.lower() not in _NO_WORDS), ""), impact)


@lru_cache(maxsize=4096)
def effect_of(terms: str, impact: str = "") -> Effect:
    """The most severe of terms such as `splice_region_variant&synonymous_variant`."""
    names: list[str] = []
    for phrase in re.split(r"[&,;+]|\\x3b", terms.lower()):
        joined = "_".join(phrase.split())
        names += [joined] if joined in _RANKS else phrase.split()
    names = [name for name in names if name not in MISSING_WORDS]
    stated = impact.upper() if impact.upper() in IMPACTS else None
    if not names and not stated:
        return Effect(NO_EFFECT, None, None)
    rank = min((_RANKS[name] for name in names if name in _RANKS), default=len(_TERMS))
    row = _TERMS[rank] if rank < len(_TERMS) else {}
    level = stated or row.get("impact")
    order = IMPACTS.index(level) if level else len(IMPACTS)
    return Effect(order * (len(_TERMS) + 1) + rank, row.get("term", terms or None), level)


@lru_cache(maxsize=1 << 16)
def _gene_label(cells: str) -> str | None:
    """Such as `KRAS (3845)`. A list of several genes names none."""
    parts = [{*re.split(r"[,;&]|\\x3b", cell)} for cell in cells.rsplit("\t", 1)]
    symbol, gene_id = (part.pop().removesuffix(".0") if len(part) == 1 else "" for part in parts)
    known = [word for word in dict.fromkeys((symbol, gene_id)) if word.lower() not in _NO_WORDS]
    return "{} ({})".format(*known) if len(known) == 2 else next(iter(known), None)


def frequencies(field: str, cells: pa.Array) -> np.ndarray:
    """The highest of the frequencies that each cell joins, and NaN for none."""
    texts, codes = distinct(cells)
    values = numbers(texts)
    if np.isinf(values).any():
        parts = Cut(pc.replace_substring_regex(texts, r"[&|]|_%2C_|_%7C_", ","), ",")
        lowest = field == LOG_FREQUENCY
        values = (np.fmin if lowest else np.fmax).reduceat(numbers(parts.pieces), parts.starts)
    if field == LOG_FREQUENCY:
        values = np.where(np.isinf(values), np.inf, 10 ** -values.clip(-1))
    if (is_bad := (values < 0) | (values > 1)).any():
        row = np.argmax(is_bad[codes])
        problem = "which is not a frequency between 0 and 1. Correct it."
        raise RowError(row, f"{field} is {cells[int(row)].as_py()!r:.40}, {problem}")
    return values[codes]
