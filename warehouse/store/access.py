"""Who may read a home: its owner, and one group if the owner says so."""

import shutil
import stat
from contextlib import suppress
from pathlib import Path

from oncomart.warehouse.errors import OncomartError

PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600
# The group of such a folder passes to all that is made in it.
SHARED_FOLDER = stat.S_ISGID | 0o750


def make_private(folder: Path) -> None:
    """Create it for its owner alone. One that already holds something keeps its mode."""
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    if not any(folder.iterdir()) and not folder.stat().st_mode & stat.S_ISGID:
        with suppress(PermissionError):
            folder.chmod(PRIVATE_FOLDER)


def make_like(parent: Path, folder: Path) -> None:
    """Let those who may read `parent` read all of `folder`, and let nobody change its files."""
    status = parent.stat()
    for path in (folder, *folder.rglob("*")):
        if status.st_mode & stat.S_ISGID:
            shutil.chown(path, group=status.st_gid)
        path.chmod(stat.S_IMODE(status.st_mode) if path.is_dir() else status.st_mode & 0o444)


def open_to_group(group: str, home: Path, releases: Path) -> None:
    try:
        for folder in (home, releases):
            shutil.chown(folder, group=int(group) if group.isdecimal() else group)
            folder.chmod(SHARED_FOLDER)
    except (LookupError, PermissionError, OverflowError) as error:
        raise OncomartError(
            f"the home cannot be opened to `{group}`: name a group that you are a member of"
        ) from error
    for release in releases.iterdir():
        make_like(releases, release)


def is_open_to_all(folder: Path) -> bool:
    return folder.is_dir() and bool(folder.stat().st_mode & stat.S_IXOTH)
