"""Holds a manifest against its schema, and words each fault with its line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.manifest_schema import manifest_model
from oncomart.warehouse.manifest_yaml import Entries
from oncomart.warehouse.roles import ROLES
from oncomart.warehouse.sections import SECTIONS

WORDING = {
    "string_type": "takes one value, as text",
    "too_short": "is a list of names",
    "model_type": "needs indented keys below it. Add them, or remove it",
    "dict_type": "maps names to values, such as `{first: first.tsv}`",
    "bool_type": "is true or false",
    "bool_parsing": "is true or false",
    "int_type": "is a whole number",
    "int_parsing": "is a whole number",
    "string_pattern_mismatch": "must be named by lower-case letters, digits and `_`",
}


def validated(path: Path, root: Entries) -> tuple[Any, list[InputError]]:
    """The manifest without its faulty keys, and their faults."""
    sound = {
        key: dict(v) if key in SECTIONS and isinstance(v, dict) else v for key, v in root.items()
    }
    try:
        return manifest_model().model_validate(sound), []
    except ValidationError as invalid:
        errors = invalid.errors()
    for error in errors:
        first, *rest = map(str, error["loc"])
        if first in SECTIONS and rest:
            sound[first].pop(rest[0], None)
        else:
            sound.pop(first, None)
    faults = [InputError(path, _problem(error), line_of(root, error["loc"])) for error in errors]
    return manifest_model().model_validate(sound), faults


def line_of(root: Entries, place: Sequence[str | int]) -> int | None:
    """The line of the deepest of these keys that the manifest has."""
    value: Any = root
    line = None
    for key in place:
        if isinstance(value, Entries) and key in value:
            value, line = value[str(key)], value.lines[str(key)]
        elif isinstance(value, list) and isinstance(key, int):
            value = value[key]
    return line


def _problem(error: Any) -> str:
    *parents, key = (part for part in error["loc"] if isinstance(part, str) and part != "[key]")
    parent = ".".join(parents)
    if error["type"] == "extra_forbidden":
        place = f"in `{parent}`" if parent else "at the top level"
        homes = [role.key for role in ROLES.values() if role.name == key]
        advice = f"It belongs at `{homes[0]}`" if homes else suggestion(key, _known_keys(parents))
        return f"unknown key `{key}` {place}. {advice}"
    if error["type"] == "missing":
        example = "FILE" if key == "path" else f"FILE, {key}: ..."
        return f"each file of `{parent}` needs `{key}`: {{path: {example}}}"
    fault = WORDING.get(error["type"]) or error.get("ctx", {}).get("error") or f"- {error['msg']}"
    return f"`{'.'.join([*parents, key])}` {fault}"


def _known_keys(parents: Sequence[str]) -> list[str]:
    fields = manifest_model().model_fields
    if not parents:
        return list(fields)
    if len(parents) == 1 and parents[0] in SECTIONS:
        return list(fields[parents[0]].annotation.model_fields)  # type: ignore[union-attr]
    role = ROLES.get(parents[0]) or ROLES.get(".".join(parents[:2]))
    return ["path", *(role.options if role else ())]
