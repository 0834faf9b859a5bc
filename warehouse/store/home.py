"""A home folder: its releases, and the link that says which one is published."""

import filecmp
import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from oncomart.warehouse.disk import move_into_place, sync
from oncomart.warehouse.errors import OncomartError, suggestion
from oncomart.warehouse.store import access, seal
from oncomart.warehouse.store.stored import (
    DATABASE,
    RECORD,
    Release,
    described,
    open_database,
    read_release,
    release_damage,
)

# With these three a query can neither read nor write a file.
SEALED = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "lock_configuration": True,
}
# dbt, DuckDB and Prefect read a path as a URL, a pattern or a template.
UNUSABLE_IN_PATH = re.compile(r"[?#\\\x00-\x1f\ud800-\udfff]|%[0-9a-fA-F]{2}|\$\{")
# Any of these shows that a folder is a home, also after a copy that left out hidden files.
SIGNS = (".oncomart", f"releases/*/{RECORD}", f"releases/*/{DATABASE}", f"cache/*/*/{seal.SEAL}")


class BusyError(OncomartError):
    """Another process is changing the home."""


class DamagedError(OncomartError):
    def __init__(self, folder: Path, damage: str) -> None:
        super().__init__(
            f"the release in {folder} is damaged: {damage}. "
            "`oncomart refresh` builds it again, and `oncomart releases` lists the whole ones"
        )


class Home:
    def __init__(self, folder: Path | str | None = None) -> None:
        chosen = folder or os.environ.get("ONCOMART_HOME") or "oncomart-data"
        self.folder = Path(chosen).expanduser().resolve()
        self.link = self.folder / DATABASE
        self.cache = self.folder / "cache"
        self.steps = self.cache / "steps"
        self.scratch = self.folder / "building"
        self.dbt_build = self.folder / "dbt-build"
        self._releases = self.folder / "releases"
        self._arriving = self.folder / "arriving"
        self._held = self.folder / "rolled-back-from"

    def folder_of(self, release: Release) -> Path:
        return self._releases / release.release_id

    def release_folders(self) -> list[Path]:
        """Those of damaged releases too."""
        return sorted(path for path in self._releases.glob("[!.]*") if path.is_dir())

    def releases(self) -> list[Release]:
        """Those whose record can be read, oldest first."""
        found = filter(None, map(read_release, self.release_folders()))
        return sorted(found, key=lambda release: release.number)

    def published_folder(self) -> Path | None:
        """Where the link points, or would if a copy of the home had kept it."""
        if self.link.is_symlink():
            return self._releases / self.link.readlink().parent.name
        if self.link.exists() and (release_id := described(self.link, "release_id")):
            return self._releases / str(release_id)
        if self._held.exists() or self._arriving.exists():
            return None
        return next(map(self.folder_of, reversed(self.releases())), None)

    def published(self) -> Release | None:
        folder = self.published_folder()
        return read_release(folder) if folder else None

    def require_releases(self) -> None:
        if not self.release_folders():
            raise OncomartError(f"{self.folder} has no releases. Name another home with --home")

    def database(self) -> Path:
        """The published file itself, which stays the same release whatever is published next."""
        folder = self.published_folder()
        if folder is not None and (folder / DATABASE).exists():
            return folder / DATABASE
        if self.link.exists():
            return self.link.resolve()
        if folder is not None:
            raise DamagedError(folder, f"{DATABASE} is missing")
        raise OncomartError(
            f"{self.folder} has no published release. Run `oncomart refresh MANIFEST` or "
            "`oncomart demo`, or name another home with --home"
        )

    def connect(self, sealed: bool = True) -> duckdb.DuckDBPyConnection:
        """Read-only. Unless `sealed` is false, it cannot reach any other file either."""
        database = self.database()
        try:
            if sealed:
                return duckdb.connect(database, read_only=True, config=dict(SEALED))
            return open_database(database)
        except duckdb.IOException as error:
            if damage := release_damage(database.parent):
                raise DamagedError(database.parent, damage) from error
            raise

    def refuse_unusable_path(self) -> None:
        if found := UNUSABLE_IN_PATH.search(str(self.folder)):
            raise OncomartError(
                f"the home's path, {str(self.folder)!r}, holds {found[0]!r}, which dbt, DuckDB or "
                "Prefect would misread. Rename that folder, or choose another --home"
            )

    def create(self, group: str | None = None) -> None:
        """A refresh replaces or deletes what has our names, so those must be our own."""
        ours = (self.link, self.cache, self.scratch, self.dbt_build, self._releases, self._arriving)
        is_home = any(any(self.folder.glob(sign)) for sign in SIGNS)
        if not is_home and (foreign := [path for path in ours if path.exists()]):
            raise OncomartError(
                f"{foreign[0]} is not as oncomart left it. Move it away, or choose another --home"
            )
        access.make_private(self.folder)
        (self.folder / ".oncomart").touch(access.PRIVATE_FILE)
        self._releases.mkdir(access.PRIVATE_FOLDER, exist_ok=True)
        if group is not None:
            access.open_to_group(group, self.folder, self._releases)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The right to change the home. The system frees it if its holder is killed."""
        self.create()
        lock = FileLock(self.folder / "refresh.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout as busy:
            raise BusyError(
                f"another refresh is running in {self.folder}. Wait for it to finish"
            ) from busy
        try:
            self._clear_leftovers()
            for folder in (self.scratch, self.cache, self.steps):
                folder.mkdir(access.PRIVATE_FOLDER, exist_ok=True)
            self._restore_link()
            yield
        finally:
            self._clear_leftovers()
            lock.release()

    def publish(self, release: Release, draft: Path) -> None:
        """Move in a folder that holds a closed database, and make it the published release."""
        (draft / RECORD).write_text(json.dumps(asdict(release), indent=1))
        seal.seal(draft)
        access.make_like(self._releases, draft)
        self._arriving.write_text(release.release_id)
        move_into_place(draft, self.folder_of(release))
        self._point_at(self.folder_of(release))
        self._held.unlink(missing_ok=True)

    def damage_of(self, folder: Path) -> str | None:
        """Needs the lock: a whole release of format 1 is given its checksums."""
        damage = release_damage(folder)
        if damage is None and not (folder / seal.SEAL).exists():
            seal.seal(folder)
        return damage

    def roll_back(self, release_id: str) -> Release:
        folders = {folder.name: folder for folder in self.release_folders()}
        if release_id not in folders:
            advice = suggestion(release_id, folders)
            raise OncomartError(f"{self.folder} has no release `{release_id}`. {advice}")
        if damage := self.damage_of(folders[release_id]):
            raise DamagedError(folders[release_id], damage)
        releases = {release.release_id: release for release in self.releases()}
        if not self._held.exists():
            self._held.write_text(list(releases.values())[-1].inputs)
        self._point_at(folders[release_id])
        return releases[release_id]

    def was_rolled_back_from(self, inputs: str) -> bool:
        return self._held.exists() and self._held.read_bytes() == inputs.encode()

    def prune(self, keep: int) -> list[Release]:
        """Remove all but the published release and the newest `keep`, counting whole ones only.

        A damaged one is set aside.
        """
        published = self.published_folder()
        damaged = {folder for folder in self.release_folders() if self.damage_of(folder)}
        if published in damaged and published is not None:
            raise DamagedError(published, "nothing is pruned until a whole one is published")
        for folder in damaged:
            self.set_aside(folder)
        older = self.releases()[::-1][keep:][::-1]
        doomed = [old for old in older if self.folder_of(old) != published]
        for release in doomed:
            shutil.rmtree(self.folder_of(release).rename(self.scratch / release.release_id))
        return doomed

    def set_aside(self, damaged: Path) -> None:
        """Move it out of the way, to where nothing deletes it."""
        folder = self.folder / "damaged"
        folder.mkdir(access.PRIVATE_FOLDER, exist_ok=True)
        prefix = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-"
        damaged.rename(Path(tempfile.mkdtemp(prefix=prefix, dir=folder)) / damaged.name)

    def evict(self, used: Collection[str]) -> None:
        """Remove all else from the cache."""
        for entry in [*self.cache.iterdir(), *self.steps.iterdir()]:
            if entry != self.steps and entry.name not in used:
                entry.rename(self.scratch / f"evicted-{entry.name}")

    def _point_at(self, folder: Path) -> None:
        # A rename over the file itself would leave BI tools reading the old one.
        new_link = self.scratch / "link"
        new_link.symlink_to((folder / DATABASE).relative_to(self.folder))
        new_link.replace(self.link)
        sync(self.folder)

    def _restore_link(self) -> None:
        """A backup may have left the link out, or put a copy of the database in its place."""
        folder = self.published_folder()
        if self.link.is_symlink():
            if folder is None or self.link.resolve() == (folder / DATABASE).resolve():
                return
        elif self.link.exists():
            original = folder / DATABASE if folder else self.scratch / DATABASE
            if not (original.exists() and filecmp.cmp(self.link, original, shallow=False)):
                self.set_aside(self.link)
        if folder is not None and folder.is_dir():
            self._point_at(folder)

    def _clear_leftovers(self) -> None:
        """Undo what a killed or failed refresh began."""
        if self._arriving.exists():
            release_id = self._arriving.read_bytes()
            for folder in self.release_folders():
                if folder.name.encode() == release_id and folder != self.published_folder():
                    self.scratch.mkdir(access.PRIVATE_FOLDER, exist_ok=True)
                    folder.rename(self.scratch / folder.name)
            self._arriving.unlink()
        shutil.rmtree(self.scratch, ignore_errors=True)
