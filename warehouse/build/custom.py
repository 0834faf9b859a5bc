"""Adds the user's `tables` and `sql_models` to a copy of the dbt project, under `custom`.

They are a dbt package of their own, so a model or macro of ours may have the same name as theirs.
"""

import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.manifest import Manifest

SCHEMA = "custom"
PACKAGE = "yours"
PACKAGE_FOLDER = f"dbt_packages/{PACKAGE}"
# Where the parts of the user's folder go. All else is models, with their YAML.
PLACES = ("tests/generic", "tests", "macros")
SOURCES_FILE = f"models/{SCHEMA}/_manifest_tables.yml"
WRITTEN_SOURCES_FILE = f"models/{SCHEMA}/_written_tables.yml"


def copied_files(manifest: Manifest) -> dict[str, Path]:
    """The user's files, by their paths in their package."""
    copies = {}
    for file in manifest.files_of("sql_models"):
        inside = Path(str(file.name))
        place = next((place for place in PLACES if inside.is_relative_to(place)), None)
        rest = inside.relative_to(place) if place else inside
        copies[f"{place or 'models'}/{SCHEMA}/{rest.as_posix()}"] = file.path
    return copies


def start_package(project: Path) -> None:
    """It is there even if empty, since dbt parses the whole project anew when a package comes."""
    shutil.rmtree(project / PACKAGE_FOLDER, ignore_errors=True)
    (project / PACKAGE_FOLDER / "models" / SCHEMA).mkdir(parents=True)
    settings = {"name": PACKAGE, "models": {"+materialized": "table"}}
    (project / PACKAGE_FOLDER / "dbt_project.yml").write_text(yaml.safe_dump(settings))


def add_custom(manifest: Manifest, project: Path) -> None:
    folder = project / PACKAGE_FOLDER
    declared: set[str] = set()
    if manifest.files_of("sql_models"):
        _offer_written_tables(project)
    for place, original in copied_files(manifest).items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, folder / place)
        declared |= _declared_tables(original) if original.suffix in (".yml", ".yaml") else set()
    names = {str(file.name) for file in manifest.files_of("tables")}
    if unknown := declared - names:
        problem = f"`sql_models` declare the source `custom.{min(unknown)}`, which `tables` lacks"
        raise InputError(manifest.path, problem)
    if tables := [
        {"name": name, "description": f"One row per row of the manifest's `tables.{name}`."}
        for name in sorted(names - declared)
    ]:
        sources = {"sources": [{"name": SCHEMA, "tables": tables}]}
        (folder / SOURCES_FILE).write_text(yaml.safe_dump(sources))


def _offer_written_tables(folder: Path) -> None:
    """The user's models, which come last, may take what Python wrote as a source too."""
    tables = defaultdict(list)
    for path in sorted((folder / "models").rglob("*.sql")):
        if "written_by(" in path.read_text(encoding="utf-8"):
            tables[path.relative_to(folder / "models").parts[0]].append({"name": path.stem})
    sources = [{"name": schema, "tables": names} for schema, names in tables.items()]
    (folder / PACKAGE_FOLDER / WRITTEN_SOURCES_FILE).write_text(
        yaml.safe_dump({"sources": sources})
    )


def in_users_words(message: object, manifest: Manifest) -> str:
    """With the paths of the user's files in place of those of their copies."""
    text = str(message)
    for place, original in copied_files(manifest).items():
        text = text.replace(f"{PACKAGE_FOLDER}/{place}", place).replace(place, str(original))
        text = text.replace(f"{PACKAGE}: {place.removeprefix('models/')}", str(original))
    return text


def refuse_other_schemas(tables: dict[str, Any], manifest: Manifest) -> None:
    copies = copied_files(manifest)
    for name, node in tables.items():
        if node.original_file_path in copies and node.schema != SCHEMA:
            problem = f"it would make `{name}`, and your own tables stay in the schema `{SCHEMA}`"
            raise InputError(copies[node.original_file_path], problem)


def _declared_tables(path: Path) -> set[str]:
    """Those that the user describes or tests. dbt words the faults of any other YAML."""
    try:
        sources = yaml.safe_load(path.read_bytes()).get("sources", ())
        return {t["name"] for own in sources if own["name"] == SCHEMA for t in own["tables"]}
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        return set()
