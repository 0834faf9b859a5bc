import numpy as np
import pandas as pd
import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import delimited, peek, read_matrix
from tests.warehouse.readers.tables.forms import FORMS

TABLE = [
    ["", "KRAS (3845)", "TP53 (7157)", "KRAS (3845)"],
    ["NA", "-0.5", "", "1e-3"],
    ["007", "NA", "1.125", "12"],
    ['SC-1.AV01 "é"', "NaN", "0", "-1234.5"],
]
VALUES = np.float32([[-0.5, np.nan, 0.001], [np.nan, 1.125, 12], [np.nan, 0, -1234.5]])


def read(path, label_columns=(0,)):
    blocks = list(read_matrix(path, label_columns))
    labels = [label for block in blocks for label in block.labels.column(0).to_pylist()]
    return labels, np.vstack([block.values for block in blocks])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(saved, form):
    path = saved(FORMS[form](TABLE))
    labels, values = read(path)
    assert peek(path).header == TABLE[0]
    assert labels == [row[0] for row in TABLE[1:]]
    np.testing.assert_array_equal(values, VALUES, strict=True)


@pytest.mark.parametrize("form", ["comma", "tab", "decimal commas", "CRLF", "empty last columns"])
def test_common_forms_take_the_fast_way(saved, monkeypatch, form):
    monkeypatch.delattr(delimited.DelimitedTable, "rows")
    np.testing.assert_array_equal(read(saved(FORMS[form](TABLE)))[1], VALUES)


@pytest.mark.parametrize("index_name", [None, "ModelID"])
def test_parquet_with_a_pandas_index(tmp_path, index_name):
    frame = pd.DataFrame(VALUES, pd.Index(["NA", "007", "x"], name=index_name), ["A", "B", "C"])
    frame.assign(D=pd.array([1, None, 3])).to_parquet(tmp_path / "m")
    labels, values = read(tmp_path / "m")
    assert peek(tmp_path / "m").header == [index_name or "", "A", "B", "C", "D"]
    assert labels == ["NA", "007", "x"]
    np.testing.assert_array_equal(values, np.c_[VALUES, [1, np.nan, 3]])


@pytest.mark.parametrize(("cell", "cause"), [(np.inf, "infinite"), ("high", "not a number")])
def test_parquet_faults(tmp_path, cell, cause):
    pd.DataFrame({"id": ["x", "y"], "A": [None, cell]}).to_parquet(tmp_path / "m")
    with pytest.raises(InputError, match=f"line 3: in column 'A'.*{cause}"):
        read(tmp_path / "m")


def test_labels_anywhere_in_the_order_asked(saved):
    (block,) = read_matrix(saved(",A,ModelID,B\n0,1.5,ACH-1,2\n"), [2, 0])
    assert block.labels.to_pylist() == [{"ModelID": "ACH-1", "": "0"}]
    assert block.values.tolist() == [[1.5, 2]]


def test_many_chunks_arrive_in_order(saved, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_BYTES", 300)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 7))).add_prefix("G")
    frame = frame.mask(frame > 1)
    blocks = list(read_matrix(saved(frame.to_csv()), [0]))
    assert len(blocks) > 50
    np.testing.assert_array_equal(np.vstack([b.values for b in blocks]), np.float32(frame))
    assert np.concatenate([b.lines for b in blocks]).tolist() == list(range(2, 402))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("y,1,high", "in column 'B', 'high' is not a number"),
        ("y,inf,1", "in column 'A', 'inf' is infinite"),
        ("y,1,1e39", "too large"),
        ('y,"1,234",1', "ambiguous"),
        ('"y,1",2', "3 columns but this row has 2"),
        ("y,1\nz,1,2,3", "3 columns but this row has 2"),
    ],
)
def test_faults_far_down_name_their_line(saved, monkeypatch, rows, cause):
    monkeypatch.setattr(delimited, "CHUNK_BYTES", 100)
    with pytest.raises(InputError, match=f"line 203: .*{cause}"):
        read(saved("# note\n,A,B\n" + "x,1,2\n" * 200 + rows + "\n"))


def test_a_value_under_no_header_is_refused(saved):
    with pytest.raises(InputError, match="line 102: the table has 3 columns but this row has 4"):
        read(saved(",A,B,\n" + "x,1,2,\n" * 100 + "y,1,2,3\n"))


def test_demeter2_equals_pandas(real_data):
    path = real_data / "screens/D2_combined_gene_dep_scores.csv.gz"
    frame = pd.read_csv(path, index_col=0)
    labels, values = read(path)
    assert labels == frame.index.tolist()
    np.testing.assert_allclose(values, frame, rtol=1e-6)
