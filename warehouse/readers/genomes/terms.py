"""The words that annotators use for a consequence, each read as a Sequence Ontology term."""

import re
from functools import lru_cache
from typing import NamedTuple

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.assembly import packaged_rows
from oncomart.warehouse.readers.genomes.doubts import BLANK_KEYS, word_key


class Term(NamedTuple):
    rank: int
    """Its place in Ensembl's order. Lower is more severe."""
    name: str
    impact: str
    is_vague: bool
    """It stands for several other terms, as a splice site is a donor or an acceptor."""


class Phrase(NamedTuple):
    """What one cell says."""

    terms: tuple[Term, ...]
    """The most severe first."""
    unknown: str | None = None
    """A word that no table knows. The cell's other words then count for nothing."""


OwnWords = tuple[tuple[str, str], ...]
"""The option `consequences`, as pairs of keys."""

_ROWS = packaged_rows("consequences.tsv")
_TERMS = {
    word_key(word): Term(rank, row["term"], row["impact"], row["is_vague"] == "true")
    for rank, row in enumerate(_ROWS)
    for word in (row["term"], *row["aliases"].split(","))
    if word != "-"
}
# These words say nothing of the protein. SnpEff gives its contacts an entry beside the
# transcript's own, and rates them HIGH even for a silent change.
_NO_CONSEQUENCE = BLANK_KEYS | {
    word_key(word)
    for word in (
        *("0", "other", "Targeted_Region", "sequence_variant", "COULD_NOT_DETERMINE", "custom"),
        *("structural_interaction_variant", "protein_protein_contact", "sequence_feature"),
        *("feature_elongation", "feature_truncation", "chromosome_number_variation"),
        *("duplication", "inversion", "Indel"),
    )
}
_BETWEEN_TERMS = re.compile(r"[&,;+|/]|\\x3b")


def own_words(file: InputFile) -> OwnWords:
    given: dict[str, str] = file.options.get("consequences", {})
    for word, term in given.items():
        if not _is_known(word_key(term)):
            hint = suggestion(term, (row["term"] for row in _ROWS))
            problem = (
                f"the option `consequences` maps {word!r} to {term!r}, which is no known term."
            )
            raise InputError(file.path, f"{problem} {hint}")
    return tuple((word_key(word), word_key(term)) for word, term in given.items())


@lru_cache(maxsize=1 << 12)
def phrase_of(cell: str, own: OwnWords = ()) -> Phrase:
    """Reads `Missense Mutation` or `splice_region_variant&synonymous_variant`, by whole words."""

    def key(word: str) -> str:
        return dict(own).get(word_key(word), word_key(word))

    keys = []
    for part in [cell] if _is_known(key(cell)) else _BETWEEN_TERMS.split(cell):
        if _is_known(key(part)):
            keys.append(key(part))
        elif all(key(word) in _TERMS for word in part.split()):
            keys += map(key, part.split())
        else:
            return Phrase((), part.strip())
    return Phrase(tuple(sorted({_TERMS[key] for key in keys if key in _TERMS})))


def _is_known(key: str) -> bool:
    return key in _TERMS or key in _NO_CONSEQUENCE
