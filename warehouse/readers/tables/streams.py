"""A file's bytes or text, decompressed, within the limits and known to be whole."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from isal import isal_zlib
from pyarrow import ArrowException
from python_calamine import CalamineError
from xopen import xopen

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.workbook import workbook_text

EMPTY = "the file is empty. Download or save it again"
NOT_UTF8 = "the file is not UTF-8 text. Save it again as UTF-8 (in Excel: Save As, 'CSV UTF-8')"
_NO_DATA = {
    rb"\Z": EMPTY,
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype\b|html\b|head>|body\b|!--|\?xml\b)": "this is an HTML or "
    "XML page, not data. A sign-in or error page was probably saved instead: download it again",
    rb".{257}ustar[\0 ]": "this is a tar archive. Unpack it and name the file that you mean",
    rb"\xd0\xcf\x11\xe0": "this is an old or protected Excel workbook. Save it as .xlsx or CSV",
}
_BGZIP_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
_DAMAGE: Any = (EOFError, OSError, ValueError, RuntimeError, zlib.error, isal_zlib.error)
_DAMAGE += (lzma.LZMAError, zipfile.BadZipFile, CalamineError, ArrowException)


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """`open_input` as text, with one kind of line end and no byte-order mark."""
    try:
        with open_input(path) as stream:
            yield io.TextIOWrapper(stream, "utf-8-sig")
    except UnicodeDecodeError:
        with open_input(path) as stream:
            lines = enumerate(io.TextIOWrapper(stream, "utf-8", "replace"), 1)
            line = next((n for n, text in lines if "\N{REPLACEMENT CHARACTER}" in text), None)
        raise InputError(path, NOT_UTF8, line) from None


@contextmanager
def open_input(path: Path) -> Iterator[io.BufferedReader]:
    """Stream a plain, compressed or zipped file; a workbook as tab-separated text."""
    with ExitStack() as stack:
        try:
            file, size = stack.enter_context(path.open("rb")), path.stat().st_size
        except OSError as error:
            raise InputError(path, f"the file cannot be opened: {error.strerror}") from error
        _check_size(path, size, size)
        if file.peek(4).startswith(b"\x28\xb5\x2f\xfd"):
            raise InputError(path, "Zstandard files are not read. Unpack it, or use gzip")
        with reporting_damage(path):
            inner = stack.enter_context(_decompress(path, file, size))
        stream: io.BufferedReader = io.BufferedReader(_Guarded(path, inner, size), 2**16)
        for start, problem in _NO_DATA.items():
            if re.match(start, stream.peek(1), re.DOTALL):
                raise InputError(path, problem)
        yield stream


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = str(error).strip().partition("\n")[0]
        problem = f"the file is cut off or damaged ({cause}). Download or copy it again"
        raise InputError(path, problem) from error


def _check_size(path: Path, n_bytes: int, stored: int) -> None:
    allowed = max(limits.EXPANSION_ALLOWANCE_BYTES, stored * limits.MAX_EXPANSION)
    if n_bytes > min(allowed, limits.MAX_INPUT_BYTES):
        limit = f"{limits.MAX_INPUT_BYTES // limits.GIB} GiB, and {limits.MAX_EXPANSION} times"
        problem = f"the file is too large. The limit is {limit} the compressed size"
        raise InputError(path, f"{problem}. Unpack or split it")


def _decompress(path: Path, file: io.BufferedReader, size: int) -> IO[bytes]:
    if file.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
        archive = zipfile.ZipFile(file)
        if "xl/workbook.xml" in archive.namelist():
            return workbook_text(path, archive, file)
        names = [name for name in archive.namelist() if re.search(r"(^|/)[^./][^/]*$", name)]
        if len(names) != 1:
            problem = f"the zip archive holds {len(names)} files, not one"
            raise InputError(path, f"{problem}. Unpack it and name the file that you mean")
        return archive.open(names[0])
    if re.match(rb"\x1f\x8b\x08\x04.{8}BC", file.peek(18), re.DOTALL):
        # Each block of bgzip is a whole gzip stream, so a cut between two is valid gzip.
        file.seek(max(0, size - len(_BGZIP_END)))
        if file.read() != _BGZIP_END:
            raise EOFError("bgzip's end-of-file block is missing")
        file.seek(0)
    # Without a name xopen goes by content: browsers unpack downloads and keep the `.gz`.
    return xopen(io.BufferedReader(_Guarded(path, file, size)), "rb", threads=0)


class _Guarded(io.RawIOBase):
    """Counts the bytes that pass, and names the file when a decompressor fails."""

    def __init__(self, path: Path, inner: Any, stored: int) -> None:
        self._path, self._inner, self._stored, self._seen = path, inner, stored, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with reporting_damage(self._path):
            n_bytes: int = self._inner.readinto(buffer)
        self._seen += n_bytes
        _check_size(self._path, self._seen, self._stored)
        return n_bytes
