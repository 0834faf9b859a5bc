"""Each allele's population frequency, consequence and status, from a VCF's INFO."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.alleles import NO_BASES, change_of
from oncomart.warehouse.readers.genomes.consequences import (
    DISPUTED,
    Effect,
    Effects,
    Fields,
    Named,
    disagree,
    frequencies,
    named_fields,
)
from oncomart.warehouse.readers.genomes.cuts import (
    Cut,
    RowError,
    distinct,
    flags,
    map_distinct,
    numbers,
    pick,
)
from oncomart.warehouse.readers.genomes.dialects import listed
from oncomart.warehouse.readers.genomes.doubts import Doubts
from oncomart.warehouse.readers.genomes.terms import own_words
from oncomart.warehouse.readers.genomes.transcripts import BIOTYPES, MARKS, Transcripts
from oncomart.warehouse.readers.genomes.unread import name_unread
from oncomart.warehouse.readers.genomes.vcf_records import Alleles
from oncomart.warehouse.readers.genomes.verdicts import Statuses, status_words

# The specification of ANN fixes its fields, so a header need not list them.
SNPEFF_FIELDS = (
    *("Allele", "Annotation", "Annotation_Impact", "Gene_Name", "Gene_ID", "Feature_Type"),
    *("Feature_ID", "Transcript_BioType", "Rank", "HGVS.c", "HGVS.p"),
)
# PAVE writes one entry under this key, with commas between its fields. Others write HIGH or LOW.
PAVE_KEY = "IMPACT"
UNCLEAR_FILTER = (
    "calls were kept although one allele of their record failed, since AS_FilterStatus does not "
    "say which. Use the records as the caller wrote them, before they were split"
)


class Info:
    """The INFO of a block of alleles."""

    def __init__(self, header: str, alleles: Alleles, doubts: Doubts) -> None:
        self.header, self.alleles, self.doubts = header, alleles, doubts
        self.own_words = own_words(doubts.file)
        items = Cut(alleles.fields.at(7), ";")
        self.rows, self.pairs = items.rows, Cut(items.pieces, "=", 1)
        keys, self.codes = distinct(self.pairs.at(0))
        self.keys: list[str] = keys.to_pylist()
        self.fields = self._fields_of(tuple(sorted(self.keys)), af_is_population=False)

    def values(self, key: str, rows: np.ndarray | None = None) -> pa.Array:
        """Each allele's value of a key. ANNOVAR repeats its keys for each allele."""
        values = self._values(key)[0]
        return values if rows is None else values.take(rows)

    def _values(self, key: str) -> tuple[pa.Array, np.ndarray]:
        items = np.flatnonzero((self.codes == self.keys.index(key)) & (self.pairs.counts == 2))
        counts = np.bincount(self.rows[items], minlength=len(self.alleles))
        is_own = counts == self.alleles.n_alts
        place = np.cumsum(counts) - counts + is_own * (self.alleles.number - 1)
        chosen = np.append(self.pairs.starts[items] + 1, 0)[place]
        return pick(self.pairs.pieces, chosen, counts > 0), is_own

    def status(self, statuses: Statuses) -> np.ndarray:
        found = np.zeros(len(self.alleles), np.int8)
        for key in (key for key in status_words() if key in self.keys):
            found = np.maximum(found, statuses(key, *distinct(self.values(key)), self.alleles.line))
        return found

    def allele_filters(self, is_passed: np.ndarray) -> pa.Array | None:
        """Each allele's own FILTER. Mutect2 passes a record if any of its alleles passes."""
        if "AS_FilterStatus" not in self.keys:
            return None
        parts = Cut(self.values("AS_FilterStatus"), "|")
        is_own = parts.counts == self.alleles.n_alts
        has_fault = np.zeros(len(is_own), bool)
        has_fault[parts.rows[flags(pc.not_equal(parts.pieces, "SITE"))]] = True
        self.doubts.count(UNCLEAR_FILTER, (is_passed & has_fault & ~is_own).sum())
        return parts.at(np.where(is_own & is_passed, self.alleles.number - 1, -1))

    def annotations(self) -> tuple[dict[str, pa.Array], np.ndarray]:
        """The columns of each allele's effect, and its population frequency."""
        frequency = np.full(len(self.alleles), np.nan)
        for key in self.fields.frequencies:
            frequency = np.fmax(frequency, frequencies(key, self._frequency_cells(key)))
        keys = [key for key in listed("entries") if key in self.keys]
        keys = [key for key in keys if key != PAVE_KEY or _entry_fields(self.header, key)]
        found = [self._entries(key, frequency) for key in keys]
        if self.fields.has_consequence or not found:
            effects = self.fields.effects(self.values, len(self.alleles), self.own_words)
            effects.report(self.doubts, self.alleles.line)
            is_named = "consequence" in dict(self._named(self.keys))
            found.insert(0 if is_named else len(found), self.fields.columns(effects, self.values))
        is_read = {
            "consequence": bool(keys) or self.fields.has_consequence,
            "population_af": bool(self.fields.frequencies) or not np.isnan(frequency).all(),
        }
        lacking = [option for option, has in is_read.items() if not has]
        name_unread(self.doubts, lacking, set(self.keys) - {*keys, *self.fields.names})
        return self._first_stated(found), frequency

    def _first_stated(self, found: list[dict[str, pa.Array]]) -> dict[str, pa.Array]:
        """The first annotator with a consequence counts. dialects.yml has the best first."""
        best = found[0]
        for other in found[1:]:
            pairs = pc.binary_join_element_wise(best["impact"], other["impact"], " ")
            is_disputed = map_distinct(pairs, lambda two: two and disagree(*two.split()), bool)
            self.doubts.count(DISPUTED, is_disputed.sum())
            is_open = pc.and_(best["consequence"].is_null(), other["consequence"].is_valid())
            best = {name: pc.if_else(is_open, other[name], best[name]) for name in best}
        return best

    def _named(self, names: Sequence[str]) -> Named:
        return tuple(pair for pair in named_fields(self.doubts.file) if pair[1] in names)

    def _fields_of(self, names: tuple[str, ...], af_is_population: bool) -> Fields:
        return _fields(names, af_is_population, self._named(names))

    def _frequency_cells(self, key: str) -> pa.Array:
        values, is_own = self._values(key)
        n_alts, has_ref = self.alleles.n_alts, f"\n##INFO=<ID={key},Number=R" in self.header
        if is_own.all() and not has_ref:
            return values
        cells = Cut(values, ",")
        n_skipped = has_ref & (cells.counts == n_alts + 1)
        # A lone allele may have a value for each known variant that an annotator matched to it.
        is_whole = (is_own & ~n_skipped) | ~flags(pc.not_equal(values, "."))
        if (is_unclear := ~is_whole & (cells.counts - n_skipped != n_alts)).any():
            row = is_unclear.argmax()
            raise RowError(
                row,
                f"{key} has {cells.counts[row]} values for {n_alts[row]} ALT alleles, so whose "
                "frequency it is cannot be told. Split the records (`bcftools norm -m-`), then "
                "annotate them.",
            )
        return pc.if_else(is_whole, values, cells.at(self.alleles.number - 1 + n_skipped))

    def _entries(self, key: str, frequency: np.ndarray) -> dict[str, pa.Array]:
        """The effect of each allele's chosen entry. Raises `frequency` to the entries'."""
        values = self.values(key)
        if (names := _entry_fields(self.header, key)) is None:
            problem = f"the header does not give the format of {key}. Restore that line."
            raise RowError(flags(values.is_valid()).argmax(), problem)
        between_entries, between_fields = ("\t", ",") if key == PAVE_KEY else (",", "|")
        entries, fields = (
            Cut(values, between_entries),
            self._fields_of(names, af_is_population=True),
        )
        if key == "FUNCOTATION":
            # An entry in brackets for each allele, with # between its transcripts.
            own = entries.at(np.where(entries.counts == 1, 0, self.alleles.number - 1))
            entries = Cut(pc.ascii_trim(own, "[]"), "]#[")
        used = [*fields.names, *{"Allele", "ALLELE_NUM", *MARKS, *BIOTYPES}.intersection(names)]
        # Outside exons many entries are alike, and are read once.
        texts, codes = distinct(entries.pieces)
        n_used = max(map(names.index, used), default=0) + 1
        parts, rows = Cut(texts, between_fields, n_used), entries.rows
        if "Allele" in names and (entries.counts * self.alleles.n_alts > 1).any():
            is_own = self._is_own(parts.of(codes), rows, names)
            rows, codes = rows[is_own], codes[is_own]

        def cells(name: str, chosen: np.ndarray | None = None) -> pa.Array:
            return (parts if chosen is None else parts.of(chosen)).at(names.index(name))

        highest = np.full(len(texts), np.nan)
        for name in fields.frequencies:
            try:
                highest = np.fmax(highest, frequencies(name, cells(name)))
            except RowError as error:
                row = entries.rows[pc.index(entries.pieces, texts[error.row]).as_py()]
                raise RowError(row, error.problem) from None
        np.fmax.at(frequency, rows, highest[codes])
        effects = fields.effects(cells, len(texts), self.own_words)
        effects.of(codes).report(self.doubts, self.alleles.line[rows])
        chosen = np.full(len(frequency), -1)
        if entries.counts.max() > 1:
            transcripts = Transcripts(cells, names, fields, effects.each("severity"))
            chosen = transcripts.choose(rows, codes, len(frequency))
        else:
            chosen[rows] = codes
        # An allele without an entry takes the last place, which holds no effect.
        places = np.append(effects.codes, len(effects.found))[chosen]

        def chosen_cells(name: str, some: np.ndarray) -> pa.Array:
            has_entry = chosen[some] >= 0
            return pick(cells(name, chosen[some][has_entry]), np.cumsum(has_entry) - 1, has_entry)

        return fields.columns(Effects([*effects.found, Effect()], places), chosen_cells)

    def _is_own(self, parts: Cut, rows: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
        """Which entries are about the allele of their row."""
        alleles, named = self.alleles, parts.at(names.index("Allele"))
        is_lone, spelled = alleles.n_alts[rows] == 1, alleles.alt
        is_own = flags(pc.equal(named, spelled.take(rows)))
        if "Annotation" not in names:
            record = pc.binary_join_element_wise(alleles.ref, alleles.alts, alleles.alt, "\t")
            spelled = map_distinct(record, _as_vep_spells, pa.string())
            is_own = flags(pc.equal(named, spelled.take(rows))) | (is_own & is_lone)
        if "ALLELE_NUM" in names:
            number = numbers(parts.at(names.index("ALLELE_NUM")))
            is_own = np.where(
                np.isfinite(number) & ~is_lone, number == alleles.number[rows], is_own
            )
        # A record that was split after annotation still has the other alleles' entries. If none
        # names its one allele, they spell it in another way.
        has_own = np.bincount(rows[is_own], minlength=len(alleles)) > 0
        return is_own | (is_lone & ~has_own[rows])


_fields = lru_cache(maxsize=256)(Fields)


def _entry_fields(header: str, key: str) -> tuple[str, ...] | None:
    described = re.search(rf'\n##INFO=<ID={key},.*Description="([^"\n]*)', header)
    return _names_in(described[1] if described else "") or (SNPEFF_FIELDS if key == "ANN" else None)


@cache
def _names_in(description: str) -> tuple[str, ...]:
    if in_brackets := re.fullmatch(r"[^|]*\[(\w+(, ?\w+)+)\]", description):
        return tuple(name.strip() for name in in_brackets[1].split(","))
    first, *others = description.split("|")
    names = (first.rpartition(":")[2], *others)
    return tuple(name.strip(" '") for name in names) if others else ()


@lru_cache(maxsize=1 << 14)
def _as_vep_spells(record: str) -> str:
    """VEP leaves out the first base of an indel when every allele shares it."""
    ref, alts, alt = record.split("\t")
    bases = [other for other in alts.split(",") if change_of(ref, other)]
    has_indel = any(len(other) != len(ref) for other in bases)
    is_cut = has_indel and alt in bases and all(other[:1] == ref[:1] for other in bases)
    return (alt[1:] or NO_BASES) if is_cut else alt
