import openpyxl
import pytest

from oncomart.warehouse.errors import InputError
from tests.warehouse.readers.genomes.reading import read

SHEET = "sample_id subtype donor_id"


def test_options_map_other_headers(read_text):
    text = "Case;Kind;Barcode\nd1;CLL;007\nNA;NA;12.0\nd1;CLL;007\n"
    result = read_text("samples", text, sample="barcode", subtype="Kind", donor="Case")
    assert result.rows("raw.samples", SHEET) == [("007", "CLL", "d1"), ("12", None, None)]
    assert (result.n_rows, sum(result.dropped.values())) == (3, 1)


def test_a_workbook_is_a_sample_sheet(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Sample", "Subtype"), (12, "CLL")]:
        book.active.append(row)
    book.save(tmp_path / "samples.xlsx")
    result = read("samples", tmp_path / "samples.xlsx")
    assert result.rows("raw.samples", SHEET) == [("12", "CLL", None)]


@pytest.mark.parametrize("text", ["id,line,A[C>T]G\na,1.5,\n", "line,A[C>T]G,sample\n1.5,NA,a\n"])
def test_features_become_long(read_text, text):
    rows = read_text("sample_features", text).rows(
        "raw.sample_feature_values", "sample_id feature value"
    )
    assert rows == [("a", "line", 1.5), ("a", "A[C>T]G", None)]


@pytest.mark.parametrize(
    ("role", "text", "options", "message"),
    [
        ("samples", "sample,subtype\na,x\na,y\n", {}, "line 3: sample 'a' is also on line 2"),
        ("samples", "sample,subtype\na,x\n,y\n", {}, "line 3: the row has no sample"),
        ("samples", "sample,subtype\n", {}, "no samples"),
        ("samples", "sample,subtype\na,x\n", {"donor": "case"}, "'case' is missing"),
        ("sample_features", "sample,age\na,1\na,2\n", {}, "also on line 2"),
        ("sample_features", "sample,age\na,1\nb,old\n", {}, "line 3: .* not a number"),
    ],
)
def test_a_fault_is_named(read_text, role, text, options, message):
    with pytest.raises(InputError, match=message):
        read_text(role, text, **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SAMPLE_ID,PATIENT_ID,subtype\na,p,x\nb,p,x\n", [("a", "x", "p"), ("b", "x", "p")]),
        ("sample,subtype\nTCGA-ZZ-0001-06,x\n", [("TCGA-ZZ-0001-06", "x", "TCGA-ZZ-0001")]),
        (
            "patient,sample,status,lane,subtype\np,n,0,1,\np,t,1,1,x\np,t,1,2,x\n",
            [("t", "x", "p")],
        ),
        ("patient,sample,status,subtype\np,alive,0,x\n", [("alive", "x", "p")]),
        (
            "sample,subtype\na,lung\nb,Lung\nsample,subtype\nc,Lung.\nTotal,3\n",
            [("a", "Lung", None), ("b", "Lung", None), ("c", "Lung", None)],
        ),
    ],
    ids=["cBioPortal", "TCGA", "sarek", "survival", "two spellings"],
)
def test_a_sheet_gives_tumours_their_subtype_and_donor(read_text, text, expected):
    assert read_text("samples", text).rows("raw.samples", SHEET) == expected
