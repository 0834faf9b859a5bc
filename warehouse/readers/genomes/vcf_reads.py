"""What a VCF's sample column says of each allele: its genotype, its reads and its status."""

import re
from functools import lru_cache

import numpy as np
import pyarrow as pa

from oncomart.warehouse.readers.genomes.cuts import (
    Cut,
    RowError,
    distinct,
    map_distinct,
    numbers,
    pick,
)
from oncomart.warehouse.readers.genomes.dialects import listed
from oncomart.warehouse.readers.genomes.vcf_records import FIXED_COLUMNS, Alleles
from oncomart.warehouse.readers.genomes.verdicts import Statuses, status_words

BASES = "ACGT"
# The allele fraction of a sample that has no reads at the site.
NO_READS = -1.0
_TERM = re.compile(r"(?:\{(\w+)\})?(\w+)(?:\[(\w+)\])?")
# Each rule's terms above the line and below it, as (whose base, key, index).
_RULES = [[_TERM.findall(side) for side in rule.split("/")] for rule in listed("fraction")]


class Format:
    """Where the FORMAT of each row of a block has its keys."""

    def __init__(self, alleles: Alleles) -> None:
        texts, self.codes = distinct(alleles.fields.at(len(FIXED_COLUMNS)))
        self.layouts = [text.split(":") for text in texts.to_pylist()]
        self.keys = {key for layout in self.layouts for key in layout}

    def place(self, key: str) -> int | np.ndarray:
        """One number if all rows agree. -1 in a row without the key."""
        places = [layout.index(key) if key in layout else -1 for layout in self.layouts]
        return places[0] if len(set(places)) == 1 else np.array(places)[self.codes]


class Sample:
    """One sample column of a block."""

    def __init__(self, alleles: Alleles, layout: Format, column: int) -> None:
        self.alleles, self.layout = alleles, layout
        self.text = alleles.fields.at(len(FIXED_COLUMNS) + 1 + column)
        texts, self.codes = distinct(self.text)
        self.cells = Cut(texts, ":")
        self._lists: dict[str, tuple[Cut, np.ndarray, np.ndarray]] = {}
        texts, codes = self._field("GT")
        genotypes = [_genotype(text) for text in texts.to_pylist()]
        if None in genotypes:
            raise self._invalid("GT", codes == genotypes.index(None))
        # A column for each allele of the genotypes, with -1 for none.
        called = np.full((len(genotypes), max(1, *(len(g or ()) for g in genotypes))), -1)
        for row, genotype in zip(called, genotypes, strict=True):
            row[: len(genotype or ())] = genotype or ()
        self.has_allele = np.any([c[codes] == alleles.number for c in called.T], axis=0)
        self.highest = called.max(axis=1)[codes]
        """The genotype's highest allele: 0 for the reference alone, and -1 without a genotype."""

    def status(self, statuses: Statuses) -> np.ndarray:
        found = np.zeros(len(self.alleles), np.int8)
        for key in sorted(self.layout.keys.intersection(status_words())):
            found = np.maximum(found, statuses(key, *self._field(key), self.alleles.line))
        return found

    def own_filters(self, is_carried: np.ndarray) -> pa.Array:
        """The sample's own FILTER, which VCF calls FT, for the alleles that it carries."""
        texts, codes = self._field("FT")
        return pick(texts, codes, is_carried)

    def fractions(self) -> np.ndarray:
        """The share of the reads that show each allele: NaN if unknown, or `NO_READS`."""
        fractions = np.full(len(self.alleles), np.nan)
        for rule in _RULES:
            keys = {("A" if base else "") + key for side in rule for base, key, _ in side}
            if keys <= self.layout.keys and np.isnan(fractions).any():
                reads, *depths = (sum(self._term(*term) for term in side) for side in rule)
                depth = depths[0] if depths else 1.0
                with np.errstate(divide="ignore", invalid="ignore"):
                    found = np.where((reads >= 0) & (reads <= depth), reads / depth, np.nan)
                found[(reads == 0) & (depth == 0)] = NO_READS
                fractions = np.where(np.isnan(fractions), found, fractions)
        return fractions

    def _term(self, whose_base: str, key: str, index: str) -> np.ndarray:
        alleles = self.alleles
        if whose_base:
            base = _base(alleles.ref if whose_base == "REF" else alleles.alt)
            return np.choose(base, [*(self._term("", b + key, "") for b in BASES), np.nan])
        cut, values, codes = self._list(key)
        if index == "all":
            return np.add.reduceat(np.nan_to_num(values), cut.starts)[codes]
        counts = cut.counts[codes]
        place: int | np.ndarray = 0
        is_there = counts > 0
        if index == "base":
            place = _base(alleles.alt)
            is_there = (counts == len(BASES)) & (place < len(BASES))
        elif index == "local":
            place = self._local_places()
            is_there = (place > 0) & (place < counts)
        elif index:
            has_ref = index == "allele"
            place, is_there = alleles.number - 1 + has_ref, counts == alleles.n_alts + has_ref
        return np.where(is_there, values[cut.starts[codes] + place * is_there], np.nan)

    def _local_places(self) -> np.ndarray:
        """Each allele's place, from 1, among those that LAA lists for the sample. 0 if absent."""
        cut, listed_alleles, codes = self._list("LAA")
        places = np.zeros(len(self.alleles), int)
        for at in range(cut.counts.max()):
            is_there = at < cut.counts[codes]
            number = listed_alleles[cut.starts[codes] + at * is_there]
            places[is_there & (number == self.alleles.number)] = at + 1
        return places

    def _field(self, key: str) -> tuple[pa.Array, np.ndarray]:
        """A field's different texts, and each row's place among them."""
        place = self.layout.place(key)
        if not isinstance(place, int):
            return distinct(self.cells.of(self.codes).at(place))
        texts, codes = distinct(self.cells.at(place))
        return texts, codes[self.codes]

    def _list(self, key: str) -> tuple[Cut, np.ndarray, np.ndarray]:
        """A field's different lists, their numbers, and each row's list."""
        if key not in self._lists:
            texts, codes = self._field(key)
            cut = Cut(texts, ",")
            values = numbers(cut.pieces)
            if np.isinf(values).any():
                raise self._invalid(key, codes == cut.rows[np.isinf(values).argmax()])
            self._lists[key] = cut, values, codes
        return self._lists[key]

    def _invalid(self, key: str, is_bad: np.ndarray) -> RowError:
        cell = self.text[int(is_bad.argmax())].as_py()
        problem = f"the record is not valid VCF: {key} cannot be read from {cell!r:.40}."
        return RowError(is_bad.argmax(), problem)


@lru_cache(maxsize=1024)
def _genotype(text: str) -> tuple[int, ...] | None:
    called = [part for part in re.split("[/|]", text) if part not in ("", ".")]
    is_valid = all(re.fullmatch("[0-9]{1,6}", part) for part in called)
    return tuple(sorted({int(part) for part in called})) if is_valid else None


def _base(alleles: pa.Array) -> np.ndarray:
    """Each allele's place in ACGT, and 4 for anything else."""
    return map_distinct(alleles, lambda text: [*BASES, text.upper()].index(text.upper()), int)
