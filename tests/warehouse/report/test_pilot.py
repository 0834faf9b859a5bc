"""The report of real data, with HGNC's real names."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import oncomart
from tests.warehouse.report.agreement import compared_findings
from tests.warehouse.report.layout import faults, print_faults
from tests.warehouse.report.reading import column, unpacked

# What is typed, the genes that lead the table, and what the page says of the rest.
SEARCHES = [
    ("KRAS FOO1", ["KRAS"], ["Not found: FOO1."]),
    ("HER2", ["ERBB2"], ["Found under another name: HER2 is ERBB2."]),
    ("KRAS (3845)", ["KRAS"], []),
    ("ensg00000133703.12", ["KRAS"], ["Found under another name: ensg00000133703.12 is KRAS."]),
    ('"nkx2-1",\nKRAS..3845.; 1-Mar', ["KRAS", "NKX2-1"], ["Not found: 1-Mar."]),
    ("MLL2", ["KMT2D"], ["Found under another name: MLL2 is KMT2D."]),
    ("HNF1B expression", ["HNF1B"], ["These rows hold every word of the search."]),
]


@pytest.fixture(scope="module")
def report(pilot_home, tmp_path_factory):
    path = tmp_path_factory.mktemp("pilot") / "report.html"
    oncomart("report", "--output", path, "--home", pilot_home)
    return path


def test_it_agrees_with_sql_and_can_be_read_on_a_phone_and_on_paper(report, pilot_release, show):
    page = show(report, width=390)
    assert faults(page) == []
    assert "simulated" not in page.inner_text("header")
    assert compared_findings(page, pilot_release) >= {"targets", "cancer-genes", "subtypes"}
    assert "It ties with" in page.inner_text("#subtypes .findings")
    assert print_faults(page) == []
    assert page.locator("#targets-table .printed tbody").first.locator("tr").count() == 100

    text = unpacked(report.read_text(encoding="utf-8"))
    samples = column(pilot_release, "select unnest([sample_id, donor_id]) from core.samples")
    assert [name for name in samples if name in text] == []


def test_a_search_accounts_for_every_name_and_back_closes_a_gene(report, show):
    page = show(report)
    assert faults(page) == []
    table = page.locator("#targets-table")
    search, notes = table.locator("[name=q]"), table.locator(".notes p")
    shown = table.locator("tbody td:first-child")
    for typed, genes, said in SEARCHES:
        search.fill(typed)
        assert sorted(shown.all_text_contents()[: len(genes)]) == genes, typed
        assert notes.all_text_contents() == said

    search.fill("KRAS PD1")
    assert shown.all_text_contents() == ["KRAS"]
    expect(notes).to_have_text(re.compile(r"can mean several genes: PD1 \(PDCD1 or "))

    search.fill("MDM2 TTN")
    table.locator(".views button", has_text="Selective").first.click()
    assert search.input_value() == "MDM2 TTN"
    assert shown.all_text_contents() == ["MDM2"]
    assert notes.all_text_contents() == ["Hidden by the view or the filters: TTN."]

    address, panel = page.url, page.locator("dialog")
    for close in (page.go_back, lambda: page.keyboard.press("Escape")):
        shown.locator("button").click()
        expect(panel).to_contain_text("These need it")
        close()
        expect(panel).to_be_hidden()
        expect(page).to_have_url(address)
    assert shown.all_text_contents() == ["MDM2"]
