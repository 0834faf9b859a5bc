import bz2
import gzip
import io
import lzma
import tarfile

import openpyxl
import pandas as pd
import pytest

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import Column, open_input, peek, read_columns
from tests.warehouse.readers.tables.forms import bgzipped, workbook, zipped

TEXT = b"a,b\n" + b"".join(b"%d,%d\n" % (n, n * n) for n in range(20_000))


def content(path):
    with open_input(path) as stream:
        return stream.read()


def test_content_not_name_tells_the_compression(saved, tmp_path):
    assert content(saved(TEXT, "unpacked.csv.gz")) == TEXT
    assert content(saved(gzip.compress(TEXT), "packed.csv")) == TEXT
    assert content(saved(bz2.compress(TEXT))) == content(saved(lzma.compress(TEXT))) == TEXT
    assert content(saved(bgzipped(TEXT, tmp_path))) == TEXT


def test_bgzip_cut_between_blocks(saved, tmp_path):
    packed = bgzipped(TEXT, tmp_path)
    first_block = packed[: int.from_bytes(packed[16:18], "little") + 1]
    assert TEXT.startswith(gzip.decompress(first_block))
    with pytest.raises(InputError, match="cut off"):
        content(saved(first_block))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (gzip.compress(b""), "empty"),
        (b"\n<!DOCTYPE html>\n<html>", "HTML"),
        (gzip.compress(b"<html lang=en>"), "HTML"),
        (gzip.compress(TEXT)[:-9], "cut off"),
        (zipped({"t.csv": TEXT})[:-30], "cut off"),
        (workbook([["a"], ["x"]])[:-30], "cut off"),
        (pd.DataFrame({"a": [1]}).to_parquet()[:-30], "cut off"),
        (zipped({"a.csv": TEXT, "b.csv": TEXT}), "holds 2 files"),
        (gzip.compress(tarfile.TarInfo("t.csv").tobuf()), "tar archive"),
        (bytes.fromhex("d0cf11e0a1b11ae1"), "old or protected Excel"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files(saved, data, cause):
    with pytest.raises(InputError, match=cause):
        list(read_columns(saved(data), [Column("a")]))


def test_absent_file(tmp_path):
    with pytest.raises(InputError, match="cannot be opened: No such file"):
        peek(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "data",
    [
        b"a" + b"," * limits.MAX_COLUMNS,
        TEXT + b"x" * (limits.MAX_LINE_BYTES + 1),
        b"#\n" * (limits.MAX_PREAMBLE_LINES + 1) + TEXT,
    ],
    ids=["columns", "line", "preamble"],
)
def test_limits_of_shape(saved, data):
    with pytest.raises(InputError, match="limit of"):
        list(read_columns(saved(data), [Column("a")]))


def test_limits_of_size(saved, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE_BYTES", 1000)
    assert content(saved(gzip.compress(TEXT))) == TEXT
    with pytest.raises(InputError, match="times the compressed size"):
        content(saved(gzip.compress(b"0,0\n" * 1_000_000)))
    monkeypatch.setattr(limits, "MAX_INPUT_BYTES", 1000)
    with pytest.raises(InputError, match="The limit is"):
        peek(saved(TEXT))


def test_limit_of_a_workbooks_size(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(InputError, match="workbook is past the limit"):
        peek(saved(workbook([["a"]])))


def test_workbook_with_a_stray_far_cell(saved):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["AA1000000"] = "x"
    book.save(data)
    with pytest.raises(InputError, match="spans 27,000,000 cells"):
        peek(saved(data.getvalue()))
