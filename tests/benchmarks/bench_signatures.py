"""CPU time per spectrum with all of COSMIC, beside SigProfilerAssignment's.

    python -m tests.benchmarks.bench_signatures DATA_FOLDER PEER_PYTHON

PEER_PYTHON belongs to an environment that has SigProfilerAssignment. Both fit the same spectra:
a dozen, and then one type's hundred. Imports are not timed. The peer's time includes reading and
writing its text files, and ours a second fit of each spectrum that is blind to its type.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from oncomart.ml.signatures.causes import UNIVERSAL
from oncomart.ml.signatures.exposures import fit_cohort
from tests.checks.signature_targets import load

N_FEW = 12
PEER = """
import os, sys
def offline(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("the benchmark allows no connection")
sys.addaudithook(offline)
from SigProfilerAssignment import Analyzer
began = sum(os.times()[:4])
Analyzer.cosmic_fit(
    "counts.txt", "out", signature_database="cosmic.txt", make_plots=False,
    export_probabilities=False, collapse_to_SBS96=False, cpu=1,
)
print("\\n", sum(os.times()[:4]) - began)
"""


def peer_seconds(python, counts, cosmic):
    with tempfile.TemporaryDirectory() as folder:
        for name, table in {"counts": counts, "cosmic": cosmic}.items():
            table.T.rename_axis("MutationType").to_csv(Path(folder) / f"{name}.txt", sep="\t")
        return float(subprocess.check_output([python, "-c", PEER], cwd=folder).split()[-1])


def own_seconds(counts, cosmic, types):
    began, is_universal = time.process_time(), cosmic.index.isin(UNIVERSAL)
    fit_cohort(counts.to_numpy(float), cosmic.to_numpy(), types, {}, is_universal=is_universal)
    return time.process_time() - began


def main(data, python):
    folder = Path(data) / "genomes/signatures"
    cosmic = pd.read_csv(folder / "COSMIC_v3.4_SBS_GRCh37.txt.gz", sep="\t", index_col=0).T
    counts, _, _, types, _ = load(folder / "benchmark", "development")
    counts.columns = [f"{bases[0]}[{change}]{bases[2]}" for change, bases in counts.columns]
    counts = counts[cosmic.columns]
    own_seconds(counts[:1], cosmic, types[:1])  # Loads the compiled kernels.
    for part in (slice(None, None, len(counts) // N_FEW), slice(types.count(types[0]))):
        own = own_seconds(counts[part], cosmic, types[part])
        peer = peer_seconds(python, counts[part], cosmic)
        print(
            f"{len(counts[part])} spectra: oncomart {own:.2f} s, "
            f"SigProfilerAssignment {peer:.1f} s, {peer / own:.0f} times as long"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
