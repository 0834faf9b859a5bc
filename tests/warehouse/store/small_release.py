"""Small published releases, with the values that exports tend to get wrong."""

import duckdb

from oncomart.warehouse.store.stored import DATABASE, Release

AWKWARD_TEXT = [None, "", "NULL", "\\N", "\\.", 'say "hi", it\'s', "two\nlines\r", "é\t{{ x }};%s"]
DESCRIPTION = 'One row per gene; it\'s 100% "simulated" {x}'


def publish(home, change=""):
    """Publishes the home's next release. Each table carries its number, to show any mixing."""
    number = len(home.releases()) + 1
    with home.locked():
        draft = home.scratch / "draft"
        draft.mkdir()
        with duckdb.connect(draft / DATABASE) as database:
            database.execute(f"""
                create schema core; create schema scores; create schema meta;
                create table meta.release as
                select {number} as number, timestamptz '2030-01-02 03:04:05.678+00' as built_at;
                create table scores.targets as
                select
                    {number} as number, 'SIMG' || i as symbol, (i / 7)::float as "current",
                    i / 7e200 as p, i % 2 = 0 as is_known, i * 10000000000 as big
                from range(3) as t(i);
                create table scores.nothing (number integer);
                create table core.texts (position smallint, "the text" varchar);
                {change}
            """)
            database.executemany("insert into core.texts values (?, ?)", [*enumerate(AWKWARD_TEXT)])
            text = DESCRIPTION.replace("'", "''")
            database.execute(f"comment on table scores.targets is '{text}'")
            database.execute(f"comment on column scores.targets.symbol is '{text}'")
        name = f"release-{number}"
        home.publish(Release(name, name, "2030-01-02T03:04:05Z", number, True, name, "", []), draft)
    return home
