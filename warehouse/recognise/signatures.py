"""Tells what one file is from its name and its first lines, by the signatures of the roles."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.role import Signature, When
from oncomart.warehouse.readers.tables import MISSING_WORDS, Peek, header_key, open_input, peek
from oncomart.warehouse.recognise.counts import sample_places
from oncomart.warehouse.recognise.look_alikes import LOOK_ALIKES
from oncomart.warehouse.roles import ROLES

_START_BYTES = 2**16
_EXTENSIONS = re.compile(r"(\.(csv|tsv|tab|txt|xlsx|parquet|gz|bgz|bz2|xz|zip))+$", re.IGNORECASE)
# What a browser adds to the name of a second download.
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_NUMBER = re.compile(r"[-+]?[\d.,]+([eE][-+]?\d+)?")
_NO_TABLE = Peek([], [], [])


SIGNATURES = sorted(
    [
        *(replace(known, role=key) for key, role in ROLES.items() for known in role.signatures),
        *LOOK_ALIKES,
    ],
    key=lambda signature: signature.rank,
)


class Specimen:
    """A file's start. Raises `InputError` if not even that can be read."""

    def __init__(self, path: Path, label: str) -> None:
        self.path, self.label = path, label
        self.stem = _COPY_NUMBER.sub("", _EXTENSIONS.sub("", path.name))
        self.table_fault: InputError | None = None
        with open_input(path) as stream:
            self.text = stream.read(_START_BYTES).decode(errors="replace")

    @cached_property
    def table(self) -> Peek:
        try:
            return peek(self.path)
        except InputError as fault:
            self.table_fault = fault
            return _NO_TABLE

    @cached_property
    def _headers(self) -> dict[str, str]:
        return {header_key(name): name for name in self.table.header}

    def signature(self) -> Signature | None:
        return next((s for s in SIGNATURES if any(map(self._fits, s.when))), None)

    def options(self, signature: Signature) -> dict[str, str | list[str]]:
        options: dict[str, str | list[str]] = {}
        for name, value in signature.options.items():
            if isinstance(value, str):
                options[name] = value
            elif found := self.headers_among(value):
                is_list = ROLES[signature.role].options[name] == "list"
                options[name] = found if is_list else found[0]
        return {name: value for name, value in options.items() if value != name}

    def headers_among(self, spellings: Sequence[str]) -> list[str]:
        return [self._headers[key] for key in map(header_key, spellings) if key in self._headers]

    def _fits(self, when: When) -> bool:
        name = re.sub(r"[^a-z0-9]", "", self.stem.lower())
        searches = ((when.name, name), (when.path, self.label.lower()), (when.text, self.text))
        return (
            all(re.search(pattern, text, re.MULTILINE) for pattern, text in searches)
            and all(map(self.headers_among, when.header))
            and (not when.matrix or self._is_matrix())
            and (not when.counts or bool(sample_places(self.table)))
        )

    def _is_matrix(self) -> bool:
        """A matrix has a few columns of labels, but ends in numbers."""
        cells = [cell for row in self.table.rows for cell in row[max(1, len(row) // 2) :]]
        return bool(cells) and all(
            _NUMBER.fullmatch(cell) or cell.lower() in MISSING_WORDS for cell in cells[:1000]
        )
