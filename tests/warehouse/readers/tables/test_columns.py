import pandas as pd
import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import Column, delimited, find_columns, peek, read_columns
from tests.warehouse.readers.tables.forms import FORMS, workbook

COLUMNS = [
    Column("sample", ("Sample ID",)),
    Column("entrez", kind="id"),
    Column("score", kind="number"),
    Column("reads", kind="integer"),
    Column("passes", kind="flag"),
]
TABLE = [
    ["Sample ID", "entrez", "score", "reads", "passes"],
    ["NA", "7157.0", "0.5", "12.0", "True"],
    ["007", "3845", "NA", "1e3", "no"],
    ["T", "NA", "-1234.25", "", "T"],
    ['O\'Neil "b"; {{ x }}, é', "", "NaN", "0", ""],
]
EXPECTED = [
    ("NA", "7157", 0.5, 12, True),
    ("007", "3845", None, 1000, False),
    ("T", None, -1234.25, None, True),
    ('O\'Neil "b"; {{ x }}, é', None, None, 0, None),
]


def read(path, columns=COLUMNS, lines=False, **options):
    rows = [row for batch in read_columns(path, columns, **options) for row in batch.to_pylist()]
    return [tuple(row.values())[: None if lines else -1] for row in rows]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(saved, form):
    assert read(saved(FORMS[form](TABLE))) == EXPECTED


@pytest.mark.parametrize("header", ["SAMPLE_ID", " sample id ", "#Sample ID", "Sample.ID"])
def test_header_spellings_order_and_extra_columns(saved, header):
    rows = [[header, *TABLE[0][1:]], *TABLE[1:]]
    assert read(saved(FORMS["comma"]([[row[0], "x", *row[:0:-1]] for row in rows]))) == EXPECTED


def test_parquet_with_a_pandas_index(tmp_path):
    frame = pd.DataFrame(
        {"entrez": [7157, None], "score": [0.5, None], "reads": [1, 2], "passes": [True, False]},
        pd.Index(["NA", "007"], name="sample_id"),
    )
    frame.to_parquet(tmp_path / "t")
    assert read(tmp_path / "t") == [("NA", "7157", 0.5, 1, True), ("007", None, None, 2, False)]


def test_preferred_exact_and_absent_headers(saved):
    path = saved("b,a,pLi,pLI\n1,2,3,4\n")
    columns = [Column("x", ("a", "b")), Column("pLI"), Column("y", required=False)]
    assert find_columns(path, columns) == {"x": "a", "pLI": "pLI"}
    assert read(path, columns) == [("2", "4", None)]


@pytest.mark.parametrize(
    ("text", "header", "preamble"),
    [
        ("#tax_id\tGeneID\n9606\t1\n", ["#tax_id", "GeneID"], []),
        ("#v 2\n#ID A\tID B\n1\t2\n", ["#ID A", "ID B"], ["#v 2"]),
        ("# by us, 2024\na,b\nx,y\n", ["a", "b"], ["# by us, 2024"]),
        ("Title\n,A\nx,1\n", ["", "A"], ["Title"]),
        ("KRAS (3845)\nTP53 (7157)\n", ["KRAS (3845)"], []),
        ("PAR1,PAR2\n1,2\n", ["PAR1", "PAR2"], []),
        ('"A","B"\n"x",1,2\n', ["", "A", "B"], []),
        ("A\tB\nx\t1\t2\n", ["", "A", "B"], []),
        ("a;b\nx;1,5\ny;2,5\n", ["a", "b"], []),
        ("a  b\nx 1\n y 2\n", ["a", "b"], []),
        (
            "#Patient\tType\n#1\t1\nPATIENT\tTYPE\nP1\tA\n",
            ["PATIENT", "TYPE"],
            ["#Patient\tType", "#1\t1"],
        ),
        ("a,a\n1,2\n", ["a", "a"], []),
    ],
)
def test_finds_the_header_unaided(saved, text, header, preamble):
    start = peek(saved(text))
    assert (start.header, start.preamble) == (header, preamble)


def test_known_header_below_a_title_as_wide_as_the_table(saved):
    assert read(saved("Essential genes\nGene\nKRAS\n"), [Column("gene")]) == [("KRAS",)]


@pytest.mark.parametrize(
    "text",
    [
        "id,kind\nA,gene\nB,gene\n",
        "id,kind,n\nA,gene,1\n",
        "id\tkind\nA\tnew, gene, other\n",
        "id,kind,,,\nA,x,,,\nB,y,,,a note\nC,z,,,\n",
    ],
)
def test_no_row_of_values_is_taken_for_the_header(saved, text):
    assert peek(saved(text), known=["gene"]).header[:2] == ["id", "kind"]


def test_columns_by_position(saved):
    path = saved("track name=x\n# note\nchr1\t100\t200\nchr2\t5\t6\n")
    columns = [Column("c"), Column("s", kind="integer"), Column("e"), Column("n", required=False)]
    assert read(path, columns, lines=True, header=False) == [
        ("chr1", 100, "200", None, 3),
        ("chr2", 5, "6", None, 4),
    ]
    with pytest.raises(InputError, match=r"column 4 \(n\) is missing"):
        read(path, [*columns[:3], Column("n")], header=False)


def test_a_name_may_begin_like_a_comment(saved):
    path = saved("a,b\n#1,x\n#2,\n#B,\n# note,\n#end\n")
    assert read(path, [Column("a")]) == [("#1",), ("#2",), ("#B",)]


def test_unescaped_quotes_stay_and_swallow_no_rows(saved):
    path = saved('a\tb\n"one", "two"\t1\n"open\t2\n5" tube\t3\n#4\t4\n')
    assert [a for (a,) in read(path, [Column("a")])] == ['"one", "two"', '"open', '5" tube', "#4"]


@pytest.mark.parametrize("chunk_bytes", [1, 7, 2**20])
def test_lines_are_the_files_own(saved, monkeypatch, chunk_bytes):
    monkeypatch.setattr(delimited, "CHUNK_BYTES", chunk_bytes)
    path = saved("# note\na,b\n" + "x,1\n" * 60 + '\n"two\nlines",2\n,\nz,3\n')
    assert read(path, [Column("a")], lines=True)[-3:] == [("x", 62), ("two\nlines", 64), ("z", 67)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("a;n\nx;1,234\n", [1.234]),
        ("a\tn\nx\t1,234\ny\t0,5\n", [1.234, 0.5]),
        ("a;n\nx;1.234\ny;0.5\n", [1.234, 0.5]),
        ("a,n\nx,1.234\ny,\N{MINUS SIGN}2\nz,+.5\n", [1.234, -2, 0.5]),
    ],
)
def test_decimal_marks_that_the_file_settles(saved, text, numbers):
    assert [n for (n,) in read(saved(text), [Column("n", kind="number")])] == numbers


@pytest.mark.parametrize(
    ("data", "kind", "line", "cause"),
    [
        ("a,n\nx,1\n\ny,high\n", "number", 4, "in column 'n', 'high' is not a number"),
        ("a,n\nx,-inf\n", "number", 2, "'-inf' is infinite"),
        ("a,n\nx,1e999\n", "number", 2, "infinite"),
        ('a,n\nx,"1,234"\n', "number", 2, "'1,234' is ambiguous"),
        ("a;n\nx;0,5\ny;1.234\n", "number", 3, "'1.234' is ambiguous"),
        ("a;n\ny;1.234\n", "number", 2, "'1.234' is ambiguous"),
        ("a\tn\n0,25\t1.182\n", "number", 2, "'1.182' is ambiguous"),
        ("a\tn\nx\t10.000\n", "integer", 2, "'10.000' is ambiguous"),
        ("a,n\nx,1\ny,2\nMade by us\n", "text", 4, "Is it a footer"),
        ("a\tn\nx\t1,234,567\n", "integer", 2, "thousands separators"),
        ("a,n\nx,1.5\n", "integer", 2, "not a whole number"),
        ("a,n\nx,1e30\n", "integer", 2, "too large"),
        ("a,n\nx,maybe\n", "flag", 2, "neither true nor false"),
        ("a,n\nx,1\na,n\ny,2\n", "number", 3, "header stands here again"),
        ("a,n\nx,1\ny\nz,3\n", "text", 3, "2 columns but this row has 1"),
        ("a,n\nx,1,5\ny,2,5\n", "text", 2, "2 columns but this row has 3"),
        ("a,n\nx,1\ny,2\nSmith, J,\n", "text", 4, "Put quotes around"),
        ("a,n\nx,1\ny", "text", 3, "cut off"),
        ('a,n\nx,1\ny,"unfinis', "text", 3, "never closes"),
        ("Title\na,nn_\nx,1\n", "text", 2, "column 'n' is missing"),
        ("n,a,n\n1,2,3\n", "text", 1, "stands twice, in columns 1 and 3"),
        (b"a,n\n" + b"x,1\n" * 99 + "é,1\n".encode("cp1252"), "text", 101, "again as UTF-8"),
        ("a,n\nx,1\n".encode("utf-16"), "text", 1, "not UTF-8"),
        (b"a,n\nx,1\n\0\0\0", "text", 3, "NUL byte"),
        (" \n,,\n", "text", None, "empty"),
        (workbook([["a", "n"], [], ["x", "high"]]), "number", 3, "not a number"),
        (workbook([["n"], ["1"]], [["n"], ["2"]]), "text", None, "several sheets"),
        (workbook(), "text", None, "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_name_file_line_and_cause(saved, data, kind, line, cause):
    path = saved(data)
    with pytest.raises(InputError, match=cause) as caught:
        read(path, [Column("n", kind=kind)])
    assert (caught.value.file, caught.value.line) == (path, line)


def test_missing_column_suggests_the_nearest(saved):
    with pytest.raises(InputError, match="Did you mean 'Subtipe'"):
        find_columns(saved("sample,Subtipe\na,b\n"), [Column("subtype")])
