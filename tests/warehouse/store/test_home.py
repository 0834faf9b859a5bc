import json

import duckdb
import pytest

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.stored import DATABASE, RECORD, Release


def publish(home, number):
    release = Release(f"r{number}", "x", "2026-01-01", number, True, f"inputs-{number}", "", [])
    with home.locked():
        draft = home.scratch / "draft"
        draft.mkdir()
        with duckdb.connect(draft / DATABASE) as connection:
            connection.execute("create table mark as select ? as number", [number])
        home.publish(release, draft)


def published_number(home):
    with duckdb.connect(home.link, read_only=True) as connection:
        return connection.sql("from mark").fetchall()[0][0]


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "it's a {{ home }}")
    for number in (1, 2, 3):
        publish(home, number)
    return home


def test_an_open_reader_keeps_its_release_and_a_new_one_gets_the_next(home):
    with duckdb.connect(home.link, read_only=True) as earlier:
        publish(home, 4)
        assert (earlier.sql("from mark").fetchall()[0][0], published_number(home)) == (3, 4)
    assert home.database().stat().st_mode & 0o222 == 0


def test_a_rollback_holds_against_the_inputs_it_left_until_the_next_publish(home):
    with home.locked():
        home.roll_back("r2")
        home.roll_back("r1")
    assert published_number(home) == 1
    assert home.was_rolled_back_from("inputs-3")
    assert not home.was_rolled_back_from("inputs-4")
    publish(home, 4)
    assert not home.was_rolled_back_from("inputs-3")


def test_an_unknown_release_is_refused_with_the_nearest(home):
    with home.locked(), pytest.raises(OncomartError, match="Did you mean `r2`"):
        home.roll_back("r22")


@pytest.mark.parametrize(
    ("keep", "left"), [(0, ["r1"]), (1, ["r1", "r3"]), (9, ["r1", "r2", "r3"])]
)
def test_pruning_spares_the_published_release(home, keep, left):
    with home.locked():
        home.roll_back("r1")
        home.prune(keep)
    assert [release.release_id for release in home.releases()] == left
    assert published_number(home) == 1


def test_a_release_that_failed_before_the_flip_leaves_no_trace(home, monkeypatch):
    def fail(self, release):
        raise OSError("No space left on device")

    monkeypatch.setattr(Home, "_point_at", fail)
    with pytest.raises(OSError, match="No space"):
        publish(home, 4)
    assert (published_number(home), len(home.releases())) == (3, 3)
    assert not home.scratch.exists()


def test_a_second_writer_is_refused_and_harms_nothing(home):
    with home.locked():
        (home.scratch / "work").touch()
        with pytest.raises(OncomartError, match="another refresh"), Home(home.folder).locked():
            pass
        assert (home.scratch / "work").exists()


@pytest.mark.parametrize("name", ["cache", "building", DATABASE])
def test_a_folder_of_the_user_is_never_taken_over(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(OncomartError, match="not as oncomart left it"), Home(tmp_path).locked():
        pass
    assert (tmp_path / name).read_text() == "mine"


def test_a_newer_format_is_refused(home):
    record = home.database().with_name(RECORD)
    record.chmod(0o644)
    record.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(OncomartError, match="newer oncomart"):
        home.releases()


@pytest.mark.parametrize(
    "query", ["from read_text('{}')", "copy mark to '{}'", "set enable_external_access = true"]
)
def test_a_query_cannot_reach_files(home, tmp_path, query):
    (tmp_path / "mine.csv").write_text("mine")
    with home.connect() as connection, pytest.raises(duckdb.Error):
        connection.execute(query.format(tmp_path / "mine.csv"))
    assert (tmp_path / "mine.csv").read_text() == "mine"
