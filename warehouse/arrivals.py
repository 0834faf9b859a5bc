"""Finds the manifest that a schedule should refresh, and tells whether its files are whole."""

import time
from contextlib import suppress
from pathlib import Path

from oncomart.warehouse.digests import digest, program_version
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.manifest import inspect_manifest

MANIFEST_PATTERNS = ("*.yml", "*.yaml", "*/release.yml")
# What browsers, rsync and other copying tools call a file until it is whole.
PARTIAL_PATTERNS = (".*.??????", "*.part", "*.partial", "*.crdownload", "*.filepart", "*.tmp")


def newest_manifest(place: Path) -> Path | None:
    """The file itself, or a folder's most recently modified manifest."""
    if not place.is_dir():
        return place
    found = [path for pattern in MANIFEST_PATTERNS for path in place.glob(pattern)]
    visible = [path for path in found if not path.name.startswith(".")]
    return max(visible, key=lambda path: (path.stat().st_mtime_ns, path), default=None)


def still_arriving(manifest: Path, settle_seconds: float) -> bool:
    """Whether the manifest, a file of it, or a file that may become one has just been written."""
    watched = [manifest]
    with suppress(InputError):
        parsed, problems = inspect_manifest(manifest)
        watched += [path for file in parsed.files for path in file.paths]
        if problems:
            # A file that is named but absent may be waiting its turn behind any other.
            watched += manifest.parent.rglob("*")
    folders = {path.parent for path in watched}
    watched += [
        path for folder in folders for kind in PARTIAL_PATTERNS for path in folder.glob(kind)
    ]
    return any(_seconds_since_change(path) < settle_seconds for path in watched)


def appearance(manifest: Path) -> str:
    """Changes when the manifest, a file of it or the program does. It reads none of those files."""
    paths = [manifest]
    with suppress(InputError):
        paths += [path for file in inspect_manifest(manifest)[0].files for path in file.paths]
    stamps = [(str(path), path.stat().st_size, path.stat().st_ctime_ns) for path in paths]
    return digest(stamps, program_version())


def _seconds_since_change(path: Path) -> float:
    # A copy can keep its source's modification time, but not its change time.
    with suppress(FileNotFoundError):
        if path.is_file():
            return time.time() - path.stat().st_ctime
    return float("inf")
