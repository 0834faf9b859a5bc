"""Cuts delimited text into chunks of whole rows, each of which knows its line numbers."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.layout import DELIMITERS, Layout, find_layout, is_comment
from oncomart.warehouse.readers.tables.streams import NOT_UTF8

# Large enough to hide the cost of each call, small enough for the work on it to stay in cache.
CHUNK_BYTES = 4 * limits.MIB
# The layout is judged on this many rows; in a wide file, on as many as fill the bytes.
_SAMPLE_ROWS, _FEWEST_SAMPLE_ROWS, _SAMPLE_BYTES = 50, 6, limits.MIB // 2
_MOST_SAMPLE_BYTES = 2 * limits.MAX_LINE_BYTES
_FILLER = b' \t\r\n,;"'

csv.field_size_limit(limits.MAX_LINE_BYTES)


@dataclass(frozen=True)
class Chunk:
    data: bytes
    first_line: int
    n_lines: int


class DelimitedTable:
    def __init__(
        self, path: Path, stream: IO[bytes], known: Collection[str], has_header: bool
    ) -> None:
        self.path, self._stream = path, stream
        lines = self._sample()
        self.layout: Layout = find_layout([line.decode() for line in lines], known, has_header)
        self._unread = b"".join(lines[self.layout.n_lines :])

    def chunks(self) -> Iterator[Chunk]:
        line = self.layout.n_lines + 1
        while data := self._unread + self._stream.read(CHUNK_BYTES):
            self._unread = b""
            if not data.endswith(b"\n"):
                data += self._line()
            if b'"' in data:
                data = self._with_whole_quotes(data, line)
            self._check(data, line)
            n_lines = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            n_lines += not data.endswith(b"\n")
            yield Chunk(data, line, n_lines)
            line += n_lines

    def batches(self, positions: Sequence[int]) -> Iterator[tuple[list[pa.Array], np.ndarray]]:
        """The cells of some columns, and each row's line."""
        for chunk in self.chunks():
            if columns := self._regular_columns(chunk, positions):
                yield columns, np.arange(chunk.first_line, chunk.first_line + chunk.n_lines)
            else:
                rows, lines = self.rows(chunk)
                yield [pa.array([row[at] for row in rows], pa.string()) for at in positions], lines

    def rows(self, chunk: Chunk) -> tuple[list[list[str]], np.ndarray]:
        """The slow way through a chunk: it steps over blanks and comments and explains faults."""
        width = len(self.layout.header)
        reader = csv.reader(
            io.StringIO(chunk.data.decode(), newline="\n"), delimiter=self.layout.delimiter
        )
        rows, lines, line = [], [], chunk.first_line
        try:
            for cells in reader:
                if any(map(str.strip, cells)) and not is_comment(cells, self.layout.width):
                    if len(cells) not in (width, self.layout.width) or any(
                        map(str.strip, cells[width:])
                    ):
                        is_last = reader.line_num == chunk.n_lines and chunk.data[-1:] != b"\n"
                        raise self._ragged(len(cells), line, is_last)
                    rows.append(cells[:width])
                    lines.append(line)
                line = chunk.first_line + reader.line_num
        except csv.Error as error:
            problem = (
                "the row holds a stray carriage return. Save the file with one kind of line end"
            )
            raise InputError(self.path, problem, line) from error
        return rows, np.array(lines, np.int64)

    def _ragged(self, n_cells: int, line: int, is_last: bool) -> InputError:
        width = len(self.layout.header)
        if n_cells > width:
            advice = f"Put quotes around any cell that holds {self.layout.delimiter!r}"
        elif is_last:
            advice = "The file looks cut off: download or copy it again"
        else:
            advice = "Give every row a cell for each column, even a blank one"
        problem = f"the table has {width:,} columns but this row has {n_cells:,}. {advice}"
        return InputError(self.path, problem, line)

    def _regular_columns(self, chunk: Chunk, positions: Sequence[int]) -> list[pa.Array] | None:
        """Arrow's reading, if each line of the chunk is one row of the table."""
        names = [str(at) for at in range(self.layout.width)]
        padding = names[len(self.layout.header) :]
        wanted = [names[at] for at in sorted({0, *positions})] + padding
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(chunk.data),
                pyarrow.csv.ReadOptions(
                    column_names=names, block_size=len(chunk.data) + 1, use_threads=False
                ),
                pyarrow.csv.ParseOptions(delimiter=self.layout.delimiter, newlines_in_values=True),
                pyarrow.csv.ConvertOptions(
                    include_columns=wanted,
                    column_types=dict.fromkeys(wanted, pa.string()),
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return None
        if table.num_rows != chunk.n_lines or _may_hold_other_lines(table):
            return None
        if any(pc.any(pc.not_equal(table[name], "")).as_py() for name in padding):
            return None
        return [table[names[at]].combine_chunks() for at in positions]

    def _sample(self) -> list[bytes]:
        lines: list[bytes] = []
        n_rows = n_bytes = 0
        while n_rows < (_SAMPLE_ROWS if n_bytes < _SAMPLE_BYTES else _FEWEST_SAMPLE_ROWS):
            if not (line := self._line()):
                break
            lines.append(line)
            self._check(line, len(lines))
            if max(line.count(mark.encode()) for mark in DELIMITERS) >= limits.MAX_COLUMNS:
                problem = f"the line has more than the limit of {limits.MAX_COLUMNS:,} columns"
                raise InputError(self.path, problem, len(lines))
            n_rows += bool(line.strip(_FILLER)) and not line.startswith(b"#")
            n_bytes += len(line)
            if len(lines) - n_rows > limits.MAX_PREAMBLE_LINES or n_bytes > _MOST_SAMPLE_BYTES:
                if n_rows:
                    break
                problem = f"no table begins within the limit of {limits.MAX_PREAMBLE_LINES:,} lines"
                raise InputError(self.path, problem)
        if not any(re.search(r'[^\s,;"]', line.decode()) for line in lines):
            raise InputError(self.path, "the file is empty. Download or save it again")
        return lines

    def _line(self) -> bytes:
        return self._stream.readline(limits.MAX_LINE_BYTES + 1)

    def _check(self, data: bytes, line: int) -> None:
        # Only a chunk's last line can be longer than the chunk size.
        start = data.rfind(b"\n", 0, -1) + 1
        if len(data) - start > limits.MAX_LINE_BYTES:
            problem = (
                f"the line is longer than the limit of {limits.MAX_LINE_BYTES // limits.MIB} MiB"
            )
            raise InputError(self.path, problem, line + data.count(b"\n", 0, start))
        try:
            if not data.isascii():
                data.decode()
        except UnicodeDecodeError as error:
            raise InputError(
                self.path, NOT_UTF8, line + data.count(b"\n", 0, error.start)
            ) from None
        if (at := data.find(b"\0")) >= 0:
            problem = f"it holds a NUL byte: either it is damaged, or {NOT_UTF8}"
            raise InputError(self.path, problem, line + data.count(b"\n", 0, at))

    def _with_whole_quotes(self, data: bytes, line: int) -> bytes:
        """Read on to the end of a quoted cell, and quote cells that merely begin with a quote.

        Tab-separated exports leave text such as HGNC's `"one name", "another"` as it is. Parsers
        would drop its quotes, or take the following rows for the rest of the cell.
        """
        mark = self.layout.delimiter.encode()
        quoted = rb'"[^"]*+(?:""[^"]*+)*+'
        sound = re.compile(rb'(?:[^"]++|(?<=[^%b\n])"|%b"(?=[%b\r\n]|\Z))*+' % (mark, quoted, mark))
        unclosed, cell = re.compile(quoted + rb"\Z"), re.compile(rb"[^%b\r\n]*" % mark)
        parts, done = [], 0
        while (at := _end(sound, data, done)) < len(data):
            parts.append(data[done:at])
            if unclosed.match(data, at):
                more = self._through_next_quote(len(data) - at)
                if not more:
                    problem = "a quote opens here and never closes. The file may be cut off"
                    raise InputError(self.path, problem, line + data.count(b"\n", 0, at))
                data, done = data + more, at
            else:
                done = _end(cell, data, at)
                parts.append(b'"%b"' % data[at:done].replace(b'"', b'""'))
        return b"".join([*parts, data[done:]])

    def _through_next_quote(self, n_bytes: int) -> bytes:
        lines = []
        while n_bytes <= limits.MAX_LINE_BYTES and (line := self._line()):
            lines.append(line)
            n_bytes += len(line)
            if b'"' in line.replace(b'""', b""):
                return b"".join(lines)
        return b""


def _end(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    match = pattern.match(data, start)
    return match.end() if match else start


def _may_hold_other_lines(table: pa.Table) -> bool:
    """Whether a row may be a comment or blank, as spreadsheets pad them to the table's width."""
    if pc.any(pc.starts_with(table.column(0), "#")).as_py():
        return True
    is_blank = pa.scalar(True)
    for column in table.columns:
        is_blank = pc.and_(is_blank, pc.equal(pc.utf8_trim_whitespace(column), ""))
        if not pc.any(is_blank).as_py():
            return False
    return True
