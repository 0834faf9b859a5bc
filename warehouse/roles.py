"""Every role of a manifest. Each is declared in its reader's module, in a tuple called `ROLES`."""

from dataclasses import replace
from importlib import import_module
from pkgutil import walk_packages

from oncomart.warehouse import readers
from oncomart.warehouse.readers.role import Role
from oncomart.warehouse.sections import SECTIONS


def _declared() -> list[Role]:
    modules = walk_packages(readers.__path__, f"{readers.__name__}.")
    roles = [
        replace(role, module=found.name)
        for found in modules
        for role in getattr(import_module(found.name), "ROLES", ())
    ]
    return sorted(roles, key=lambda r: (["", *SECTIONS].index(r.section), not r.is_required))


ROLES = {role.key: role for role in _declared()}


def roles_of(section: str) -> list[Role]:
    """The section "" is the top level of the manifest."""
    return [role for role in ROLES.values() if role.section == section]
