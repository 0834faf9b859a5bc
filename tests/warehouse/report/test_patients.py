"""What people pass on names no patient, unless they ask for it."""

import stat

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.warehouse.report.card import gene_card
from oncomart.warehouse.report.embedding import as_json
from oncomart.warehouse.report.pages import SECTIONS, card_page, comparison_page, report_page
from oncomart.warehouse.report.patients import Hider
from oncomart.warehouse.report.queries import Published
from oncomart.warehouse.report.sections import copy_number, mutations, signatures, survival
from oncomart.warehouse.report.tumour_groups import groups_page
from tests.support import oncomart
from tests.warehouse.report.reading import column, csv_rows, unpacked

# Where a sample that the release never listed can be named.
OF_ANY_SAMPLE = {"file", "previous_file", "example", "subject"}
# Text that comes from a user's files, or can quote them.
TYPED = {
    "name", "lineage", "ccle_name", "subtype", "likeliest", "predicted", "given_subtype", "reason",
    "step", "warning", "screen", "replicate", "closer_to", "note", "value", "source", "detail",
    "top_feature", "top_biomarker", "strongest_lineage", "driver_subtypes", "missing_reason",
    "guide", "other_genes", "nearest_genes", "protein_change", "condition", "control", "gene_set",
    "gene_set_id", "collection", "hit_symbols", "drug", "top_drug", "mechanism", "disease",
    "strongest_disease", "caution_reason", "signature", "cause", "endpoint", "attribute", "fusion",
    "genes", "panel", "batch", "artefact",
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("notes_pd1234b.tsv", "notes_[hidden 1]b.tsv"),
        ("PD 1234, pd.1234-T and İ A1", "[hidden 1], [hidden 2] and İ [hidden 3]"),
        ("SLC2A1 and A1BG expression", "SLC2A1 and A1BG expression"),
        ("7 lines of type B", "7 lines of type B"),
        ("record 40412345", "record [hidden 1]"),
    ],
)
def test_an_id_is_hidden_however_it_is_spelled(text, shown):
    assert Hider(["PD-1234", "PD-1234-T", "A1", "7", "B", "40412345", "-"])(text) == shown


@given(st.from_regex(r"[A-Z]{2,4}[-_. ]?[0-9]{4,8}", fullmatch=True), st.text(), st.text())
def test_no_text_around_an_id_keeps_it_in_sight(name, before, after):
    assert name.lower() not in Hider([name])(before + name + after).lower()


def answers_naming(release, sample):
    """The pages of `compare` and `compare-tumours`, with groups that are named after a sample."""
    gene = {"symbol": "A", "difference": -1.0, "p_value": 0.001, "fdr": 0.01}
    lines = column(release, "select model_id from core.models limit 3")
    yield comparison_page(release, f"3 {sample} lines against 9 lines", [sample], [gene], lines)
    with duckdb.connect() as found:
        found.execute(f"""
            create table gene as select 'A' as symbol, 0.9 as group_share, 0.1 as others_share,
                0.01 as fdr;
            create table signature as select * exclude (symbol), '{sample}' as signature from gene;
            create table survival as select '{sample}' as endpoint, null as fdr, 'few' as reason;
            create table curves as select '{sample}' as "group", '{sample}' as endpoint,
                0 as months, 1 as survival;
        """)
        yield groups_page(release, found, sample, (sample, "others"), [sample])


def test_ids_planted_everywhere_reach_no_report_or_card(release):
    ((sample, donor),) = release.sql(
        "select min(sample_id), max(donor_id) from core.samples"
    ).fetchall()
    (gene_id,) = column(release, "select arg_max(gene_id, confidence) from scores.targets")
    release.execute(f"""
        insert into meta.warnings by name select 'genomes.mutations' as role, 'x' as subject,
            'files that lost most of their calls, chiefly because FILTER is STRANGER' as warning;
        insert into core.gene_notes by name select '{gene_id}' as gene_id, 'lab' as source,
            'seen' as note, 'in' as value, 0 as position;
        update meta.release set release_id = release_id || '-' || lower('{sample}')[:-2];
        update core.models set patient_id = 'LINEDONOR1', name = name || ' of LineDonor-1';
        update core.samples set listed_donor_id = 'MERGED77' where sample_id = '{sample}';
        update scores.subtype_signatures set cause = 'seen in merged-77';
    """)
    for table, name in release.sql("""
        select schema_name || '.' || table_name, column_name from duckdb_columns()
        where table_oid in (select table_oid from duckdb_tables()) and data_type = 'VARCHAR'
    """).fetchall():
        if name in OF_ANY_SAMPLE | TYPED:
            planted = "STRANGER.vcf" if name in OF_ANY_SAMPLE else f"{sample.lower()}_{donor}"
            release.execute(
                f"update {table} set {name} = {name} || ' {planted}' where {name} != 'all'"
            )

    ids = column(release, "select unnest([sample_id, donor_id]) from core.samples")
    strangers = ("STRANGER", "LineDonor", "merged-77")
    secrets = {name.lower() for name in (*ids, sample[:-1], *strangers)}
    db = Published(release)
    card, report = gene_card(db, gene_id), report_page(db)
    # Every section is there to be searched.
    assert report.count("<section") == len(SECTIONS)
    pages = (report, card_page(db, card, gene_id), card.text(), *answers_naming(release, sample))
    for text in map(str.lower, map(unpacked, pages)):
        assert "[hidden " in text
        assert {secret for secret in secrets if secret in text} == set()
    named = report_page(Published(release, with_samples=True))
    assert sample in named
    assert "STRANGER.vcf" in named


def test_a_report_is_the_same_whatever_the_samples_are_called_and_whatever_became_of_them(release):
    before = report_page(Published(release))
    for table, columns in Published(release).dictionary.items():
        for name in {"sample_id", "donor_id"} & columns.keys():
            release.execute(f"update {table} set {name} = md5({name})")
    release.execute("update scores.subtype_embedding set point = -point")
    release.execute("delete from core.clinical; delete from core.outcomes")
    is_same = report_page(Published(release)) == before
    assert is_same


def test_a_subtype_of_a_few_donors_has_no_survival_signatures_or_oncoprint(release):
    (subtype,) = column(release, "select min(subtype) from scores.survival where subtype != 'all'")
    # A simulated signature is named after its subtype.
    release.execute("update scores.subtype_signatures set signature = md5(signature)")

    def sections_naming_it():
        db = Published(release)
        found = (module.section(db) for module in (mutations, copy_number, signatures, survival))
        texts = {own.id: unpacked(as_json([own.findings, own.parts])) for own in found}
        return {name for name, text in texts.items() if subtype in text}

    assert sections_naming_it() == {"mutations", "copy-number", "signatures", "survival"}
    release.execute(f"""
        update core.samples set subtype = null where subtype = '{subtype}' and donor_id not in (
            select distinct donor_id from core.samples where subtype = '{subtype}'
            order by 1 limit 9
        )
    """)
    assert sections_naming_it() == set()


def test_calls_are_listed_on_request_for_the_owner_alone(demo_home, demo_release, show, tmp_path):
    path = tmp_path / "report.html"
    oncomart("report", "--output", path, "--home", demo_home, umask=0o022)
    assert stat.S_IMODE(path.stat().st_mode) == 0o644
    oncomart("report", "--output", path, "--with-samples", "--home", demo_home, umask=0o022)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

    page = show(path)
    assert "This file identifies patients" in page.inner_text("header")
    calls = demo_release.sql("select sample_id, coalesce(predicted, '') from scores.subtype_calls")
    rows = csv_rows(page, "calls")
    assert [(row["sample_id"], row["predicted"]) for row in rows] == sorted(calls.fetchall())
    page.locator("#calls-table [name=q]").fill(sample := rows[-1]["sample_id"])
    assert page.locator("#calls-table tbody td").first.inner_text() == sample
    assert sample not in page.url
