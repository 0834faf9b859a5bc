import re

import pytest

from oncomart.warehouse import connect
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RECIPES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "cookbook.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("query", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_runs_on_the_simulated_demo(demo_home, query):
    with connect(demo_home) as db:
        assert len(db.sql(query).df().columns) > 1


@pytest.mark.parametrize("query", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_finds_rows_in_real_data(pilot_release, screens392_release, query):
    rows = [row for db in (pilot_release, screens392_release) for row in db.sql(query).fetchall()]
    # Each is the first release of its home.
    assert bool(rows) != ("release_changes" in query)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
