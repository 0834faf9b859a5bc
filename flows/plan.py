"""Puts readers, fits and dbt runs in an order that their tables allow."""

import importlib
import pkgutil
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter

from oncomart.flows import fits
from oncomart.flows.fitting import Fit
from oncomart.warehouse.build.project import Node
from oncomart.warehouse.build.sink import ACCOUNT_TABLES
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.readers.base import Reader
from oncomart.warehouse.readers.registry import READERS


@dataclass(frozen=True)
class DbtRun:
    number: int
    nodes: tuple[Node, ...]


Step = Reader | Fit | DbtRun


def all_fits() -> list[Fit]:
    """The `FITS` of every module in `flows/fits`."""
    names = [module.name for module in pkgutil.iter_modules(fits.__path__, f"{fits.__name__}.")]
    return [fit for name in names for fit in getattr(importlib.import_module(name), "FITS", ())]


def step_name(step: Step) -> str:
    if isinstance(step, DbtRun):
        return f"dbt run {step.number}"
    return f"read {step.role}" if isinstance(step, Reader) else f"fit {step.name}"


def tables_written(step: Reader | Fit) -> tuple[str, ...]:
    return (*step.writes, *(ACCOUNT_TABLES if isinstance(step, Reader) else ["meta.skipped"]))


def plan(manifest: Manifest, nodes: Mapping[str, Node], targets: Iterable[str]) -> list[Step]:
    """The steps that `targets` need, with as few dbt runs as possible."""
    readers = [READERS[role] for role in dict.fromkeys(file.role for file in manifest.files)]
    python: dict[str, Reader | Fit] = {step_name(step): step for step in (*readers, *all_fits())}
    needs = {name: set(node.parents) for name, node in nodes.items()}
    for name, step in python.items():
        is_run = isinstance(step, Fit) and step.section in manifest.sections
        needs[name] = set(step.reads) if isinstance(step, Fit) and is_run else set()
        for table in tables_written(step):
            needs[table].add(name)
    wanted = _ancestry(targets, needs)
    wanted |= {
        name for name, node in nodes.items() if node.kind == "test" and needs[name] <= wanted
    }

    # Even rounds are Python's and odd rounds are dbt's. A source takes the round of its writers.
    rounds: dict[str, int] = {}
    graph = {name: sorted(needs[name]) for name in (*python, *nodes) if name in wanted}
    for name in TopologicalSorter(graph).static_order():
        latest = max((rounds[parent] for parent in needs[name]), default=0)
        is_dbt = name in nodes and nodes[name].kind != "source"
        rounds[name] = latest + (latest % 2 != is_dbt)

    steps: list[Step] = []
    for number in range(max(rounds.values()) + 1):
        names = [name for name in rounds if rounds[name] == number]
        if number % 2:
            steps.append(DbtRun((number + 1) // 2, tuple(nodes[name] for name in names)))
        else:
            steps += [python[name] for name in names if name in python]
    return steps


def _ancestry(targets: Iterable[str], needs: Mapping[str, Collection[str]]) -> set[str]:
    found: set[str] = set()
    waiting = list(targets)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += needs[name]
    return found
