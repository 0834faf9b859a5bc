import csv
import io
import json

import duckdb

from oncomart.warehouse.results import write_csv, write_json, write_table

NAMES = ["=1+1", "@x", "-2+3", "-", "-1.5", 'é, "q"\n{{ x }}', "[red]x", "\x1b[2J"]


def output(write, query, **parameters):
    text = io.StringIO()
    write(duckdb.connect().sql(query, params=parameters or None), text)
    return text.getvalue()


def test_json_is_exact():
    text = output(write_json, "select unnest($names) as name, null as x", names=NAMES)
    assert json.loads(text) == [{"name": name, "x": None} for name in NAMES]
    assert json.loads(output(write_json, "select 1 where false")) == []


def test_csv_holds_no_formula_and_leaves_the_rest_alone():
    text = output(write_csv, "select unnest($names) as name, -1e-9 as x, null as y", names=NAMES)
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["name"] for row in rows] == ["'=1+1", "'@x", "'-2+3", *NAMES[3:]]
    assert {(float(row["x"]), row["y"]) for row in rows} == {(-1e-9, "")}


def test_a_table_shows_markup_and_control_codes_as_text():
    text = output(write_table, "select unnest($names) as name", names=NAMES)
    assert "[red]x" in text
    assert "\x1b" not in text
