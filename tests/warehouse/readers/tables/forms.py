"""One table, saved in each of the ways that users save it."""

import csv
import gzip
import io
import re
import zipfile

import openpyxl
import pysam


def delimited(rows, delimiter=",", ending="\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting).writerows(rows)
    return text.getvalue().encode()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def bgzipped(data, folder):
    (folder / "plain").write_bytes(data)
    pysam.tabix_compress(str(folder / "plain"), str(folder / "packed"), force=True)
    return (folder / "packed").read_bytes()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(cell) if _is_decimal(cell) else cell for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _is_decimal(cell):
    return bool(re.fullmatch(r"-?\d+\.\d+", cell))


def _decimal_commas(rows):
    return [[cell.replace(".", ",") if _is_decimal(cell) else cell for cell in row] for row in rows]


def _padded(cell, rows):
    return [cell] + [""] * (len(rows[0]) - 1)


FORMS = {
    "comma": delimited,
    "tab": lambda rows: delimited(rows, "\t"),
    "semicolon": lambda rows: delimited(rows, ";"),
    "decimal commas": lambda rows: delimited(_decimal_commas(rows), ";"),
    "tab and decimal commas": lambda rows: delimited(_decimal_commas(rows), "\t"),
    "sep line": lambda rows: b"sep=;\r\n" + delimited(rows, ";", "\r\n"),
    "gzip": lambda rows: gzip.compress(delimited(rows)),
    "zip": lambda rows: zipped({"a/t.csv": delimited(rows), "__MACOSX/a/._t.csv": "\0"}),
    "BOM": lambda rows: b"\xef\xbb\xbf" + delimited(rows),
    "gzip and BOM": lambda rows: gzip.compress(b"\xef\xbb\xbf" + delimited(rows)),
    "CRLF": lambda rows: delimited(rows, ending="\r\n"),
    "CR": lambda rows: delimited(rows, ending="\r"),
    "no last newline": lambda rows: delimited(rows)[:-1],
    "all quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "blank rows": lambda rows: delimited([[], *rows[:2], [], [" "], *rows[2:], []]),
    "padded blank rows": lambda rows: delimited([*rows[:2], _padded("", rows), *rows[2:]]),
    "title": lambda rows: b"Supplementary table 2, final\n\n" + delimited(rows),
    "padded title": lambda rows: delimited([_padded("Table 2", rows), *rows]),
    "comments": lambda rows: b'# made 2024\n# by "us\n' + delimited(rows) + b"# end\n",
    "stray spaces": lambda rows: delimited([[f" {cell} " for cell in row] for row in rows]),
    "empty last columns": lambda rows: delimited([[*row, "", ""] for row in rows]),
    "delimiter ends the rows": lambda rows: delimited([rows[0], *([*r, ""] for r in rows[1:])]),
    "delimiter ends the header": lambda rows: delimited([[*rows[0], ""], *rows[1:]]),
    "xlsx": workbook,
    "xlsx with a title": lambda rows: workbook([["Table 2"], [], *rows]),
}
