"""Which lines `compare` puts on each side."""

import duckdb
import pandas as pd
import pytest

from oncomart.flows.comparing.sides import by_drug, by_list, by_origin, narrowed
from oncomart.warehouse.errors import OncomartError

IDS = list("ABCDEFGHI")
MODELS = pd.DataFrame(
    {
        "model_id": IDS,
        "name": [f"Line {name}" for name in IDS],
        "lineage": ["Bone"] * 6 + ["Skin"] * 2 + [None],
        "disease": ["Ewing Sarcoma"] * 3 + ["Osteosarcoma"] * 3 + [None] * 3,
        "is_measured": True,
    }
    | dict.fromkeys(("subtype", "ccle_name", "sanger_id", "cosmic_id")),
    IDS,
)


def named(sides):
    return tuple("".join(MODELS.index[side]) for side in (sides.in_group, sides.in_others))


@pytest.mark.parametrize(
    ("text", "against", "expected"),
    [
        ("DepMap_ID,Group\nA,Mutant\nB,mutant\nC,Control\nD,Control", None, ("AB", "CD")),
        ("A,WT\nB,WT\nC,G12D\nD,G12D", None, ("CD", "AB")),
        ("Group;Cell line\nHER2+;A\nHER2-;line b\n;C", None, ("A", "B")),
        ("line,group\nA,x\nB,y\nC,z", "Y", ("AC", "B")),
        ("line,lineage\nA,Bone\nB,Bone\nG,Skin\nH,Skin", None, ("ABGH", "CDEFI")),
        ("A,first\nB,second\nC,third", "skin", ("ABC", "GH")),
        ("A\nB", ["C", "Line D"], ("AB", "CD")),
    ],
)
def test_a_file_gives_one_side_or_both(tmp_path, text, against, expected):
    (tmp_path / "lines.csv").write_text(text)
    assert named(by_list(MODELS, tmp_path / "lines.csv", against)) == expected


@pytest.mark.parametrize(
    ("text", "against", "message"),
    [
        ("line,group\nA,x\nB,y\nC,z", None, "groups x, y, z. Name the control"),
        ("line,group\nA,x\nA,y", None, "on both: Line A"),
        ("line,p,q\nA,x,u\nB,x,v\nC,y,u\nD,y,v", None, "column 2 or 3"),
        ("A\nB", ["B", "C"], "on both: Line B"),
        ("A\nB", "controls.txt", "no file controls.txt"),
    ],
)
def test_unclear_sides_are_refused(tmp_path, text, against, message):
    (tmp_path / "lines.csv").write_text(text)
    with pytest.raises(OncomartError, match=message):
        by_list(MODELS, tmp_path / "lines.csv", against)


def test_a_disease_stands_against_known_diseases_or_the_group_that_is_named():
    assert named(by_origin(MODELS, "ewing sarcoma", "disease")) == ("ABC", "DEF")
    assert named(narrowed(by_origin(MODELS, "Skin", "lineage"), MODELS, "Osteosarcoma")) == (
        "GH",
        "DEF",
    )


@pytest.mark.parametrize(
    ("responses", "expected"),
    [([1, 2, 3, 4, 5, 6], ("AB", "EF")), ([1, 6, 6, 6, 6, 6], ("A", "BCDEF"))],
)
def test_a_drug_sets_its_sensitive_third_against_its_resistant_one(responses, expected):
    db = duckdb.connect()
    db.execute("create schema core; create table core.drugs as select 'Ab-1' drug, '7' drug_ids")
    rows = pd.DataFrame({"drug": "Ab-1", "model_id": IDS[:6], "response": responses})
    db.from_df(rows).create("core.drug_responses")
    for typed in ("ab1", "7"):
        assert named(by_drug(db, MODELS, typed, MODELS["is_measured"])) == expected
    with pytest.raises(OncomartError, match="Near: Ab-1"):
        by_drug(db, MODELS, "ab", MODELS["is_measured"])
