"""What a file of calls leaves in doubt: words that no table knows, and things worth a warning."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.tables import MISSING_WORDS

# A curator's stray remark does not stop a study. Past either limit, the words are a vocabulary.
STRAY_ROWS, STRAY_SHARE = 10, 0.01
_MOST_SHOWN, _LONGEST_SHOWN = 8, 40
# For each option that maps words: what they are, a word to map to, and what becomes of a stray one.
_OPTIONS = {
    "consequences": ("consequence", "missense_variant", "were read as if they had none"),
    "statuses": ("status", "somatic", "were left out"),
    "alleles": ("allele", '"-"', "were left out"),
}


def word_key(word: str) -> str:
    """What two spellings of a word share: `Frame_Shift_Del`, `frameshift del`."""
    return re.sub(r"[\W_]", "", word.casefold())


BLANK_KEYS = frozenset(map(word_key, (*MISSING_WORDS, "unknown", "not available")))


class Doubts:
    """Gathers one file's doubts while it is read."""

    def __init__(self, file: InputFile) -> None:
        self.file = file
        self._unknown: Counter[tuple[str, str]] = Counter()
        self._first_lines: dict[str, int] = {}
        self._counts: Counter[str] = Counter()
        self._names: dict[str, set[str]] = {}

    def unknown(
        self, option: str, words: Sequence[str | None], codes: np.ndarray, lines: np.ndarray
    ) -> None:
        """Count unknown words. `codes` gives each row's place in `words`, where None is known."""
        if not any(words):
            return
        n_rows = np.bincount(codes, minlength=len(words))
        for word, n in zip(words, n_rows, strict=True):
            if word and n:
                self._unknown[option, word[:_LONGEST_SHOWN]] += int(n)
        if (is_unknown := np.array([bool(word) for word in words])[codes]).any():
            self._first_lines.setdefault(option, int(lines[is_unknown.argmax()]))
        if self._unknown.total() > STRAY_ROWS:
            raise self._refusal()

    def count(self, warning: str, n_rows: int) -> None:
        """Add rows to a warning, whose subject will be their number and the file."""
        self._counts[warning] += int(n_rows)

    def name(self, warning: str, name: str) -> None:
        """Warn of a header or a word. It goes in the subject, since it may identify a sample."""
        if len(names := self._names.setdefault(warning, set())) < _MOST_SHOWN:
            names.add(name[:_LONGEST_SHOWN])

    def refuse_unless_stray(self, n_rows: int) -> None:
        if self._unknown.total() > STRAY_SHARE * n_rows:
            raise self._refusal()

    def close(self, sink: Sink, n_rows: int) -> None:
        """Refuse the file for its unknown words, or write its warnings."""
        self.refuse_unless_stray(n_rows)
        for option, word in self._unknown:
            what, _, outcome = _OPTIONS[option]
            advice = f"Map the word with the file's option `{option}`"
            self.name(f"rows with an unknown {what} {outcome}. {advice}", word)
        found = [(f"{n:,}", warning) for warning, n in self._counts.items() if n]
        for warning, names in self._names.items():
            found += [(f"`{name}`", warning) for name in sorted(names)]
        rows = [{"subject": f"{what} in {self.file.label}", "warning": why} for what, why in found]
        if rows:
            sink.write("raw.flow_warnings", pa.Table.from_pylist(rows))

    def _refusal(self) -> InputError:
        option, line = next(iter(self._first_lines.items()))
        what, example, _ = _OPTIONS[option]
        words = [word for (of, word), _ in self._unknown.most_common() if of == option]
        shown = ", ".join(map(repr, words[:_MOST_SHOWN]))
        if len(words) > _MOST_SHOWN:
            shown += f" and {len(words) - _MOST_SHOWN:,} more"
        return InputError(
            self.file.path,
            f"the {what} is not a known word: {shown}. Correct the file, or say what each word "
            f"means with its option `{option}`, as in `{option}: {{{words[0]!r}: {example}}}`.",
            line,
        )
