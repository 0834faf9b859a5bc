"""Installs oncomart from a wheel and from a git URL, and runs the demo outside the checkout.

Run as `python -m tests.checks.installs`. It also reads every published table with DuckDB 1.1.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import ROOT

READ_EVERY_TABLE = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
listing = "select table_schema || '.' || table_name from information_schema.tables"
tables = connection.sql(listing).fetchall()
assert not connection.sql("from duckdb_columns() where not internal and comment is null").fetchall()
n_rows = sum(len(connection.sql(f"from {table}").fetchall()) for (table,) in tables)
connection.execute(f"attach '{sys.argv[2]}' as other (read_only)")
try:
    connection.sql("from other.core.gene_effects").fetchall()
except duckdb.CatalogException:
    connection.execute("use other; from core.gene_effects")
else:
    sys.exit("A view of the other release would have shown the rows of this one")
print(f"DuckDB {duckdb.__version__} read {n_rows:,} rows of {len(tables)} tables")
"""


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def environment(folder, *requirements):
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--compile-bytecode", "--python", folder, *requirements)
    return folder / "bin"


def main(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    uv("build", "--wheel", "--out-dir", folder, folder / "clone")
    sources = {"wheel": next(folder.glob("*.whl")), "git": f"git+{(folder / 'clone').as_uri()}"}
    for name, source in sources.items():
        command = environment(folder / name, source) / "oncomart"
        subprocess.run([command, "demo", "--home", f"{name}-home"], cwd=folder, check=True)
        print(f"The demo ran from the {name} install", flush=True)
    python = environment(folder / "old", "duckdb==1.1.*") / "python"
    releases = [folder / f"{name}-home/warehouse.duckdb" for name in sources]
    subprocess.run([python, "-c", READ_EVERY_TABLE, *releases], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
