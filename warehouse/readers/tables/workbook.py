"""A workbook's one sheet as tab-separated text, so that it is read like any other table."""

import csv
import io
import re
import zipfile
from pathlib import Path
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.damage import reporting_damage

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def workbook_text(path: Path, archive: zipfile.ZipFile, file: IO[bytes]) -> io.BytesIO:
    with reporting_damage(path, CalamineError, RuntimeError):
        _check_size(path, archive)
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as workbook:
            sheets = [
                workbook.get_sheet_by_name(name, load_merged_cells=False)
                for name in workbook.sheet_names
            ]
    sheets = [sheet for sheet in sheets if sheet.end is not None]
    if len(sheets) > 1:
        names = ", ".join(repr(sheet.name) for sheet in sheets)
        raise InputError(
            path,
            f"the workbook has several sheets with data ({names}). "
            "Save the one that you mean as a file of its own",
        )
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\r\n")
    for sheet in sheets:
        writer.writerows(map(_as_text, row) for row in sheet.to_python(skip_empty_area=False))
    return io.BytesIO(text.getvalue().encode())


def _as_text(cell: object) -> str:
    # A sheet stores every number as a double, the sample name 12 too.
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    """The parser fills the rectangle up to the farthest cell: a stray one can cost gigabytes."""
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_WORKBOOK_BYTES:
        limit = f"{limits.MAX_WORKBOOK_BYTES // limits.MIB} MiB"
        raise InputError(
            path, f"unpacked, the workbook is past the limit of {limit}. Save it as CSV"
        )
    n_cells = 0
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            columns, last_row = set(), 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                columns.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            n_cells += last_row * max(map(_column_number, columns), default=0)
    if n_cells > limits.MAX_WORKBOOK_CELLS:
        raise InputError(
            path,
            f"the workbook spans {n_cells:,} cells, and the limit is "
            f"{limits.MAX_WORKBOOK_CELLS:,}. Delete any stray far cell, or save it as CSV",
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))
