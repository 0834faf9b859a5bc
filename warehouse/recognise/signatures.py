"""Tells what one file is from its name and its first lines, by `signatures.yml`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import MISSING_WORDS, Peek, header_key, open_input, peek
from oncomart.warehouse.recognise.counts import sample_places
from oncomart.warehouse.roles import ROLES

_START_BYTES = 2**16
_EXTENSIONS = re.compile(r"(\.(csv|tsv|tab|txt|xlsx|parquet|gz|bgz|bz2|xz|zip))+$", re.IGNORECASE)
# What a browser adds to the name of a second download.
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_NUMBER = re.compile(r"[-+]?[\d.,]+([eE][-+]?\d+)?")
_NO_TABLE = Peek([], [], [])


@dataclass(frozen=True, eq=False)
class Signature:
    rank: int
    what: str
    when: Sequence[Mapping[str, Any]]
    role: str = ""
    unused: str = ""
    key: str | None = None
    options: Mapping[str, str | list[str]] = field(default_factory=dict)


@cache
def signatures() -> list[Signature]:
    text = files(__package__).joinpath("signatures.yml").read_text(encoding="utf-8")
    return [Signature(rank, **entry) for rank, entry in enumerate(yaml.safe_load(text))]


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
        return next((s for s in signatures() if any(map(self._fits, s.when))), None)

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

    def _fits(self, condition: Mapping[str, Any]) -> bool:
        texts = {
            "name": re.sub(r"[^a-z0-9]", "", self.stem.lower()),
            "path": self.label.lower(),
            "text": self.text,
        }
        return (
            all(re.search(condition[k], text, re.M) for k, text in texts.items() if k in condition)
            and all(map(self.headers_among, condition.get("header", ())))
            and ("matrix" not in condition or self._is_matrix())
            and ("counts" not in condition or bool(sample_places(self.table)))
        )

    def _is_matrix(self) -> bool:
        """A matrix has a few columns of labels, but ends in numbers."""
        cells = [cell for row in self.table.rows for cell in row[max(1, len(row) // 2) :]]
        return bool(cells) and all(
            _NUMBER.fullmatch(cell) or cell.lower() in MISSING_WORDS for cell in cells[:1000]
        )
