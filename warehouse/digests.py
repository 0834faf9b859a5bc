"""Checksums of files, values and the program itself, from which steps are keyed."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

PACKAGE_ROOT = Path(__file__).resolve().parent.parent
PROJECT_PARTS = ("models", "macros", "tests")
# The libraries whose arithmetic or parsing can move a result.
LIBRARIES = (
    "duckdb",
    "liftover",
    "numba",
    "numpy",
    "pandas",
    "pyarrow",
    "scikit-learn",
    "scipy",
    "dbt-core",
    "oncomart",
    "pysam",
    "python-calamine",
    "xgboost",
    "xgboost-cpu",
)
_IMPORT = re.compile(r"^ *from (oncomart[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def source_digest(*patterns: str) -> str:
    """Changes with any edit to these files, so that a result of other code is never reused."""
    found = (path for pattern in patterns for path in PACKAGE_ROOT.glob(pattern))
    return _files_digest(p for p in found if p.is_file() and "__pycache__" not in p.parts)


@cache
def code_digest(module: str) -> str:
    """Of a module, all of ours that it imports, and the data files that lie beside those."""
    files: set[Path] = set()
    waiting = [module]
    while waiting:
        place = PACKAGE_ROOT.joinpath(*waiting.pop().split(".")[1:])
        path = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if path not in files and path.is_file():
            files.add(path)
            for package, names in _IMPORT.findall(path.read_text(encoding="utf-8")):
                waiting += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    beside = (path for folder in {file.parent for file in files} for path in folder.iterdir())
    return _files_digest([*files, *(p for p in beside if p.is_file() and p.suffix != ".py")])


def _files_digest(files: Iterable[Path]) -> str:
    names = sorted(path.relative_to(PACKAGE_ROOT).as_posix() for path in files)
    return digest([(name, _source_sha256(name)) for name in names], _library_versions())


@cache
def _source_sha256(name: str) -> str:
    return file_sha256(PACKAGE_ROOT / name)


@cache
def _library_versions() -> dict[str, str]:
    return {name: found.version for name in LIBRARIES for found in distributions(name=name)}


def python_digest() -> str:
    return source_digest("warehouse/**/*", "ml/**/*", "flows/**/*")


def dbt_project_digest() -> str:
    """What dbt writes beside the SQL is no part of it."""
    parts = [f"dbt_project/{part}/**/*" for part in PROJECT_PARTS]
    return source_digest("profiles.yml", "dbt_project/dbt_project.yml", *parts)


def program_version() -> str:
    return digest(python_digest(), dbt_project_digest())
