"""The dbt project: the tables that it declares, and dbt commands on it."""

import shutil
from collections.abc import Callable, Collection, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

import networkx as nx
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_common.behavior_flags import BehaviorFlagRendered

from oncomart.warehouse.build import custom
from oncomart.warehouse.build.parse_cache import keep_parse, lend_parse
from oncomart.warehouse.digests import PACKAGE_ROOT, PROJECT_PARTS, digest, source_digest
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.store.tables import STORAGE

DATABASE_FILE = "build.duckdb"
PUBLISHED_SCHEMAS = ("core", "scores", "history", "meta", custom.SCHEMA)
DUE = "due"
"""A tag, since dbt takes seconds to select hundreds of nodes by name."""

# To name who set each of its flags, dbt reads the source of the whole call stack. It lists the
# flags once more at every command, so each command would be slower than the last.
BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")  # type: ignore[method-assign]


def copy_project(folder: Path) -> None:
    """dbt runs on a copy, so that it never writes to the installed package."""
    for part in PROJECT_PARTS:
        shutil.rmtree(folder / part, ignore_errors=True)
        # Not by `copytree`: the copy of a read-only installation would be read-only too.
        for path in (PACKAGE_ROOT / "dbt_project" / part).rglob("*"):
            if path.is_file():
                copy = folder / path.relative_to(PACKAGE_ROOT / "dbt_project")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
    for file in ("dbt_project/dbt_project.yml", "profiles.yml"):
        shutil.copyfile(PACKAGE_ROOT / file, folder / Path(file).name)
    custom.start_package(folder)


def release_project(manifest: Manifest, folder: Path) -> "Project":
    """Ours, with the user's own tables and models."""
    copy_project(folder)
    is_lent = lend_parse(folder / "target")
    custom.add_custom(manifest, folder)
    try:
        project = Project(folder)
    except OncomartError as error:
        if not manifest.files_of("sql_models"):
            raise
        raise InputError(manifest.path, custom.in_users_words(error, manifest)) from error
    if not (is_lent or manifest.files_of("tables") or manifest.files_of("sql_models")):
        keep_parse(folder / "target")
    custom.refuse_other_schemas(project.tables, manifest)
    return project


def table_name(node: Any) -> str:
    return f"{node.schema}.{node.identifier}"


def fit_of(node: Any) -> dict[str, Any]:
    """What the macro `fit` declared, or nothing for any other node."""
    return dict(node.config.meta.get("fit", {}))


def is_written(node: Any) -> bool:
    """Whether its rows come from Python."""
    return node.resource_type == "source" or node.config.meta.get("is_written", False)


def is_custom(node: Any) -> bool:
    return bool(node.package_name == custom.PACKAGE)


class Project:
    """The project in `folder`, parsed. Its commands work on the database in that folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest: Any = None
        manifest = self.manifest = self.run(["parse"])
        models = [node for node in manifest.nodes.values() if node.is_relational]
        self.nodes = manifest.nodes
        self.sources = {
            table_name(node): node
            for node in manifest.sources.values()
            if node.original_file_path != custom.WRITTEN_SOURCES_FILE
        }
        self.tables = self.sources | {
            table_name(node): node for node in models if not node.is_ephemeral_model
        }
        every = {**manifest.sources, **manifest.nodes}
        self.graph = nx.DiGraph()
        self.graph.add_nodes_from(every)
        self.graph.add_edges_from(
            (parent, key) for key, node in self.nodes.items() for parent in node.depends_on_nodes
        )
        if not nx.is_directed_acyclic_graph(self.graph):
            names = [every[key].name for key, _ in nx.find_cycle(self.graph)]
            raise OncomartError(f"these models read each other in a circle: {', '.join(names)}")
        self.in_order = list(nx.topological_sort(self.graph))
        self.derived = {
            k for k, node in self.nodes.items() if not is_written(node) and not fit_of(node)
        }
        """The models and tests that are SQL alone."""
        self.definitions = {key: _definition(node) for key, node in every.items()}

    @property
    def published(self) -> dict[str, Any]:
        tables = self.tables.items()
        return {name: node for name, node in tables if node.schema in PUBLISHED_SCHEMAS}

    @property
    def stored(self) -> dict[str, Any]:
        """All that a release's file holds: the published tables, and those behind its views."""
        behind = {name: node for name, node in self.tables.items() if node.schema == STORAGE}
        return behind | self.published

    def column_types(self, table: str) -> dict[str, str]:
        """Empty for a table of the user's own, whose file decides them."""
        node = self.tables[table]
        columns = {} if node.schema == custom.SCHEMA else node.columns
        return {name: column.data_type for name, column in columns.items()}

    def build(self, keys: Collection[str], on_event: Callable[[Any], None]) -> list[Any]:
        """`dbt build` these nodes and no others."""
        # dbt takes most of a second to order the whole project, so it is shown only what it needs.
        needed = {*keys}.union(*(nx.ancestors(self.graph, key) for key in keys))
        nodes = {key: node for key, node in self.nodes.items() if key in needed}
        for key, node in nodes.items():
            node.tags = [DUE] if key in keys else []
        command = ["build", "--select", f"tag:{DUE}", "--indirect-selection", "empty"]
        part = replace(self.manifest, nodes=nodes, unit_tests={})
        return list(self.run(command, on_event, manifest=part).results)

    def run(
        self, command: Sequence[str], *callbacks: Callable[[Any], None], manifest: Any = None
    ) -> Any:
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
        runner = dbtRunner(manifest or self.manifest, list(callbacks))
        with chdir(self.folder):
            outcome = runner.invoke([*command, *arguments, *flags])
        DuckDBConnectionManager.close_all_connections()
        if isinstance(outcome.exception, KeyboardInterrupt | OSError):
            raise outcome.exception
        if outcome.exception is not None:
            raise OncomartError(f"dbt could not run: {outcome.exception}") from outcome.exception
        return outcome.result


def _definition(node: Any) -> str:
    """A digest of all in the project that can change a node's rows or their types."""
    types = [[name, column.data_type] for name, column in node.columns.items()]
    macros = source_digest("dbt_project/macros/**/*", "dbt_project/tests/generic/*")
    return digest(node.unique_id, node.fqn, getattr(node, "raw_code", ""), types, macros)
