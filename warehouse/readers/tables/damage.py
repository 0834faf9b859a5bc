"""One message for a file that a decompressor or a container's parser gives up on."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from isal import isal_zlib

from oncomart.warehouse.errors import InputError

_SIGNS: tuple[Any, ...] = (
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
)


def damaged(path: Path, cause: str) -> InputError:
    return InputError(path, f"the file is cut off or damaged ({cause}). Download or copy it again")


@contextmanager
def reporting_damage(path: Path, *further_signs: type[Exception]) -> Iterator[None]:
    signs = (*_SIGNS, *further_signs)
    try:
        yield
    except signs as error:
        raise damaged(path, str(error).strip().partition("\n")[0]) from error
