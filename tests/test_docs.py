"""The manual's queries, links and names. Its commands are run in `flows/test_manual.py`."""

import re
from importlib.util import find_spec

import pytest
from typer.main import get_command

from oncomart.flows.commands.cli import build_app
from oncomart.warehouse import connect
from tests.manual import PAGES, blocks

# A dbt model is run in test_custom.py, and PostgreSQL's grants in test_export_postgres.py.
QUERIES = [block for block in blocks("sql") if block[0] not in ("custom.md", "bi.md")]
each_query = pytest.mark.parametrize(
    ("page", "query"), QUERIES, ids=[f"{page}-{at}" for at, (page, _) in enumerate(QUERIES)]
)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_query
def test_a_query_runs_on_the_simulated_demo(demo_home, page, query):
    with connect(demo_home) as db:
        assert len(db.sql(query).df().columns) > 1


@each_query
def test_a_query_finds_rows_in_real_data(pilot_release, screens392_release, page, query):
    rows = [row for db in (pilot_release, screens392_release) for row in db.sql(query).fetchall()]
    # Each is the first release of its home, and has no read counts.
    assert bool(rows) != ("release_changes" in query or page == "my-screen.md")


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@each_page
def test_the_commands_options_and_scripts_that_the_text_names_exist(page):
    text, commands = page.read_text(), get_command(build_app()).commands
    for name, rest in re.findall(r"`oncomart\s+(\w+)([^`]*)`", text):
        known = {option for parameter in commands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= known, name
    for module in re.findall(r"-m\s+(tests\.[a-z_.]*[a-z])\b(?!\.NAME)", text):
        assert find_spec(module), module
