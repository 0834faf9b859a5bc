"""Kills a refresh at 20 points, fills its disk, and sees that the published release stays whole.

Run as `python -m tests.checks.crashes [SMALL_DISK]`, on simulated data. SMALL_DISK is an empty
folder on a file system of 200 MB to 1 GB, such as a tmpfs; without it the disk is not filled.
"""

import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from oncomart.flows.runtime.server import prefect_server
from oncomart.warehouse.digests import file_sha256
from oncomart.warehouse.simulate import simulate
from oncomart.warehouse.store.home import Home
from tests.releases import assert_same_scores, copy_of, rows
from tests.support import oncomart, refresh_here

# The refresh kills itself at the nth call of a function, so that the points span all of its work.
DIE_AT = """
import os, pkgutil, signal, sys
place, name, nth = sys.argv.pop(1).split()
owner = pkgutil.resolve_name(place)
original, calls = getattr(owner, name), []
def fatal(*arguments, **options):
    calls.append(None)
    if len(calls) == int(nth):
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments, **options)
setattr(owner, name, fatal)
from oncomart.flows.commands.cli import main
main()
"""
HOME, FLOWS = "oncomart.warehouse.store.home", "oncomart.flows.pipeline"
POINTS = [
    f"{FLOWS}.release gather_inputs 1",
    "oncomart.warehouse.build.project copy_project 1",
    f"{FLOWS}.loading earlier_tables 1",
    "oncomart.warehouse.build.sink:FileSink close 1",
    f"{FLOWS}.build move_into_place 3",
    "oncomart.warehouse.disk sync 9",
    f"{FLOWS}.build node_step 25",
    "oncomart.warehouse.build.database raise_failures 1",
    "oncomart.warehouse.build.database:BuildDatabase contents 1",
    "oncomart.flows.fits.fitting:Fitting frame 1",
    "oncomart.flows.fits.fitting:Fitting write 2",
    f"{FLOWS}.build seal 3",
    "oncomart.warehouse.build.database:BuildDatabase _remember 5",
    f"{FLOWS}.publishing attach_release 1",
    f"{FLOWS}.publishing copy_table 40",
    f"{FLOWS}.publishing close_release 1",
    f"{HOME} move_into_place 1",
    f"{HOME}:Home _point_at 1",
    "pathlib:Path symlink_to 1",
    f"{HOME}:Home evict 1",
]


def kill_at_each_point(manifest, home):
    store = Home(home)
    whole = file_sha256(store.database())
    for point in POINTS:
        began = time.monotonic()
        command = [sys.executable, "-c", DIE_AT, point, "refresh", manifest, "--home", home]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == -signal.SIGKILL, (point, done.stderr)
        is_flipped = point == POINTS[-1]
        assert (file_sha256(store.database()) == whole) != is_flipped
        assert rows(home, "select count(*) from history.releases") == [(1 + is_flipped,)]
        print(f"killed after {time.monotonic() - began:4.0f} s at {point}: whole", flush=True)
    oncomart("refresh", manifest, "--home", home)
    assert len(store.releases()) == 2


def fill_the_disk(manifest, home):
    whole, filler = file_sha256(Home(home).database()), home.parent / "filler"
    for megabytes_left in (0, 1, 5, 15):
        with suppress(OSError):
            filler.write_bytes(bytes(shutil.disk_usage(home).free - megabytes_left * 10**6))
        done = oncomart("refresh", manifest, "--home", home, status=1)
        assert "the disk is full" in done.stderr, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        assert file_sha256(Home(home).database()) == whole
        print(f"{megabytes_left} MB free: {done.stderr.splitlines()[-1][:90]}", flush=True)
        filler.unlink()
    oncomart("refresh", manifest, "--home", home)


def main(folder, small_disk=None):
    first, second = (simulate(folder / f"in{n}", seed=n, sections=["screens"]) for n in (0, 1))
    refresh_here(first, folder / "home")
    small_home = small_disk and copy_of(folder / "home", Path(small_disk) / "home")
    refresh_here(second, folder / "fresh")
    with prefect_server(folder / "prefect", is_temporary=False) as wait:
        wait()
        kill_at_each_point(second, folder / "home")
        print(
            f"{assert_same_scores(folder / 'home', folder / 'fresh'):,} rows equal a fresh build's"
        )
        if small_home:
            fill_the_disk(second, small_home)
            assert_same_scores(small_home, folder / "fresh")
            print("The next refresh succeeds, and equals a fresh build")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
