"""numba's cache, tried on a copy of `ml/` with two small kernels."""

import os
import shutil
import subprocess
import sys

import pytest

from oncomart.ml.kernel_cache import ML

KERNEL = (
    "from oncomart.ml.kernel_cache import njit\n{}\n@njit(cache=True)\ndef {}():\n    return {}\n"
)
RUN = "from oncomart.ml.outer import outer; print(outer(), len(outer.stats.cache_hits))"


@pytest.fixture
def ml(tmp_path):
    (folder := tmp_path / "oncomart" / "ml").mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    for name in ("__init__.py", "kernel_cache.py"):
        shutil.copyfile(ML / name, folder / name)
    imports = "from oncomart.ml.inner import inner"
    (folder / "outer.py").write_text(KERNEL.format(imports, "outer", "inner()"))
    (folder / "inner.py").write_text(KERNEL.format("", "inner", 1))
    return folder


def run(ml, before="", **environment):
    """The kernel's result, and whether its machine code came from the cache."""
    command = [sys.executable, "-B", "-c", before + RUN]
    environment = os.environ | {"NUMBA_CACHE_DIR": ""} | environment
    return subprocess.check_output(command, cwd=ml.parent.parent, env=environment).split()


def test_a_kernel_is_compiled_again_when_a_file_that_it_imports_changes(ml):
    assert [run(ml), run(ml, before="import numba;")] == [[b"1", b"0"], [b"1", b"1"]]
    (ml / "inner.py").write_text(KERNEL.format("", "inner", 2))
    assert run(ml) == [b"2", b"0"]


def test_every_kernel_takes_its_decorator_from_us():
    kernels = [text for path in ML.rglob("*.py") if "@njit" in (text := path.read_text())]
    assert len(kernels) > 10
    assert all("from oncomart.ml.kernel_cache import njit" in text for text in kernels)


def test_a_kernel_runs_where_no_cache_can_be_written(ml):
    (blocked := ml / "__pycache__").touch()
    assert run(ml, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == [b"1", b"0"]
