import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from oncomart.warehouse.build.writer import StepWriter


def written(folder, types, *batches, **constants):
    writer = StepWriter(folder, {"raw.t": types})
    for batch in batches:
        writer.write("raw.t", batch, **constants)
    writer.close()
    return pq.read_table(folder / "raw.t.parquet").to_pydict()


def test_columns_are_taken_by_name_and_constants_fill_the_rest(tmp_path):
    frame = pd.DataFrame({"extra": [0, 0], "n": [1.0, np.nan]})
    found = written(tmp_path, {"file": "varchar", "n": "integer"}, frame, file="a", role="b")
    assert found == {"file": ["a", "a"], "n": [1, None]}


def test_nan_becomes_null_also_inside_sliced_lists(tmp_path):
    rows = pa.table({"x": [9.0, np.nan, 1.0], "xs": [[9.0], [np.nan, 2.0], None]}).slice(1)
    found = written(tmp_path, {"x": "double", "xs": "float[]"}, rows)
    assert found == {"x": [None, 1.0], "xs": [[None, 2.0], None]}


def test_a_missing_column_is_an_error_and_not_null(tmp_path):
    with pytest.raises(KeyError, match="lack the column b"):
        written(tmp_path, {"a": "integer", "b": "integer"}, pa.table({"a": [1]}))
