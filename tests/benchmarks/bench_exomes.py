"""Time and memory of a refresh of simulated exomes.

python -m tests.benchmarks.bench_exomes FOLDER SAMPLES    writes the files, and refreshes them
"""

import resource
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from oncomart.warehouse.store.home import Home
from tests.support import refresh_here

N_GENES, GENE_SPACING, EXON, N_CHROMS, N_SUBTYPES, DRIVERS = 4_000, 40_000, 1_500, 4, 6, 5


def write_exomes(folder, n_samples):
    """About 100 calls each. A subtype has five drivers, each hit in a third of its tumours."""
    rng = np.random.default_rng(0)
    subtypes = rng.integers(N_SUBTYPES, size=n_samples)
    carriers, driver = np.nonzero(rng.random((n_samples, DRIVERS)) < 1 / 3)
    passengers = np.repeat(np.arange(n_samples), rng.lognormal(4.3, 0.8, n_samples).astype(int))
    genes = np.r_[
        subtypes[carriers] * DRIVERS + driver, rng.integers(N_GENES, size=len(passengers))
    ]
    calls = {
        "Tumor_Sample_Barcode": np.r_[carriers, passengers],
        "Chromosome": genes % N_CHROMS + 1,
        "Start_Position": genes // N_CHROMS * GENE_SPACING + rng.integers(1, EXON, len(genes)),
        "Reference_Allele": "C",
        "Tumor_Seq_Allele2": rng.choice(list("AGT"), len(genes)),
    }
    folder.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(calls).to_csv(folder / "calls.maf", sep="\t", index=False)
    pd.Series(subtypes, name="subtype").to_csv(folder / "samples.csv", index_label="sample")
    (folder / "genes.gtf").write_text(
        "".join(
            f"{gene % N_CHROMS + 1}\tx\texon\t{start + 1}\t{start + EXON}\t.\t+\t.\t"
            f'gene_id "G{gene}"; gene_name "G{gene}"; gene_biotype "protein_coding";\n'
            for gene in range(N_GENES)
            for start in [gene // N_CHROMS * GENE_SPACING]
        )
    )
    files = {"samples": "samples.csv", "mutations": "calls.maf", "annotation": "genes.gtf"}
    manifest = {"name": "exomes", "simulated": True, "genomes": {"build": "GRCh37", **files}}
    (folder / "release.yml").write_text(yaml.safe_dump(manifest))
    return folder / "release.yml"


def main(folder, n_samples):
    refresh_here(write_exomes(folder, n_samples), folder / "home")
    used = resource.getrusage(resource.RUSAGE_SELF)
    print(f"{used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss / 1e6:.1f} GB")
    with Home(folder / "home").connect() as release:
        print(release.sql("select step, cpu_seconds from meta.steps order by 2 desc limit 6"))
        print(release.sql("select model, accuracy from scores.subtype_model_summary order by 1"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
