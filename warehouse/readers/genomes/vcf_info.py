"""Each allele's population frequency and most severe consequence, from a VCF's INFO."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pysam

from oncomart.warehouse.readers.genomes.alleles import NO_BASES, change_of
from oncomart.warehouse.readers.genomes.consequences import (
    Effect,
    effect_of,
    frequency,
    not_a_frequency,
    population_fields,
)

# VEP writes the first and SnpEff the second, unless told otherwise.
ANNOTATION_KEYS = ("CSQ", "ANN", "vep")
SNPEFF_FIELDS = ("Allele", "Annotation", "Annotation_Impact")
# Mutect2 gives this one as a negative power of ten.
LOG_FREQUENCY = "POPAF"


class InfoError(Exception):
    """A fault in one record, worded for the user."""


@dataclass(frozen=True)
class _Layout:
    """Where an annotator's entries hold what."""

    is_vep: bool
    allele: int | None
    allele_number: int | None
    terms: int | None
    impact: int | None
    frequencies: dict[str, int]


class InfoReader:
    def __init__(self, header: pysam.VariantHeader) -> None:
        self.layouts = {key: _layout(header, key) for key in ANNOTATION_KEYS}
        self.keys_with_ref = {key for key, field in header.info.items() if field.number == "R"}
        self.frequency_keys: dict[tuple[str, ...], list[str]] = {}

    def alleles(
        self, record: pysam.VariantRecord, text: str
    ) -> list[tuple[float | None, Effect | None]]:
        """The frequency and effect of each ALT allele of the record, whose line is `text`."""
        ref, *alts = record.alleles or ("",)
        frequencies: list[list[float]] = [[] for _ in alts]
        effects: list[list[Effect]] = [[] for _ in alts]
        keys = tuple(record.info)
        for key in self._frequency_keys(keys):
            for at, value in _per_allele(key, text, len(alts), key in self.keys_with_ref):
                frequencies[at].append(value)
        for key in ANNOTATION_KEYS:
            if key not in keys:
                continue
            if (layout := self.layouts[key]) is None:
                raise InfoError(f"the header does not give the format of {key}. Restore that line.")
            for at, entry in _by_allele(_entries(record.info[key]), layout, ref, alts):
                if effect := effect_of(_cell(entry, layout.terms), _cell(entry, layout.impact)):
                    effects[at].append(effect)
                for name, place in layout.frequencies.items():
                    if (cell := _cell(entry, place)) and (found := _parsed(name, cell)) is not None:
                        frequencies[at].append(found)
        return [
            (max(values, default=None), min(found, key=_severity, default=None))
            for values, found in zip(frequencies, effects, strict=True)
        ]

    def _frequency_keys(self, keys: tuple[str, ...]) -> list[str]:
        if keys not in self.frequency_keys:
            logged = [LOG_FREQUENCY] if LOG_FREQUENCY in keys else []
            self.frequency_keys[keys] = population_fields(keys, af_is_population=False) + logged
        return self.frequency_keys[keys]


def _layout(header: pysam.VariantHeader, key: str) -> _Layout | None:
    description = (header.info[key].description or "") if key in header.info else ""
    names = [name.strip(" '\"") for name in description.rpartition(":")[2].split("|")]
    if len(names) < 2:
        if key != "ANN":
            return None
        names = list(SNPEFF_FIELDS)

    def place(*spellings: str) -> int | None:
        return next((names.index(name) for name in spellings if name in names), None)

    return _Layout(
        is_vep="Annotation" not in names,
        allele=place("Allele"),
        allele_number=place("ALLELE_NUM"),
        terms=place("Consequence", "Annotation"),
        impact=place("IMPACT", "Annotation_Impact"),
        frequencies={n: names.index(n) for n in population_fields(names, af_is_population=True)},
    )


def _per_allele(
    key: str, text: str, n_alts: int, starts_with_ref: bool
) -> Iterator[tuple[int, float]]:
    # From the text, since htslib reads a word in a numeric field as missing.
    written = re.search(rf"(?:^|;){key}=([^;]*)", text.split("\t", 8)[7])
    cells = written[1].split(",") if written and written[1] != "." else []
    if starts_with_ref and len(cells) == n_alts + 1:
        cells = cells[1:]
    # A lone allele may have a value for each known variant that an annotator matched to it.
    if cells and n_alts > 1 and len(cells) != n_alts:
        raise InfoError(
            f"{key} has {len(cells)} values for {n_alts} ALT alleles, so whose frequency it is "
            "cannot be told. Split the records (`bcftools norm -m-`), then annotate them."
        )
    for at, cell in enumerate(cells if n_alts else []):
        if (value := _parsed(key, cell)) is not None:
            yield min(at, n_alts - 1), value


@lru_cache(maxsize=1 << 16)
def _parsed(name: str, cell: str) -> float | None:
    try:
        is_logged = name == LOG_FREQUENCY and cell != "."
        return frequency(str(10 ** -float(cell)) if is_logged else cell)
    except (ValueError, OverflowError):
        raise InfoError(not_a_frequency(name, cell)) from None


def _entries(value: Any) -> list[list[str]]:
    joined = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return [entry.split("|") for entry in joined.split(",") if "|" in entry]


def _cell(entry: list[str], place: int | None) -> str:
    return entry[place] if place is not None and place < len(entry) else ""


def _severity(effect: Effect) -> int:
    return effect.severity


@lru_cache(maxsize=4096)
def _places(ref: str, alts: tuple[str, ...], is_vep: bool) -> dict[str, int]:
    """The place in ALT behind each name that an annotator gives an allele."""
    places = {alt: at for at, alt in enumerate(alts)}
    bases = {alt: at for alt, at in places.items() if change_of(ref, alt)}
    has_indel = any(len(alt) != len(ref) for alt in bases)
    if is_vep and has_indel and all(alt[:1] == ref[:1] for alt in bases):
        # VEP leaves out the first base of an indel when every allele shares it.
        places |= {alt[1:] or NO_BASES: at for alt, at in bases.items()}
    return places


def _by_allele(
    entries: list[list[str]], layout: _Layout, ref: str, alts: list[str]
) -> Iterator[tuple[int, list[str]]]:
    """Each entry with the place of its allele in ALT."""
    places = _places(ref, tuple(alts), layout.is_vep)
    names = [_cell(entry, layout.allele) for entry in entries]
    # A record that was split after annotation still has the other alleles' entries. If none
    # names its one allele, they spell it in another way.
    is_all_one = len(alts) == 1 and not any(name in places for name in names)
    for name, entry in zip(names, entries, strict=True):
        number = _cell(entry, layout.allele_number)
        if len(alts) > 1 and number.isdecimal():
            if 0 < int(number) <= len(alts):
                yield int(number) - 1, entry
        elif name in places or is_all_one:
            yield places.get(name, 0), entry
