import json
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from filelock import FileLock

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.export_parquet import LOCK, export_parquet
from oncomart.warehouse.store.home import Home
from tests.support import project
from tests.warehouse.store.small_release import AWKWARD_TEXT, DESCRIPTION, publish


@pytest.fixture
def home(tmp_path):
    return publish(Home(tmp_path / "home"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "it's [an] export"


def releases_in(folder):
    tables = [pq.ParquetFile(path).read() for path in folder.glob("*/*.parquet")]
    return {n for t in tables if "number" in t.column_names for n in t["number"].to_pylist()}


def test_every_table_arrives_with_its_values_and_comments(home, folder):
    files = export_parquet(home, folder)
    assert sorted(files) == sorted(folder.rglob("*.parquet"))
    assert len(files) == 4
    assert pq.read_table(folder / "core/texts.parquet")["the text"].to_pylist() == AWKWARD_TEXT
    assert pq.read_table(folder / "scores/nothing.parquet").shape == (0, 1)
    metadata = pq.read_metadata(folder / "scores/targets.parquet").metadata
    assert metadata[b"description"].decode() == DESCRIPTION
    assert json.loads(metadata[b"column_descriptions"])["symbol"] == DESCRIPTION


def test_a_later_export_replaces_ours_and_keeps_the_users_files(home, folder):
    export_parquet(home, folder)
    theirs = [folder / "scores/notes.parquet", folder / "notes.txt"]
    for path in theirs:
        path.write_text("mine")
    backup = shutil.copy(folder / "scores/targets.parquet", folder / "scores/before.parquet")
    export_parquet(publish(home, "drop table scores.nothing"), folder)
    assert [path.read_text() for path in theirs] == ["mine", "mine"]
    assert pq.read_table(backup)["number"].to_pylist() == [1, 1, 1]
    assert pq.read_table(folder / "scores/targets.parquet")["number"].to_pylist() == [2, 2, 2]
    assert not (folder / "scores/nothing.parquet").exists()


def test_a_users_file_in_the_way_stops_the_export(home, folder):
    export_parquet(home, folder)
    (folder / "core/texts.parquet").write_text("mine")
    with pytest.raises(OncomartError, match=r"texts\.parquet is in the way"):
        export_parquet(publish(home), folder)
    assert (folder / "core/texts.parquet").read_text() == "mine"
    assert pq.read_table(folder / "meta/release.parquet")["number"].to_pylist() == [1]


@pytest.mark.parametrize("steps", range(8))
def test_stopping_at_any_step_of_the_swap_never_mixes_releases(home, folder, monkeypatch, steps):
    export_parquet(home, folder)
    publish(home)
    remaining = iter(range(steps))

    def interrupted(operation):
        def run(path, *arguments, **options):
            if path.name != LOCK and next(remaining, None) is None:
                raise KeyboardInterrupt
            return operation(path, *arguments, **options)

        return run

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", interrupted(Path.unlink))
        patch.setattr(Path, "rename", interrupted(Path.rename))
        with pytest.raises(KeyboardInterrupt):
            export_parquet(home, folder)
    assert len(releases_in(folder)) <= 1
    is_whole = len(list(folder.glob("*/*.parquet"))) == 4
    assert (folder / "meta/release.parquet").exists() == is_whole
    export_parquet(home, folder)
    assert releases_in(folder) == {2}


def test_a_failure_while_writing_leaves_the_earlier_export_whole(home, folder):
    before = export_parquet(home, folder)

    def fail_on_last(table):
        if table == "meta.release":
            raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        export_parquet(publish(home), folder, fail_on_last)
    assert releases_in(folder) == {1}
    assert {p for p in folder.rglob("*") if p.is_file() and p.name != LOCK} == set(before)


def test_a_release_published_meanwhile_is_not_mixed_in(home, folder):
    export_parquet(home, folder, lambda table: publish(home))
    assert releases_in(folder) == {1}


def test_one_export_at_a_time(home, folder):
    folder.mkdir()
    with FileLock(folder / LOCK), pytest.raises(OncomartError, match="another export"):
        export_parquet(home, folder)


def test_an_empty_home_writes_nothing(tmp_path, folder):
    with pytest.raises(OncomartError, match="no published release"):
        export_parquet(Home(tmp_path / "empty"), folder)
    assert not folder.exists()


def test_the_demo_arrives_row_for_row(demo_home, demo_release, tmp_path, monkeypatch):
    monkeypatch.setattr("oncomart.warehouse.store.export_parquet.GROUP_ROWS", 10_000)
    files = export_parquet(Home(demo_home), tmp_path)
    assert sorted(f"{path.parent.name}.{path.stem}" for path in files) == sorted(
        project().published
    )
    effects = pq.ParquetFile(tmp_path / "core/gene_effects.parquet")
    assert effects.schema_arrow.types == [pa.string(), pa.string(), pa.string(), pa.float32()]
    assert effects.metadata.metadata[b"description"].startswith(b"One row per measured dataset")
    for path in files:
        summary = "select count(*), sum(hash(t)) from {} as t"
        exported = demo_release.sql(summary.format(f"'{path}'")).fetchall()
        assert (
            exported
            == demo_release.sql(summary.format(f"{path.parent.name}.{path.stem}")).fetchall()
        )
