"""What an annotator says of an allele: its consequence, gene and frequency in the population."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.cuts import (
    Cut,
    RowError,
    distinct,
    map_distinct,
    numbers,
)
from oncomart.warehouse.readers.genomes.dialects import fields_for
from oncomart.warehouse.readers.genomes.doubts import BLANK_KEYS, Doubts, word_key
from oncomart.warehouse.readers.genomes.proteins import protein_changes
from oncomart.warehouse.readers.genomes.terms import OwnWords, Phrase, Term, phrase_of
from oncomart.warehouse.readers.tables import MISSING_WORDS

_NO_GENE = (*MISSING_WORDS, "unknown", "__unknown__", "0")
IMPACTS = ("HIGH", "MODERATE", "LOW", "MODIFIER")
# Mutect2 gives this frequency as a negative power of ten.
LOG_FREQUENCY = "POPAF"
# Added to a term's rank, so that the more specific field wins when two rows give one call.
CLASS_ONLY, IMPACT_ONLY, NO_EFFECT = 1_000, 2_000, 3_000
DISPUTED = "calls whose annotations disagree on the consequence. The more specific one was taken"
# The options that name a field of the annotation.
FIELD_OPTIONS = ("consequence", "gene", "protein_change", "population_af")

Cells = Callable[..., pa.Array]
"""Gives a field's cells: `cells(field)` in every row, or `cells(field, rows)` in some."""
Named = tuple[tuple[str, str], ...]
"""Those of `FIELD_OPTIONS` that a file has, each with its field."""


class Effect(NamedTuple):
    severity: int = NO_EFFECT
    """Of two rows that give one call, the lower counts."""
    consequence: str | None = None
    impact: str | None = None
    is_disputed: bool = False
    unknown: str | None = None

    @property
    def may_be_coding(self) -> bool:
        return self.impact != "MODIFIER" or self.consequence == "coding_sequence_variant"


class Effects(NamedTuple):
    """The effects of many rows, as the different ones and each row's place among them."""

    found: list[Effect]
    codes: np.ndarray

    def each(self, fact: str) -> np.ndarray:
        return np.array([getattr(effect, fact) for effect in self.found])[self.codes]

    def of(self, rows: np.ndarray) -> "Effects":
        return Effects(self.found, self.codes[rows])

    def report(self, doubts: Doubts, lines: np.ndarray) -> None:
        doubts.unknown("consequences", [effect.unknown for effect in self.found], self.codes, lines)
        if any(effect.is_disputed for effect in self.found):
            doubts.count(DISPUTED, self.each("is_disputed").sum())


def named_fields(file: InputFile) -> Named:
    return tuple(
        (option, file.options[option]) for option in FIELD_OPTIONS if option in file.options
    )


class Fields:
    """Which of an annotation's fields hold what, be they columns, INFO keys or parts of entries."""

    def __init__(
        self, names: Sequence[str], af_is_population: bool = False, named: Named = ()
    ) -> None:
        self.terms = fields_for("consequence", names)[:1]
        # The first that is filled in counts: outside exons, ANNOVAR gives only the region.
        self.classes = fields_for("classification", names)
        self.impact = [name for name in names if name.upper() in ("IMPACT", "ANNOTATION_IMPACT")][
            :1
        ]
        self.gene, self.gene_id = (fields_for(fact, names)[:1] for fact in ("gene", "gene_id"))
        self.proteins = fields_for("protein", names)
        # Over a whole panel: one ancestry's is noisier, and `AF` alone may be the tumour's.
        self.frequencies = fields_for("frequency", names)
        if af_is_population and "AF" in names:
            self.frequencies.append("AF")
        if self.frequencies in ([], [LOG_FREQUENCY]):
            self.frequencies += fields_for("highest_frequency", names)
        for option, name in named:
            if option == "consequence":
                self.terms, self.classes = [], [name]
            elif option == "gene":
                self.gene = [name]
            elif option == "protein_change":
                self.proteins = [name]
            else:
                self.frequencies = [name]

    @property
    def has_consequence(self) -> bool:
        return bool(self.terms or self.classes)

    @property
    def names(self) -> list[str]:
        of_effect = [*self.terms, *self.classes, *self.impact]
        return [*of_effect, *self.gene, *self.gene_id, *self.proteins, *self.frequencies]

    def effects(self, cells: Cells, n_rows: int, own: OwnWords) -> Effects:
        nothing = pa.nulls(n_rows, pa.string())
        impact, terms = (
            cells(names[0]) if names else nothing for names in (self.impact, self.terms)
        )
        stated = pc.binary_join_element_wise(
            impact, terms, *map(cells, self.classes), "\0", null_handling="replace"
        )
        texts, codes = distinct(stated)
        return Effects([_effect_of(text, own) for text in texts.to_pylist()], codes)

    def columns(self, effects: Effects, cells: Cells) -> dict[str, pa.Array]:
        """The columns of `raw.calls` that an annotation fills, but for the frequency."""
        kinds = {"severity": pa.int16(), "consequence": pa.string(), "impact": pa.string()}
        columns = {
            name: pa.array([getattr(e, name) for e in effects.found], kind).take(effects.codes)
            for name, kind in kinds.items()
        }
        # In a whole genome 99 calls in 100 are outside the coding sequence, and need no more.
        is_coding = effects.each("may_be_coding").astype(bool, copy=False)
        coding = np.flatnonzero(is_coding)
        nothing = pa.nulls(len(coding), pa.string())
        gene, gene_id = (cells(n[0], coding) if n else nothing for n in (self.gene, self.gene_id))
        both = pc.binary_join_element_wise(gene, gene_id, "\t", null_handling="replace")
        change = nothing
        for name in self.proteins:
            if len(lacking := np.flatnonzero(change.is_null())):
                found = protein_changes(cells(name, coding[lacking]))
                change = pc.replace_with_mask(change, change.is_null(), found)
        named = {
            "gene_label": map_distinct(both, _gene_label, pa.string()),
            "protein_change": change,
        }
        # The other rows take a last place, which holds NULL. That is quicker than a masked take.
        place = np.full(len(is_coding), len(coding))
        place[coding] = np.arange(len(coding))
        for name, values in named.items():
            columns[name] = pa.concat_arrays([values, pa.nulls(1, values.type)]).take(place)
        return columns


@lru_cache(maxsize=1 << 12)
def _effect_of(cells: str, own: OwnWords) -> Effect:
    impact, terms, *classes = cells.split("\0")
    detailed = phrase_of(terms, own)
    broad = next((p for cell in classes if any(p := phrase_of(cell, own))), Phrase(()))
    unknown = detailed.unknown or broad.unknown
    if detailed.terms and broad.terms:
        term, other = _more_specific(detailed.terms, broad.terms[0])
        is_disputed = (
            disagree(term.impact, other.impact) and other.name != "coding_sequence_variant"
        )
        return Effect(term.rank, term.name, term.impact, is_disputed)
    for phrase, offset in ((detailed, 0), (broad, CLASS_ONLY)):
        for term in phrase.terms[:1]:
            return Effect(term.rank + offset, term.name, term.impact, unknown=unknown)
    # An impact that comes with a word such as `sequence_feature` is not the protein's.
    if impact.upper() in IMPACTS and word_key(terms) in BLANK_KEYS:
        level = impact.upper()
        return Effect(IMPACT_ONLY + IMPACTS.index(level), None, level, unknown=unknown)
    return Effect(unknown=unknown)


def _more_specific(terms: Sequence[Term], broad: Term) -> tuple[Term, Term]:
    """The winner and the loser, between a list of Sequence Ontology terms and a MAF's class."""
    worst = terms[0]
    is_agreed = broad in terms and broad.impact == worst.impact
    return (broad, worst) if is_agreed or (worst.is_vague and broad < worst) else (worst, broad)


def disagree(impact: str | None, other: str | None) -> bool:
    """Two annotations disagree if their impacts differ, and one of them changes the protein."""
    pair = {impact, other}
    return None not in pair and len(pair) == 2 and not pair.isdisjoint(IMPACTS[:2])


@lru_cache(maxsize=1 << 16)
def _gene_label(cells: str) -> str | None:
    """Such as `KRAS (3845)`. A list of several genes names none."""
    parts = [{*re.split(r"[,;&]|\\x3b", cell)} for cell in cells.rsplit("\t", 1)]
    symbol, gene_id = (part.pop().removesuffix(".0") if len(part) == 1 else "" for part in parts)
    # Studies of leukaemia list a gene's tandem duplications under a name such as FLT3-ITD.
    if symbol.endswith(("ITD", "PTD")):
        symbol = re.sub("[-_ ][IP]TD$", "", symbol)
    known = [word for word in dict.fromkeys((symbol, gene_id)) if word.lower() not in _NO_GENE]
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
