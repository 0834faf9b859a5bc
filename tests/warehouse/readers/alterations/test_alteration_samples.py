import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.alterations.matching import NORMAL, SECOND, UNLISTED, match_labels
from oncomart.warehouse.readers.alterations.tumours import Label

PATIENT = "TCGA-AB-0001"


def table(*names, holds="segments", **more):
    return [Label(holds, name, name, "file", file="cohort.txt", **more) for name in names]


def own_files(*paths, holds="segments"):
    return [Label(holds, "", "", "path", file=path, file_index=at) for at, path in enumerate(paths)]


def matched(labels, *sheet):
    return [m.sample_id or m.fault for m in match_labels(labels, dict.fromkeys(sheet))]


def test_another_aliquot_of_the_tumour_is_the_sample_and_its_normal_is_not():
    exome = f"{PATIENT}-01A-11D-A38G-08"
    labels = table(*(f"{PATIENT}-{kind}-01D-0182-01" for kind in ("01A", "01B", "02A", "10A")))
    assert matched(labels, exome) == [exome, SECOND, UNLISTED, NORMAL]
    assert matched(labels, PATIENT) == [PATIENT, SECOND, SECOND, NORMAL]


def test_a_normals_file_is_not_taken_for_its_tumours():
    labels = own_files("S1_tumour.cns", "S1_normal.cns", "S2-N.cns", "S2_vs_S1.cns")
    assert matched(labels, "S1", "S2") == ["S1", NORMAL, NORMAL, "S2"]


def test_two_profiles_of_one_sample_and_a_role_of_strangers_are_refused():
    with pytest.raises(OncomartError, match="both hold segments"):
        matched(own_files("S1.cns", "S1_relapse.cns"), "S1")
    with pytest.raises(OncomartError, match="is among the samples"):
        matched(table("X1"), "S1")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (table("S1", holds="fusions"), {"S1": True}),
        (table("S1", holds="fusions", tested="named"), {"S1": False}),
        (table("S1", holds="fusions", tested="all"), {"S1": False, "S2": False}),
        (own_files("S1/fusions.tsv", holds="fusions"), {"S1": False}),
    ],
)
def test_a_cohorts_table_names_only_positives_unless_told_otherwise(labels, expected):
    matches = match_labels(labels, dict.fromkeys(["S1", "S2"]))
    assert {match.sample_id: match.is_selected for match in matches} == expected
