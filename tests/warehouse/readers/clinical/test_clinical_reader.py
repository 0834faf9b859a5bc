import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.clinical.attributes import read_clinical
from oncomart.warehouse.readers.clinical.outcomes import NEGATIVE, SHORT, UNTIMED, UNUSED
from tests.warehouse.readers.tables.role_samples import Collected


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        path, sink = tmp_path / "clinical.csv", Collected()
        path.write_text(text.replace("|", "\n") + "\n")
        read_clinical(InputFile("genomes.clinical", path, options=options), sink)
        return sink.tables

    return read_text


def outcomes(tables):
    rows = tables["raw.clinical_outcomes"]
    return [(row["endpoint"], round(row["months"]), row["has_event"]) for row in rows]


GDC = "case_id,case_submitter_id,vital_status,days_to_death,days_to_last_follow_up"
NEW_GDC = (
    "cases.submitter_id,demographic.vital_status,demographic.days_to_death,"
    "diagnoses.days_to_last_follow_up"
)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("#a,b,c|PATIENT_ID,OS_MONTHS,OS_STATUS|A,12,1:DECEASED|B,24,0:LIVING|C,NA,NA", {}),
        ("PATIENT_ID,OS_STATUS,OS_MONTHS|A,DECEASED,12|B,LIVING,24|C,[Not Available],3", {}),
        (f"{GDC}|u1,A,Dead,365,20|u2,B,Alive,'--,731|u3,C,Not Reported,'--,5", {}),
        (f"{NEW_GDC}|A,Dead,365,'--|B,Alive,'--,731.0", {}),
        ("bcr_patient_barcode,OS,OS.time|TCGA-AA-0001,1,365|TCGA-AA-0002,0,731", {}),
        ("Tumor_Sample_Barcode,days_to_last_followup,Overall_Survival_Status|A,365,1|B,731,0", {}),
        ("patient,OS (years),vital status|A,1,dead|B,2,alive", {}),
        ("patient,OS_MONTHS,OS_STATUS|A,12,DOD|B,24,AWD", {}),
        ("patient,OS.time,OS|A,12,TRUE|B,24,FALSE", {"unit": "months"}),
        ("who,weeks,fate|A,52,2|B,104,1", {"time": "weeks", "event": "fate", "event_values": [2]}),
    ],
)
def test_each_layout_gives_a_death_at_one_year_and_a_survivor_at_two(read, text, options):
    assert outcomes(read(text, **options)) == [("OS", 12, True), ("OS", 24, False)]


def test_a_death_of_another_cause_ends_only_overall_survival(read):
    header = "PATIENT_ID,OS_MONTHS,OS_STATUS,DSS_MONTHS,DSS_STATUS"
    tables = read(f"{header}|A,9,DOC,9,0:ALIVE OR DEAD TUMOR FREE|B,7,DOD,7,1:DEAD WITH TUMOR")
    assert [event for _, _, event in outcomes(tables)] == [False, True, True, True]


@pytest.mark.parametrize(
    ("text", "options", "problem"),
    [
        ("patient,OS_MONTHS,OS_STATUS|A,12,2|B,24,1", {}, "whether '2' in 'OS_STATUS'"),
        ("patient,OS_MONTHS,OS_STATUS|A,12,0:DECEASED", {}, "whether '0:deceased'"),
        ("patient,OS_MONTHS,OS_CENSOR|A,12,0|B,24,1", {}, "whether '0' in 'OS_CENSOR'"),
        ("patient,DFS_MONTHS,DFS_STATUS|A,12,AWD|B,24,NED", {}, "whether 'awd' in 'DFS_STATUS'"),
        ("patient,OS_MONTHS,OS,vital_status|A,12,0,Dead|B,24,1,Alive", {}, "mostly alive"),
        ("patient,OS_MONTHS,OS_STATUS|A,365,1|B,1800,0", {}, "1800 months, which is over 50"),
        ("patient,OS.time,OS|A,12,1|B,24,0", {}, "does not say its unit"),
        ("patient,OS_MONTHS,OS|A,12,1|B,>60,0", {}, "'>60', which is no length of time"),
        ("patient,t,e|A,12,1", {"time": "t"}, "both columns"),
        ("patient,t,e|A,12,1", {"time": "tt", "event": "e"}, "Did you mean `t`"),
        ("patient,t,e|A,12,1", {"unit": "month"}, "Did you mean `months`"),
        ("patient,t,e|A,12,x", {"time": "t", "event": "e", "event_values": ["y"]}, "holds only x"),
        ("patient,AGE", {}, "no rows"),
    ],
)
def test_a_doubtful_unit_or_coding_is_refused(read, text, options, problem):
    with pytest.raises(InputError, match=problem):
        read(text, **options)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("patient,futime,fustat|A,12,1", UNUSED),
        ("patient,OS_MONTHS,OS|A,,1|B,24,0", UNTIMED),
        ("patient,OS_MONTHS,OS|A,-3,1|B,24,0", NEGATIVE),
        ("patient,OS_DAYS,OS|A,12,1|B,24,0", SHORT),
    ],
)
def test_what_could_bend_a_curve_is_warned_of(read, text, warning):
    assert [row["warning"] for row in read(text)["raw.flow_warnings"]] == [warning]


@pytest.mark.parametrize(
    "text", ["patient,AGE|A,40|B,>89|C,NA", "patient,age_at_diagnosis|A,14610|B,32507.25|C,'--"]
)
def test_ages_are_in_years(read, text):
    assert [row["age"] for row in read(text)["raw.clinical_rows"]] == [40, 89, None]


def test_numbers_stay_numbers_and_codes_stay_text(read):
    tables = read("patient,size,code|007,9.5,01|8,10,02|9,[Not Available],x")
    assert [row["donor_label"] for row in tables["raw.clinical_rows"]] == ["007", "8", "9"]
    assert [(row["value"], row["number"]) for row in tables["raw.clinical_values"]] == [
        *[("9.5", 9.5), ("10", 10)],
        *[("01", None), ("02", None), ("x", None)],
    ]
