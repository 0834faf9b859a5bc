"""What an annotator says of an allele: its consequence and its frequency in the population."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from oncomart.warehouse.readers.genomes.assembly import packaged_rows
from oncomart.warehouse.readers.tables import MISSING_WORDS

IMPACTS = ("HIGH", "MODERATE", "LOW", "MODIFIER")
# Frequencies over a whole panel. One ancestry's is noisier, and `AF` alone may be the tumour's.
POPULATION_FIELDS = (
    "gnomAD_AF",
    "gnomADe_AF",
    "gnomADg_AF",
    "gnomAD_exome_AF",
    "gnomAD_exomes_AF",
    "gnomAD_genome_AF",
    "gnomAD_genomes_AF",
    "AF_gnomAD",
    "ExAC_AF",
    "1000G_AF",
    "1000Gp3_AF",
    "POP_AF",
)
# The highest over ancestries, for files that give nothing else.
HIGHEST_POPULATION_FIELDS = ("MAX_AF", "AF_popmax", "AF_grpmax", "gnomAD_AF_popmax")

# Sequence Ontology terms in Ensembl's order of severity, with MAF's and SnpEff's words for them.
_TERMS = packaged_rows("consequences.tsv")
_RANKS = {
    name.lower(): rank
    for rank, row in enumerate(_TERMS)
    for name in (row["term"], *row["aliases"].split(","))
}


class Effect(NamedTuple):
    severity: int
    """Lower is more severe, so that `min` picks the most severe effect."""
    consequence: str | None
    impact: str | None


@lru_cache(maxsize=4096)
def effect_of(terms: str, impact: str = "") -> Effect | None:
    """The most severe of terms such as `splice_region_variant&synonymous_variant`."""
    names = [name for name in re.split(r"[&,;+ ]+", terms.lower()) if name not in MISSING_WORDS]
    stated = impact.upper() if impact.upper() in IMPACTS else None
    if not names and not stated:
        return None
    rank = min((_RANKS[name] for name in names if name in _RANKS), default=len(_TERMS))
    row = _TERMS[rank] if rank < len(_TERMS) else {}
    level = stated or row.get("impact")
    order = IMPACTS.index(level) if level else len(IMPACTS)
    return Effect(order * (len(_TERMS) + 1) + rank, row.get("term", terms or None), level)


def population_fields(names: Collection[str], af_is_population: bool) -> list[str]:
    """Those of a file's fields that hold an allele's frequency in the population."""
    panels = (*POPULATION_FIELDS, *(["AF"] if af_is_population else []))
    for fields in (panels, HIGHEST_POPULATION_FIELDS):
        wanted = {field.lower() for field in fields}
        if found := [name for name in names if name.lower() in wanted]:
            return found
    return []


def frequency(text: str) -> float | None:
    """The highest of the frequencies that an annotator joined. Raises `ValueError` for others."""
    parts = [part for part in re.split("[&,|]", text) if part.strip().lower() not in MISSING_WORDS]
    values = [float(part) for part in parts]
    if not all(0 <= value <= 1 for value in values):
        raise ValueError(text)
    return max(values, default=None)


def not_a_frequency(field: str, value: object) -> str:
    return f"{field} is {value!r:.40}, which is not a frequency between 0 and 1. Correct it."
