"""From files to the tables of alterations, by a refresh's own SQL but without a refresh."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import pyarrow as pa

from oncomart.warehouse.build.inline import MemorySink, declare_source, run_models
from oncomart.warehouse.build.sink import WARNINGS
from oncomart.warehouse.errors import InputError, InputErrors, OncomartError
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.readers.alterations import copy_number, fusions, structural_variants
from oncomart.warehouse.readers.alterations.matching import matched_samples
from oncomart.warehouse.readers.alterations.tumours import LABELS
from oncomart.warehouse.readers.base import InputFile

TABLES = (
    "core.segments",
    "core.arm_levels",
    "core.sample_assays",
    "core.structural_variants",
    "core.fusions",
    "intermediate.structural_alterations",
)
_ROLES = {
    role.key: role
    for module in (copy_number, fusions, structural_variants)
    for role in module.ROLES
}
# What the models look up, and the published table that holds it.
_LOOKUPS = {
    "core.chromosomes": "core.chromosomes",
    "core.gene_loci": "core.gene_loci",
    "intermediate.coding_parts": "core.gene_loci",
    "raw.assembly": "core.chromosomes",
    "core.gene_exons": "core.gene_exons",
    "intermediate.hgnc_aliases": "core.gene_aliases",
    "intermediate.hgnc_genes": "core.genes",
}


@dataclass(frozen=True)
class Alterations:
    tables: dict[str, pa.Table]
    """Each of `TABLES`."""
    dropped: dict[str, int]
    """The rows that were left out, by reason."""
    warnings: list[str]


def alterations_of(
    files: Sequence[InputFile], samples: Sequence[str], database: Path
) -> Alterations:
    """Read the files of these samples, with the genes and the build of a published release."""
    # Without a folder to spill into, DuckDB leaves nothing of a patient on the disk.
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        _borrow_lookups(connection, database)
        sink = MemorySink(connection)
        for table in (LABELS, WARNINGS):
            declare_source(connection, table)
        for file in files:
            sink.file_index = file.index
            _ROLES[file.role].read(replace(file, label=file.label or str(file.path)), sink)
        if len(samples) == 1:
            # One tumour's files need not name it.
            named = f"update {LABELS} set name = ?, named_by = 'option' where named_by = 'path'"
            connection.execute(named, [samples[0]])
        connection.from_arrow(pa.table({"sample_id": list(samples)})).create("core.samples")
        sink.write(
            "results.alteration_samples", matched_samples(connection, dict.fromkeys(samples))
        )

        settings = {"build": files[0].options["build"] if files else None}
        run_models(connection, ["segment_faults"], settings)
        if faults := connection.sql("from intermediate.segment_faults order by all").fetchall():
            raise InputErrors([InputError(*fault) for fault in faults])
        accounts = ["alterations_dropped", "alteration_warnings"]
        run_models(connection, [*(table.split(".")[1] for table in TABLES), *accounts], settings)
        tables = {
            table: connection.sql(f"from {table} order by all").to_arrow_reader().read_all()
            for table in TABLES
        }
        drops = "select reason, n_rows from intermediate.alterations_dropped"
        for reason, n_rows in connection.sql(drops).fetchall():
            sink.drop(reason, n_rows, "")
        warnings = connection.sql(f"""
            select warning from {WARNINGS}
            union select warning from features.alteration_warnings order by all
        """).fetchall()
    dropped = {reason: int(n_rows) for reason, n_rows in sink.dropped.items() if n_rows}
    return Alterations(tables, dropped, [warning for (warning,) in warnings])


def _borrow_lookups(connection: duckdb.DuckDBPyConnection, database: Path) -> None:
    connection.execute(f"attach {literal(database)} as release (read_only)")
    connection.execute("create schema raw; create schema core; create schema intermediate")
    try:
        for table, published in _LOOKUPS.items():
            connection.execute(f"create view {table} as from release.{published}")
    except duckdb.CatalogException:
        raise OncomartError(
            "this release was made before copy number and fusions were read. Refresh it first"
        ) from None
