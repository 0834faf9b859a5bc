"""Words the failures of a dbt run for the user."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from oncomart.warehouse.build import custom
from oncomart.warehouse.errors import InputError, InputErrors, OncomartError
from oncomart.warehouse.manifest import Manifest

FAULTS_SHOWN = 5


def raise_failures(
    results: Sequence[Any], connection: duckdb.DuckDBPyConnection, manifest: Manifest
) -> None:
    """A test that returns a `problem` has found a fault in the input, and words it for the user."""
    faults: list[OncomartError] = []
    defects: list[OncomartError] = []
    own_files = custom.copied_files(manifest)
    for result in results:
        name, own = result.node.name, own_files.get(result.node.original_file_path)
        if own and result.status in ("error", "fail"):
            faults.append(InputError(own, _own_failure(result, manifest)))
        elif result.status == "error":
            defects.append(OncomartError(f"dbt could not run {name}: {result.message}"))
        elif result.status == "fail":
            rows = connection.sql(result.node.compiled_code).order("all").limit(FAULTS_SHOWN)
            examples = [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]
            if "problem" in rows.columns:
                faults += [InputError(_place(row, manifest), row["problem"]) for row in examples]
            else:
                found = f"{result.failures:,} rows, such as {examples[0]}"
                defects.append(OncomartError(f"the data test {name} failed on {found}"))
    if faults or defects:
        raise InputErrors(faults or defects)


def own_warning(result: Any) -> dict[str, str]:
    """A row of `meta.warnings`, for a user's test whose severity is `warn`."""
    subject = f"{result.node.name} ({result.failures:,} rows)"
    return {"role": "sql_models", "subject": subject, "warning": "a test of yours found rows"}


def _own_failure(result: Any, manifest: Manifest) -> str:
    if result.status == "fail" and result.node.resource_type == "test":
        return f"the data test {result.node.name} failed on {result.failures:,} rows"
    return custom.in_users_words(f"{result.node.name} failed: {result.message}", manifest)


def _place(row: dict[str, Any], manifest: Manifest) -> Path | str:
    if row.get("file"):
        return manifest.path.parent / row["file"]
    files = manifest.files_of(row["role"])
    return files[0].path if len(files) == 1 else f"{manifest.path}, `{row['role']}`"
