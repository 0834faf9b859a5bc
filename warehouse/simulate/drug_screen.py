"""A screen with a vehicle arm and a drug arm, in which the drug slows growth."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, numbered

LINE, VEHICLE, DRUG, REPLICATES, DAYS = "SIMLAB07", "DMSO", "simulinib", "ABC", 14
DOUBLINGS, RELATIVE_GROWTH = 3.5, 0.6
# The planted genes are at most this share of the library.
N_SENSITISERS, N_PROTECTORS, MOST_PLANTED = 30, 15, 0.1
GUIDES_PER_GENE, READS_PER_GUIDE, CELLS_PER_GUIDE = 4, 400, 60
GENE_SETS, N_GENE_SETS, GENES_PER_SET = "screens/gene_sets.gmt", 40, 25


@dataclass(frozen=True)
class DrugScreen:
    reads: pd.DataFrame
    """A column for each sample, and a row for each guide."""
    samples: pd.DataFrame
    differences: np.ndarray
    """For each gene, the log2 change that the drug brings beyond slowing its cells."""


def grow_drug_screen(
    scenario: Scenario, effects: np.ndarray, gene: np.ndarray, efficacy: np.ndarray
) -> DrugScreen:
    """`effects` are the genes' without the drug. A control guide has an `efficacy` of 0.

    Each replicate is one infection that is split between the arms, so its two samples are a pair.
    """
    random, differences = scenario.random("drug screen"), np.zeros(len(effects))
    signs = np.repeat([-1, 1], [N_SENSITISERS, N_PROTECTORS])
    signs = random.permutation(signs)[: int(MOST_PLANTED * len(effects))]
    planted = random.choice(len(effects), len(signs), replace=False)
    differences[planted] = signs * random.uniform(0.8, 2.5, len(signs)) * scenario.signal
    lfcs = {
        VEHICLE: DOUBLINGS * effects,
        DRUG: DOUBLINGS * RELATIVE_GROWTH * effects + differences,
    }

    def sequence(cells: np.ndarray) -> np.ndarray:
        return random.poisson(cells / cells.mean() * READS_PER_GUIDE * random.uniform(0.6, 1.4))

    start = random.lognormal(0, 0.6, len(gene))
    reads, sheet = {f"{LINE}_T0": sequence(start)}, [(f"{LINE}_T0", LINE, 0, "")]
    for replicate in REPLICATES:
        infected = random.gamma(start * CELLS_PER_GUIDE)
        for arm, lfc in lfcs.items():
            name = f"{LINE}_T{DAYS}{replicate}_{arm}"
            growth = 1 - efficacy + efficacy * 2 ** lfc[gene]
            reads[name] = sequence(random.gamma(infected * growth))
            sheet.append((name, LINE, DAYS, arm))
    samples = pd.DataFrame(sheet, columns=["sample", "cell_line", "days", "condition"])
    return DrugScreen(pd.DataFrame(reads), samples, differences)


def write_drug_screen(
    output: Output, scenario: Scenario, guides: pd.DataFrame, truth: pd.DataFrame
) -> dict[str, str]:
    """A further line in the library of `guides`, which needs the essential genes of `truth`."""
    genes = truth.drop_duplicates("gene_id").reset_index(drop=True)
    effects = genes["effect"].where(genes["kind"] == "essential", 0).to_numpy()
    gene = pd.Index(genes["symbol"]).get_indexer(guides["gene"])
    screen = grow_drug_screen(scenario, effects, gene, guides["efficacy"].to_numpy())
    genes = genes[["gene_id", "symbol"]].assign(effect=effects, difference=screen.differences)
    output.frame("truth/contrasts.tsv", genes.round(4))
    _write_gene_sets(output, scenario, genes)
    table = pd.concat([guides[["sgRNA", "gene"]], screen.reads], axis=1)
    return {
        "path": output.frame("screens/drug/counts.tsv", table),
        "samples": output.frame("screens/drug/samples.tsv", screen.samples),
    }


def write_drug_screen_beside(
    output: Output, scenario: Scenario, screened: pd.DataFrame
) -> dict[str, str]:
    """The same in a library of its own, for the genes that the public screens have."""
    guides = pd.DataFrame({"gene": screened["symbol"].repeat(GUIDES_PER_GENE).to_numpy()})
    guides["sgRNA"] = guides["gene"] + "_" + (guides.index % GUIDES_PER_GENE).astype(str)
    guides["efficacy"] = scenario.random("drug screen's guides").beta(12, 1, len(guides))
    kinds = np.where(screened["kind"] == "common_essential", "essential", "neutral")
    return write_drug_screen(output, scenario, guides, screened.assign(kind=kinds, effect=-1.0))


def _write_gene_sets(output: Output, scenario: Scenario, genes: pd.DataFrame) -> None:
    """Random sets, and one in which half of the genes sensitise."""
    random, symbols = scenario.random("gene sets"), genes["symbol"].to_numpy(object)
    sets = {
        name: random.choice(symbols, GENES_PER_SET, replace=False)
        for name in numbered("Random set {:02d}", N_GENE_SETS)
    }
    planted = symbols[genes["difference"] < 0][: GENES_PER_SET // 2]
    sets[f"Response to {DRUG}"] = np.append(planted, random.choice(symbols, GENES_PER_SET // 2))
    lines = ("\t".join([name, "simulated", *members]) + "\n" for name, members in sets.items())
    output.text(GENE_SETS, "".join(lines))
