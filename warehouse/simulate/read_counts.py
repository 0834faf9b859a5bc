"""A lab's own screens as read counts, grown from planted effects by a model of cell division."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.drug_screen import (
    CELLS_PER_GUIDE,
    GUIDES_PER_GENE,
    READS_PER_GUIDE,
    write_drug_screen,
)
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, numbered

N_LINES, N_REPLICATES, N_CONTROL_GUIDES = 6, 3, 200
AMPLICON_GENES, AMPLICON_COPIES, AMPLICON_EFFECT = 20, 6, -0.7


@dataclass(frozen=True)
class Counts:
    table: pd.DataFrame
    samples: pd.DataFrame
    """The sheet, with each sample's `true_line`."""
    guides: pd.DataFrame
    """The library, with each guide's `efficacy`."""
    effects: pd.DataFrame
    """A row per line and gene: `kind`, `effect`, `is_control` and `is_amplified`."""


def grow_counts(scenario: Scenario, genes: pd.DataFrame, n_lines: int = N_LINES) -> Counts:
    """`genes` are in genome order. The first two lines' last replicates change places."""
    random, n = scenario.random("read counts"), len(genes)
    lines = numbered("SIMLAB{:02d}", n_lines)
    kinds = random.choice(["essential", "selective", "neutral"], n, p=[0.12, 0.04, 0.84])
    is_control = (kinds != "selective") & (
        random.random(n) < np.where(kinds == "neutral", 0.3, 0.5)
    )
    needs = (kinds == "selective") & (random.random((n_lines, n)) < 0.2) & scenario.signal
    effects = np.where(needs | (kinds == "essential"), random.normal(-1, 0.15, n), 0)
    amplified = np.zeros((n_lines, n), bool)
    chroms = genes["chrom"].to_numpy()
    room = np.flatnonzero(chroms[:-AMPLICON_GENES] == chroms[AMPLICON_GENES:])
    for own, first in zip(amplified, random.choice(room, n_lines), strict=True):
        own[first : first + AMPLICON_GENES] = scenario.signal

    gene = np.repeat(np.arange(n), GUIDES_PER_GENE)
    efficacy = random.beta(12, 1, len(gene))
    dead = random.choice(n, n // 10, replace=False)
    efficacy[dead * GUIDES_PER_GENE] = 0
    second_target = -random.exponential(0.4, len(gene)) * (random.random(len(gene)) < 0.02)
    plasmid = random.lognormal(0, 0.6, len(gene) + N_CONTROL_GUIDES)

    def sequence(cells: np.ndarray) -> np.ndarray:
        return random.poisson(cells / cells.mean() * READS_PER_GUIDE * random.uniform(0.6, 1.4))

    reads, sheet = {"plasmid": sequence(plasmid)}, [("plasmid", "pDNA", 0, "pDNA")]
    for line, own, extra in zip(lines, effects, amplified, strict=True):
        doublings = random.uniform(2.5, 4)
        cut = 2 ** (doublings * (own + AMPLICON_EFFECT * extra))[gene]
        growth = (1 - efficacy + efficacy * cut) * 2 ** (doublings * second_target)
        growth = np.append(growth, np.ones(N_CONTROL_GUIDES))
        for name in numbered(f"{line}_R{{}}", N_REPLICATES):
            reads[name] = sequence(random.gamma(plasmid * CELLS_PER_GUIDE) * growth)
            sheet.append((name, line, 14, line))
    samples = pd.DataFrame(sheet, columns=["sample", "cell_line", "days", "true_line"])
    if n_lines > 1 and scenario.signal:
        pair = [N_REPLICATES, 2 * N_REPLICATES]
        first, second = samples["sample"][pair]
        reads[first], reads[second] = reads[second], reads[first]
        samples.loc[pair, "true_line"] = lines[[1, 0]]

    symbols = genes["symbol"].to_numpy(object)
    guides = pd.DataFrame({"gene": symbols[gene], "chrom": chroms[gene], "efficacy": efficacy})
    guides["position"] = genes["start"].to_numpy()[gene]
    guides.insert(0, "sgRNA", guides["gene"] + "_" + (guides.index % GUIDES_PER_GENE).astype(str))
    labels = {
        "sgRNA": [*guides["sgRNA"], *numbered("NTC_{}", N_CONTROL_GUIDES)],
        "gene": [*guides["gene"], *["Non-Targeting"] * N_CONTROL_GUIDES],
    }
    truth = {
        "model_id": np.repeat(lines, n),
        "gene_id": np.tile(genes["gene_id"], n_lines),
        "symbol": np.tile(symbols, n_lines),
        "kind": np.tile(kinds, n_lines),
        "is_control": np.tile(is_control, n_lines),
        "effect": effects.ravel().round(4),
        "is_amplified": amplified.ravel(),
    }
    return Counts(pd.DataFrame(labels | reads), samples, guides, pd.DataFrame(truth))


def write_read_counts(output: Output, scenario: Scenario, genes: pd.DataFrame) -> dict[str, Any]:
    """The manifest's `screens` section. Only the first half of the lines have copy numbers."""
    counts = grow_counts(scenario, genes)
    truth = counts.effects
    output.frame("truth/count_effects.tsv", truth)
    output.frame("truth/count_guides.tsv", counts.guides)
    output.frame("truth/count_samples.tsv", counts.samples)
    entry = {
        "path": output.frame("screens/counts.tsv", counts.table),
        "samples": output.frame("screens/samples.tsv", counts.samples.drop(columns="true_line")),
        "library": output.frame("screens/library.tsv", counts.guides.drop(columns="efficacy")),
    }
    amplified = truth.pivot(index="model_id", columns="symbol", values="is_amplified")
    amplified = amplified[: N_LINES // 2].rename_axis("ModelID")
    copies = scenario.random("copies").normal(1, 0.05, amplified.shape)
    copies = (AMPLICON_COPIES**amplified * copies).round(3).reset_index()
    section = {
        "read_counts": [entry, write_drug_screen(output, scenario, counts.guides, truth)],
        "copy_number": output.frame("screens/OmicsCNGene.csv", copies),
    }
    for role, kind in (("common_essentials", "essential"), ("nonessentials", "neutral")):
        listed = truth["symbol"][truth["is_control"] & (truth["kind"] == kind)].unique()
        section[role] = output.frame(f"screens/{role}.csv", {"gene": listed})
    return section
