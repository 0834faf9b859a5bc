"""The dbt project: its tables and tests as a graph, and runs of parts of it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from oncomart.warehouse.build.tables import DATABASE_FILE
from oncomart.warehouse.digests import PACKAGE_ROOT, digest, source_digest
from oncomart.warehouse.errors import OncomartError

PUBLISHED_SCHEMAS = ("core", "scores", "history", "meta")


@dataclass(frozen=True)
class Node:
    """A source, which Python fills, or a model or data test, which dbt runs."""

    name: str
    """`schema.table`, or a test's name."""
    kind: Literal["source", "parquet", "view", "test"]
    unique_id: str
    selector: str
    parents: tuple[str, ...]
    checksum: str
    description: str
    column_descriptions: Mapping[str, str]
    column_types: Mapping[str, str]
    """Sources alone must declare them."""

    @property
    def is_published(self) -> bool:
        return self.kind != "test" and self.name.split(".")[0] in PUBLISHED_SCHEMAS


@dataclass(frozen=True)
class Project:
    manifest: Any
    nodes: Mapping[str, Node]

    def run(self, command: Sequence[str], folder: Path, on_event: Callable[[Any], None]) -> Any:
        """dbt's results, by node, for a command on the database in `folder`."""
        runner = dbtRunner(self.manifest, [on_event])
        return _invoke(runner, command, folder, folder / DATABASE_FILE).results


def parse_project(folder: Path) -> Project:
    """dbt keeps its parse in `folder`, which makes the next one quick."""
    manifest = _invoke(dbtRunner(), ["parse"], folder, Path(DATABASE_FILE))
    parsed = {**manifest.sources, **manifest.nodes}
    nodes = [_node(node, parsed, manifest.macros) for node in parsed.values()]
    return Project(manifest, {node.name: node for node in nodes})


def _invoke(runner: dbtRunner, command: Sequence[str], folder: Path, database: Path) -> Any:
    os.environ.update(ONCOMART_BUILD_DATABASE=str(database), ONCOMART_MODEL_FOLDER=str(folder))
    options = {
        "--project-dir": PACKAGE_ROOT / "dbt_project",
        "--profiles-dir": PACKAGE_ROOT,
        "--profile": "oncomart",
        "--target": "build",
        "--target-path": folder,
        "--log-path": folder,
        "--log-level": "none",
        "--log-level-file": "none",
    }
    flags = ["--no-write-json", "--no-version-check", "--no-send-anonymous-usage-stats"]
    arguments = [str(part) for option in options.items() for part in option]
    outcome = runner.invoke([*command, *arguments, *flags])
    DuckDBConnectionManager.close_all_connections()
    if isinstance(outcome.exception, KeyboardInterrupt | OSError):
        raise outcome.exception
    if outcome.exception is not None:
        raise OncomartError(f"dbt could not run: {outcome.exception}") from outcome.exception
    return outcome.result


def _name(node: Any) -> str:
    return node.name if node.resource_type == "test" else f"{node.schema}.{node.name}"


def _node(node: Any, parsed: Mapping[str, Any], macros: Mapping[str, Any]) -> Node:
    is_source = node.resource_type == "source"
    kind: Any = "source" if is_source else node.config.materialized
    types = {name: column.data_type for name, column in node.columns.items()}
    code = [] if is_source else [node.raw_code, _macro_code(node, macros)]
    materialisation = source_digest("dbt_project/macros/parquet.sql")
    return Node(
        name=_name(node),
        kind=kind,
        unique_id=node.unique_id,
        selector="fqn:" + ".".join(node.fqn),
        parents=tuple(sorted({_name(parsed[parent]) for parent in node.depends_on_nodes})),
        # A generic test's unique_id ends in a hash of its arguments.
        checksum=digest(node.unique_id, kind, code, list(types.items()), materialisation),
        description=node.description.strip(),
        column_descriptions={name: c.description.strip() for name, c in node.columns.items()},
        column_types=types,
    )


def _macro_code(caller: Any, macros: Mapping[str, Any]) -> list[str]:
    """The text of the project's macros that a node calls, directly or not."""
    found: dict[str, str] = {}
    waiting = list(caller.depends_on.macros)
    while waiting:
        name = waiting.pop()
        if name not in found and macros[name].package_name == "oncomart":
            found[name] = macros[name].macro_sql
            waiting += macros[name].depends_on.macros
    return sorted(found.values())
