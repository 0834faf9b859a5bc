"""The shape of a manifest as pydantic models, which are made from the declared roles."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    StringConstraints,
    create_model,
)

from oncomart.warehouse.builds import BUILDS
from oncomart.warehouse.readers.role import Role
from oncomart.warehouse.roles import roles_of
from oncomart.warehouse.sections import SECTIONS


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, protected_namespaces=())


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _one(value: Any) -> Any:
    if isinstance(value, list) and len(value) > 1:
        raise ValueError("takes one file, not a list")
    return _as_list(value)


def _as_entry(value: Any) -> Any:
    if isinstance(value, str):
        return {"path": value}
    if not isinstance(value, dict):
        raise ValueError("needs a path, or a mapping with `path`")
    return value


def _by_name(value: Any) -> Any:
    """Files that take the option `name` may also be written as `{NAME: FILE}`."""
    if isinstance(value, dict) and "path" not in value:
        return [{**_as_entry(entry), "name": name} for name, entry in value.items()]
    return _as_list(value)


def _build(written: str) -> str:
    if written.strip().lower() not in BUILDS:
        raise ValueError("is GRCh37 or GRCh38")
    return BUILDS[written.strip().lower()]


Names = Annotated[list[str], BeforeValidator(_as_list), Field(min_length=1)]
Build = Annotated[str, AfterValidator(_build)]
OPTION_TYPES: dict[str, Any] = {
    "text": str,
    "file": str,
    "list": Names,
    "integer": NonNegativeInt,
    "number": float,
    "flag": bool,
    "mapping": dict[str, str],
    "build": Build,
}


def _entry(name: str, options: dict[str, Any], required: Sequence[str] = ()) -> Any:
    """A file with its options, for which a bare path may stand."""
    fields: dict[str, Any] = {
        option: (kind, ... if option in required else None) for option, kind in options.items()
    }
    model = create_model(name, __base__=Keys, path=(str, ...), **fields)
    return Annotated[model, BeforeValidator(_as_entry)]


def _files(role: Role) -> Any:
    options = {option: OPTION_TYPES[kind] for option, kind in role.options.items()}
    entry = _entry(role.key, options, role.required_options)
    if role.shape == "named":
        return dict[str, entry]  # type: ignore[valid-type]
    as_list = _by_name if "name" in role.options else _as_list
    validator = BeforeValidator(_one if role.shape == "one" else as_list)
    return Annotated[list[entry], validator]  # type: ignore[valid-type]


def _section(section: str, **others: Any) -> type[Keys]:
    """Every key is optional here, so that one fault does not hide what else is wrong."""
    kinds = {role.name: _files(role) | None for role in roles_of(section)} | others
    fields: dict[str, Any] = {key: (kind, None) for key, kind in kinds.items()}
    return create_model(section or "manifest", __base__=Keys, **fields)


@cache
def manifest_model() -> type[Keys]:
    others = {"genomes": {"build": Build | None, "subtypes": Names | None}}
    table_name = Annotated[str, StringConstraints(pattern="^[a-z_][a-z0-9_]{0,62}$")]
    return _section(
        "",
        name=str | None,
        simulated=bool | None,
        settings=Any,
        tables=dict[table_name, _entry("tables", {})] | None,  # type: ignore[misc]
        sql_models=str | None,
        **{section: _section(section, **others.get(section, {})) for section in SECTIONS},
    )
