"""What a file's FILTER and status fields say of each call, read by tables of known words."""

import re
from collections.abc import Collection
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.cuts import distinct
from oncomart.warehouse.readers.genomes.dialects import DIALECTS, listed
from oncomart.warehouse.readers.genomes.doubts import BLANK_KEYS, Doubts, word_key

UNKNOWN_FILTER = (
    "calls were left out for a FILTER word that is neither known nor described in the file's "
    "header. To keep them, add the word to the file's option `passes`"
)
NO_STATUS = (
    "fields that are named like a somatic status were not read, since they hold no known word. "
    "To use one, map its words with the file's option `statuses`"
)


class Verdicts(NamedTuple):
    is_failed: np.ndarray
    words: pa.Array
    """The FILTER, or NULL where it gives no verdict."""

    def narrowed(self, other: "Verdicts") -> "Verdicts":
        """With the failures that a filter of one allele or of one sample adds."""
        if not (is_new := other.is_failed & ~self.is_failed).any():
            return self
        return Verdicts(self.is_failed | is_new, pc.if_else(is_new, other.words, self.words))


class Filters:
    """Any word but a passing one fails a call, as the VCF specification says."""

    def __init__(self, doubts: Doubts, described: Collection[str] = ()) -> None:
        self.doubts = doubts
        self.passes = _lower("", ".", "PASS", *listed("passes"))
        self.passes |= _lower(*doubts.file.options.get("passes", ()))
        self.common = _lower(*listed("common"))
        self.known = _lower(*listed("fails"), *described) | self.common

    def __call__(self, cells: pa.Array, frequency: np.ndarray | None = None) -> Verdicts:
        """A word that only says "common" leaves the decision to a `frequency`, if there is one."""
        encoded, codes = distinct(cells)
        texts = [text.strip() for text in encoded.to_pylist()]
        faults = [self._faults(text) for text in texts]
        is_failed = np.array([bool(words) for words in faults], bool)[codes]
        is_only_common = np.array([bool(words) and words <= self.common for words in faults], bool)
        if frequency is not None and is_only_common.any():
            is_failed &= ~is_only_common[codes] | np.isnan(frequency)
        stated = pa.array([text if text.strip(".") else None for text in texts], pa.string())
        return Verdicts(is_failed, stated.take(codes))

    def _faults(self, text: str) -> set[str]:
        words = [word for word in re.split(r"\s*[,;]\s*", text) if word.lower() not in self.passes]
        for word in words:
            if word.lower() not in self.known:
                self.doubts.name(UNKNOWN_FILTER, word)
        return _lower(*words)


class Status(IntEnum):
    """Of several fields' statuses, the highest counts."""

    UNSTATED = 0
    SOMATIC = 1
    UNKNOWN_WORD = 2
    NOT_SOMATIC = 3


class Statuses:
    """Reads the status fields of one file."""

    def __init__(self, doubts: Doubts, sure_fields: Collection[str]) -> None:
        """Another field, such as `MT`, is taken for a status only once it shows a known word."""
        self.doubts, self.sure_fields = doubts, set(sure_fields)
        self.own: dict[str, Status] = {}
        for word, meaning in doubts.file.options.get("statuses", {}).items():
            if word_key(meaning) not in _PLAIN_WORDS:
                problem = f"the option `statuses` maps {word!r} to {meaning!r}."
                raise InputError(doubts.file.path, f"{problem} Write `somatic` or `not somatic`.")
            self.own[word_key(word)] = _PLAIN_WORDS[word_key(meaning)]

    def __call__(
        self, field: str, texts: pa.Array, codes: np.ndarray, lines: np.ndarray
    ) -> np.ndarray:
        """Each row's `Status`, from a field's different texts and each row's place among them."""
        known, words = status_words()[field] | self.own, texts.to_pylist()
        found = [known.get(word_key(word), Status.UNKNOWN_WORD) for word in words]
        if {Status.SOMATIC, Status.NOT_SOMATIC}.intersection(found):
            self.sure_fields.add(field)
        if Status.UNKNOWN_WORD in found and field not in self.sure_fields:
            self.doubts.name(NO_STATUS, field)
            return np.zeros(len(codes), np.int8)
        unknown = [
            w if s == Status.UNKNOWN_WORD else None for w, s in zip(words, found, strict=True)
        ]
        self.doubts.unknown("statuses", unknown, codes, lines)
        return np.array(found, np.int8)[codes]


def status_faults(statuses: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "unknown_status": statuses == Status.UNKNOWN_WORD,
        "not_somatic": statuses == Status.NOT_SOMATIC,
    }


# Any status field may hold these, even one in which its caller writes numbers.
_PLAIN_WORDS = {"somatic": Status.SOMATIC} | dict.fromkeys(
    ("notsomatic", "germline", "loh", "wildtype", "reference"), Status.NOT_SOMATIC
)


@cache
def status_words() -> dict[str, dict[str, Status]]:
    """Each status field's known words, by their keys."""
    everywhere = dict.fromkeys(BLANK_KEYS, Status.UNSTATED) | _PLAIN_WORDS
    fields: dict[str, dict[str, Status]] = {}
    for dialect in DIALECTS.values():
        for fact, status in (("somatic", Status.SOMATIC), ("not_somatic", Status.NOT_SOMATIC)):
            for field, words in dialect.get(fact, {}).items():
                known = fields.setdefault(field, dict(everywhere))
                known |= dict.fromkeys(map(word_key, words), status)
    return fields


def _lower(*words: str) -> set[str]:
    return set(map(str.lower, words))
