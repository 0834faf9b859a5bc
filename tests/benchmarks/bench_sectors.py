"""Times sector annotation and window counts beside sort and bedtools, on simulated calls.

    python -m tests.benchmarks.bench_sectors [CALLS]

Our side is the dbt models, which also filter the calls and remove repeats. bedtools starts from
the kept calls as BED. Both are given the sectors, and their window loads are compared.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.resources import GB, Resources
from oncomart.warehouse.simulate import simulate
from oncomart.warehouse.simulate.sizes import FULL
from tests.support import run_build

STEPS = ("build intermediate.repeated_calls", "build core.mutations", "build core.window_loads")
TABLES = ("core.mutations", "core.sectors", "core.window_loads", "intermediate.genomes_dropped")
# Leaves DuckDB 1.5 GB.
LIMITS = Resources(threads=2, memory=int(3.75 * GB))

CALLS = "select chrom, position - 1, position, sample_id from core.mutations"
SECTORS = "select chrom, start_pos, end_pos, sector from core.sectors order by chrom, start_pos"
# The calls arrive in order, so awk holds one window's counts at a time.
PIPELINE = """
set -o pipefail
sort -S 1G -T . -k1,1 -k2,2n calls.bed |
bedtools intersect -sorted -wa -wb -a stdin -b sectors.bed |
awk -F '\t' -v OFS='\t' -v size="$1" '
    function flush() { for (key in n) print key, chrom, start, n[key]; delete n }
    { at = $2 - $2 % size }
    $1 != chrom || at != start { flush(); chrom = $1; start = at }
    { n[$4 OFS $8]++ }
    END { flush() }' > loads.tsv
"""


def run_bedtools(connection, folder):
    """Writes `loads.tsv`, and returns the CPU seconds of that, without writing the inputs."""
    for name, query in {"calls.bed": CALLS, "sectors.bed": SECTORS}.items():
        connection.sql(query).write_csv(str(folder / name), sep="\t", header=False)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = ["bash", "-c", PIPELINE, "pipeline", str(GenomesSettings().window_size)]
    subprocess.run(command, cwd=folder, env={**os.environ, "LC_ALL": "C"}, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def bedtools_seconds(connection):
    """CPU seconds that sort, bedtools and awk take to count a release's window loads."""
    with tempfile.TemporaryDirectory() as folder:
        return run_bedtools(connection, Path(folder))


def same_loads(connection, path):
    ours = connection.sql("describe core.window_loads").fetchall()
    columns = {name: kind for name, kind, *_ in ours}
    theirs = f"read_csv({literal(str(path))}, delim = '\t', header = false, columns = {columns})"
    checksum = f"select count(*), sum(hash({', '.join(columns)})) from "
    return (
        connection.sql(checksum + theirs).fetchall()
        == connection.sql(checksum + "core.window_loads").fetchall()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", type=int, nargs="?", default=2_000_000)
    n_calls = parser.parse_args().calls
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        manifest = simulate(folder / "inputs", replace(FULL, calls=n_calls), sections=["genomes"])
        build = run_build(manifest, *TABLES, limits=LIMITS)
        build.journal.end()
        with build.database.connect(TABLES) as connection:
            theirs = run_bedtools(connection, folder)
            is_same = same_loads(connection, folder / "loads.tsv")
    seconds = {cost.step: cost.cpu_seconds for cost in build.journal.costs}
    ours = sum(seconds[step] for step in STEPS)
    print(f"{n_calls:,} simulated calls, CPU seconds")
    for step in ("read genomes.mutations", *STEPS, "build intermediate.genomes_dropped"):
        print(f"  {step:32}{seconds[step]:7.1f}")
    print(
        f"annotation and counting {ours:.1f}, sort and bedtools {theirs:.1f}: {theirs / ours:.1f}x"
    )
    print(f"same window loads: {is_same}")


if __name__ == "__main__":
    main()
