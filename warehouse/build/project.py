"""The dbt project: the tables that it declares, and dbt commands on it."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_common.behavior_flags import BehaviorFlagRendered

from oncomart.warehouse.build import custom
from oncomart.warehouse.digests import PACKAGE_ROOT, PROJECT_PARTS
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.manifest import Manifest

DATABASE_FILE = "build.duckdb"
PUBLISHED_SCHEMAS = ("core", "scores", "history", "meta", custom.SCHEMA)

# To name who set each of its flags, dbt reads the source of the whole call stack at every command.
BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")  # type: ignore[method-assign]


def copy_project(folder: Path) -> None:
    """dbt runs on a copy, so that it never writes to the installed package."""
    for part in PROJECT_PARTS:
        shutil.rmtree(folder / part, ignore_errors=True)
        shutil.copytree(PACKAGE_ROOT / "dbt_project" / part, folder / part)
    for file in ("dbt_project/dbt_project.yml", "profiles.yml"):
        shutil.copy(PACKAGE_ROOT / file, folder)


def release_project(manifest: Manifest, folder: Path) -> "Project":
    """Ours, with the user's own tables and models."""
    copy_project(folder)
    custom.add_custom(manifest, folder)
    try:
        project = Project(folder)
    except OncomartError as error:
        if not manifest.files_of("sql_models"):
            raise
        raise InputError(manifest.path, custom.in_users_words(error, manifest)) from error
    custom.refuse_other_schemas(project.tables, manifest)
    return project


def table_name(node: Any) -> str:
    return f"{node.schema}.{node.identifier}"


class Project:
    """The project in `folder`, parsed. Its commands work on the database in that folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest: Any = None
        manifest = self.manifest = self.run(["parse"])
        models = [node for node in manifest.nodes.values() if node.is_relational]
        self.sources = {table_name(node): node for node in manifest.sources.values()}
        self.nodes = manifest.nodes | manifest.unit_tests
        self.tables = self.sources | {
            table_name(node): node for node in models if not node.is_ephemeral_model
        }

    @property
    def published(self) -> dict[str, Any]:
        tables = self.tables.items()
        return {name: node for name, node in tables if node.schema in PUBLISHED_SCHEMAS}

    def column_types(self, table: str) -> dict[str, str]:
        """Empty for a table of the user's own, whose file decides them."""
        node = self.tables[table]
        columns = {} if node.schema == custom.SCHEMA else node.columns
        return {name: column.data_type for name, column in columns.items()}

    def writers(self, source: str) -> list[str]:
        """The Python functions that fill it."""
        return list(self.sources[source].meta.get("written_by", ()))

    def run(self, command: Sequence[str], *callbacks: Callable[[Any], None]) -> Any:
        options = {
            "--project-dir": self.folder,
            "--profiles-dir": self.folder,
            "--profile": "oncomart",
            "--target": "refresh",
            "--target-path": self.folder / "target",
            "--log-path": self.folder / "target",
            "--log-level": "none",
            "--log-level-file": "none",
        }
        flags = ["--no-write-json", "--no-version-check", "--no-send-anonymous-usage-stats"]
        arguments = [str(part) for option in options.items() for part in option]
        runner = dbtRunner(self.manifest, list(callbacks))
        with chdir(self.folder):
            outcome = runner.invoke([*command, *arguments, *flags])
        DuckDBConnectionManager.close_all_connections()
        if isinstance(outcome.exception, KeyboardInterrupt | OSError):
            raise outcome.exception
        if outcome.exception is not None:
            raise OncomartError(f"dbt could not run: {outcome.exception}") from outcome.exception
        return outcome.result
