"""The folder that dbt works in. Between refreshes it is the user's, to run dbt on by hand."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from oncomart.warehouse.digests import digest, program_version
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import checksums_of, seal, sealed

PROGRAM_FILE = "program"


@contextmanager
def workspace(home: Home, sections: Sequence[str]) -> Iterator[Path]:
    """The last build if this code made it, of these sections, and nothing touched it since.

    Else an empty folder.
    """
    program = digest(program_version(), sections)
    last, folder = home.scratch / "last-dbt", home.scratch / "dbt"
    with suppress(FileNotFoundError, ValueError):
        home.dbt_build.rename(last)
        is_ours = (last / PROGRAM_FILE).read_text() == program
        if is_ours and sealed(last) == checksums_of(last):
            last.rename(folder)
    shutil.rmtree(last, ignore_errors=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        yield folder
    finally:
        # Kept after a failure too, since that is when a model needs trying by hand.
        with suppress(OSError):
            (folder / PROGRAM_FILE).write_text(program)
            seal(folder)
            shutil.rmtree(home.dbt_build, ignore_errors=True)
            folder.rename(home.dbt_build)
