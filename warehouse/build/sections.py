"""Which of dbt's nodes a release can do without, for want of their section."""

from collections.abc import Collection
from typing import Any

from oncomart.warehouse.build.project import PUBLISHED_SCHEMAS, Project

# By the folder within a layer, or within `tests`. Any other folder serves every release.
SECTION_OF_FOLDER = {
    **dict.fromkeys(("screens", "scales", "counts"), "screens"),
    **dict.fromkeys(("genomes", "drivers"), "genomes"),
    "genes": "genes",
}


def leave_out(project: Project, sections: Collection[str]) -> tuple[list[Any], list[Any]]:
    """The nodes not to build, and the models among them that empty tables must stand in for.

    A model that is published, or read by one that is built, is left out only if its YAML gives the
    type of every column.
    """
    nodes = project.manifest.nodes
    absent = {
        key
        for key, node in nodes.items()
        if SECTION_OF_FOLDER.get(node.fqn[-2]) not in (None, *sections)
    }
    wanted = {key for key in nodes if key not in absent or nodes[key].schema in PUBLISHED_SCHEMAS}
    waiting, stand_ins = sorted(wanted), []
    while waiting:
        node = nodes[key := waiting.pop()]
        if key in absent and node.columns and all(c.data_type for c in node.columns.values()):
            stand_ins.append(node)
            continue
        absent.discard(key)
        parents = (nodes.keys() & node.depends_on_nodes) - wanted
        waiting += sorted(parents)
        wanted |= parents
    return [nodes[key] for key in absent], stand_ins
