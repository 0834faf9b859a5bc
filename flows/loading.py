"""The first steps of a refresh: the release's own description, and its files, into sources."""

from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from functools import partial, reduce
from importlib.metadata import version
from operator import getitem
from pathlib import Path

import psutil
import pyarrow as pa

from oncomart.flows.build import Build
from oncomart.warehouse.build.sink import ACCOUNT_TABLES, FileSink
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.manifest import label_of
from oncomart.warehouse.readers import own
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.parallel import read_in_order
from oncomart.warehouse.readers.registry import READERS
from oncomart.warehouse.store.history import earlier_tables

# With more, the one thread that writes their rows cannot keep up.
MAX_READERS = 6


def describe_release(build: Build) -> None:
    """Its name, its settings, and what it inherits from the releases before it."""
    release, manifest, settings = build.release, build.inputs.manifest, build.inputs.settings
    row = asdict(release) | {
        "built_at": datetime.fromisoformat(release.built_at).replace(tzinfo=None),
        "version": version("oncomart"),
        "settings": settings.model_dump_json(),
    }
    build.give("meta.release", pa.Table.from_pylist([row]))

    keys = {
        "genomes": {"build": manifest.build, "subtypes": manifest.subtypes},
        "settings": settings.model_dump(mode="json"),
    }
    columns = build.database.project.sources["raw.settings"].columns.values()
    values = {c.name: [reduce(getitem, c.config.meta["key"].split("."), keys)] for c in columns}
    build.give("raw.settings", pa.table(values))

    for table, rows in earlier_tables(build.home, build.earlier):
        build.give(table, rows)


def read_files(build: Build, role: str) -> None:
    reader, files = READERS[role], build.inputs.manifest.files_of(role)
    sizes = [build.inputs.stamps[file.path][0] for file in files]

    def work(writer: StepWriter) -> None:
        next_file = files[0]
        build.journal.follow(
            "read", lambda: (sum(sizes[: next_file.index]) + _position(next_file.path)) / sum(sizes)
        )
        sinks = [FileSink(writer, file) for file in files]
        threads = min(build.database.limits.fit_threads, MAX_READERS)
        for at in read_in_order(reader.read, files, sinks, threads):
            file, sink, next_file = files[at], sinks[at], files[min(at + 1, len(files) - 1)]
            sink.close(build.inputs.checksums[file.path])
            for key, path in file.companions.items():
                label = label_of(path, build.inputs.manifest.path)
                companion = InputFile(f"{role}.{key}", path, label, index=file.index)
                FileSink(writer, companion).close(build.inputs.checksums[path])

    build.run_cached(f"read {role}", [*reader.writes, *ACCOUNT_TABLES], files, None, work)


def read_own(build: Build) -> None:
    """The user's `tables`. dbt reads their `sql_models`, which are only listed as inputs here."""
    manifest, checksums = build.inputs.manifest, build.inputs.checksums

    def work(file: InputFile, writer: StepWriter) -> None:
        sink = FileSink(writer, file)
        own.read(file, sink)
        sink.close(checksums[file.path])

    for file in manifest.files_of("tables"):
        tables = [own.table_of(file), *ACCOUNT_TABLES]
        build.run_cached(
            f"read tables.{file.name}", tables, [file], file.index, partial(work, file)
        )
    listed = [
        {"role": f.role, "file": f.label, "file_index": f.index, "sha256": checksums[f.path]}
        | {"n_rows": 0}
        for f in manifest.files_of("sql_models")
    ]
    build.give("meta.sources", pa.Table.from_pylist(listed))


def _position(path: Path) -> int:
    """How far this process has read an open file, on systems that tell."""
    with suppress(psutil.Error):
        opened = [
            file for file in psutil.Process().open_files() if file.path == str(path.resolve())
        ]
        return max((getattr(file, "position", 0) for file in opened), default=0)
    return 0
