import hashlib
import os
from unittest import mock

import pytest

from oncomart.warehouse.store import last_look
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.last_look import LastLook
from tests.damage import DAMAGE, harm


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home" / "cache" / "steps" / "a").mkdir(parents=True)
    (tmp_path / "home" / "cache" / "steps" / "a" / "rows").write_text("some rows")
    (tmp_path / "input").write_text("old")
    return Home(tmp_path / "home")


def look_at(home):
    """The input's checksum, and whether the file was read for it."""
    look = LastLook(home)
    with mock.patch.object(last_look, "file_sha256", wraps=last_look.file_sha256) as read:
        checksum = look.checksum(home.folder.parent / "input")
    look.save()
    return checksum, read.called


def test_an_input_is_read_again_after_any_write_even_one_that_keeps_its_size_and_date(
    home, monkeypatch
):
    monkeypatch.setattr(last_look, "CLOCK_NANOSECONDS", -1)
    old, new = (hashlib.sha256(text).hexdigest() for text in (b"old", b"new"))
    assert [look_at(home), look_at(home)] == [(old, True), (old, False)]
    path = home.folder.parent / "input"
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text("new")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert look_at(home) == (new, True)


def test_a_file_that_was_written_moments_ago_is_not_remembered(home, monkeypatch):
    monkeypatch.setattr(last_look, "CLOCK_NANOSECONDS", 10**15)
    assert [look_at(home)[1], look_at(home)[1]] == [True, True]


@pytest.mark.parametrize("kind", ["cut", "deleted"])
def test_a_changed_step_is_seen(home, kind):
    LastLook(home).save()
    assert LastLook(home).home_is_untouched()
    harm(home.steps / "a" / "rows", kind)
    assert not LastLook(home).home_is_untouched()


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_record_is_not_believed(home, monkeypatch, kind):
    monkeypatch.setattr(last_look, "CLOCK_NANOSECONDS", -1)
    first = look_at(home)
    harm(home.folder / "last-look.json", kind)
    assert not LastLook(home).home_is_untouched()
    assert look_at(home) == first
