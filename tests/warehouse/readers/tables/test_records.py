"""Tables whose columns no role names."""

from datetime import date
from types import SimpleNamespace

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import Column, delimited, kinds, read_columns, read_records
from oncomart.warehouse.readers.tables.records import FURTHER_HEADER, TOTAL
from tests.warehouse.readers.tables.forms import FORMS


def read(path):
    found = SimpleNamespace(counts=[], dropped={}, warnings=[])
    sink = SimpleNamespace(
        count=found.counts.append,
        drop=lambda reason, n_rows, _: found.dropped.update({reason: n_rows}),
        write=lambda _, rows: found.warnings.extend(rows["warning"].to_pylist()),
    )
    records = read_records(path, sink)
    rows = pa.concat_tables([records.schema.empty_table(), *(r for r, _ in records.batches())])
    assert sum(found.counts) == len(rows) + sum(found.dropped.values())
    found.columns = rows.to_pydict()
    return found


@pytest.mark.parametrize("form", sorted(FORMS.keys() - {"delimiter ends the rows"}))
def test_a_column_has_the_type_that_all_of_its_cells_fit(saved, form):
    table = [
        ["Sample ID", "age", "dose", "ward", "seen", "alive", "note"],
        ["1", "61", "0.5", "007", "2024-01-31", "TRUE", "none"],
        ["2", "NA", "2", "12", "", "false", "[Not Available]"],
    ]
    found = read(saved(FORMS[form](table)))
    assert found.columns == {
        "Sample ID": ["1", "2"],
        "age": [61, None],
        "dose": [0.5, 2.0],
        "ward": ["007", "12"],
        "seen": [date(2024, 1, 31), None],
        "alive": [True, False],
        "note": ["none", None],
    }
    assert not found.warnings


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["9", "[Not Applicable]", "'--", "#DIV/0!", "Unknown"], [9, None, None, None, None]),
        (["87", "1 520", "12\N{NARROW NO-BREAK SPACE}400", "1'000"], [87, 1520, 12400, 1000]),
        (["-20958", "-18,658"], [-20958, -18658]),
        (["0,5", "12,25"], [0.5, 12.25]),
        (["12.03.2024", "5.1.2023"], [date(2024, 3, 12), date(2023, 1, 5)]),
        (["3/4/2024", "11/25/2023"], [date(2024, 3, 4), date(2023, 11, 25)]),
        (["3/4/2024", "25/11/2023"], [date(2024, 4, 3), date(2023, 11, 25)]),
        (["4.1.2", "4.1.10"], ["4.1.2", "4.1.10"]),
        (["1", "2", "X"], ["1", "2", "X"]),
        (["-", "+", "NA", "Unknown"], ["-", "+", None, "Unknown"]),
    ],
)
def test_cells_as_people_write_them(saved, cells, values):
    found = read(saved("who\tx\n" + "".join(f"S{n}\t{c}\n" for n, c in enumerate(cells))))
    assert (found.columns["x"], found.warnings) == (values, [])


@pytest.mark.parametrize(
    ("cells", "warning"),
    [
        (["19,21", "18,20"], kinds.PAIRS),
        (["61", "9", ">89"], kinds.MIXED),
        (["45%", "5%"], kinds.MIXED),
        (["3/4/2024", "5/6/2024"], kinds.UNORDERED),
    ],
)
def test_a_doubtful_column_stays_text_with_a_warning(saved, cells, warning):
    found = read(saved("who\tx\n" + "".join(f"S{n}\t{c}\n" for n, c in enumerate(cells))))
    assert (found.columns["x"], found.warnings) == (cells, [warning])


@pytest.mark.parametrize("chunk_bytes", [7, 2**20])
@pytest.mark.parametrize(
    ("top", "bottom", "dropped"),
    [
        ("who\tdays\nbarcode\tdays_to_death\nCDE_ID:1\tCDE_ID:\n", "", {FURTHER_HEADER: 2}),
        ("who\tdays\nwho\tdays_to_death\n", "who\tdays\n", {FURTHER_HEADER: 2}),
        ("who\tdays\n\t(days)\n", "", {FURTHER_HEADER: 1}),
        ("who\tdays\n\t-\n", "", {FURTHER_HEADER: 1}),
        ("#Who\tDays\n#Who it is\tDays\n#STRING\tNUMBER\n#1\t1\nwho\tdays\n", "", {}),
        ("#Who\tDays\n#Who it is\tDays\n#STRING\tNUMBER\nwho\tdays\n", "", {}),
        ("who\tdays\n", "Total\t1295\nMean\t647.5\n", {TOTAL: 2}),
    ],
)
def test_further_headers_and_totals_are_no_rows(
    saved, monkeypatch, chunk_bytes, top, bottom, dropped
):
    monkeypatch.setattr(delimited, "CHUNK_BYTES", chunk_bytes)
    found = read(saved(f"{top}A\t95\nB\t1200\n{bottom}"))
    assert (found.columns, found.dropped) == ({"who": ["A", "B"], "days": [95, 1200]}, dropped)


@pytest.mark.parametrize(
    "text",
    [
        "resection,days\nTotal,1\nPartial,2\nTotal,3\n",
        "statistic,days\nmean,1\nmedian,2\nsum,3\n",
        "who,days\nA,unknown\nB,2\nC,3\n",
        "who,sex\n,M\nB,F\nC,M\n",
    ],
)
def test_a_row_that_only_resembles_a_header_or_total_is_kept(saved, text):
    assert read(saved(text)).dropped == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,A\n1,2,3\n", "2 columns are called 'a'"),
        ("a,b\nx,2024-02-01\ny,2024-02-31\n", "line 3.*not in the calendar"),
        ('a,b\nx,"1,520"\n', "'1,520' is ambiguous"),
        ("who,age,,\nAnn,50,lung,x\nBo,60,skin,y\n", "the header could be"),
        ("who,\nAnn,50\nBo,60\n", "the header could be"),
        ("Name of the donor,Site\n\nAnn,lung\nBo,skin\nCy,eye\n", "the header could be"),
        ("S1,lung\nS2,skin\n", "Add a header"),
        ('a,b\nx,"frozen\ny,tube of 5"\n', "line 2.*a quote opens here"),
    ],
)
def test_a_table_that_cannot_be_read_with_certainty_is_refused(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(text))


def test_a_note_may_have_several_lines(saved):
    assert read(saved('a,b\nx,"one\ntwo, three"\n')).columns["b"] == ["one\ntwo, three"]


def test_a_ditto_mark_is_no_subtype(saved):
    with pytest.raises(InputError, match=r"line 3.*ditto"):
        list(read_columns(saved('a\tb\nS1\tAML\nS2\t"\nS3\t"\n'), [Column("b", kind="id")]))


@given(
    mark=st.sampled_from("\t,;"),
    notes=st.lists(st.sampled_from(['"', '"open', '5"', "plain", '"whole"']), min_size=2),
    is_last=st.booleans(),
)
def test_stray_quotes_never_swallow_a_row(tmp_path_factory, mark, notes, is_last):
    rows = [("who", "note", "n"), *((f"S{at}", note, "x") for at, note in enumerate(notes))]
    path = tmp_path_factory.getbasetemp() / "quotes.txt"
    path.write_text("".join(mark.join(row[: 3 - is_last]) + "\n" for row in rows))
    try:
        outcome = read(path).columns["who"]
    except InputError as refusal:
        outcome = refusal.problem
    assert outcome == [row[0] for row in rows[1:]] or "quote" in outcome
