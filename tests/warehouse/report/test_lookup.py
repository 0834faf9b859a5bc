import pandas as pd

from oncomart.warehouse.report.lookup import match_lines


def test_punctuation_is_ignored_only_where_no_line_is_written_so():
    names = {"A": "KM-H2", "B": "KMH-2", "C": "HT-29", "D": "a"}
    lines = pd.DataFrame({"model_id": [*names], "name": [*names.values()]})
    lines = lines.assign(ccle_name=None, sanger_id=None, cosmic_id=None)
    assert match_lines(lines, ["km-h2", "KMH2", "ht 29", "HT29+", "a", "-"]) == {
        "km-h2": ["A"],
        "KMH2": ["A", "B"],
        "ht 29": ["C"],
        "a": ["A"],
    }
