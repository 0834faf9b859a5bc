import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT

SHIPPED = ("warehouse", "ml", "flows", "dbt_project")


def test_the_wheel_holds_every_source_and_dbt_file_and_nothing_at_the_top_level(tmp_path):
    source = tmp_path / "source"
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(ROOT / "profiles.yml", source)
    wanted = {
        f"oncomart/{path.relative_to(source)}" for path in source.rglob("*") if path.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    (wheel,) = source.glob("dist/*.whl")
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name
    } == wanted


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("ml", "oncomart.warehouse|oncomart.flows|duckdb|prefect|dbt|pathlib"),
        ("warehouse", "oncomart.ml|oncomart.flows|prefect"),
    ],
)
def test_a_package_keeps_to_its_layer(package, barred):
    statement = re.compile(rf"^\s*(from|import) ({barred})\b", re.MULTILINE)
    modules = list((ROOT / package).rglob("*.py"))
    assert modules
    assert [path for path in modules if statement.search(path.read_text())] == []
