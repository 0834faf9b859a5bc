"""Downloads one file, resuming what an earlier try left, and verifies it."""

import gzip
import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from http import HTTPStatus
from pathlib import Path, PurePosixPath

import httpx

from oncomart.warehouse.digests import digest
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.fetch.client import (
    Client,
    PassingFaultError,
    check_answer,
    refuse_web_page,
)
from oncomart.warehouse.fetch.sources import Download

BLOCK_BYTES = 1 << 20
# Enough of a file's start to see whether it is a web page.
START_BYTES = 512
# A second bad copy means that the fault is at the source, and a copy can be gigabytes.
MAX_BAD_COPIES = 2
BIOMART_ERROR = b"Query ERROR"


def file_md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def require_space(folder: Path, size: int) -> None:
    free = shutil.disk_usage(folder).free
    if size > free:
        raise OncomartError(
            f"this needs {size / 1e9:.1f} GB, and the disk of {folder} has {free / 1e9:.1f} GB "
            "free. Free some space, or fetch into another folder"
        )


@dataclass(frozen=True)
class Transfer:
    """One file's way from its server into `workspace`, where unfinished files wait."""

    name: str
    download: Download
    workspace: Path

    @property
    def partial(self) -> Path:
        return self.workspace / digest(self.download.url, self.download.md5)

    @property
    def _version(self) -> Path:
        """Holds the server's ETag or date for the bytes so far."""
        return self.partial.with_suffix(".version")

    def received(self) -> int:
        return self.partial.stat().st_size if self.partial.exists() else 0

    def run(self, client: Client, progress: Callable[[str, float], None]) -> Path:
        """The finished and verified file, still in the workspace."""
        for _ in range(MAX_BAD_COPIES):
            client.retry(self.name, lambda: self._receive(client, progress), self.received)
            try:
                finished = self._verified()
            except (
                ValueError,
                EOFError,
                zlib.error,
                gzip.BadGzipFile,
                zipfile.BadZipFile,
            ) as error:
                problem = f"{self.name}: the download is damaged ({error})"
                client.say(problem)
                self.partial.unlink()
            else:
                self._version.unlink(missing_ok=True)
                progress(self.name, 1.0)
                return finished
        raise OncomartError(
            f"{problem}, {MAX_BAD_COPIES} times over. Nothing of it was kept. Try again later"
        )

    def _receive(self, client: Client, progress: Callable[[str, float], None]) -> None:
        url, size = self.download.url, self.download.size
        if self.partial.exists() and self.received() == size:
            return
        with client.http.stream("GET", url, headers=self._resume_headers()) as response:
            if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                self.partial.unlink(missing_ok=True)
                raise PassingFaultError("the server cannot resume, so the file starts again")
            check_answer(url, response)
            offset, announced = self._extent(response)
            total, blocks, start = size or announced, response.iter_raw(), b""
            # What has arrived so far is kept until the answer is known to be the file.
            while len(start) < START_BYTES and (block := next(blocks, b"")):
                start += block
            if not offset:
                refuse_web_page(url, start)
            if not start:
                raise PassingFaultError("the server sent an empty answer")
            with self.partial.open("ab" if offset else "wb") as file:
                self._version.write_text(_version_of(response))
                file.write(start)
                for block in blocks:
                    file.write(block)
                    if total and file.tell() > total:
                        return
                    if total and file.tell() < total:
                        progress(self.name, file.tell() / total)
        if total and self.received() < total:
            raise PassingFaultError(f"the file broke off at {self.received():,} of {total:,} bytes")

    def _resume_headers(self) -> dict[str, str]:
        """Resumes only if a checksum or the server can tell that both parts are of one file."""
        version = self._version.read_text() if self._version.exists() else ""
        if not self.received() or not (self.download.md5 or version):
            return {}
        condition = {} if self.download.md5 else {"If-Range": version}
        return {"Range": f"bytes={self.received()}-", **condition}

    def _extent(self, response: httpx.Response) -> tuple[int, int | None]:
        """Where in the file the answer begins, and the file's size if the server gives it."""
        if response.status_code == HTTPStatus.OK:
            length = response.headers.get("Content-Length", "")
            return 0, int(length) if length.isdecimal() else None
        extent = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("Content-Range", ""))
        if extent is None or int(extent[1]) != self.received():
            self.partial.unlink(missing_ok=True)
            raise PassingFaultError(
                "the server resumed at the wrong place, so the file starts again"
            )
        return int(extent[1]), int(extent[2])

    def _verified(self) -> Path:
        download = self.download
        if download.size is not None and self.received() != download.size:
            raise ValueError(f"it has {self.received():,} bytes, not {download.size:,}")
        if download.md5 and file_md5(self.partial) != download.md5:
            raise ValueError("its MD5 checksum is not the published one")
        if download.last_line:
            _remove_last_line(self.partial, download.last_line.encode())
        if download.member:
            return self._extracted(download.member)
        if not download.md5 and self.name.endswith((".gz", ".bgz")):
            with gzip.open(self.partial) as file:
                while file.read(BLOCK_BYTES):
                    pass
        return self.partial

    def _extracted(self, pattern: str) -> Path:
        extracted = self.partial.with_suffix(".member")
        with zipfile.ZipFile(self.partial) as archive:
            members = [
                member
                for member in archive.infolist()
                if fnmatchcase(PurePosixPath(member.filename).name, pattern)
            ]
            if len(members) != 1:
                raise OncomartError(
                    f"{self.download.url} holds {len(members)} files named {pattern}, not one. "
                    "Unpack it yourself and run `oncomart init`"
                )
            require_space(self.workspace, members[0].file_size)
            with archive.open(members[0]) as source, extracted.open("wb") as target:
                shutil.copyfileobj(source, target, BLOCK_BYTES)
        self.partial.unlink()
        return extracted


def _remove_last_line(path: Path, expected: bytes) -> None:
    """BioMart answers 200 whatever happens, and writes any error into the table itself."""
    with path.open("r+b") as file:
        line = b""
        for line in file:
            if BIOMART_ERROR in line:
                said = line[line.index(BIOMART_ERROR) :][:200].decode(errors="replace").strip()
                raise ValueError(f"the server wrote {said!r}")
        if line.strip() != expected:
            raise ValueError(f"it was cut short: its last line is not {expected.decode()}")
        file.truncate(file.tell() - len(line))


def _version_of(response: httpx.Response) -> str:
    # If-Range takes no weak ETag.
    etag = response.headers.get("ETag", "")
    return etag if etag.startswith('"') else response.headers.get("Last-Modified", "")
