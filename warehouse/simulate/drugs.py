"""Invented drugs, and how the cell lines respond to them."""

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.cell_lines import noise
from oncomart.warehouse.simulate.dependencies import SELECTIVE, Screen
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, chosen, numbered

# At full size these give 1,500 drugs in 1,000 lines.
GENES_PER_DRUG, TESTED_SHARE = 12, 10 / 11
# A drug acts through its listed target, fails to, or has none.
KINDS = ("on_target", "inactive", "cytotoxic")
UNTESTED_SHARE = 0.1


def write_drugs(
    output: Output, scenario: Scenario, screen: Screen, lines: pd.DataFrame
) -> dict[str, str]:
    """Writes log IC50s by Sanger ID, as GDSC does, and returns the manifest's roles."""
    random = scenario.random("drugs")
    count = len(screen.genes) // GENES_PER_DRUG
    kinds = np.resize(KINDS if scenario.signal else KINDS[1:], count)
    is_active = kinds == "on_target"
    targets = random.choice(np.flatnonzero(screen.genes.kind == "neutral"), count)
    selective = random.permutation(np.flatnonzero(screen.genes.kind.isin(list(SELECTIVE))))
    targets[is_active] = np.resize(selective, is_active.sum())

    lineage, lineages = pd.factorize(lines.lineage)
    ic50 = noise(random, 0.6, (count, len(lines))) + noise(random, 2, (count, 1))
    ic50 += noise(random, 0.8, (1, len(lines)))
    ic50 += noise(random, 0.4, (count, len(lineages)))[:, lineage]
    ic50[is_active] += 2 * screen.biology[targets[is_active]]
    ic50[random.random(ic50.shape) < UNTESTED_SHARE] = np.nan
    is_tested = chosen(random, len(lines), round(TESTED_SHARE * len(lines)))

    ids, names = np.arange(1001, 1001 + count), numbered("Simulinib-{:04d}", count)
    listed = screen.genes.iloc[targets].reset_index()[["gene_id", "symbol", "kind"]]
    listed = listed.where(pd.Series(kinds != "cytotoxic"), axis=0)
    truth = {"drug": names, "kind": kinds, "gene_id": listed.gene_id, "symbol": listed.symbol}
    output.frame("truth/drugs.csv", truth | {"target_kind": listed.kind})
    return {
        "drug_response": output.matrix(
            "screens/drug_ln_ic50.csv",
            {"DRUG_ID": ids},
            list(lines.sanger_id[is_tested]),
            lambda block: ic50[block][:, is_tested].round(4),
        ),
        "drugs": output.frame(
            "screens/screened_compounds.csv",
            {"DRUG_ID": ids, "DRUG_NAME": names, "TARGET": listed.symbol},
        ),
    }
