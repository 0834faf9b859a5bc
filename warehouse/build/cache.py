"""Finished steps, each a folder named by the key of everything that went into it."""

import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path

from oncomart.warehouse.disk import move_into_place


class StepCache:
    def __init__(self, folder: Path, scratch: Path) -> None:
        """`scratch` is on the same file system, and is this build's alone."""
        self.folder, self.scratch = folder, scratch
        self.used: set[str] = set()

    def entry(self, key: str) -> Path:
        self.used.add(key)
        return self.folder / key

    def has(self, key: str) -> bool:
        return self.entry(key).is_dir()

    def draft(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def keep(self, key: str, draft: Path) -> None:
        move_into_place(draft, self.entry(key))

    def evict(self, spared: Collection[str]) -> None:
        """Remove what neither this build nor `spared` uses."""
        for entry in list(self.folder.iterdir()):
            if entry.name not in self.used and entry.name not in spared:
                # Renamed first, since half an entry would pass for a finished step.
                shutil.rmtree(entry.rename(self.draft() / entry.name))
