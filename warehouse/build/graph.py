"""What dbt's graph says of one refresh: which nodes it needs, and in which order the fits run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import networkx as nx

from oncomart.warehouse.build.project import Project, fit_of, is_custom, is_written, table_name
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.roles import ROLES

# The tables of the roles in `LOOKUP_ROLES`, settings, and models marked `is_lookup` describe what
# other tables hold, and give no model rows by themselves.
LOOKUP_ROLES = ("gene_names",)


@dataclass(frozen=True)
class Selection:
    """Nodes by their unique IDs."""

    wanted: frozenset[str]
    """The models, tests and fits to run."""
    idle: frozenset[str]
    """Those that have nothing to read."""
    stand_ins: frozenset[str]
    """Idle models that must exist, as empty tables of the types in their YAML."""


def select(
    project: Project,
    manifest: Manifest,
    empty: Collection[str] = (),
    tables: Iterable[str] | None = None,
) -> Selection:
    """All that `tables` need, which by default are those of a release.

    `empty` are the models that fits have finished without giving them a row.
    """
    nodes, idle = project.nodes, _idle(project, manifest, empty)
    ours = {key for key, node in nodes.items() if not is_custom(node)}
    tests = {key for key in ours - idle if nodes[key].resource_type == "test"}
    if tables is not None:
        waiting = [project.tables[name].unique_id for name in tables]
    elif manifest.files_of("sql_models"):
        waiting = [node.unique_id for node in project.tables.values()]
    else:
        waiting = [node.unique_id for node in project.stored.values()]
    if tables is None:
        waiting += ours - idle
    wanted, stand_ins = set(), set()
    while waiting:
        key = waiting.pop()
        if key not in ours or key in wanted or (key in idle and fit_of(nodes[key])):
            continue
        columns = getattr(nodes[key], "columns", {}).values()
        if key in idle and columns and all(column.data_type for column in columns):
            stand_ins.add(key)
        else:
            wanted.add(key)
            waiting += project.graph.predecessors(key)
    there = wanted | stand_ins | project.manifest.sources.keys()
    wanted |= {key for key in tests if there.issuperset(project.graph.predecessors(key))}
    return Selection(frozenset(wanted), frozenset(idle), frozenset(stand_ins))


def stages(project: Project, selection: Selection) -> list[list[Any]]:
    """The wanted fits, in groups that read only what earlier groups write."""
    depths: dict[str, int] = {}
    groups: dict[int, list[Any]] = {}
    for key in project.in_order:
        depths[key] = max((depths[up] for up in project.graph.predecessors(key)), default=0)
        if key in selection.wanted and fit_of(project.nodes[key]):
            groups.setdefault(depths[key], []).append(project.nodes[key])
            depths[key] += 1
    return [sorted(groups[depth], key=lambda node: node.fqn) for depth in sorted(groups)]


def outputs(project: Project, fit: Any) -> list[str]:
    return sorted(table_name(project.nodes[key]) for key in project.graph.successors(fit.unique_id))


def inputs(project: Project, fit: Any) -> list[str]:
    every = project.nodes | project.manifest.sources
    return sorted(table_name(every[key]) for key in project.graph.predecessors(fit.unique_id))


def whole_without(project: Project, fits: Iterable[Any]) -> list[str]:
    """The tables that Python writes, and that none of these fits adds to."""
    awaited = {table for fit in fits for table in outputs(project, fit)}
    written = (name for name, node in project.tables.items() if is_written(node))
    return [name for name in written if name not in awaited]


def upstream(project: Project, table: str) -> set[str]:
    """Every table that this one rests on."""
    above = nx.ancestors(project.graph, project.tables[table].unique_id)
    return {name for name, node in project.tables.items() if node.unique_id in above}


def sources_of_rows(project: Project, node: Any) -> list[str]:
    """The parents of which one must have rows, for this model or test to have any."""
    if tested := getattr(node, "attached_node", None):
        return [tested]
    parents, named = project.graph.predecessors(node.unique_id), node.config.meta.get("rows_from")
    return [key for key in parents if not named or key.rpartition(".")[2] in named]


def _idle(project: Project, manifest: Manifest, empty: Collection[str]) -> set[str]:
    """A node is idle if it rests on an absent role or an empty result, and else only on lookups."""
    given = {*manifest.roles, *manifest.sections}
    has_rows: dict[str, bool | None] = {}
    for key in project.in_order:
        node = project.nodes.get(key) or project.manifest.sources[key]
        if node.resource_type == "source":
            has_rows[key] = _has_rows(node, given)
        elif fit := fit_of(node):
            has_rows[key] = bool(given & {*fit["needs"]})
        elif key in empty:
            has_rows[key] = False
        elif node.config.meta.get("is_lookup"):
            has_rows[key] = None
        else:
            parents = sources_of_rows(project, node)
            known = [has_rows[up] for up in parents if has_rows[up] is not None]
            has_rows[key] = any(known) if known else (None if parents else True)
    return {key for key in project.nodes if has_rows[key] is False}


def _has_rows(source: Any, given: Collection[str]) -> bool | None:
    roles = [key for key, role in ROLES.items() if table_name(source) in role.writes]
    if source.schema == "settings" or {*roles} & {*LOOKUP_ROLES}:
        return None
    return any(key in given for key in roles) or not roles
