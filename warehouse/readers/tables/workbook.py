"""A workbook's one sheet as tab-separated text, so that it is read like any other table."""

import csv
import io
import zipfile
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.streams import damaged


def is_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise damaged(path, error) from error
    if not any(member.filename == "xl/workbook.xml" for member in members):
        return False
    if sum(member.file_size for member in members) > limits.MAX_WORKBOOK_BYTES:
        raise _too_large(path)
    return True


def workbook_text(path: Path) -> io.BytesIO:
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            sheets = [workbook.get_sheet_by_name(name) for name in workbook.sheet_names]
    except CalamineError as error:
        raise damaged(path, error) from error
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


def _too_large(path: Path) -> InputError:
    return InputError(
        path,
        f"the workbook is past the limit of {limits.MAX_WORKBOOK_BYTES // limits.MIB} MiB "
        f"unpacked or {limits.MAX_WORKBOOK_CELLS:,} cells. Save it as CSV",
    )
