"""What the oncoprint draws, against the donors that SQL counts."""

from collections import Counter

from oncomart.warehouse.report.oncoprint import oncoprint
from oncomart.warehouse.report.pages import _page
from oncomart.warehouse.report.parts import EFFECTS, Section
from oncomart.warehouse.report.queries import Published
from tests.warehouse.report.reading import column

PANELS = """figure => figure.spec.panels.map(
    ({ heading, rows, marks }) => ({ heading, rows, runs: marks.flatMap(({ data }) => data) }))"""


def page_of(release, show):
    db = Published(release)
    return show(_page(db, "", [Section("mutations", "", [], [oncoprint(db)])]))


def drawn(page):
    """The donors of each subtype, gene and kind."""
    donors = Counter()
    for panel in page.locator("figure").evaluate(PANELS):
        subtype = panel["heading"].rpartition(",")[0].replace("Whole cohort", "all")
        for run in panel["runs"]:
            kind = "mutated" if run["kind"] in EFFECTS else run["kind"]
            donors[subtype, run["name"].split()[0], kind] += run["stop"] - run["start"]
    return donors


def test_every_kind_of_alteration_adds_up_to_its_table(demo_release, show):
    page = page_of(demo_release, show)
    leading = "select arg_max(symbol, columns('^n_(mutated|amplified|deleted|fused)$'))"
    (symbols,) = demo_release.sql(f"{leading} from scores.altered_genes").fetchall()
    page.get_by_label("Oncoprint: genes").fill(" ".join(symbols))
    donors = drawn(page)
    rows = demo_release.sql("""
        select subtype, symbol, unnest(['mutated', 'amplified', 'deleted', 'fused']),
            unnest([n_mutated, n_amplified, n_deleted, n_fused])
        from scores.altered_genes
    """).fetchall()
    genes = {key[:2] for key in donors}
    wanted = {row[:3]: row[3] for row in rows if row[:2] in genes and row[3]}
    assert {key[2] for key in wanted} == {"mutated", "amplified", "deleted", "fused"}
    assert {key: n for key, n in donors.items() if key[2] in {key[2] for key in wanted}} == wanted

    (n_segmented,) = column(
        demo_release,
        """select count(distinct donor_id) from core.samples join core.sample_assays
        using (sample_id) where has_segments""",
    )
    assert donors["all", "Copy-number", "has the data"] == n_segmented


def test_chosen_genes_show_who_was_not_profiled(release, show):
    (on_panel, on_id), (off_panel, off_id) = release.sql("""
        select symbol, gene_id from scores.mutated_genes
        where subtype = 'all' and is_driver order by rank limit 2
    """).fetchall()
    release.execute(f"""
        insert into core.scope_genes values (0, '{on_id}', true, false, false);
        create temporary table on_panel as select sample_id from core.samples where donor_id in (
            select distinct donor_id from core.samples where donor_id not in (
                select donor_id from core.gene_alterations join core.samples using (sample_id)
                where gene_id = '{off_id}'
            )
            order by 1 limit 7
        );
        delete from core.sample_scopes where sample_id in (from on_panel);
        insert into core.sample_scopes select sample_id, 0 from on_panel;
    """)
    page = page_of(release, show)
    page.get_by_label("Oncoprint: subtype").select_option("Whole cohort")
    page.get_by_label("Oncoprint: genes").fill(f"{off_id}, {on_panel.lower()} FOO1")
    page.reload()
    page.wait_for_selector("body[data-drawn]")

    (panel,) = page.locator("figure").evaluate(PANELS)
    assert [name.split()[0] for name in panel["rows"][:2]] == [off_panel, on_panel]
    donors = drawn(page)
    assert [donors["all", gene, "not profiled"] for gene in (off_panel, on_panel)] == [7, 0]
    assert "not profiled" in page.inner_text(".legend")
    assert page.locator(".notes p").first.inner_text() == "Not found: FOO1."
