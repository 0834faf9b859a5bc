"""What the screens measure of the planted dependencies: guides, gene effects and RNAi."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.cell_lines import noise
from oncomart.warehouse.simulate.dependencies import Screen
from oncomart.warehouse.simulate.scenario import Scenario, chosen

GUIDES_PER_GENE = 4
GUIDE_LENGTH = 20
PRIMARY_NOISE, SECOND_CRISPR_NOISE, RNAI_NOISE, REPLICATE_NOISE = 0.1, 0.14, 0.14, 0.25
# RNAi lowers a gene's dose and does not remove it.
RNAI_STRENGTH = 0.65


def invent_guides(scenario: Scenario, screen: Screen) -> pd.DataFrame:
    """One row per guide: four for each gene, a fifth for some, and half of those unused.

    One or two guides of an off-target gene carry the whole false profile. Most of them align in
    several places, but so do a few sound guides.
    """
    random, count, genes = scenario.random("guides"), scenario.sizes.guides, len(screen.genes)
    extra = count - GUIDES_PER_GENE * genes
    row = np.concatenate([np.tile(np.arange(genes), GUIDES_PER_GENE), random.permutation(genes)])
    row, rank = row[:count], np.arange(count) // genes
    letters = np.frombuffer(b"ACGT", np.uint8)[random.integers(4, size=(count, GUIDE_LENGTH))]

    in_off_target_gene = (screen.genes.kind == "off_target").to_numpy()[row]
    culprits = random.integers(1, 3, genes)[row]
    is_off_target = in_off_target_gene & (rank < culprits)
    is_multi = random.random(count) < np.where(is_off_target, 0.8, 0.04)
    bystanders = random.choice(np.flatnonzero(screen.genes.kind == "neutral"), count)
    guides = pd.DataFrame(
        {
            "guide": letters.view(f"S{GUIDE_LENGTH}").ravel().astype(str),
            "row": row,
            "offset": 100 * (rank + 1),
            "is_used": np.arange(count) < count - extra // 2,
            "is_off_target": is_off_target,
            "n_alignments": np.where(is_multi, random.integers(2, 7, count), 1),
            "other_row": np.where(
                is_off_target & is_multi & (random.random(count) < 0.2), bystanders, -1
            ),
            "efficacy": random.uniform(0.8, 1.2, count),
            "artefact_share": np.where(
                in_off_target_gene, is_off_target * GUIDES_PER_GENE / culprits, 1
            ),
            "bias": random.normal(0, 0.05, count),
        }
    )
    return guides.sort_values("guide", ignore_index=True)


def guide_alignments(screen: Screen, guides: pd.DataFrame) -> pd.DataFrame:
    """One row per alignment of a guide within a gene."""
    elsewhere = guides[guides.other_row >= 0]
    rows = pd.concat([guides, elsewhere.assign(row=elsewhere.other_row)], ignore_index=True)
    gene = screen.genes.iloc[rows.row].reset_index()
    rows["gene"] = gene.label
    rows["alignment"] = "chr" + gene.chrom + "_" + (gene.start + rows.offset).astype(str) + "_+"
    return rows.sort_values(["guide", "gene"])


def fold_changes(
    scenario: Scenario, screen: Screen, guides: pd.DataFrame, replicates: pd.DataFrame
) -> Callable[[slice], np.ndarray]:
    """Makes the guides x replicates matrix block by block, in order: it is too big to hold.

    Blocks may be cut anywhere. Unused guides have a stream of their own, so the other guides'
    values are the same in a layout that leaves them out.
    """
    streams = {True: scenario.random("used guides"), False: scenario.random("unused guides")}

    def block_of(rows: slice) -> np.ndarray:
        block = guides.iloc[rows]
        efficacy, share, bias = (
            block[["efficacy", "artefact_share", "bias"]].to_numpy().T[..., None]
        )
        profile = efficacy * screen.biology[block.row] + share * screen.artefact[block.row] + bias
        values = profile[:, replicates.line] * replicates.passes_qc.to_numpy()
        for is_used, random in streams.items():
            mask = (block.is_used == is_used).to_numpy()
            values[mask] += random.normal(0, REPLICATE_NOISE, (mask.sum(), len(replicates)))
        return values

    return block_of


def primary_effects(scenario: Scenario, screen: Screen) -> np.ndarray:
    """Genes x lines."""
    error = noise(scenario.random("primary"), PRIMARY_NOISE, screen.biology.shape)
    return screen.biology + screen.artefact + error


def second_crispr_effects(scenario: Scenario, screen: Screen, lines: pd.DataFrame) -> np.ndarray:
    """Genes x the lines that another library screened."""
    biology = screen.biology[:, lines.in_second_crispr]
    return biology + noise(scenario.random("second"), SECOND_CRISPR_NOISE, biology.shape)


def rnai_effects(scenario: Scenario, screen: Screen, lines: pd.DataFrame) -> np.ndarray:
    """Genes x the RNAi lines, 30% missing: most in one block, as when studies are combined."""
    random, biology = scenario.random("rnai"), screen.biology[:, lines.in_rnai]
    effects = RNAI_STRENGTH * biology + noise(random, RNAI_NOISE, biology.shape)
    genes, count = effects.shape
    left_out, small_study = (
        chosen(random, genes, genes * 7 // 10),
        chosen(random, count, count * 2 // 5),
    )
    effects[np.ix_(left_out, small_study)] = np.nan
    effects[random.random(effects.shape, dtype=np.float32) < 0.028] = np.nan
    return effects
