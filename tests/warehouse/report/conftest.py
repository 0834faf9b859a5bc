"""One headless Chromium, and copies of the demo's release that a test may change."""

import shutil
from contextlib import ExitStack

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from oncomart.warehouse.report.pages import write_page
from oncomart.warehouse.store.home import Home

# The demo has no read counts.
OWN_SCREENS = """
    insert into scores.screen_quality by name
    select *, 'counts.tsv' as file, 'none' as copy_number_correction, 0.98 as control_auroc
    from (values
        ('screen', 'Alpha', null, -12.0, true, null),
        ('replicate', 'Alpha', 'A_R1', -11, true, null),
        ('replicate', 'Alpha', 'A_R2', -0.5, false, 'its controls do not part')
    ) as quality(level, screen, replicate, nnmd, passes, reason);
    insert into scores.screen_hits by name
    select gene_id, symbol, model_id, effect, 0.1 as standard_error, effect < -0.5 as is_hit,
        if(is_hit, 0.01, 0.9) as fdr, 4 as n_guides, 3 as n_supporting_guides
    from core.gene_effects join core.genes using (gene_id)
    where dataset = 'primary'
    qualify dense_rank() over (order by model_id) <= 3;
    insert into scores.contrasts by name
    select min(model_id) as model_id, 'drug' as condition, 'DMSO' as control, 3 as n_replicates,
        3 as n_control_replicates, count(distinct gene_id) as n_genes
    from scores.screen_hits;
    insert into scores.screen_contrasts by name
    select gene_id, symbol, model_id, condition, control, effect + 0.2 as difference,
        8 * difference as z, abs(z) > 3 as is_hit, if(is_hit, 0.01, 0.9) as fdr
    from scores.screen_hits join scores.contrasts using (model_id);
    insert into scores.gene_set_enrichment by name
    select model_id, unnest([condition, null]) as condition, control, 'Repair' as gene_set,
        unnest(['sensitises', 'needed']) as direction, 'R-1' as gene_set_id, 9 as n_genes,
        4 as n_hits, 0.001 as p_value, 0.01 as fdr, true as is_enriched, 'A, B' as hit_symbols
    from scores.contrasts;
"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page. The test fails if the page logs anything or makes a request."""
    faults, opened = [], set()

    def open_page(source, width=1280):
        path = source
        if isinstance(source, str):
            write_page(path := tmp_path / f"page-{len(opened)}.html", source)
        page = pages.enter_context(browser.new_page(viewport={"width": width, "height": 900}))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: faults.append(request.url.partition("#")[0]))
        opened.add(path.as_uri())
        page.goto(path.as_uri())
        page.wait_for_selector("body[data-drawn]")
        return page

    with ExitStack() as pages:
        yield open_page
    assert set(faults) == opened


@pytest.fixture
def release(demo_home, tmp_path):
    """Has every section."""
    copy = shutil.copyfile(Home(demo_home).database(), tmp_path / "release.duckdb")
    with duckdb.connect(copy) as db:
        db.execute(OWN_SCREENS)
        yield db
