import json
import secrets
import traceback

import numpy as np
import psycopg
import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store import export_postgres as exporter
from oncomart.warehouse.store.export_postgres import export_postgres
from oncomart.warehouse.store.home import Home
from tests.manual import blocks
from tests.postgres import psql, running_postgres
from tests.warehouse.store.small_release import AWKWARD_TEXT, DESCRIPTION, publish

pytestmark = pytest.mark.slow

NUMBERS = "select distinct release.number, targets.number from meta.release, scores.targets"


@pytest.fixture(scope="module")
def server():
    with running_postgres() as url:
        yield url


@pytest.fixture
def url(server):
    name = f"test_{secrets.token_hex(4)}"
    psql(server + "postgres", f"create database {name}")
    return server + name


@pytest.fixture
def home(tmp_path):
    return publish(Home(tmp_path / "home"))


def test_psql_reads_the_same_values_types_and_comments(home, url, monkeypatch):
    monkeypatch.setattr(exporter, "ROWS_PER_BATCH", 3)
    assert len(export_postgres(home, url)) == 4
    texts = psql(url, 'select json_agg("the text" order by position) from core.texts')
    assert json.loads(texts) == AWKWARD_TEXT
    row = json.loads(psql(url, "select to_json(t) from scores.targets t where symbol = 'SIMG2'"))
    assert np.float32(row.pop("current")) == np.float32(2 / 7)
    assert row == {"number": 1, "symbol": "SIMG2", "p": 2 / 7e200, "is_known": True, "big": 2e10}
    assert psql(url, "select built_at = '2030-01-02 03:04:05.678+00' from meta.release") == "t"
    assert psql(url, "select count(*) from scores.nothing") == "0"
    assert psql(url, "select obj_description('scores.targets'::regclass)") == DESCRIPTION
    assert psql(url, "select col_description('scores.targets'::regclass, 2)") == DESCRIPTION


@pytest.mark.parametrize("n_columns", [1_100, 1_601], ids=["too many bytes", "too many columns"])
def test_a_users_table_that_is_too_wide_is_left_out_and_named(home, url, n_columns):
    own = "create schema custom; create table custom.ages as select 61 as age;"
    export_postgres(publish(home, f"{own} create table custom.wide as select 1 as c0"), url)
    columns = ", ".join(f"0.5::double as c{at}" for at in range(n_columns))
    left_out = []
    publish(home, f"{own} create table custom.wide as select {columns}")
    assert "custom.wide" not in export_postgres(home, url, on_too_wide=left_out.append)
    assert left_out == ["custom.wide"]
    assert psql(url, NUMBERS) == "3|3"
    assert psql(url, "select age, to_regclass('custom.wide') is null from custom.ages") == "61|t"


def test_the_manuals_grants_let_a_role_read_a_schema(home, url):
    export_postgres(home, url)
    ((_, grants),) = blocks("sql", "bi.md")
    psql(url, f"create role dashboards; {grants} create table scores.later as select 7")
    query = "set role dashboards; select count(*) > 0 from scores.targets, scores.later"
    assert psql(url, query) == "t"


def test_views_grants_indexes_and_neighbours_survive_a_later_export(home, url):
    psql(url, "create schema scores; create table scores.mine as select 7 as x")
    export_postgres(home, url)
    psql(
        url,
        """create view board as select max(number) from scores.targets;
        create index by_symbol on scores.targets (symbol);
        create role viewer; grant usage on schema scores to viewer;
        grant select on scores.targets to viewer""",
    )
    export_postgres(publish(home), url)
    assert psql(url, "select * from board, scores.mine, to_regclass('scores.by_symbol')") == (
        "2|7|scores.by_symbol"
    )
    assert psql(url, "set role viewer; select sum(number) from scores.targets") == "6"


def test_readers_are_not_blocked_and_see_one_release(home, url):
    export_postgres(home, url)
    seen = []

    def read(table):
        seen.append(psql(url, f"set lock_timeout = '5s'; {NUMBERS}"))

    with psycopg.connect(url) as snapshot:
        snapshot.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        snapshot.execute("select from meta.release")
        export_postgres(publish(home), url, on_table=read)
        assert snapshot.execute(NUMBERS).fetchall() == [(1, 1)]
    assert seen == ["1|1"] * 4
    assert psql(url, NUMBERS) == "2|2"


def test_a_failure_midway_changes_nothing(home, url):
    export_postgres(home, url)
    psql(url, "alter table scores.targets add check (number = 1)")
    with pytest.raises(OncomartError, match="check constraint"):
        export_postgres(publish(home), url)
    assert psql(url, NUMBERS) == "1|1"


def test_a_foreign_table_of_the_same_name_survives(home, url):
    psql(url, "create schema scores; create table scores.targets as select 'mine' as x")
    with pytest.raises(OncomartError, match=r"scores\.targets exists.*--prefix"):
        export_postgres(home, url)
    assert psql(url, "select to_regnamespace('core'), to_regnamespace('oncomart')") == "|"
    export_postgres(home, url, "onco_")
    export_postgres(publish(home), url, "other_")
    assert (
        psql(url, "select distinct x, number from scores.targets, onco_scores.targets") == "mine|1"
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "drop table scores.nothing; create table scores.nothing (number int)",
            "no export created",
        ),
        ("alter table scores.targets add note text", "the column note"),
        (
            """alter table scores.targets add unique (symbol);
            create table notes (gene text references scores.targets (symbol) on delete cascade)""",
            "foreign key from notes",
        ),
        ("comment on table oncomart.exported_tables is null", "exported_tables exists"),
    ],
)
def test_what_a_user_has_put_into_our_tables_stops_the_export(home, url, change, message):
    export_postgres(home, url)
    psql(url, change)
    with pytest.raises(OncomartError, match=message):
        export_postgres(publish(home), url)
    assert psql(url, NUMBERS) == "1|1"


def test_a_table_that_a_user_renamed_is_theirs(home, url):
    export_postgres(home, url)
    psql(url, "alter table scores.targets rename to kept")
    export_postgres(publish(home), url)
    assert psql(url, "select distinct k.number, t.number from scores.kept k, scores.targets t") == (
        "1|2"
    )


def test_tables_follow_a_release_with_other_columns_unless_a_view_needs_the_old(home, url):
    export_postgres(home, url)
    psql(url, "create view board as select p from scores.targets")
    publish(
        home,
        """drop table scores.nothing; alter table scores.targets drop p;
        alter table scores.targets add q decimal(4, 2) default 1.25;
        alter table scores.targets alter big type varchar""",
    )
    with pytest.raises(OncomartError, match="view board depends on column p"):
        export_postgres(home, url)
    assert psql(url, "select count(*) from board; drop view board") == "3"
    export_postgres(home, url)
    query = "select distinct q, pg_typeof(big), to_regclass('scores.nothing') from scores.targets"
    assert psql(url, query) == "1.25|text|"


def test_one_export_at_a_time(home, url):
    def export_again(table):
        with pytest.raises(OncomartError, match="another export"):
            export_postgres(home, url)

    export_postgres(home, url, on_table=export_again)
    assert psql(url, NUMBERS) == "1|1"


@pytest.mark.parametrize(
    "password", ["hunter2", "hunter2%zz", "x@hunter2", "hunter2/x", "1/hunter2"]
)
@pytest.mark.parametrize("scheme", ["postgresql", "mysql"])
def test_no_failure_shows_the_password(home, url, scheme, password):
    with pytest.raises(OncomartError) as failure:
        export_postgres(home, f"{scheme}://owner:{password}@{url.partition('@')[2]}")
    assert "hunter2" not in "".join(traceback.format_exception(failure.value))


def test_psql_reads_every_table_of_the_demo(demo_home, demo_release, url):
    tables = export_postgres(Home(demo_home), url)
    assert {"core.genes", "scores.gene_confidence", "meta.release"} <= set(tables)
    counts = " union all ".join(f"select '{table}|' || count(*) from {table}" for table in tables)
    assert set(psql(url, counts).split()) == {row for (row,) in demo_release.sql(counts).fetchall()}
