"""What `dialects.yml` says of callers and annotators."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

DIALECTS: dict[str, dict[str, Any]] = yaml.safe_load(
    files(__package__).joinpath("dialects.yml").read_text(encoding="utf-8")
)
# The value of the option `caller` with which a file is taken as filtered somatic calls.
OTHER_CALLER = "other"


@dataclass(frozen=True)
class Caller:
    name: str | None = None
    kind: str = "somatic"
    is_raw: bool = False
    marks_passes: bool = False
    first: str | None = None

    @property
    def status_fields(self) -> list[str]:
        return list(DIALECTS.get(self.name or "", {}).get("not_somatic", ()))


CALLERS = [name for name, dialect in DIALECTS.items() if "header" in dialect]


def caller_of(header: str, stated: str | None = None) -> Caller:
    """The caller that the manifest states, or else the header. `header` begins with a newline."""

    def has(pattern: str | None) -> bool:
        return bool(pattern and re.search(f"\n##(?:{pattern})", header))

    for name in CALLERS:
        dialect = DIALECTS[name]
        if name.lower() == stated.lower() if stated else has(dialect["header"]):
            kind, marks_passes = dialect.get("kind", "somatic"), "marks_passes" in dialect
            return Caller(name, kind, has(dialect.get("raw")), marks_passes, dialect.get("first"))
    source = re.search(r"\n##source=\W?([A-Za-z]+)", header)
    return Caller(source[1] if source else None)


@cache
def listed(fact: str) -> tuple[str, ...]:
    """What all tools together list under a key."""
    return tuple(item for dialect in DIALECTS.values() for item in dialect.get(fact, ()))


def fields_for(fact: str, names: Sequence[str]) -> list[str]:
    """Those of a file's fields that hold a fact, best first."""
    ranked = [(rank, name) for name in names if (rank := _rank(fact, name)) is not None]
    return [name for _, name in sorted(ranked, key=lambda pair: pair[0])]


@lru_cache(maxsize=1 << 14)
def _rank(fact: str, name: str) -> int | None:
    fits = (pattern.fullmatch(_key(name)) for pattern in _patterns(fact))
    return next((rank for rank, is_fit in enumerate(fits) if is_fit), None)


@cache
def _patterns(fact: str) -> list[re.Pattern[str]]:
    wildcards = str.maketrans({"*": ".*", "#": r"\d*"})
    return [re.compile(_key(pattern).translate(wildcards)) for pattern in listed(fact)]


def _key(name: str) -> str:
    # R puts an X before a name that begins with a digit.
    return re.sub(r"^x(?=\d)|[^a-z0-9*#]", "", name.lower())
