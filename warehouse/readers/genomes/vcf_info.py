"""Each allele's population frequency, most severe consequence and status, from a VCF's INFO."""

import re
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.alleles import NO_BASES, change_of
from oncomart.warehouse.readers.genomes.calls import is_ruled_out
from oncomart.warehouse.readers.genomes.consequences import NO_EFFECT, Fields, frequencies
from oncomart.warehouse.readers.genomes.cuts import (
    Cut,
    RowError,
    distinct,
    flags,
    map_distinct,
    numbers,
    pick,
)
from oncomart.warehouse.readers.genomes.dialects import listed, not_somatic
from oncomart.warehouse.readers.genomes.vcf_records import Alleles

# The specification of ANN fixes its fields, so a header need not list them.
SNPEFF_FIELDS = (
    *("Allele", "Annotation", "Annotation_Impact", "Gene_Name", "Gene_ID", "Feature_Type"),
    *("Feature_ID", "Transcript_BioType", "Rank", "HGVS.c", "HGVS.p"),
)
# Of equally severe entries, one that has such a field filled in counts.
PREFERRED = ("MANE_SELECT", "CANONICAL", "PICK")
_NO_KEY = np.iinfo(np.int64).max


class Info:
    """The INFO of a block of alleles."""

    def __init__(self, header: str, alleles: Alleles) -> None:
        self.header, self.alleles = header, alleles
        items = Cut(alleles.fields.at(7), ";")
        self.rows, self.pairs = items.rows, Cut(items.pieces, "=", 1)
        keys, self.codes = distinct(self.pairs.at(0))
        self.keys: list[str] = keys.to_pylist()
        self.fields = _fields(tuple(sorted(self.keys)))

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

    def is_not_somatic(self) -> np.ndarray:
        found = [is_ruled_out(key, self.values(key)) for key in not_somatic() if key in self.keys]
        return np.any([np.zeros(len(self.alleles), bool), *found], axis=0)

    def annotations(self) -> dict[str, pa.Array]:
        """`population_af`, and the columns of each allele's most severe effect."""
        n_rows = len(self.alleles)
        frequency = np.full(n_rows, np.nan)
        for key in self.fields.frequencies:
            frequency = np.fmax(frequency, frequencies(key, self._frequency_cells(key)))
        keys = [key for key in listed("entries") if key in self.keys]
        found = [self._entries(key, frequency) for key in keys]
        if self.fields.terms or not found:
            found.append(self.fields.effects(self.values, n_rows))
        best = found[0]
        for other in found[1:]:
            is_worse = pc.less(*(e["severity"].fill_null(NO_EFFECT) for e in (other, best)))
            best = {name: pc.if_else(is_worse, other[name], best[name]) for name in best}
        return best | {"population_af": pa.array(frequency, from_pandas=True)}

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
        """The effect of each allele's most severe entry. Raises `frequency` to the entries'."""
        values = self.values(key)
        if (names := _entry_fields(self.header, key)) is None:
            problem = f"the header does not give the format of {key}. Restore that line."
            raise RowError(flags(values.is_valid()).argmax(), problem)
        entries, fields = Cut(values, ","), _fields(names, af_is_population=True)
        if key == "FUNCOTATION":
            # An entry in brackets for each allele, with # between its transcripts.
            own = entries.at(np.where(entries.counts == 1, 0, self.alleles.number - 1))
            entries = Cut(pc.ascii_trim(own, "[]"), "]#[")
        used = [*fields.names, *{"Allele", "ALLELE_NUM", *PREFERRED}.intersection(names)]
        # Outside exons many entries are alike, and are read once.
        texts, codes = distinct(entries.pieces)
        parts, rows = Cut(texts, "|", max(map(names.index, used), default=0) + 1), entries.rows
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
        effects = fields.effects(cells, len(texts))
        order = effects["severity"].to_numpy().astype(np.int64)
        for name in (name for name in PREFERRED if name in names):
            order = 2 * order + ~flags(pc.not_equal(cells(name), ""))
        # The lowest of these keys is the most severe entry, and of equals the first.
        best = np.full(len(frequency), _NO_KEY)
        np.minimum.at(best, rows, order[codes] << 32 | np.arange(len(rows)))
        has_entry = best != _NO_KEY
        chosen = np.append(codes, 0)[np.where(has_entry, best & 0xFFFFFFFF, -1)]
        return {name: pick(column, chosen, has_entry) for name, column in effects.items()}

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
