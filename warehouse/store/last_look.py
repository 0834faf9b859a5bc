"""What the last refresh learnt of files by reading them, so that the next need not read them."""

import json
import time
from contextlib import suppress
from pathlib import Path

from oncomart.warehouse.digests import digest, file_sha256
from oncomart.warehouse.store.access import PRIVATE_FILE
from oncomart.warehouse.store.home import Home

# Some file systems keep times this coarsely, so a second write this soon could go unseen.
CLOCK_NANOSECONDS = 2_000_000_000


class LastLook:
    def __init__(self, home: Home) -> None:
        self._home, self._path = home, home.folder / "last-look.json"
        self._known: dict[str, str] = {}
        self._seen: dict[str, str] = {}
        self._stored = None
        with suppress(OSError, ValueError, TypeError):
            known, stored, check = json.loads(self._path.read_bytes())
            if check == digest(known, stored):
                self._known, self._stored = known, stored

    def knows(self, path: Path) -> bool:
        """Whether the last refresh read this input, and nothing has written to it since."""
        try:
            return _stamp(path) in self._known
        except OSError:
            return False

    def checksum(self, path: Path) -> str:
        """An input's SHA-256. The file is read unless nothing has written to it since last time."""
        is_still = time.time_ns() - path.stat().st_ctime_ns > CLOCK_NANOSECONDS
        stamp = _stamp(path)
        checksum = self._known.get(stamp) or file_sha256(path)
        if is_still:
            self._seen[stamp] = checksum
        return checksum

    def home_is_untouched(self) -> bool:
        """A disk can decay without a write, so this never lets a refresh build on a file."""
        return self._stored == self._stamp_of_home()

    def save(self) -> None:
        """Call this when the home has just been found or made whole."""
        stored = self._stamp_of_home()
        # It only saves time, so a release that is already published does not fail for it.
        with suppress(OSError):
            self._path.touch(PRIVATE_FILE)
            self._path.write_text(json.dumps([self._seen, stored, digest(self._seen, stored)]))

    def _stamp_of_home(self) -> str:
        folders = [*self._home.release_folders(), self._home.steps]
        files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
        return digest(str(self._home.published_folder()), [_stamp(path) for path in files])


def _stamp(path: Path) -> str:
    """The time of change is the system's own: unlike that of modification, no copy restores it."""
    status = path.stat()
    times = status.st_mtime_ns, status.st_ctime_ns
    return digest(str(path.resolve()), status.st_ino, status.st_size, times)
