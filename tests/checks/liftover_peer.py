"""Compares our liftover of a MAF's calls with CrossMap's, which must be on the PATH.

python -m tests.checks.liftover_peer CALLS.maf CHAIN
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from liftover import ChainFile

from oncomart.warehouse.readers.genomes.assembly import chromosome_named
from oncomart.warehouse.readers.genomes.liftover import lift

COLUMNS = ["Chromosome", "Start_Position", "Reference_Allele", "Tumor_Seq_Allele2"]


def crossmap(calls, chain):
    """Each call's chromosome, first base and strand, where its bases map in one piece."""
    lengths = [2 if ref == "-" else len(ref) for _, _, ref, _ in calls]
    with tempfile.TemporaryDirectory() as folder:
        given, found = Path(folder, "in.bed"), Path(folder, "out.bed")
        given.write_text(
            "".join(
                f"chr{chrom}\t{at - 1}\t{at - 1 + length}\t{n}\t0\t+\n"
                for n, ((chrom, at, *_), length) in enumerate(zip(calls, lengths, strict=True))
            )
        )
        subprocess.run(["CrossMap", "bed", chain, given, found], check=True, capture_output=True)
        rows = pd.read_table(found, header=None).drop_duplicates(3, keep=False).to_numpy()
    return {
        n: (chromosome_named(contig), start + 1, strand)
        for contig, start, end, n, _, strand in rows
        if end - start == lengths[n] and chromosome_named(contig)
    }


def main(maf, chain):
    calls = pd.read_table(maf, dtype={"Chromosome": str})[COLUMNS].to_numpy().tolist()
    theirs, ours = crossmap(calls, chain), ChainFile(chain, one_based=True)
    moved = {n: place for n, call in enumerate(calls) if (place := lift(ours, *call))}
    both = moved.keys() & theirs.keys()
    differing = [n for n in both if moved[n][:2] != theirs[n][:2]]
    flipped = [n for n in both if theirs[n][2] == "-"]
    differing += [
        n
        for n in both
        if len(calls[n][2] + calls[n][3]) == 2
        and (list(moved[n][2:]) != calls[n][2:]) != (n in flipped)
    ]
    print(f"{len(calls):,} calls; both place {len(both):,}, {len(flipped):,} on the other strand")
    print(f"only ours {len(moved) - len(both)}, only CrossMap {len(theirs) - len(both)}")
    print(f"differing {len(differing)}")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
