"""Checksums of a finished folder, by which damage to any of its files is told."""

import json
from pathlib import Path

from oncomart.warehouse.digests import file_sha256
from oncomart.warehouse.disk import sync

SEAL = "checksums.json"


def checksums_of(folder: Path) -> dict[str, str]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path != folder / SEAL)
    return {path.relative_to(folder).as_posix(): file_sha256(path) for path in files}


def seal(folder: Path) -> None:
    draft = folder / f"{SEAL}.part"
    draft.unlink(missing_ok=True)
    draft.write_text(json.dumps(checksums_of(folder), indent=1))
    sync(draft)
    draft.replace(folder / SEAL)


def sealed(folder: Path) -> dict[str, str]:
    """The checksum that each file had."""
    return dict(json.loads((folder / SEAL).read_bytes()))


def damage(folder: Path, under: str = "") -> str | None:
    """What is no longer as it was sealed, of the files whose names begin with `under`."""
    try:
        recorded = [entry for entry in sealed(folder).items() if entry[0].startswith(under)]
    except (FileNotFoundError, ValueError, TypeError):
        return f"{SEAL} is missing or unreadable"
    for name, checksum in recorded:
        if not (folder / name).is_file():
            return f"{name} is missing"
        if file_sha256(folder / name) != checksum:
            return f"{name} has changed"
    return None
