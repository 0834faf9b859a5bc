"""Opens the pages in headless Chromium."""

import gzip
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.report import cancer_gene_figures, confidence_figures, subtype_figures
from oncomart.warehouse.report.pages import OPENING, write_page
from oncomart.warehouse.simulate import simulate
from tests.releases import copy_of
from tests.support import oncomart, refresh_here

N_FIGURES = sum(len(m.FIGURES) for m in (confidence_figures, cancer_gene_figures, subtype_figures))


@contextmanager
def opened(path):
    """Fails if the page logs an error, makes a request, or holds an image that is not drawn."""
    chromium = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        faults = []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: faults.append(request.url))
        page.goto(path.as_uri())
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 100)")
        yield page
        assert [fault for fault in faults if not fault.startswith("data:")] == [path.as_uri()]


@pytest.mark.parametrize(("home", "gene"), [("demo_home", None), ("pilot_home", "KRAS")])
def test_the_report_draws_every_figure_and_finds_a_gene(request, tmp_path, home, gene):
    oncomart("report", "--output", tmp_path / "r.html", "--home", request.getfixturevalue(home))
    with opened(tmp_path / "r.html") as page:
        assert page.locator("figure img").count() == N_FIGURES
        assert ("is simulated" in page.inner_text("body")) == (gene is None)
        symbols = page.locator("#targets tbody td:first-child")
        gene = gene or symbols.last.inner_text()
        page.fill("#search", gene.lower())
        assert symbols.first.inner_text() == gene
        page.fill("#search", "no such gene")
        assert symbols.count() == 0
        page.fill("#search", "")
        page.click("th >> text=Cancer probability")
        values = [float(x) for x in page.locator("#targets td:nth-child(8)").all_inner_texts()]
        assert values == sorted(values, reverse=True) != []


def test_a_report_of_genomes_alone_keeps_names_as_text(demo_home, tmp_path):
    manifest = simulate(tmp_path / "inputs", sections=["genomes"])
    name = "<script>alert(1)</script>"
    calls = min(manifest.parent.glob("genomes/calls/*.gz"))
    text = gzip.decompress(calls.read_bytes()).decode()
    calls.write_bytes(gzip.compress(re.sub(r"SIMTUMOUR\d+", name, text, count=1).encode()))
    home = copy_of(demo_home, tmp_path / "home")
    refresh_here(manifest, home)
    oncomart("report", "--output", tmp_path / "r.html", "--home", home)
    with opened(tmp_path / "r.html") as page:
        assert page.locator("figure img").count() == len(subtype_figures.FIGURES)
        assert name not in page.inner_text("#inputs")
        assert page.locator("script").count() == 0
        assert "the manifest has no `screens` section" in page.inner_text("#inputs")


def test_a_card_has_its_five_plots(demo_home, demo_release, tmp_path):
    query = """
        select symbol from scores.gene_confidence join scores.cancer_genes using (gene_id, symbol)
        where rnai_consistency is not null order by confidence limit 1
    """
    ((symbol,),) = demo_release.sql(query).fetchall()
    oncomart("gene", symbol, "--html", "--home", demo_home, cwd=tmp_path)
    with opened(tmp_path / f"{symbol}.html") as page:
        assert page.locator("figure img").count() == 5


def test_a_page_replaces_only_an_earlier_page(tmp_path):
    write_page(tmp_path / "page", OPENING + "first")
    write_page(tmp_path / "page", OPENING + "second")
    (tmp_path / "data").write_text("mine")
    with pytest.raises(InputError, match="no oncomart page"):
        write_page(tmp_path / "data", OPENING)
    assert (tmp_path / "data").read_text() == "mine"
    assert (tmp_path / "page").read_text().endswith("second")
