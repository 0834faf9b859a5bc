"""The first steps of a refresh: the release's own description, and its files, into sources."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from functools import partial, reduce
from importlib.metadata import version
from operator import getitem
from pathlib import Path

import psutil
import pyarrow as pa

from oncomart.flows.pipeline.build import Build
from oncomart.warehouse.build.sink import ACCOUNT_TABLES, FileSink
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.digests import code_digest
from oncomart.warehouse.manifest import label_of
from oncomart.warehouse.readers import own
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.roles import ROLES
from oncomart.warehouse.store.history import earlier_tables

# More would only wait for each other to write.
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
    for name, source in build.database.project.sources.items():
        if source.schema == "settings":
            places = {c.name: c.config.meta["key"].split(".") for c in source.columns.values()}
            build.give(name, pa.table({c: [reduce(getitem, at, keys)] for c, at in places.items()}))

    for table, rows in earlier_tables(build.home, build.earlier):
        build.give(table, rows)


def read_files(build: Build, key: str) -> None:
    role, files = ROLES[key], build.inputs.manifest.files_of(key)
    sizes = [build.inputs.stamps[file.path][0] for file in files]

    def read(writer: StepWriter, file: InputFile) -> FileSink:
        role.read(file, sink := FileSink(writer, file))
        return sink

    def work(writer: StepWriter) -> None:
        next_file = files[0]
        build.journal.follow(
            "read", lambda: (sum(sizes[: next_file.index]) + _position(next_file.path)) / sum(sizes)
        )
        threads = min(build.database.limits.fit_threads, MAX_READERS)
        with ThreadPoolExecutor(threads) as pool:
            try:
                for sink in pool.map(partial(read, writer), files):
                    next_file = files[min(sink.file.index + 1, len(files) - 1)]
                    _account_for(build, sink)
            finally:
                writer.is_cancelled = True

    code = code_digest(role.module)
    build.run_cached(f"read {key}", [*role.writes, *ACCOUNT_TABLES], files, code, work)


def _account_for(build: Build, sink: FileSink) -> None:
    """A file's row in `meta.sources`, and one for each file that its options name."""
    file, checksums = sink.file, build.inputs.checksums
    sink.close(checksums[file.path])
    for option, path in file.companions.items():
        label = label_of(path, build.inputs.manifest.path)
        companion = InputFile(f"{file.role}.{option}", path, label, index=file.index)
        FileSink(sink.writer, companion).close(checksums[path])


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
            f"read tables.{file.name}",
            tables,
            [file],
            [file.index, code_digest(own.__name__)],
            partial(work, file),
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
