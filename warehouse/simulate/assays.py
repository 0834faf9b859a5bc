"""Invented gene panels and sequencing artefacts, laid over the tumours' true calls.

A donor's assay, batch and artefacts are drawn without looking at the subtype.
"""

from typing import Any

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.genome import EXONS_PER_GENE, SECTORS, Annotation
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, numbered
from oncomart.warehouse.simulate.tumours import coding_calls

WHOLE_GENOME, LARGE, SMALL = "WGS", "SIMPANEL-LARGE", "SIMPANEL-SMALL"
# The donors take these in turn, so that half of them have a panel.
ASSAYS = (WHOLE_GENOME, WHOLE_GENOME, LARGE, SMALL)
# The share of the other genes that each panel reads, beside the drivers and the artefacts' genes.
GENE_SHARES = {LARGE: 0.25, SMALL: 0.1}
BATCHES = numbered("SIMBATCH{}", 3)
# Each artefact is one allele, and is named by the evidence that gives it away.
ARTEFACTS = ("indel", "fraction", "batch")
# The share of donors that have each artefact. The batch's carriers all lie in the first batch.
CARRIER_SHARE = 0.2
# A true call has about a third of its reads.
DEPTH, ALT_READS, FAINT_ALT_READS = 60, 20, 3


class Assays:
    """How each donor was sequenced, and what that hides and adds."""

    def __init__(
        self,
        scenario: Scenario,
        annotation: Annotation,
        genes: pd.DataFrame,
        samples: pd.DataFrame,
        drivers: pd.DataFrame,
    ) -> None:
        random = scenario.random("assays")
        self._symbols, self._donor_of = genes.symbol, samples.set_index("sample_id").donor_id
        donors = self._donors = pd.DataFrame(index=samples.donor_id.unique())
        donors["panel"] = random.permutation(np.resize(ASSAYS, len(donors)))
        donors["batch"] = random.permutation(np.resize(BATCHES, len(donors)))
        chances = {
            "indel": CARRIER_SHARE,
            "fraction": CARRIER_SHARE,
            "batch": CARRIER_SHARE * len(BATCHES) * (donors.batch == BATCHES[0]),
        }
        self._carries = pd.DataFrame(
            {kind: random.random(len(donors)) < chances[kind] for kind in ARTEFACTS}, donors.index
        )
        self._artefacts = _artefact_calls(random, annotation, genes)

        # The small panel is a part of the large one, and lacks the commonest driver of each role.
        order = pd.Series(random.random(len(genes)), genes.index)
        order[[*drivers.index, *self._artefacts.gene]] = 0
        order[drivers.drop_duplicates("role").index] = GENE_SHARES[SMALL]
        self._reads = pd.DataFrame({name: order < share for name, share in GENE_SHARES.items()})
        self._reads[WHOLE_GENOME] = True

    def as_sequenced(self, sample_id: str, calls: pd.DataFrame) -> pd.DataFrame:
        """The true calls that the sample's assay reads, with its artefacts, in genome order."""
        donor = self._donor_of[sample_id]
        if (panel := self._donors.panel[donor]) != WHOLE_GENOME:
            is_read = self._reads[panel].to_numpy()[calls.gene]
            calls = calls[is_read & (calls.sector == SECTORS.index("exonic"))]
        calls = pd.concat([self._artefacts[self._carries.loc[donor].to_numpy()], calls])
        return calls.drop_duplicates(["chrom", "position"]).sort_values(["chrom", "position"])

    def sheet_columns(self) -> dict[str, np.ndarray]:
        return {name: own[self._donor_of].to_numpy() for name, own in self._donors.items()}

    def write(self, output: Output, mutated: pd.DataFrame) -> dict[str, Any]:
        """Writes the panels and the truth. `mutated` says which donor has which driver mutated."""
        artefacts = {
            "symbol": self._symbols[self._artefacts.gene].to_numpy(),
            "evidence": ARTEFACTS,
            "n_carriers": self._carries.sum().to_numpy(),
        }
        output.frame("truth/artefacts.csv", artefacts)
        is_profiled = self._reads.loc[mutated.columns, self._donors.panel[mutated.index]].T
        counts = {
            "symbol": self._symbols[mutated.columns],
            "n_profiled": is_profiled.sum(),
            "n_mutated": (mutated & is_profiled.to_numpy()).sum(),
        }
        output.frame("truth/profiled_drivers.csv", counts)
        return {"panels": [self._write_panel(output, name) for name in GENE_SHARES]}

    def _write_panel(self, output: Output, name: str) -> str:
        """As cBioPortal's file of a gene panel."""
        listed = "\t".join(self._symbols[self._reads[name]])
        text = f"stable_id: {name}\ndescription: Simulated\ngene_list: {listed}\n"
        return output.text(f"genomes/data_gene_panel_{name}.txt", text)


def _artefact_calls(
    random: np.random.Generator, annotation: Annotation, genes: pd.DataFrame
) -> pd.DataFrame:
    """A call for each of `ARTEFACTS`, each in a gene of its own that is no cancer gene."""
    kinds = np.array(ARTEFACTS)
    hosts = random.choice(np.flatnonzero(~genes.is_cancer_gene), len(kinds), replace=False)
    exons = EXONS_PER_GENE * hosts + random.integers(EXONS_PER_GENE, size=len(hosts))
    middles = (annotation.exons.start[exons] + annotation.exons.end[exons]) // 2
    alt_reads = np.where(kinds == "fraction", FAINT_ALT_READS, ALT_READS)
    calls = coding_calls(random, annotation, middles, is_insertion=kinds == "indel")
    return calls.assign(ref_reads=DEPTH - alt_reads, alt_reads=alt_reads)
