"""Damaged, copied and shared homes, with releases of a few rows."""

import grp
import os
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.export_parquet import export_parquet
from oncomart.warehouse.store.health import all_damage, lineage
from oncomart.warehouse.store.home import Home
from tests.damage import DAMAGE, harm
from tests.warehouse.store.small_release import publish

NAMED = "alter table meta.release add column release_id varchar default 'release-{}';"
FILES = ("warehouse.duckdb", "release.json", "checksums.json")


def add_release(home):
    return publish(home, NAMED.format(len(home.releases()) + 1))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("homes") / "home")
    return add_release(add_release(add_release(home)))


@pytest.fixture
def home(original, tmp_path):
    return Home(shutil.copytree(original.folder, tmp_path / "home", symlinks=True))


def command(home, *arguments):
    return CliRunner().invoke(build_app(), [*arguments, "--home", str(home.folder)])


def published_number(home):
    with home.connect() as connection:
        return connection.sql("select number from meta.release").fetchall()[0][0]


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize("file", FILES)
def test_a_damaged_release_is_named_refused_passed_over_and_set_aside(home, file, kind):
    assert command(home, "verify").exit_code == 0
    with home.locked():
        home.roll_back("release-1")
    harm(home.folder / "releases" / "release-3" / file, kind)

    listed = command(home, "releases").stdout.splitlines()
    assert [line.split()[0] for line in listed if "damaged" in line] == ["release-3"]
    assert "release-3" in command(home, "verify").stdout
    assert "is damaged" in str(command(home, "rollback", "release-3").exception)
    with home.locked():
        earlier = lineage(home, is_simulated=True)
        assert (earlier.published.number, earlier.newest.number) == (1, 2)
        assert home.prune(keep=1) == []
    assert published_number(home) == 1
    assert [path.name for path in home.folder.glob("damaged/*/*")] == ["release-3"]
    assert list(all_damage(home)) == []


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_published_file_gives_the_right_rows_or_an_error(home, kind):
    harm(home.database(), kind)
    try:
        answer = published_number(home)
    except (OncomartError, duckdb.Error):
        answer = None
    assert answer in (3, None)
    with home.locked(), pytest.raises(OncomartError, match="nothing is pruned"):
        home.prune(keep=0)


COPIES = {
    "following links": "cp -rL {0} {1}",
    "without hidden files": "mkdir {1} && cp -a {0}/* {1}",
    "without links": "cp -a {0} {1} && rm {1}/warehouse.duckdb",
    "as a zip": "python3 -m zipfile -c {1}.zip {0}/* && python3 -m zipfile -e {1}.zip {1}",
    "moved": "mv {0} {1}",
    "through a link": "ln -s {0} {1}",
}


@pytest.mark.parametrize("how", COPIES)
def test_a_restored_home_is_read_pruned_and_published_into(home, tmp_path, how):
    wanted = 3 if how == "without links" else 2
    if wanted == 2:
        with home.locked():
            home.roll_back("release-2")
    subprocess.run(COPIES[how].format(home.folder, tmp_path / "new"), shell=True, check=True)
    restored = Home(tmp_path / "new")
    assert published_number(restored) == restored.published().number == wanted
    assert command(restored, "verify").exit_code == 0
    assert published_number(add_release(restored)) == 4
    assert command(restored, "prune", "--keep", "1").exit_code == 0
    assert [release.number for release in restored.releases()] == [4]
    assert restored.link.is_symlink()
    assert not (restored.folder / "damaged").exists()


def test_another_file_in_the_place_of_the_link_is_set_aside(home):
    home.link.unlink()
    home.link.write_text("mine")
    assert published_number(add_release(home)) == 4
    assert [path.read_text() for path in home.folder.glob("damaged/*/*")] == ["mine"]


@pytest.mark.parametrize("name", ["what?", "my%20data", "a\\b [1]", "no#1", "two\nlines"])
def test_a_path_that_a_library_would_misread_is_refused_at_once(tmp_path, name):
    for options in ([], ["--check"]):
        done = command(Home(tmp_path / name / "home"), "refresh", "none.yml", *options)
        assert "would misread" in str(done.exception)
    assert list(tmp_path.iterdir()) == []


def readable(folder, bits):
    """The files that those with `bits` (0o040 for the group, 0o004 for all) can read."""

    def is_reachable(path):
        return all(
            up.stat().st_mode & bits >> 2 for up in path.parents if up.is_relative_to(folder)
        )

    files = (path.resolve() for path in folder.rglob("*.*") if path.is_file())
    return {p.name for p in files if p.stat().st_mode & bits and is_reachable(p)} - {"refresh.lock"}


@pytest.fixture
def usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


def test_a_new_home_its_copy_and_its_export_are_their_owners_alone(tmp_path, usual_umask):
    home = add_release(Home(tmp_path / "home"))
    subprocess.run("mkdir copy && cp -a home/* copy", shell=True, check=True, cwd=tmp_path)
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared" / "notes.txt").write_text("mine")
    for folder in ("export", "shared"):
        export_parquet(home, tmp_path / folder)
    for folder in ("home", "copy", "export"):
        assert readable(tmp_path / folder, 0o044) == set()
    assert readable(tmp_path / "shared", 0o044) - {".oncomart-export.lock"} == {"notes.txt"}


def test_a_group_reads_every_release_and_nothing_else(home, usual_umask):
    (home.steps / "calls.parquet").write_text("private")
    home.create(grp.getgrgid(os.getgid()).gr_name)
    add_release(home)
    for release in home.releases():
        assert readable(home.folder_of(release), 0o040) == set(FILES)
    assert (readable(home.folder, 0o040), readable(home.folder, 0o004)) == (set(FILES), set())
    with pytest.raises(OncomartError, match="a group that you are a member of"):
        home.create("no such group")


def test_the_modes_of_an_open_home_and_export_are_kept(home, tmp_path):
    export_parquet(home, tmp_path / "export")
    subprocess.run(["chmod", "-R", "a+rX", home.folder, tmp_path / "export"], check=True)
    add_release(home)
    assert readable(home.database().parent, 0o004) == set(FILES)
    files = export_parquet(home, tmp_path / "export")
    assert readable(tmp_path / "export", 0o004) >= {Path(file).name for file in files}
