"""A file's bytes, decompressed, within the limits and known to be whole."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.damage import damaged, reporting_damage
from oncomart.warehouse.readers.tables.workbook import is_workbook, workbook_text

_ZIP = (b"PK\3\4", b"PK\5\6")
_OLD_WORKBOOK = bytes.fromhex("d0cf11e0")
_ZSTANDARD = bytes.fromhex("28b52ffd")
_TAR = re.compile(rb".{257}ustar[\0 ]", re.DOTALL)
_BGZIP_START = re.compile(rb"\x1f\x8b\x08\x04.{8}BC", re.DOTALL)
_BGZIP_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
_WEB_PAGE = re.compile(rb"\s*<(!doctype\b|html\b|head>|body\b|!--|\?xml\b)", re.IGNORECASE)

NOT_UTF8 = "the file is not UTF-8 text. Save it again as UTF-8 (in Excel: Save As, 'CSV UTF-8')"


@contextmanager
def open_input(path: Path) -> Iterator[IO[bytes]]:
    """Stream a plain, gzip, bgzip or zip file, without its byte-order mark; a workbook as text.

    An empty file, a web page, a cut-off archive and one past the size limits raise `InputError`.
    """
    with ExitStack() as stack:
        file = stack.enter_context(open_file(path))
        size = path.stat().st_size
        if size > limits.MAX_INPUT_BYTES:
            raise _too_large(path, limits.MAX_INPUT_BYTES)
        with reporting_damage(path):
            inner = stack.enter_context(_decompress(path, file))
        allowed = max(limits.EXPANSION_ALLOWANCE_BYTES, size * limits.MAX_EXPANSION)
        stream: io.BufferedReader = io.BufferedReader(
            _Guarded(path, inner, min(allowed, limits.MAX_INPUT_BYTES)), buffer_size=2**16
        )
        if stream.peek(3).startswith(codecs.BOM_UTF8):
            stream.read(3)
        start = stream.peek(1)
        _check_start(path, start)
        if b"\r" in start[:-1] and b"\n" not in start:
            # Excel's "CSV (Macintosh)" ends lines with a carriage return alone.
            stream = io.BufferedReader(_Newlines(stream))
        yield stream


def open_file(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(path, f"the file cannot be opened: {error.strerror}") from error


def _check_start(path: Path, start: bytes) -> None:
    if not start:
        raise InputError(path, "the file is empty. Download or save it again")
    if _WEB_PAGE.match(start):
        raise InputError(
            path,
            "this is an HTML or XML page, not data. A sign-in or error page was probably saved "
            "in the file's place: download it again",
        )
    if _TAR.match(start):
        raise InputError(path, "this is a tar archive. Unpack it and name the file that you mean")
    if start.startswith(_OLD_WORKBOOK):
        raise InputError(
            path, "this is an old or protected Excel workbook. Save it as .xlsx or CSV"
        )
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(path, NOT_UTF8, 1)


def _decompress(path: Path, file: io.BufferedReader) -> IO[bytes]:
    start = file.peek(18)
    if start.startswith(_ZIP):
        archive = zipfile.ZipFile(file)
        if is_workbook(archive):
            return workbook_text(path, archive, file)
        return _only_member(path, archive)
    if _BGZIP_START.match(start):
        # Each block is a whole gzip stream, so a cut between two is valid gzip.
        file.seek(max(0, path.stat().st_size - len(_BGZIP_END)))
        if file.read() != _BGZIP_END:
            raise damaged(path, "bgzip's end-of-file block is missing")
        file.seek(0)
    if start.startswith(_ZSTANDARD):
        raise InputError(path, "Zstandard files are not read. Unpack it, or compress it with gzip")
    # Without a name xopen goes by content: browsers unpack downloads and keep the `.gz`.
    return xopen(io.BufferedReader(_Guarded(path, file, limits.MAX_INPUT_BYTES)), "rb", threads=0)


def _only_member(path: Path, archive: zipfile.ZipFile) -> IO[bytes]:
    names = [
        name
        for name in archive.namelist()
        if not name.endswith("/") and not Path(name).name.startswith(".")
    ]
    if len(names) != 1:
        raise InputError(
            path,
            f"the zip archive holds {len(names)} files ({', '.join(names[:3]) or 'none'}), "
            "not one. Unpack it and name the file that you mean",
        )
    try:
        return archive.open(names[0])
    except RuntimeError as error:
        raise InputError(path, f"the zip archive cannot be read ({error}). Unpack it") from error


def _too_large(path: Path, allowed: int) -> InputError:
    return InputError(
        path,
        f"the file holds more than {allowed // limits.MIB:,} MiB. The limit is "
        f"{limits.MAX_INPUT_BYTES // limits.GIB} GiB, and {limits.MAX_EXPANSION} times the "
        "compressed size. Unpack or split it",
    )


class _Newlines(io.RawIOBase):
    def __init__(self, inner: io.BufferedReader) -> None:
        self._inner = inner

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._inner.read(len(buffer))
        buffer[: len(data)] = data.replace(b"\r", b"\n")
        return len(data)


class _Guarded(io.RawIOBase):
    """Counts the bytes that pass, and names the file when a decompressor fails."""

    def __init__(self, path: Path, inner: Any, allowed: int) -> None:
        self._path, self._inner, self._allowed, self._seen = path, inner, allowed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with reporting_damage(self._path):
            n_bytes: int = self._inner.readinto(buffer)
        self._seen += n_bytes
        if self._seen > self._allowed:
            raise _too_large(self._path, self._allowed)
        return n_bytes
