"""Lets a release start as a copy of the published one, when only settings or code have changed.

A DuckDB file can keep traces of a table that was dropped from it. The copy is therefore made only
for the very same input files, so that no release holds anything of a file that it does not name.
"""

import json
import shutil
from pathlib import Path

from oncomart.flows.pipeline.build import Build
from oncomart.warehouse.digests import digest, source_digest
from oncomart.warehouse.store.stored import DATABASE

VERSIONS = "tables.json"


def start_from_published(build: Build, draft: Path) -> set[str]:
    """Note the version of each table in `draft`. Returns the tables that its database has now."""
    if build.inputs.manifest.files_of("sql_models"):
        # A user's model may have changed any table.
        return set()
    versions = _versions(build)
    (draft / VERSIONS).write_text(json.dumps(versions, indent=1))
    if build.earlier.published is None:
        return set()
    folder = build.home.folder_of(build.earlier.published)
    earlier = json.loads((folder / VERSIONS).read_bytes()) if (folder / VERSIONS).exists() else {}
    kept = {name for name, version in versions.items() if earlier.get(name) == version}
    if kept:
        shutil.copyfile(folder / DATABASE, draft / DATABASE)
    return kept


def _versions(build: Build) -> dict[str, str]:
    files = [build.inputs.describe(file) for file in build.inputs.manifest.files]
    origin = digest(files, source_digest("warehouse/store/database.py"))
    rows = build.database.versions()
    return {
        name: digest(
            origin,
            rows[node.unique_id],
            [node.description, *(column.description for column in node.columns.values())],
        )
        for name, node in build.database.project.stored.items()
    }
