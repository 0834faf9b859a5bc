import re
import zipfile

import pytest

from tests.support import ROOT
from tests.wheel import build_wheel, copy_source


def test_the_wheel_holds_every_source_and_dbt_file_and_nothing_at_the_top_level(tmp_path):
    wanted = {f"oncomart/{path}" for path in copy_source(tmp_path)}
    names = zipfile.ZipFile(build_wheel(tmp_path)).namelist()
    assert {name for name in names if ".dist-info/" not in name} == wanted


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("ml", "oncomart.warehouse|oncomart.flows|duckdb|prefect|dbt|pathlib"),
        ("warehouse", "oncomart.ml|oncomart.flows|prefect"),
    ],
)
def test_a_package_keeps_to_its_layer(package, barred):
    statement = re.compile(rf"^\s*(from|import) ({barred})\b", re.MULTILINE)
    # numba's cache of machine code is the one file system that `ml` sees.
    modules = [path for path in (ROOT / package).rglob("*.py") if path.name != "kernel_cache.py"]
    assert modules
    assert [path for path in modules if statement.search(path.read_text())] == []
