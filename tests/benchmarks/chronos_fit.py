"""Fits Chronos with its defaults. `bench_counts` runs this in Chronos's own environment.

Arguments: a MAGeCK count table, its sample sheet, and a CSV file for the gene effects.
"""

import sys
import time

import chronos
import pandas as pd

table = pd.read_csv(sys.argv[1], sep="\t", index_col=0)
sheet = pd.read_csv(sys.argv[2], sep="\t", dtype={"sample": str, "cell_line": str})
sheet = sheet.rename(columns={"sample": "sequence_ID", "cell_line": "cell_line_name"})
sheet["pDNA_batch"] = "plasmid"
guides = pd.DataFrame({"sgrna": table.index, "gene": table["gene"].to_numpy()})
counts = table.drop(columns="gene").T.astype(float)
controls = guides["sgrna"][guides["gene"] == "NON-TARGETING"]

start = time.process_time()
model = chronos.Chronos(
    readcounts={"own": counts},
    sequence_map={"own": sheet},
    guide_gene_map={"own": guides},
    negative_control_sgrnas={"own": controls.to_numpy()},
    print_to=None,
)
model.train()
print(time.process_time() - start)
model.gene_effect.T.to_csv(sys.argv[3])
