"""A folder's record of what was fetched into it: from where, under which licence, with what sum."""

import json
from pathlib import Path

from oncomart.warehouse.digests import file_sha256
from oncomart.warehouse.errors import InputError

NAME = ".fetched.json"


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / NAME
        try:
            self.entries: dict[str, dict[str, str | None]] = (
                json.loads(self.path.read_bytes()) if self.path.exists() else {}
            )
        except ValueError as error:
            raise InputError(
                self.path, "the record of downloads is damaged. Fetch into a new folder"
            ) from error

    def is_untouched(self, name: str) -> bool:
        """Whether the file is as a fetch wrote it, and so may be replaced."""
        recorded = self.entries.get(name, {}).get("sha256")
        return recorded is not None and recorded == file_sha256(self.folder / name)

    def add(self, name: str, content: Path, **facts: str | None) -> None:
        """Call this before moving `content` into place, so that no file of ours is unrecorded."""
        self.entries[name] = {**facts, "sha256": file_sha256(content)}
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(self.entries, indent=1))
        draft.replace(self.path)
