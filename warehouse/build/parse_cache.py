"""Keeps dbt's parse of our own project for every home of this account. It holds no data."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from oncomart.warehouse.digests import dbt_project_digest
from oncomart.warehouse.store.seal import damage, seal

PARSE = "partial_parse.msgpack"
VERSIONS_KEPT = 8


def lend_parse(target: Path) -> bool:
    """Put the kept parse in dbt's target folder, if there is a whole one of this very project."""
    with suppress(OSError):
        if damage(_entry()) is None:
            target.mkdir(exist_ok=True)
            shutil.copyfile(_entry() / PARSE, target / PARSE)
            return True
    return False


def keep_parse(target: Path) -> None:
    """An account that cannot write its cache folder parses the project in each new home."""
    folder = _entry().parent
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        by_age = sorted(folder.iterdir(), key=lambda entry: -entry.stat().st_mtime)
        for old in (*by_age[VERSIONS_KEPT - 1 :], _entry()):
            shutil.rmtree(old, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(dir=folder))
        shutil.copyfile(target / PARSE, draft / PARSE)
        seal(draft)
        draft.rename(_entry())


def _entry() -> Path:
    return user_cache_path("oncomart") / "dbt" / dbt_project_digest()
