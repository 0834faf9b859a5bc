import csv
import io
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import Column, delimited, peek, read_columns, read_matrix
from tests.warehouse.readers.tables import forms
from tests.warehouse.readers.tables.mangling import mangled

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
texts = st.text("aN1é {}'\",;\t\n", max_size=6)
numbers = st.floats(-1e30, 1e30).map(repr) | st.sampled_from(["", "NA", "NaN", "7", " 1.5"])
dialects = st.tuples(
    st.sampled_from(",\t"), st.sampled_from(["\n", "\r\n"]), st.sampled_from([0, csv.QUOTE_ALL])
)
chunk_sizes = st.sampled_from([1, 20, 2**20])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table"


def reference(data, delimiter):
    rows = csv.reader(io.StringIO(data.decode(), newline=""), delimiter=delimiter)
    cells = [[cell.strip() or None for cell in row] for row in rows]
    return [row for row in cells[1:] if any(row)]


def short_sample(chunk_bytes):
    return patch.multiple(delimited, CHUNK_BYTES=chunk_bytes, SAMPLE_ROWS=2)


@seeded
def is_unlike_stray_quotes(row):
    """Cells of several lines that hold a whole row's separators could be two rows."""
    inside = "".join(cell for cell in row if "\n" in cell or "\r" in cell)
    return max(map(inside.count, "\t,;")) < len(row) - 1


clear_rows = st.tuples(texts, texts, texts).filter(is_unlike_stray_quotes)


@given(st.lists(clear_rows, max_size=8), dialects, chunk_sizes)
def test_text_equals_the_csv_module(path, rows, dialect, chunk_bytes):
    data = forms.delimited([("x", "y", "z"), *rows], *dialect)
    path.write_bytes(data)
    with short_sample(chunk_bytes):
        batches = list(read_columns(path, [Column("x"), Column("y"), Column("z")]))
    found = [[row["x"], row["y"], row["z"]] for batch in batches for row in batch.to_pylist()]
    assert found == reference(data, dialect[0])


@seeded
@given(st.lists(st.tuples(texts, numbers, numbers), max_size=8), dialects, chunk_sizes)
def test_matrix_equals_the_csv_module(path, rows, dialect, chunk_bytes):
    data = forms.delimited([("", "A", "B"), ("first", "1", "2"), *rows], *dialect)
    path.write_bytes(data)
    with short_sample(chunk_bytes):
        blocks = list(read_matrix(path, [0]))
    expected = reference(data, dialect[0])
    values = [[np.nan if c in (None, "NA") else float(c) for c in row[1:]] for row in expected]
    assert [x for b in blocks for x in b.labels[0].to_pylist()] == [row[0] for row in expected]
    np.testing.assert_array_equal(np.vstack([b.values for b in blocks]), np.float32(values))


TABLE = [["id", "A", "B"], ["x", "0.5", ""], ["y, z", "-2", "3"], ["w", "NA", "1.25"]]
FILES = [save(TABLE) for name, save in forms.FORMS.items() if "xlsx" not in name]
FILES.append(pd.DataFrame({"id": ["x", "y"], "A": [0.5, None], "B": [1, 2]}).to_parquet())


@settings(seeded, max_examples=600)
@given(
    st.sampled_from(FILES).flatmap(mangled) | st.text('a1#,;\t"\r\n ', max_size=20).map(str.encode)
)
def test_damaged_files_give_rows_or_our_own_error(path, data):
    path.write_bytes(data)
    with suppress(InputError):
        width = len(peek(path).header)
        for block in read_matrix(path, [0]):
            assert block.values.shape == (block.labels.num_rows, width - 1)
            assert not np.isinf(block.values).any()
    for header in (True, False):
        with suppress(InputError):
            for batch in read_columns(path, [Column("id"), Column("A", kind="number")], header):
                assert batch.schema.names == ["id", "A", "line"]
