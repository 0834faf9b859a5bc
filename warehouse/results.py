"""A query's rows as a table for people, or as CSV or JSON for programs."""

import csv
import re
from collections.abc import Iterator
from typing import Any, TextIO

import duckdb
from rich.cells import cell_len
from rich.console import Console

TABLE_ROWS = 1000
COLUMN_GAP = "   "
ROWS_PER_FETCH = 10_000
# Text that a spreadsheet would run. A lone `-` (an allele) and a signed number are safe.
FORMULA = re.compile(r"[=@\t\r]|[+-](?![\d.]*$)")


def printable(text: str) -> str:
    """With control characters spelled out, so that a name cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def write_table(rows: duckdb.DuckDBPyRelation, out: TextIO) -> bool:
    """Whether every row was shown. rich's own table takes seconds over a thousand rows."""
    shown = rows.limit(TABLE_ROWS + 1).fetchall()
    columns = []
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True)):
        cells = [printable(name), *(_cell(row[place]) for row in shown[:TABLE_ROWS])]
        columns.append(_aligned(cells, is_left=kind == "VARCHAR"))
    header, *lines = (COLUMN_GAP.join(cells) for cells in zip(*columns, strict=True))
    rule = "-" if Console(file=out).options.ascii_only else "─"
    print(header, rule * cell_len(header), *lines, sep="\n", file=out)
    return len(shown) <= TABLE_ROWS


def write_csv(rows: duckdb.DuckDBPyRelation, out: TextIO) -> None:
    is_text = [kind == "VARCHAR" for kind in rows.types]
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_defused, rows.columns))
    as_text = ", ".join(f"#{place}::varchar" for place in range(1, len(is_text) + 1))
    for row in _stream(rows.select(as_text)):
        cells = zip(row, is_text, strict=True)
        writer.writerow(_defused(cell) if cell and text else cell for cell, text in cells)


def write_json(rows: duckdb.DuckDBPyRelation, out: TextIO) -> None:
    out.write("[")
    objects = rows.set_alias("query_result").select("to_json(query_result)")
    for number, (text,) in enumerate(_stream(objects)):
        out.write((",\n" if number else "") + text)
    out.write("]\n")


def _stream(rows: duckdb.DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    for batch in rows.to_arrow_reader(ROWS_PER_FETCH):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _aligned(cells: list[str], is_left: bool) -> list[str]:
    widths = [cell_len(cell) for cell in cells]
    widest = max(widths)
    gaps = (" " * (widest - width) for width in widths)
    return [cell + gap if is_left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    return "NULL" if value is None else printable(str(value))


def _defused(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text
