"""One gene's row, profile and guides: from the published file, a Parquet export and the source CSV.

Run as `python -m tests.benchmarks.bench_lookups HOME MANIFEST`, on a simulated release.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import pandas as pd

from oncomart.warehouse.manifest import load_manifest
from oncomart.warehouse.store.home import Home, open_database
from tests.support import oncomart

LOOKUPS = {
    "row": "from scores.targets where gene_id = $gene",
    "profile": "from core.gene_effects where gene_id = $gene and dataset = 'primary'",
    "guides": """
        from core.guide_effects
        where guide in (select guide from core.guide_map where gene_id = $gene)
    """,
}
TABLES = ("scores.targets", "core.gene_effects", "core.guide_effects", "core.guide_map")
N_GENES = 15


def median_seconds(connection, query, genes):
    def once(gene):
        began = time.perf_counter()
        assert connection.execute(query, {"gene": gene}).fetchall()
        return time.perf_counter() - began

    return statistics.median(map(once, genes))


def csv_seconds(manifest, role, **options):
    """The least that pandas can do: one pass over the file that keeps one column."""
    began = time.perf_counter()
    pd.read_csv(manifest.files_of(role)[0].path, **options)
    return time.perf_counter() - began


def lookups(home, manifest_path):
    """The name of each look-up, and its seconds in the three sources."""
    manifest = load_manifest(manifest_path)
    effects = csv_seconds(manifest, "screens.gene_effect", usecols=[1])
    from_csv = {"row": effects, "profile": effects}
    from_csv["guides"] = csv_seconds(manifest, "screens.guide_lfc", usecols=[0])
    with (
        tempfile.TemporaryDirectory() as folder,
        open_database(Home(home).database()) as published,
        duckdb.connect() as parquet,
    ):
        oncomart("export", "parquet", Path(folder) / "export", "--home", home)
        for table in TABLES:
            schema, name = table.split(".")
            file = Path(folder) / "export" / schema / f"{name}.parquet"
            parquet.execute(f"create schema if not exists {schema}")
            parquet.execute(f"create view {table} as from '{file}'")
        chosen = f"select gene_id from scores.gene_confidence order by md5(gene_id) limit {N_GENES}"
        genes = [gene for (gene,) in published.sql(chosen).fetchall()]
        for name, query in LOOKUPS.items():
            times = (median_seconds(side, query, genes) for side in (published, parquet))
            yield name, *times, from_csv[name]


def main(home, manifest):
    print(f"\n{'One gene, ms':<14}{'published':>10}{'Parquet':>10}{'CSV':>10}")
    for name, *times in lookups(home, Path(manifest)):
        print(f"{name:<14}" + "".join(f"{seconds * 1e3:>10,.1f}" for seconds in times))


if __name__ == "__main__":
    main(*sys.argv[1:])
