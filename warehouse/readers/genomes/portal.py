"""cBioPortal's files of `key: value` lines: meta files, gene panels and case lists."""

from pathlib import Path

from oncomart.warehouse.readers.genomes.lines import read_lines


def read_fields(path: Path) -> dict[str, str]:
    """The value of each key. A spreadsheet may have put quotes or separators around it."""
    fields = {}
    for rows in read_lines(path):
        for line in rows["text"].to_pylist():
            key, colon, value = line.replace('"', "").partition(":")
            if colon:
                fields[key.strip().lower()] = value.strip(" \t,;")
    return fields
