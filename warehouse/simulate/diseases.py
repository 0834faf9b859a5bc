"""The diseases of the invented cell lines."""

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.dependencies import Screen
from oncomart.warehouse.simulate.output import Output

SARCOMA = "Simulated Sarcoma"


def plant_diseases(output: Output, screen: Screen, lines: pd.DataFrame) -> pd.Series:
    """The lines that need the first module of genes are one sarcoma, which no lineage shows."""
    needed = screen.genes[screen.genes.driver == "module 1"]
    output.frame("truth/diseases.csv", needed[["gene_id", "symbol"]].assign(disease=SARCOMA))
    is_sarcoma = np.any(screen.biology[needed.index] < 0, axis=0)
    return (lines.lineage + " Carcinoma").mask(is_sarcoma, SARCOMA)
