"""Takes patients' IDs out of text that people wrote, such as a note, a subtype or a line's name."""

import re
from collections.abc import Iterable

SEPARATOR = re.compile(r"[\W_]+")
# `7` or `B` points to nobody, and hiding it would spoil every count.
ANONYMOUS = re.compile(r"\d{0,4}|\w")
# A shorter ID counts only as a whole word: `A1` is no part of `SLC2A1`.
DISTINCTIVE = 6


class Hider:
    """Finds an ID in any case and with any separators: `PD-1234` also in `notes_pd1234b.tsv`."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = {name for name in map(_letters, ids) if not ANONYMOUS.fullmatch(name)}
        self._lengths = set(map(len, self._ids))
        self._numbers: dict[str, int] = {}

    def __call__(self, text: str) -> str:
        letters = _letters(text)
        found = [
            (first, length)
            for length in self._lengths
            for first in range(len(letters) - length + 1)
            if letters[first : first + length] in self._ids
        ]
        if not found:
            return text
        places = [place for place, letter in enumerate(text) if letter.isalnum()]
        parts, done = [], 0
        for first, length in sorted(found, key=lambda span: (span[0], -span[1])):
            start, stop = places[first], places[first + length - 1] + 1
            is_word = not _letters(text[max(start - 1, 0) : start] + text[stop : stop + 1])
            if stop > done and (is_word or length >= DISTINCTIVE):
                # Numbered, so that two lines or subtypes stay two.
                name = letters[first : first + length]
                number = self._numbers.setdefault(name, len(self._numbers) + 1)
                parts += [text[done:start], f"[hidden {number}]"]
                done = stop
        return "".join([*parts, text[done:]])


def _letters(text: str) -> str:
    # The one capital whose lower case is two characters would shift every place after it.
    return SEPARATOR.sub("", text).replace("İ", "i").lower()
