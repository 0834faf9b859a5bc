import os

import pytest

from oncomart.warehouse import arrivals

MANIFEST = "name: x\ngene_names: a.csv\nscreens: {gene_effect: data/b.csv}\n"


@pytest.fixture
def just_written(tmp_path, monkeypatch):
    """A settled release, and a function that writes one fresh file into it."""
    (tmp_path / "data").mkdir()
    for name in ("release.yml", "a.csv", "data/b.csv"):
        (tmp_path / name).write_text(MANIFEST)
    fresh = set()
    monkeypatch.setattr(arrivals, "_seconds_since_change", lambda path: 999 * (path not in fresh))

    def write(name):
        (tmp_path / name).touch()
        fresh.add(tmp_path / name)
        return arrivals.still_arriving(tmp_path / "release.yml", 60)

    return write


@pytest.mark.parametrize("name", ["release.yml", "data/b.csv", "data/.c.csv.Ab12xY", "c.csv.part"])
def test_a_file_being_copied_makes_the_schedule_wait(just_written, name):
    assert just_written(name)


def test_another_file_matters_only_while_a_named_one_is_absent(just_written, tmp_path):
    assert not just_written("data/notes.log")
    (tmp_path / "a.csv").unlink()
    assert just_written("data/notes.log")


def test_a_copy_that_keeps_an_old_date_still_counts_as_fresh(tmp_path):
    (tmp_path / "release.yml").write_text(MANIFEST)
    os.utime(tmp_path / "release.yml", (0, 0))
    assert arrivals.still_arriving(tmp_path / "release.yml", 3600)
    assert not arrivals.still_arriving(tmp_path / "release.yml", 0)


def test_a_watched_folder_gives_its_newest_manifest(tmp_path):
    assert arrivals.newest_manifest(tmp_path) is None
    (tmp_path / "24Q4").mkdir()
    for age, name in enumerate(["z.yml", "24Q4/release.yml", ".hidden.yml"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (age, age))
    assert arrivals.newest_manifest(tmp_path) == tmp_path / "24Q4/release.yml"
