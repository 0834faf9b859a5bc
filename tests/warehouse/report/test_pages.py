"""Drives the pages in a browser, and compares what they show with SQL."""

import json
import re
import tarfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from oncomart.warehouse import connect
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.report.card import gene_card
from oncomart.warehouse.report.pages import OPENING, card_page, report_page, write_page
from oncomart.warehouse.report.queries import Published
from oncomart.warehouse.report.sections import co_occurrence, sectors
from tests.support import ROOT, oncomart
from tests.warehouse.readers.genomes.reading import MAF_HEADER
from tests.warehouse.report.agreement import compared_findings
from tests.warehouse.report.layout import faults, print_faults
from tests.warehouse.report.reading import column, csv_rows, download, figure

# Each section, and the tables without whose rows it is left out.
SECTIONS = {
    "contrasts": ["contrasts"],
    "screens": ["screen_quality"],
    "targets": ["targets"],
    "drugs": ["drug_associations"],
    "confidence": ["gene_confidence"],
    "mutations": ["mutated_genes"],
    "copy-number": ["arm_changes"],
    "fusions": ["recurrent_fusions"],
    "co-occurrence": ["co_occurrence"],
    "signatures": ["tumour_signatures"],
    "survival": ["survival", "survival_curves"],
    "cancer-genes": ["cancer_gene_metrics"],
    "tumours": ["subtype_model_summary"],
    "subtypes": ["sector_summary"],
}
MARKUP = "=1+1</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}"


def sections_of(page):
    return [section.get_attribute("id") for section in page.locator("section").all()]


def card_of(release, gene_id):
    db = Published(release)
    return card_page(db, gene_card(db, gene_id), gene_id)


def test_the_target_table_answers_as_sql_does(release, show):
    page = show(report_page(Published(release)))
    table = page.locator("#targets-table")
    shown = table.locator("tbody td:first-child")
    table.get_by_label("Confidence, at least").fill("0.5")
    table.get_by_label("Mean effect, at most").fill("-0.05")
    table.get_by_label("Known cancer gene", exact=True).first.select_option("no")
    table.get_by_role("button", name="Mean effect").click()
    wanted = release.sql("""
        select symbol, mean_effect from scores.targets
        where confidence >= 0.5 and mean_effect <= -0.05 and not is_known_cancer_gene order by 2
    """).fetchall()
    symbols, effects = map(list, zip(*wanted, strict=True))
    assert len(symbols) > 15
    assert shown.all_inner_texts() == symbols[:15]

    page.get_by_role("navigation").get_by_role("link").last.click()
    page.reload()
    rows = csv_rows(page, "targets")
    assert [row["symbol"] for row in rows] == symbols
    assert [float(row["mean_effect"]) for row in rows] == pytest.approx(effects, rel=1e-5)

    def check_count(condition):
        (size,) = column(release, f"select count(*) from scores.targets where {condition}")
        assert size
        expect(table.get_by_role("status")).to_contain_text(f" of {size:,} gene")

    table.get_by_role("button", name="Selective, with a biomarker").click()
    check_count("dependency_class = 'selective' and top_biomarker is not null")
    table.get_by_role("button", name="All").click()
    table.locator("select[name=confidence]").select_option("not known")
    check_count("confidence is null")
    table.get_by_role("button", name="All").click()
    table.locator("[name=q]").fill(f"{symbols[0].lower()}, {symbols[1]} NOSUCHGENE")
    assert sorted(shown.all_inner_texts()) == sorted(symbols[:2])

    # By keyboard, a gene opens the words of its card, and the address keeps it open.
    table.get_by_role("button", name=symbols[0]).press("Enter")
    (gene_id,) = column(release, f"select gene_id from core.genes where symbol = '{symbols[0]}'")
    lines = gene_card(Published(release), gene_id).sections.values()
    expect(page.locator("dialog dd")).to_have_text([words for part in lines for _, words in part])
    page.reload()
    page.wait_for_selector("body[data-drawn]")
    expect(page.locator("dialog h2")).to_contain_text(symbols[0])
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_every_section_opens_with_findings_and_fits_a_phone(release, show):
    page = show(report_page(Published(release)), width=375)
    assert sections_of(page) == [*SECTIONS, "inputs"]
    assert page.locator("section > h2 + .findings").count() == len(SECTIONS) + 1
    assert page.locator("figure").count() == page.locator("figure:has(.panels svg)").count() == 29
    assert faults(page) == []
    assert "is simulated" in page.inner_text("header")

    (auroc,) = column(
        release,
        """select value from scores.cancer_gene_metrics
        where model = 'full' and evaluation = 'out_of_fold' and metric = 'auroc'""",
    )
    assert f"its AUROC is {auroc:.2f}" in page.inner_text("#cancer-genes .findings")
    findings = page.inner_text("#screens .findings")
    assert "passes 1 of 1 screen and 1 of 2 replicates" in findings
    assert "A_R2 (its controls do not part)" in findings
    hits = "select symbol || model_id from scores.screen_hits where is_hit order by 1"
    assert sorted(row["symbol"] + row["model_id"] for row in csv_rows(page, "hits")) == column(
        release, hits
    )

    assert compared_findings(page, release) >= set(SECTIONS) - {"confidence", "tumours"}

    # Help must be read without the dictionary: no NULL, and no other column's name.
    helps = page.locator("th button").evaluate_all("buttons => buttons.map(own => own.title)")
    assert [
        text for text in helps if not re.fullmatch(r"[A-Z][^_]+\.", text) or "NULL" in text
    ] == []
    assert print_faults(page) == []


def test_a_report_opens_on_what_was_found_and_leaves_out_what_was_not(release, show):
    def sections():
        return re.findall(r'<section id="([^"]+)"', report_page(Published(release)))

    def remove(*anchors):
        for table in (table for anchor in anchors for table in SECTIONS[anchor]):
            release.execute(f"delete from scores.{table}")

    remove("contrasts", "screens", "drugs", "confidence")
    release.execute("update scores.targets set dependency_class = null")
    assert sections() == [*list(SECTIONS)[5:], "targets", "inputs"]
    remove(*SECTIONS)
    assert sections_of(show(report_page(Published(release)))) == ["inputs"]


def test_a_table_that_is_wider_than_a_phone_says_so(release, show):
    page = show(report_page(Published(release)), width=390)
    expect(page.locator("#targets-table .wider")).to_be_visible()
    expect(page.locator("#sources-table .wider")).to_be_hidden()


def test_a_window_outside_its_gene_is_named_as_near_it(release):
    release.execute("""
        update scores.top_windows set is_immunoglobulin = false, nearest_genes = 'ONE, TWO',
            nearest_gene_distance = if(rank = 1, 0, 9000)
    """)
    (windows,) = (
        part for part in sectors.section(Published(release)).parts if part.title == "Top windows"
    )
    genes = [name.rpartition(", ")[2] for name in windows.panels[0]["rows"]]
    assert genes[:2] == ["ONE", "near ONE"]


def test_a_pair_that_the_whole_cohort_only_repeats_is_listed_once(release):
    release.execute("update scores.co_occurrence set direction = null")
    release.execute("""
        insert into scores.co_occurrence by name
        select * replace (
            unnest([subtype, 'all']) as subtype, 'exclusive' as direction,
            unnest([gene_id, other_gene_id]) as gene_id,
            unnest([other_gene_id, gene_id]) as other_gene_id
        )
        from (from scores.co_occurrence where subtype != 'all' and fdr is not null limit 1)
    """)
    found = co_occurrence.section(Published(release))
    assert found.headline == ("1", "driver pair beyond chance")
    assert len(found.parts[-1].columns[0]["values"]) == 1


def test_markup_and_formulas_stay_text(release, show):
    (gene_id,) = column(release, "select min(gene_id) from scores.gene_confidence")
    (subtype,) = column(release, "select min(subtype) from scores.study_subtypes where is_studied")
    release.execute("update core.models set name = $1 || model_id", [MARKUP])
    release.execute("update meta.release set name = $1", [MARKUP])
    release.execute("delete from core.gene_notes")
    release.execute(
        "insert into core.gene_notes by name select $1 as gene_id, 'lab' as source, 1 as position, "
        "unnest(['@short', 'long']) as note, unnest(['-A1 \"é\", <b>', $2]) as value",
        [gene_id, MARKUP],
    )
    for table, columns in Published(release).dictionary.items():
        for name in {"subtype", "likeliest"} & columns.keys():
            query = f"update {table} set {name} = $1 where {name} = $2"
            release.execute(query, [f"\x01\uffff{MARKUP}", subtype])

    page = show(report_page(Published(release)))
    assert page.locator("img").count() == 0
    assert page.inner_text("h1") == MARKUP
    assert {row["name"][: len(MARKUP) + 1] for row in csv_rows(page, "hits")} == {f"'{MARKUP}"}
    page.locator("#targets-table [name=q]").fill("<b>")
    assert [row["lab: @short"] for row in csv_rows(page, "targets")] == ['\'-A1 "é", <b>']
    page.locator("#targets-table tbody button").click()
    expect(page.locator("dialog")).to_contain_text(f"long: {MARKUP}")
    page.keyboard.press("Escape")
    saved = download(page, figure(page, "Confusion matrix").get_by_text("Save as SVG"))
    assert r"\x01\uffff=1+1</script>" in "".join(ElementTree.fromstring(saved).itertext())

    page = show(card_of(release, gene_id))
    assert page.locator("img").count() == 0
    assert MARKUP in figure(page, "Profile across lines").inner_text()


def test_a_card_names_lines_colours_the_biomarker_and_marks_the_odd_guide(release, show):
    ((gene_id, marker),) = release.sql("""
        select gene_id, feature_gene_id from scores.biomarkers
        where rank = 1 and is_supported and kind = 'mutation' order by p_value limit 1
    """).fetchall()
    (odd,) = column(release, f"select max(guide) from scores.guides where gene_id = '{gene_id}'")
    release.execute(f"""
        update scores.guides set is_discordant = guide = '{odd}', mean_agreement = 0.1;
        update core.mutation_genes set gene_id = '{gene_id}' where gene_id = (
            select arg_max(gene_id, n_mutated) from scores.mutated_genes
        );
    """)
    lines = release.sql(f"""
        select name, lineage, value > 0 from core.gene_effects as effects
        join core.models using (model_id)
        left join (from core.model_features where kind = 'mutation' and gene_id = '{marker}')
            using (model_id)
        where effects.gene_id = '{gene_id}' and dataset = 'primary' order by effect
    """).fetchall()

    page = show(card_of(release, gene_id))
    profile = figure(page, "Profile across lines")
    assert profile.locator("[aria-label=labels] text").all_text_contents() == [
        name for name, *_ in lines[:6]
    ]
    mutated = profile.locator("[aria-label=dot] [fill='#d55e00']")
    assert mutated.count() == sum(bool(is_mutated) for *_, is_mutated in lines) > 0
    name, lineage, _ = next(line for line in lines if line[2])
    mutated.first.hover(force=True)
    expect(profile.locator("[aria-label=tip]")).to_contain_text(f"{name}, {lineage}")
    discordant = figure(page, "Guides").locator(".panels > div", has_text="Discordant")
    assert discordant.locator("h4").first.inner_text() == odd
    assert figure(page, "Mutations along the gene").locator("[aria-label=dot] > *").count() > 0
    assert page.locator("figure").count() - figure(page, "Drugs").count() == 7
    dependent = page.locator("dt:text-is('Lines') + dd").inner_text()
    assert dependent.startswith(f"These need it, with the strongest effect first: {lines[0][0]} (")
    assert faults(page) == []


def test_a_card_plots_the_gene_against_its_drug(demo_release, show):
    ((gene_id, drug, n_lines),) = demo_release.sql("""
        select gene_id, drug, n_models from scores.drug_associations
        where is_supported and is_target order by p_value, drug limit 1
    """).fetchall()
    first = figure(show(card_of(demo_release, gene_id)), "Drugs").locator(".panels > div").first
    assert first.locator("h4").first.inner_text() == f"{drug}, which targets it"
    assert first.locator("[aria-label=dot] > *").count() == n_lines


def test_compare_writes_a_labelled_volcano_plot(demo_home, demo_release, show, tmp_path):
    (lineage,) = column(demo_release, "select mode(lineage order by lineage) from core.models")
    options = ("--format", "json", "--html", tmp_path / "volcano.html", "--home", demo_home)
    genes = json.loads(oncomart("compare", "--lineage", lineage, *options).stdout)
    page = show(tmp_path / "volcano.html")
    tested = sorted((gene["p_value"], gene["symbol"]) for gene in genes if gene["fdr"] is not None)
    assert page.locator("[aria-label=dot] > *").count() == len(tested)
    assert page.locator("[aria-label=labels] text").first.text_content() == tested[0][1]
    names = column(demo_release, f"select name from core.models where lineage = '{lineage}'")
    named = page.locator(".findings li", has_text=f"{lineage} lines are ").inner_text()
    assert set(re.split(", | and ", named.partition(" are ")[2].rstrip("."))) == set(names)
    assert f"{lineage} lines" in page.inner_text(".legend")
    assert [row["symbol"] for row in csv_rows(page, "genes")] == [gene["symbol"] for gene in genes]


def test_classify_writes_a_private_page_with_each_call_or_its_reason(
    demo_home, demo_release, show, tmp_path
):
    calls = demo_release.sql("""
        select 'new' as sample_id, chrom, position, ref, alt from core.mutations
        where sample_id = (select min(sample_id) from scores.subtype_calls where predicted != '')
    """).df()
    calls.loc[len(calls)] = [MARKUP, *calls.iloc[0, 1:]]
    calls.to_csv(tmp_path / "new.maf", sep="\t", index=False, header=MAF_HEADER.split())
    options = ("--format", "json", "--html", tmp_path / "new.html", "--home", demo_home)
    rows = json.loads(oncomart("classify", tmp_path / "new.maf", *options).stdout)
    empty, called = sorted(rows, key=lambda row: row["n_calls"])
    assert (tmp_path / "new.html").stat().st_mode & 0o777 == 0o600

    page = show(tmp_path / "new.html")
    assert "This file identifies patients" in page.inner_text("header")
    verdict = f"subtype is {called['predicted']}, with probability {called['probability']:.2f}"
    assert page.locator("section", has_text=verdict).locator("figure").count() == 2
    refused = page.locator("section", has_text=f"No subtype is assigned: {empty['reason']}")
    assert refused.locator("h2").inner_text() == MARKUP
    assert refused.locator("figure").count() == 0
    assert faults(page) == []


@pytest.mark.slow
def test_a_release_of_format_1_has_its_report_and_card(show, tmp_path):
    with tarfile.open(ROOT / "tests" / "stored" / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    with connect(tmp_path / "home") as old:
        (gene_id,) = column(
            old, "select min(gene_id) from scores.targets where top_biomarker != ''"
        )
        assert (
            figure(show(card_of(old, gene_id)), "Profile across lines")
            .locator(".legend svg")
            .count()
            > 1
        )
        page = show(report_page(Published(old, with_samples=True)))
    assert sections_of(page) == [
        "targets",
        "confidence",
        "cancer-genes",
        "tumours",
        "subtypes",
        "inputs",
    ]


def test_a_page_replaces_only_an_earlier_page(tmp_path):
    write_page(tmp_path / "page", OPENING + "first")
    write_page(tmp_path / "page", OPENING + "second")
    (tmp_path / "data").write_text("mine")
    with pytest.raises(InputError, match="no oncomart page"):
        write_page(tmp_path / "data", OPENING)
    assert (tmp_path / "data").read_text() == "mine"
    assert (tmp_path / "page").read_text().endswith("second")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "page"]
