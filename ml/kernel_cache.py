"""Where numba keeps our compiled kernels, and when it must compile them again.

A kernel's machine code holds the functions and constants that it takes from other files, but
numba by itself watches only the kernel's own file. `ml/__init__.py` gives it this locator.
"""

import atexit
import hashlib
import re
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Self

from numba.core.caching import InTreeCacheLocator, UserProvidedCacheLocator, UserWideCacheLocator

ML = Path(__file__).parent
_IMPORT = re.compile(r"^from oncomart\.ml([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


class KernelLocator(InTreeCacheLocator):
    def __init__(self, kernel: Callable[..., Any], file: str) -> None:
        super().__init__(kernel, file)
        self.file = Path(file)
        usual = (UserProvidedCacheLocator, InTreeCacheLocator, UserWideCacheLocator)
        writable = next(filter(None, (kind.from_function(kernel, file) for kind in usual)), None)
        self.folder: str = (
            writable.get_cache_path()
            if writable
            else str(_temporary_folder() / self.get_suitable_cache_subpath(file))
        )

    @classmethod
    def from_function(cls, kernel: Callable[..., Any], file: str) -> Self | None:
        """None leaves a function that is not ours to numba's own locators."""
        return cls(kernel, file) if Path(file).is_relative_to(ML) else None

    def get_cache_path(self) -> str:
        return self.folder

    def get_source_stamp(self) -> bytes:
        sources = (path.read_bytes() for path in sorted(_with_imports(self.file)))
        return hashlib.sha256(b"".join(sources)).digest()


@cache
def _with_imports(file: Path) -> frozenset[Path]:
    """The file, and every file of `ml/` that it imports directly or through another."""
    files: set[Path] = set()
    waiting = [file]
    while waiting:
        if (path := waiting.pop()) in files or not path.is_file():
            continue
        files.add(path)
        for module, names in _IMPORT.findall(path.read_text(encoding="utf-8")):
            place = ML.joinpath(*module.split("."))
            waiting += [place.with_suffix(".py"), place / "__init__.py"]
            waiting += [place / f"{name}.py" for name in re.findall(r"\w+", names)]
    return frozenset(files)


@cache
def _temporary_folder() -> Path:
    """For an account that can write neither to the installation nor to a home directory."""
    folder = tempfile.mkdtemp(prefix="oncomart-kernels-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
