"""The folder that dbt works in. Between refreshes it is the user's, to run dbt on by hand."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from oncomart.warehouse.digests import source_digest
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import SEAL, checksums_of, seal, sealed

PROGRAM_FILE = "program"


@contextmanager
def workspace(home: Home, runs_users_code: bool = False) -> Iterator[Path]:
    """The last build, if this code made it and nothing touched it since. Else an empty folder.

    A user's model can change any table, so a build in which one ran is never built on.
    """
    program = source_digest("warehouse/build/*", "profiles.yml", "dbt_project/dbt_project.yml")
    last, folder = home.scratch / "last-dbt", home.scratch / "dbt"
    with suppress(FileNotFoundError, ValueError):
        home.dbt_build.rename(last)
        is_ours = (last / PROGRAM_FILE).read_text() == program
        if is_ours and sealed(last) == checksums_of(last):
            last.rename(folder)
    shutil.rmtree(last, ignore_errors=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    (folder / SEAL).unlink(missing_ok=True)
    try:
        yield folder
    finally:
        # Kept after a failure too, since that is when a model needs trying by hand.
        with suppress(OSError):
            if not runs_users_code:
                (folder / PROGRAM_FILE).write_text(program)
                seal(folder)
            shutil.rmtree(home.dbt_build, ignore_errors=True)
            folder.rename(home.dbt_build)
