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

from oncomart.warehouse.store.home import Home, open_database
from tests.manifests import load_manifest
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


def csv_seconds(path, columns):
    began = time.perf_counter()
    pd.read_csv(path, usecols=columns)
    return time.perf_counter() - began


def from_csv(manifest, symbols):
    """pandas reads a gene's column of the effects. For guides it only finds their rows."""
    effects, guides = (
        manifest.files_of(f"screens.{role}")[0].path for role in ("gene_effect", "guide_lfc")
    )
    header = pd.read_csv(effects, nrows=0).columns.str.split().str[0]
    column = statistics.median(csv_seconds(effects, [0, header.get_loc(name)]) for name in symbols)
    return {"row": column, "profile": column, "guides": csv_seconds(guides, [0])}


def lookups(home, manifest_path):
    """The name of each look-up, and its seconds in the three sources."""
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
        chosen = (
            published.sql("from scores.gene_confidence order by md5(gene_id)").limit(N_GENES).df()
        )
        genes, in_csv = chosen.gene_id, from_csv(load_manifest(manifest_path), chosen.symbol)
        for name, query in LOOKUPS.items():
            times = (median_seconds(side, query, genes) for side in (published, parquet))
            yield name, *times, in_csv[name]


def main(home, manifest):
    print(f"\n{'One gene, ms':<14}{'published':>10}{'Parquet':>10}{'CSV':>10}")
    for name, *times in lookups(home, Path(manifest)):
        print(f"{name:<14}" + "".join(f"{seconds * 1e3:>10,.1f}" for seconds in times))


if __name__ == "__main__":
    main(*sys.argv[1:])
