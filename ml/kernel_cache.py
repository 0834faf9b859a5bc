"""Where numba keeps our compiled kernels, and when it must compile them again.

A kernel's machine code holds the functions and constants that it takes from other files, but
numba by itself watches only the kernel's own file. Kernels therefore take `njit` from here.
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

import numba
from numba.core.caching import InTreeCacheLocator, UserProvidedCacheLocator, UserWideCacheLocator

ML = Path(__file__).parent
_IMPORT = re.compile(r"^from oncomart\.ml([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def njit(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """numba's decorator. The process's other kernels keep their own locators."""

    def compiled(kernel: Callable[..., Any]) -> Any:
        config: Any = numba.config
        usual = config.CACHE_LOCATOR_CLASSES
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.{KernelLocator.__name__}"
        try:
            return numba.njit(**options)(kernel)
        finally:
            config.CACHE_LOCATOR_CLASSES = usual

    return compiled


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
    def from_function(cls, kernel: Callable[..., Any], file: str) -> Self:
        return cls(kernel, file)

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
