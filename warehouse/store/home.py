"""A home folder: its releases, and the link that says which one is published."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from oncomart.warehouse.disk import move_into_place, sync
from oncomart.warehouse.errors import OncomartError, suggestion
from oncomart.warehouse.quoting import literal

FORMAT_VERSION = 1
DATABASE, RECORD = "warehouse.duckdb", "release.json"
# With these three a query can neither read nor write a file.
SEALED = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "lock_configuration": True,
}


@dataclass(frozen=True)
class Release:
    release_id: str
    name: str
    built_at: str
    """ISO 8601, in UTC."""
    number: int
    """Counts up with each release of the home, whatever the clock does."""
    is_simulated: bool
    inputs: str
    """A fingerprint of the manifest and its files."""
    program: str
    """A fingerprint of the code."""
    steps: list[str]
    """The cache entries that it was built from."""
    format_version: int = FORMAT_VERSION


class Home:
    def __init__(self, folder: Path | str | None = None) -> None:
        chosen = folder or os.environ.get("ONCOMART_HOME") or "oncomart-data"
        self.folder = Path(chosen).expanduser().resolve()
        self.link = self.folder / DATABASE
        self.cache = self.folder / "cache"
        self.scratch = self.folder / "building"
        self.dbt_build = self.folder / "dbt-build"
        self._releases = self.folder / "releases"
        self._arriving = self.folder / "arriving"
        self._held = self.folder / "rolled-back-from"

    def folder_of(self, release: Release) -> Path:
        return self._releases / release.release_id

    def releases(self) -> list[Release]:
        """Oldest first."""
        records = self._releases.glob(f"*/{RECORD}")
        return sorted(map(_read_release, records), key=lambda release: release.number)

    def published(self) -> Release | None:
        record = self.link.resolve().with_name(RECORD)
        return _read_release(record) if self.link.is_symlink() and record.exists() else None

    def require_releases(self) -> None:
        if not self.releases():
            raise OncomartError(f"{self.folder} has no releases. Name another home with --home")

    def database(self) -> Path:
        """The published file itself, which stays the same release whatever is published next."""
        if not self.link.exists():
            raise OncomartError(
                f"{self.folder} has no published release. Run `oncomart refresh MANIFEST` or "
                "`oncomart demo`, or name another home with --home"
            )
        return self.link.resolve()

    def connect(self, sealed: bool = True) -> duckdb.DuckDBPyConnection:
        """Read-only. Unless `sealed` is false, it cannot reach any other file either."""
        if sealed:
            return duckdb.connect(self.database(), read_only=True, config=dict(SEALED))
        return open_database(self.database())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The right to change the home. The system frees it if its holder is killed."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self._refuse_foreign_folder()
        lock = FileLock(self.folder / "refresh.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout as busy:
            raise OncomartError(
                f"another refresh is running in {self.folder}. Wait for it to finish"
            ) from busy
        try:
            self._clear_leftovers()
            self.scratch.mkdir(mode=0o700, exist_ok=True)
            self.cache.mkdir(mode=0o700, exist_ok=True)
            yield
        finally:
            self._clear_leftovers()
            lock.release()

    def publish(self, release: Release, draft: Path) -> None:
        """Move in a folder that holds a closed database, and make it the published release."""
        (draft / RECORD).write_text(json.dumps(asdict(release), indent=1))
        for path in draft.rglob("*"):
            if path.is_file():
                path.chmod(path.stat().st_mode & ~0o222)
        self._arriving.write_text(release.release_id)
        move_into_place(draft, self.folder_of(release))
        self._point_at(release)
        self._held.unlink(missing_ok=True)

    def roll_back(self, release_id: str) -> Release:
        releases = {release.release_id: release for release in self.releases()}
        if release_id not in releases:
            advice = suggestion(release_id, releases)
            raise OncomartError(f"{self.folder} has no release `{release_id}`. {advice}")
        if not self._held.exists():
            self._held.write_text(list(releases.values())[-1].inputs)
        self._point_at(releases[release_id])
        return releases[release_id]

    def was_rolled_back_from(self, inputs: str) -> bool:
        return self._held.exists() and self._held.read_text() == inputs

    def prune(self, keep: int) -> list[Release]:
        """Remove all but the published release and the newest `keep`."""
        releases, published = self.releases(), self.published()
        doomed = [old for old in releases[: max(len(releases) - keep, 0)] if old != published]
        for release in doomed:
            shutil.rmtree(self.folder_of(release).rename(self.scratch / release.release_id))
        return doomed

    def set_aside(self, damaged: Path) -> None:
        """Move it out of the way, to where nothing deletes it."""
        folder = self.folder / "damaged"
        folder.mkdir(mode=0o700, exist_ok=True)
        prefix = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-"
        damaged.rename(Path(tempfile.mkdtemp(prefix=prefix, dir=folder)) / damaged.name)

    def evict(self, used: Collection[str]) -> None:
        """Remove the other entries of the cache."""
        for entry in list(self.cache.iterdir()):
            if entry.name not in used:
                entry.rename(self.scratch / f"evicted-{entry.name}")

    def _point_at(self, release: Release) -> None:
        # A rename over the file itself would leave BI tools reading the old one.
        new_link = self.scratch / "link"
        new_link.symlink_to((self.folder_of(release) / DATABASE).relative_to(self.folder))
        new_link.replace(self.link)
        sync(self.folder)

    def _refuse_foreign_folder(self) -> None:
        """A refresh replaces or deletes what has these names, so they must be our own."""
        ours = (self.link, self.cache, self.scratch, self._releases, self._arriving)
        marker = self.folder / ".oncomart"
        foreign = [] if marker.exists() else [path for path in ours if path.exists()]
        if self.link.exists() and not self.link.is_symlink():
            foreign.append(self.link)
        if foreign:
            raise OncomartError(
                f"{foreign[0]} is not as oncomart left it. Move it away, or choose another --home"
            )
        marker.touch()

    def _clear_leftovers(self) -> None:
        """Undo what a killed or failed refresh began."""
        if self._arriving.exists():
            release_id = self._arriving.read_text()
            folder = self._releases / release_id
            if release_id and folder.exists() and self.link.resolve().parent != folder.resolve():
                folder.rename(self.scratch / release_id)
            self._arriving.unlink()
        shutil.rmtree(self.scratch, ignore_errors=True)


def open_database(path: Path) -> duckdb.DuckDBPyConnection:
    """A private read-only connection, whatever else in this process has the file open."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute(f"attach {literal(path)} as warehouse (read_only); use warehouse")
    return connection


def _read_release(record: Path) -> Release:
    fields = json.loads(record.read_text())
    if fields["format_version"] > FORMAT_VERSION:
        raise OncomartError(f"{record.parent} was built by a newer oncomart. Upgrade to use it")
    return Release(**fields)
