"""The YAML file that names a release's inputs."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.manifest_faults import line_of, validated
from oncomart.warehouse.manifest_yaml import Entries, read_yaml
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.role import Role
from oncomart.warehouse.roles import ROLES, roles_of
from oncomart.warehouse.sections import SECTIONS

OWN_KEYS = ("tables", "sql_models")
MODEL_SUFFIXES = (".sql", ".py", ".yml", ".yaml", ".md")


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
    typed, problems = validated(path, root)
    problems += [InputError(path, text, line_of(root, at.split("."))) for at, text in _gaps(root)]
    finder = _Finder(path, root, problems)
    genomes = typed.genomes
    build, subtypes = (genomes.build, genomes.subtypes) if genomes else (None, None)
    files = []
    for role in ROLES.values():
        if section := getattr(typed, role.section) if role.section else typed:
            shared = {"build": build} if build and section is genomes else {}
            files += finder.files(role, getattr(section, role.name) or [], shared)
    files = _with_maps_of_counts(_with_borrowed_files(files))
    manifest = Manifest(
        path=path,
        name=str(typed.name),
        is_simulated=bool(typed.simulated),
        sections=tuple(section for section in SECTIONS if section in root),
        files=(*files, *finder.tables(typed.tables or {}), *finder.models(typed.sql_models)),
        build=build,
        subtypes=subtypes and tuple(subtypes),
        settings=root.get("settings") or {},
    )
    return manifest, problems


def label_of(path: Path, manifest: Path) -> str:
    """What a release calls a file: its path from the manifest's folder."""
    return Path(os.path.relpath(path, manifest.parent)).as_posix()


def _gaps(root: Entries) -> Iterator[tuple[str, str]]:
    """Keys that are absent though others need them: where each shows, and what to do."""
    if not str(root.get("name") or "").strip():
        yield "name", "`name` is required: a line of text that names the release"
    if not root.keys() & {*SECTIONS, *OWN_KEYS}:
        yield "", f"there is nothing to analyse. Add one of: {', '.join(SECTIONS)}"
    sections = {key: root[key] for key in SECTIONS if isinstance(root.get(key), Entries)}
    for section, entries in {"": root, **sections}.items():
        roles = roles_of(section)
        given = {role.key for role in roles if entries.get(role.name)}
        for role in roles:
            if role.key in given and (absent := [k for k in role.needs if not _has(root, k)]):
                names = "` and `".join(ROLES[key].name for key in absent)
                yield role.key, f"`{role.name}` also needs `{names}`"
            elif role.is_required and not given & {role.key, role.instead}:
                other = f", or else `{ROLES[role.instead].name}`" if role.instead else ""
                yield role.key, f"`{role.key}` is required{other}"
            elif entries.get(role.name, []) in (None, ""):
                yield role.key, f"`{role.key}` names no file. Add its path, or remove the key"
        features = [role.name for role in roles if role.gives_features]
        if features and not any(map(entries.get, features)):
            yield section, f"`{section}` needs a source of features: {', '.join(features)}"
        if section in ("screens", "genes") and not root.get("gene_names"):
            yield section, f"`{section}` needs the top-level key `gene_names`, the HGNC table"
    if "genomes" in sections and not _has(root, "genomes.build"):
        yield "genomes", "`genomes.build` is required, and is GRCh37 or GRCh38"
    has_both = _has(root, "screens.read_counts") and _has(root, "screens.guide_lfc")
    if has_both and not _has(root, "screens.gene_effect"):
        yield "screens", "`guide_lfc` belongs with `gene_effect`. `read_counts` gives its own"


def _has(root: Entries, key: str) -> bool:
    section, _, name = key.rpartition(".")
    entries = root.get(section) if section else root
    return isinstance(entries, Entries) and bool(entries.get(name))


def _with_borrowed_files(files: list[InputFile]) -> list[InputFile]:
    paths = {file.role: file.path for file in files}
    result = []
    for file in files:
        borrowed = {ROLES[key].name: paths[key] for key in ROLES[file.role].borrows if key in paths}
        result.append(replace(file, options={**file.options, **borrowed}))
    return result


def _with_maps_of_counts(files: list[InputFile]) -> list[InputFile]:
    """DepMap's read counts may have their two maps beside them, where `guide_lfc` has its own."""
    maps = {ROLES[f.role].name: f for f in files if f.role in ROLES["screens.guide_lfc"].needs}
    lent, result = set(), []
    for file in files:
        if file.role == "screens.read_counts" and not {"samples", "line"} & file.options.keys():
            lent |= (wanted := maps.keys() - file.options.keys())
            file = replace(file, options={**file.options, **{k: maps[k].path for k in wanted}})
        result.append(file)
    has_lfc = any(file.role == "screens.guide_lfc" for file in files)
    spent = [] if has_lfc else [maps[key] for key in lent]
    return [file for file in result if file not in spent]


@dataclass(frozen=True)
class _Finder:
    """Finds the files that the manifest names, and adds to `problems` those that are not there."""

    manifest: Path
    root: Entries
    problems: list[InputError]

    def files(self, role: Role, entries: Any, shared: dict[str, str]) -> list[InputFile]:
        named = entries.items() if isinstance(entries, dict) else [(None, e) for e in entries]
        files: list[InputFile] = []
        for name, entry in named:
            options = self._options(role, entry.model_dump(exclude={"path"}, exclude_unset=True))
            for path in self._paths(role.key, entry.path, takes_globs=role.shape == "list"):
                label = label_of(path, self.manifest)
                files.append(InputFile(role.key, path, label, name, len(files), options | shared))
        return files

    def tables(self, entries: dict[str, Any]) -> list[InputFile]:
        return [
            InputFile("tables", path, label_of(path, self.manifest), name, index)
            for index, (name, entry) in enumerate(entries.items())
            for path in self._paths(f"tables.{name}", entry.path)
        ]

    def models(self, written: str | None) -> list[InputFile]:
        """Each is named by its path within the folder."""
        if written is None:
            return []
        folder = self.manifest.parent / Path(written).expanduser()
        if not folder.is_dir():
            self._complain("sql_models", f"there is no folder {folder}")
            return []
        found = glob.glob("**", root_dir=folder, recursive=True)  # noqa: PTH207
        names = sorted(name for name in found if name.endswith(MODEL_SUFFIXES))
        paths = {name: folder / name for name in names if not self.manifest.samefile(folder / name)}
        if not paths:
            self._complain("sql_models", f"{folder} holds no model, test or YAML")
        return [
            InputFile("sql_models", path, label_of(path, self.manifest), name, index)
            for index, (name, path) in enumerate(paths.items())
        ]

    def _options(self, role: Role, given: dict[str, Any]) -> dict[str, Any]:
        if {"columns", "exclude"} <= given.keys():
            self._complain(role.key, "give a file either `columns` or `exclude`")
        options = {}
        for name, value in given.items():
            if role.options[name] == "file":
                for path in self._paths(f"{role.key}.{name}", value):
                    options[name] = path
            else:
                options["file_build" if role.options[name] == "build" else name] = value
        return options

    def _paths(self, key: str, written: str, takes_globs: bool = False) -> list[Path]:
        folder, pattern = self.manifest.parent, os.path.expanduser(written)  # noqa: PTH111
        path = folder / pattern
        if path.is_file():
            return [path]
        if takes_globs and glob.has_magic(written):
            matches = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
            if found := sorted(folder / match for match in matches if (folder / match).is_file()):
                return found
            self._complain(key, f"no file matches {path}")
        elif path.is_dir():
            self._complain(key, f"{path} is a folder. Name the files in it")
        else:
            self._complain(key, f"there is no file {path}. Paths start at the manifest's folder")
        return []

    def _complain(self, key: str, problem: str) -> None:
        line = line_of(self.root, key.split("."))
        self.problems.append(InputError(self.manifest, f"`{key}`: {problem}", line))
