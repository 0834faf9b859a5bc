"""From the readers' rows to somatic calls: a refresh's steps, which also run without one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import duckdb
import pyarrow as pa

from oncomart.warehouse.build.inline import MemorySink, declare_source, run_models
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.calls import Tumour
from oncomart.warehouse.readers.genomes.matching import (
    FOR_A_MANIFEST,
    FOR_CLASSIFY,
    Advice,
    match_samples,
    own_samples,
)
from oncomart.warehouse.readers.genomes.mutations import read_mutations
from oncomart.warehouse.readers.genomes.reference import indel_shifts
from oncomart.warehouse.readers.genomes.samples import sheet_of

_INDELS = """
    select distinct chrom, position, ref, alt from raw.calls
    where '-' in (ref, alt) order by all
"""
_WARNINGS = """
    select warning || ': ' || string_agg(subject, ', ' order by subject)
    from raw.flow_warnings group by warning
    union all
    select format('{} files were read as the one tumour {}', count(distinct file), sample_id)
    from results.call_samples where sample_id is not null
    group by sample_id having count(distinct file) > 1
    order by all
"""


@dataclass(frozen=True)
class SomaticCalls:
    calls: pa.Table
    """As `intermediate.judged_calls`: the kept ones have no `fault`."""
    samples: list[str]
    """Every tumour of the files, with or without calls."""
    dropped: dict[str, int]
    """The rows that the readers left out, by reason."""
    warnings: list[str]
    """What the readers found doubtful, as a refresh would list it in `meta.warnings`."""


def prepared_tables(
    connection: duckdb.DuckDBPyConnection,
    reference: InputFile | None,
    advice: Advice = FOR_A_MANIFEST,
) -> Iterator[tuple[str, pa.Table]]:
    """What the filters need beside `raw.calls`: each tumour's sample, and each indel's place."""
    tumours = _tumours(connection)
    donors = dict(connection.sql("select sample_id, donor_id from raw.samples").fetchall())
    if not (has_sheet := bool(donors)):
        donors = own_samples(tumours)
        yield "results.found_samples", sheet_of(donors)
    samples = match_samples(tumours, donors, has_sheet, advice)
    rows = [
        {
            "file": tumour.file,
            "file_index": tumour.file_index,
            "sample_label": tumour.sample_label,
            "shown_as": tumour.file if tumour.named_by == "path" else tumour.names[0],
            "sample_id": sample,
        }
        for tumour, sample in zip(tumours, samples, strict=True)
    ]
    yield "results.call_samples", pa.Table.from_pylist(rows)
    if reference and len(indels := connection.sql(_INDELS).to_arrow_reader().read_all()):
        for shifts in indel_shifts(reference, indels):
            yield "results.indel_shifts", shifts


def somatic_calls(
    files: Sequence[InputFile], max_population_af: float, reference: InputFile | None = None
) -> SomaticCalls:
    """Judge the calls of files that have no sample sheet, exactly as a refresh would."""
    with duckdb.connect() as connection:
        sink = MemorySink(connection)
        for file in files:
            sink.file_index = file.index
            read_mutations(file, sink)
        samples = sorted(own_samples(_tumours(connection)))
        declare_source(connection, "raw.samples")
        for table, rows in prepared_tables(connection, reference, FOR_CLASSIFY):
            sink.write(table, rows)
        run_models(connection, ["judged_calls"], {"max_population_af": max_population_af})
        calls = (
            connection.sql("from intermediate.judged_calls order by all")
            .to_arrow_reader()
            .read_all()
        )
        declare_source(connection, "raw.flow_warnings")
        warnings = [text for (text,) in connection.sql(_WARNINGS).fetchall()]
    return SomaticCalls(calls, samples, dict(sink.dropped), warnings)


def _tumours(connection: duckdb.DuckDBPyConnection) -> list[Tumour]:
    columns = ", ".join(field.name for field in fields(Tumour))
    query = f"select {columns} from raw.call_labels order by file_index, sample_label"
    return [Tumour(*row) for row in connection.sql(query).fetchall()]
