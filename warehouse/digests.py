"""Checksums of files, values and the program itself, from which steps are keyed."""

import hashlib
import json
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

PACKAGE_ROOT = Path(__file__).resolve().parent.parent
PROJECT_PARTS = ("models", "macros", "tests")
# The libraries whose arithmetic or parsing can move a result.
LIBRARIES = (
    "duckdb",
    "numba",
    "numpy",
    "pandas",
    "pyarrow",
    "scikit-learn",
    "scipy",
    "dbt-core",
    "oncomart",
    "pysam",
    "xgboost",
    "xgboost-cpu",
)


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def source_digest(*patterns: str) -> str:
    """Changes with any edit to these files, so that a result of other code is never reused."""
    files = sorted(
        path
        for pattern in patterns
        for path in PACKAGE_ROOT.glob(pattern)
        if path.is_file() and "__pycache__" not in path.parts
    )
    contents = [(path.relative_to(PACKAGE_ROOT).as_posix(), file_sha256(path)) for path in files]
    versions = {name: found.version for name in LIBRARIES for found in distributions(name=name)}
    return digest(contents, versions)


def python_digest() -> str:
    return source_digest("warehouse/**/*", "ml/**/*", "flows/**/*")


def program_version() -> str:
    """Of the Python and the SQL. What dbt writes beside the SQL is no part of it."""
    parts = [f"dbt_project/{part}/**/*" for part in PROJECT_PARTS]
    return digest(
        python_digest(), source_digest("profiles.yml", "dbt_project/dbt_project.yml", *parts)
    )
