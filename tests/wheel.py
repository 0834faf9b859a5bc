"""Builds the wheel from a copy of the clone, as it is after dbt has been run by hand."""

import shutil
import subprocess
import sys

from tests.support import ROOT

SHIPPED = ("warehouse", "ml", "flows", "dbt_project")
LEFT_BY_TOOLS = ("__pycache__", "target", "logs", ".user.yml")


def copy_source(source):
    for folder in SHIPPED:
        ignored = shutil.ignore_patterns(*LEFT_BY_TOOLS)
        shutil.copytree(ROOT / folder, source / folder, ignore=ignored)
    for file in ("profiles.yml", "__init__.py"):
        shutil.copy(ROOT / file, source)
    return [path.relative_to(source) for path in source.rglob("*") if path.is_file()]


def build_wheel(source):
    compiled = source / "dbt_project" / "target" / "compiled"
    compiled.mkdir(parents=True)
    (compiled / "genes.sql").write_text("select 1")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    (wheel,) = source.glob("dist/*.whl")
    return wheel
