"""The YAML file that names a release's inputs."""

import glob
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.manifest_yaml import Entries, read_yaml
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.roles import BUILDS, GENE_FEATURE_ROLES, GUIDE_ROLES, ROLES, SECTIONS

OWN_KEYS = ("tables", "sql_models")
OTHER_KEYS = {
    "": ("name", "simulated", "settings", *SECTIONS, *OWN_KEYS),
    "genomes": ("build", "subtypes"),
}
MODEL_SUFFIXES = (".sql", ".py", ".yml", ".yaml", ".md")
STAND_INS = {"screens.gene_effect": "read_counts"}
"""Keys that make a required role needless."""


@dataclass(frozen=True)
class Manifest:
    path: Path
    name: str
    is_simulated: bool
    sections: tuple[str, ...]
    files: tuple[InputFile, ...]
    build: str | None
    subtypes: tuple[str, ...] | None
    """The subtypes to model; None for all."""
    settings: Any
    """As typed. The analyses own their meaning."""

    @property
    def roles(self) -> list[str]:
        """Those that it names files for."""
        return list(dict.fromkeys(file.role for file in self.files if file.role in ROLES))

    def files_of(self, role: str) -> tuple[InputFile, ...]:
        return tuple(file for file in self.files if file.role == role)


def inspect_manifest(path: Path) -> tuple[Manifest, list[InputError]]:
    """As much of the manifest as makes sense, and every problem with the rest."""
    root = read_yaml(path)
    if not isinstance(root, Entries):
        raise InputError(path, "a manifest holds keys and values, starting with `name: ...`")
    parser = _Parser(path)
    return parser.manifest(root), parser.problems


def _with_chain(files: list[InputFile]) -> list[InputFile]:
    """Each file of calls is told of `genomes.chain`, in case it is of the other build."""
    chain = next(({"chain": file.path} for file in files if file.role == "genomes.chain"), {})
    return [
        replace(file, options={**file.options, **chain})
        if file.role == "genomes.mutations"
        else file
        for file in files
    ]


def _with_maps_of_counts(files: list[InputFile]) -> list[InputFile]:
    """DepMap's read counts may have their two maps beside them, where `guide_lfc` has its own."""
    maps = {key: file for file in files for key in GUIDE_ROLES if file.role == f"screens.{key}"}
    lent, result = set(), []
    for file in files:
        if file.role == "screens.read_counts" and not {"samples", "line"} & file.options.keys():
            lent |= (wanted := maps.keys() - {"guide_lfc", *file.options})
            file = replace(file, options={**file.options, **{k: maps[k].path for k in wanted}})
        result.append(file)
    spent = [] if "guide_lfc" in maps else [maps[key] for key in lent]
    return [file for file in result if file not in spent]


def label_of(path: Path, manifest: Path) -> str:
    """What a release calls a file: its path from the manifest's folder."""
    return Path(os.path.relpath(path, manifest.parent)).as_posix()


class _Parser:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[InputError] = []
        self.line: int | None = None

    def complain(self, problem: str) -> None:
        self.problems.append(InputError(self.path, problem, self.line))

    def take(self, entries: Entries, key: str) -> Any:
        """The key's value, with later complaints pointing at its line."""
        self.line = entries.lines.get(key)
        return entries.get(key)

    def manifest(self, root: Entries) -> Manifest:
        files = self.section("", root, {})
        name = self.take(root, "name")
        if not isinstance(name, str) or not name.strip():
            self.complain("`name` is required: a line of text that names the release")
        simulated = str(self.take(root, "simulated") or "false").lower()
        if simulated not in ("true", "false", "yes", "no"):
            self.complain("`simulated` is true or false")
        sections = tuple(section for section in SECTIONS if section in root)
        build = subtypes = None
        for section in sections:
            entries = self.take(root, section)
            if not isinstance(entries, Entries):
                self.complain(f"`{section}` needs indented keys below it. Add them, or remove it")
                continue
            self.check_company(section, entries, root)
            if section == "genomes":
                build = self.build(self.take(entries, "build"))
                if (listed := self.take(entries, "subtypes")) is not None:
                    subtypes = tuple(self.option("genomes.subtypes", listed, "list") or ())
            files += self.section(section, entries, {"build": build} if build else {})
        files = [
            *_with_maps_of_counts(_with_chain(files)),
            *self.own_tables(root),
            *self.own_models(root),
        ]
        if not sections and not root.keys() & OWN_KEYS:
            self.line = None
            self.complain(f"there is nothing to analyse. Add one of: {', '.join(SECTIONS)}")
        return Manifest(
            path=self.path,
            name=str(name),
            is_simulated=simulated in ("true", "yes"),
            sections=sections,
            files=tuple(files),
            build=build,
            subtypes=subtypes,
            settings=root.get("settings") or {},
        )

    def own_tables(self, root: Entries) -> list[InputFile]:
        tables = self.take(root, "tables") or {}
        files: list[InputFile] = []
        if not isinstance(tables, dict):
            self.complain("`tables` maps names to files, such as `{ages: ages.csv}`")
            return []
        for name, entry in tables.items():
            written = entry.get("path") if isinstance(entry, dict) and len(entry) == 1 else entry
            if not re.fullmatch("[a-z_][a-z0-9_]{0,62}", name):
                self.complain(f"name the table `{name}` by lower-case letters, digits and `_`")
            elif not isinstance(written, str):
                self.complain(f"`tables.{name}` needs a path")
            else:
                for path in self.paths(f"tables.{name}", written):
                    files.append(
                        InputFile("tables", path, label_of(path, self.path), name, len(files))
                    )
        return files

    def own_models(self, root: Entries) -> list[InputFile]:
        """Each is named by its path within the folder."""
        if (written := self.take(root, "sql_models")) is None:
            return []
        folder = self.path.parent / Path(str(written)).expanduser()
        if not isinstance(written, str) or not folder.is_dir():
            self.complain(f"`sql_models`: there is no folder {folder}")
            return []
        found = glob.glob("**", root_dir=folder, recursive=True)  # noqa: PTH207
        names = sorted(name for name in found if name.endswith(MODEL_SUFFIXES))
        paths = {name: folder / name for name in names if not self.path.samefile(folder / name)}
        if not paths:
            self.complain(f"`sql_models`: {folder} holds no model, test or YAML")
        return [
            InputFile("sql_models", path, label_of(path, self.path), name, index)
            for index, (name, path) in enumerate(paths.items())
        ]

    def check_company(self, section: str, entries: Entries, root: Entries) -> None:
        """Keys that need other keys."""
        if (section != "genomes" or root.get("gene_notes")) and not root.get("gene_names"):
            self.complain(f"`{section}` needs the top-level key `gene_names`, the HGNC table")
        if section == "genes" and not any(entries.get(key) for key in GENE_FEATURE_ROLES):
            self.complain(f"`genes` needs a source of features: {', '.join(GENE_FEATURE_ROLES)}")
        absent = [key for key in GUIDE_ROLES if not entries.get(key)]
        if section == "screens" and entries.get("guide_lfc") and absent:
            self.complain(f"`guide_lfc` also needs `{'` and `'.join(absent)}`")
        if entries.get("read_counts") and entries.get("guide_lfc") and "gene_effect" not in entries:
            self.complain("`guide_lfc` belongs with `gene_effect`. `read_counts` gives its own")

    def build(self, written: Any, key: str = "`genomes.build` is required, and") -> str | None:
        build = BUILDS.get(str(written).strip().lower())
        if build is None:
            self.complain(f"{key} is GRCh37 or GRCh38")
        return build

    def check_keys(self, entries: Entries, known: Iterable[str], place: str) -> None:
        for key in entries.keys() - set(known):
            homes = [role for role in ROLES if role.rpartition(".")[2] == key]
            advice = f"It belongs at `{homes[0]}`" if homes else suggestion(key, known)
            self.problems.append(
                InputError(self.path, f"unknown key `{key}` {place}. {advice}", entries.lines[key])
            )

    def section(self, section: str, entries: Entries, shared: Mapping[str, Any]) -> list[InputFile]:
        roles = {role.split(".")[-1]: role for role in ROLES if role.rpartition(".")[0] == section}
        place = f"in `{section}`" if section else "at the top level"
        self.check_keys(entries, [*roles, *OTHER_KEYS.get(section, ())], place)
        files = []
        for key, role in roles.items():
            if value := self.take(entries, key):
                files += self.role(role, value, shared)
            elif ROLES[role].is_required and not entries.get(STAND_INS.get(role, "")):
                other = f", or else `{STAND_INS[role]}`" if role in STAND_INS else ""
                self.complain(f"`{role}` is required{other}")
            elif key in entries and value != []:
                self.complain(f"`{role}` names no file. Add its path, or remove the key")
        return files

    def role(self, role: str, value: Any, shared: Mapping[str, Any]) -> list[InputFile]:
        shape = ROLES[role].shape
        if shape == "named" and not isinstance(value, Entries):
            self.complain(f"`{role}` maps names to files, such as `{{first: first.tsv}}`")
            return []
        if shape == "one" and isinstance(value, list) and len(value) > 1:
            self.complain(f"`{role}` takes one file, not a list")
            return []
        listed = value if isinstance(value, list) else [value]
        named = value.items() if shape == "named" else [(None, entry) for entry in listed]
        files: list[InputFile] = []
        for name, entry in named:
            written, options = self.entry(role, entry)
            if "build" in options:
                options["file_build"] = self.build(options.pop("build"), f"`build` in `{role}`")
            for path in self.paths(role, written) if written else ():
                label = label_of(path, self.path)
                files.append(InputFile(role, path, label, name, len(files), {**options, **shared}))
        return files

    def entry(self, role: str, entry: Any) -> tuple[str | None, dict[str, Any]]:
        """A file entry's path, or None if the entry is faulty, and its options."""
        spec, options, n_problems = ROLES[role], {}, len(self.problems)
        if isinstance(entry, Entries):
            self.check_keys(entry, ["path", *spec.options], f"in `{role}`")
            for key, kind in spec.options.items():
                if key in entry:
                    options[key] = self.option(f"{role}.{key}", self.take(entry, key), kind)
            entry = self.take(entry, "path")
        if not isinstance(entry, str):
            self.complain(f"`{role}` needs a path, or a mapping with `path`")
        for key in set(spec.required_options) - options.keys():
            self.complain(f"each file of `{role}` needs `{key}`: {{path: FILE, {key}: ...}}")
        if {"columns", "exclude"} <= options.keys():
            self.complain(f"give a file of `{role}` either `columns` or `exclude`")
        return (entry if len(self.problems) == n_problems else None), options

    def option(self, key: str, value: Any, kind: str) -> Any:
        values = value if isinstance(value, list) and kind == "list" else [value]
        if not values or not all(isinstance(item, str) for item in values):
            self.complain(f"`{key}` is {'a list of names' if kind == 'list' else 'one value'}")
            return None
        if kind == "file":
            return next(iter(self.paths(key, value)), None)
        if kind == "integer" and not value.isdecimal():
            self.complain(f"`{key}` is a whole number")
            return None
        return {"list": values, "text": value}[kind] if kind != "integer" else int(value)

    def paths(self, role: str, written: str) -> list[Path]:
        folder, pattern = self.path.parent, os.path.expanduser(written)  # noqa: PTH111
        path = folder / pattern
        if path.is_file():
            return [path]
        if role in ROLES and ROLES[role].shape == "list" and glob.has_magic(written):
            matches = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
            if found := sorted(folder / match for match in matches if (folder / match).is_file()):
                return found
            self.complain(f"`{role}`: no file matches {path}")
        elif path.is_dir():
            self.complain(f"`{role}`: {path} is a folder. Name the files in it")
        else:
            self.complain(
                f"`{role}`: there is no file {path}. Paths start at the manifest's folder"
            )
        return []
