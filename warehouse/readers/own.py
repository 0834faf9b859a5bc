"""The user's own `tables`, whose columns are whatever their files hold."""

from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.tables import read_records, record_names


def table_of(file: InputFile) -> str:
    return f"custom.{file.name}"


def check(file: InputFile) -> list[str]:
    return record_names(file.path)


def read(file: InputFile, sink: Sink) -> None:
    records = read_records(file.path, sink)
    sink.write(table_of(file), records.schema.empty_table())
    for rows, _ in records.batches():
        sink.write(table_of(file), rows)
