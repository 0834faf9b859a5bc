"""Cuts delimited text into chunks of whole rows, each of which knows its line numbers."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MAX_COLUMNS, MAX_LINE_BYTES, MAX_PREAMBLE_LINES, MIB
from oncomart.warehouse.readers.tables.layout import find_layout, is_comment, split_rows

# Large enough to hide the cost of each call, small enough for the work on it to stay in cache.
CHUNK_BYTES = 4 * MIB
SAMPLE_ROWS, _MOST_LINES_IN_A_CELL = 50, 100
_LINE = re.compile(r".*\n|.+")
Batch = tuple[list[pa.Array], np.ndarray]  # The cells of some columns, and each row's line.


class Chunk(NamedTuple):
    data: bytes
    first_line: int
    n_lines: int


class DelimitedTable:
    def __init__(self, path: Path, text: IO[str], known: Collection[str], has_header: bool) -> None:
        self.path, self._text, n_rows, size = path, text, 0, 0
        lines: list[str] = []
        while n_rows < (SAMPLE_ROWS if size < MIB // 2 else 6) and size <= 2 * MAX_LINE_BYTES:
            if not (line := self._whole_rows("", len(lines) + 1)):
                break
            lines += _LINE.findall(line)
            n_rows, size = n_rows + bool(re.match(r'(?!#)[\s,;"]*+.', line)), size + len(line)
            if max(map(line.count, "\t;,")) >= MAX_COLUMNS:
                raise InputError(path, f"the line is past the limit of {MAX_COLUMNS:,} columns")
            if len(lines) > MAX_PREAMBLE_LINES:
                raise InputError(path, f"no table within the limit of {MAX_PREAMBLE_LINES:,} lines")
        self.start = find_layout(path, lines, known, has_header)
        self._unread = "".join(lines[self.start.n_lines :])

    def chunks(self) -> Iterator[Chunk]:
        line = self.start.n_lines + 1
        while text := self._unread + self._text.read(CHUNK_BYTES):
            data = self._whole_rows(text, line).encode()
            n_ends = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            yield Chunk(data, line, n_ends + (not data.endswith(b"\n")))
            self._unread, line = "", line + n_ends

    def batches(self, positions: Sequence[int]) -> Iterator[Batch]:
        for chunk in self.chunks():
            if columns := self._regular_columns(chunk, positions):
                yield columns, chunk.first_line + np.arange(chunk.n_lines)
            else:
                rows, lines = self.rows(chunk)
                yield [pa.array([row[at] for row in rows], pa.string()) for at in positions], lines

    def rows(self, chunk: Chunk) -> tuple[list[list[str]], np.ndarray]:
        """The slow way through a chunk: it steps over blanks and comments and explains faults."""
        width, mark, kept = len(self.start.header), self.start.delimiter, {}
        lines = _LINE.findall(chunk.data.decode())
        for cells, at, end in split_rows(lines, mark):
            if is_comment(cells, self.start.width):
                continue
            problem = f"the table has {width:,} columns but this row has {len(cells):,}. "
            is_odd = mark != "\t" and end == at + 1 and lines[at].count('"') % 2
            if is_odd and re.search(f'(^|{mark})"[^"]*$', lines[at]):
                problem = "a quote opens here and never closes in this row. Is it a stray one, "
                problem += "or is the file cut off?"
            elif len(cells) in (width, self.start.width) and not any(cells[width:]):
                kept[chunk.first_line + at] = cells[:width]
                continue
            elif len(cells) > width:
                problem += f"Put quotes around any cell that holds {mark!r}"
            else:
                problem += "Is it a footer, which must begin with #, or is the file cut off?"
            raise InputError(self.path, problem, chunk.first_line + at)
        return list(kept.values()), np.array(list(kept), np.int64)

    def _regular_columns(self, chunk: Chunk, positions: Sequence[int]) -> list[pa.Array] | None:
        """Arrow's reading, if each line of the chunk is one row of the table."""
        names, data = [str(at) for at in range(self.start.width)], chunk.data
        padding = names[len(self.start.header) :]
        types = dict.fromkeys([names[at] for at in (0, *positions)] + padding, pa.string())
        with suppress(pa.ArrowInvalid):
            table = arrow.read_csv(
                pa.py_buffer(data),
                arrow.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
                arrow.ParseOptions(delimiter=self.start.delimiter, newlines_in_values=True),
                arrow.ConvertOptions(column_types=types, include_columns=[*types]),
            )
            # Spreadsheets pad comments and blank rows to the table's width.
            unnamed = table.filter(pc.less(pc.utf8_trim_whitespace(table["0"]), "$"))
            joined = pc.binary_join_element_wise(*unnamed.columns, "")
            if not (
                len(table) != chunk.n_lines
                or data.count(b'"', data.rfind(b"\n", 0, -1) + 1) % 2
                or pc.any(pc.match_substring_regex(joined, r"^[\s\pZ]*($|#)")).as_py()
                or any(pc.any(pc.not_equal(table[name], "")).as_py() for name in padding)
            ):
                return [table[names[at]].combine_chunks() for at in positions]
        return None

    def _whole_rows(self, text: str, line: int) -> str:
        """`text`, which begins at `line`, read on to the first line end outside quotes."""
        parts, n_quotes = [text], '"' in text and text.count('"')
        while len(parts) == 1 or (n_quotes % 2 and len(parts) < _MOST_LINES_IN_A_CELL):
            parts.append(self._text.readline(MAX_LINE_BYTES + 1))
            n_quotes += parts[-1].count('"')
        text = "".join(parts)
        if len(text) - (at := parts[0].rfind("\n") + 1) > MAX_LINE_BYTES:
            problem = f"the line is longer than the limit of {MAX_LINE_BYTES // MIB} MiB"
        elif (at := text.find("\0")) >= 0:
            problem = "it holds a NUL byte: either it is damaged, or it is not UTF-8 text"
        else:
            return text
        raise InputError(self.path, problem, line + text.count("\n", 0, at))
