"""A workbook's one sheet as tab-separated text, so that it is read like any other table."""

import csv
import io
import re
import zipfile
from pathlib import Path
from typing import IO

from python_calamine import CalamineWorkbook

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')


def workbook_text(path: Path, archive: zipfile.ZipFile, file: IO[bytes]) -> io.BytesIO:
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_WORKBOOK_BYTES:
        limit = f"{limits.MAX_WORKBOOK_BYTES // limits.MIB} MiB unpacked"
        raise InputError(path, f"the workbook is past the limit of {limit}. Save it as CSV")
    n_cells = sum(_span(archive.read(name)) for name in archive.namelist() if "sheets/" in name)
    if n_cells > limits.MAX_WORKBOOK_CELLS:
        problem = (
            f"the workbook spans {n_cells:,} cells; the limit is {limits.MAX_WORKBOOK_CELLS:,}"
        )
        raise InputError(path, f"{problem}. Delete any stray far cell, or save it as CSV")
    file.seek(0)
    with CalamineWorkbook.from_filelike(file) as book:
        sheets = [book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names]
    if len(filled := [sheet.name for sheet in sheets if sheet.end is not None]) > 1:
        problem = f"the workbook has several sheets with data ({', '.join(map(repr, filled))})"
        raise InputError(path, f"{problem}. Save the one that you mean as a file of its own")
    text = io.StringIO()
    # A sheet stores every number as a double, the sample name 12 too.
    csv.writer(text, delimiter="\t").writerows(
        [str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row]
        for sheet in sheets
        for row in sheet.to_python(skip_empty_area=False)
    )
    return io.BytesIO(text.getvalue().encode())


def _span(sheet: bytes) -> int:
    """The parser fills the rectangle up to the farthest cell: a stray one can cost gigabytes."""
    column, row = b"", 0
    for cell in _FILLED_CELL.finditer(sheet):
        column, row = max(column, cell[1].rjust(3, b"@")), max(row, int(cell[2]))
    return row * sum((letter - ord("@")) * 26**at for at, letter in enumerate(column[::-1]))
