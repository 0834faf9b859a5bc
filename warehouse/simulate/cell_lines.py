"""Invented cell lines, their replicates, and their expression, copy number and mutations."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.scenario import Scenario, chosen, numbered

LINEAGES = (
    *("Lung", "Skin", "Breast", "Bowel", "Lymphoid", "Pancreas", "Myeloid", "Kidney"),
    *("Liver", "Bone", "Uterus", "Prostate", "Thyroid", "Cervix", "Pleura", "Eye"),
)
# One line in this many comes from the same patient as the line before it.
SHARED_PATIENT_EVERY = 20


@dataclass(frozen=True)
class Omics:
    """Matrices of coding genes x lines."""

    expression: np.ndarray
    copy_number: np.ndarray
    hotspot: np.ndarray
    damaging: np.ndarray


def invent_lines(scenario: Scenario) -> pd.DataFrame:
    """One row per cell line."""
    sizes, random = scenario.sizes, scenario.random("lines")
    count = sizes.lines
    patient = np.cumsum((np.arange(count) + 1) % SHARED_PATIENT_EVERY != 0)
    lineage = np.array(LINEAGES[: sizes.lineages])[random.permutation(count + 1) % sizes.lineages]
    lines = pd.DataFrame(
        {
            "model_id": numbered("ACH-9{:05d}", count),
            "sanger_id": numbered("SIDM9{:04d}", count),
            "screen_id": numbered("SC-9{:05d}", count),
            "condition_id": numbered("MC-9{:05d}-simu", count),
            "name": numbered("SIMLINE{:04d}", count),
            "patient_id": [f"PT-sim{number:04d}" for number in patient],
            "lineage": lineage[patient],
            "growth": np.where(chosen(random, count, count // 4), "Suspension", "Adherent"),
            "nnmd": random.normal(-6, 1.2, count).round(3),
            "cas_activity": random.uniform(50, 99, count).round(1),
            "in_second_crispr": chosen(random, count, sizes.second_crispr_lines),
            "in_rnai": chosen(random, count, sizes.rnai_lines),
        }
    )
    lines["ccle_name"] = lines["name"] + "_" + lines.lineage.str.upper()
    return lines


def invent_replicates(scenario: Scenario, lines: pd.DataFrame) -> pd.DataFrame:
    """Two good replicates per line; some lines have a third, and half of those fail QC."""
    extra = scenario.sizes.replicates - 2 * len(lines)
    thirds = scenario.random("replicates").choice(len(lines), extra, replace=False)
    line = np.concatenate([np.arange(len(lines)), np.arange(len(lines)), thirds])
    replicates = lines.iloc[line].reset_index(names="line")
    replicates["letter"] = np.repeat(["A", "B", "C"], [len(lines), len(lines), extra])
    replicates["passes_qc"] = replicates.index < len(line) - extra // 2
    replicates["replicate_id"] = replicates["name"] + "-Cas9_Rep" + replicates.letter + "_Avana-3"
    return replicates.sort_values("replicate_id", ignore_index=True)


def noise(random: np.random.Generator, spread: float, shape: tuple[int, ...]) -> np.ndarray:
    """Gaussian noise in single precision, which halves the memory of the big matrices."""
    return random.standard_normal(shape, dtype=np.float32) * np.float32(spread)


def background_omics(scenario: Scenario, genes: pd.DataFrame, lines: pd.DataFrame) -> Omics:
    """Omics before anything is planted: lineages shape expression, and arms copy number."""
    random = scenario.random("omics")
    shape = (len(genes), len(lines))
    lineage, lineages = pd.factorize(lines.lineage)
    arm, arms = pd.factorize(genes.chrom + genes.arm)

    expression = noise(random, 0.8, shape)
    expression += noise(random, 0.3, (len(genes), len(lineages)))[:, lineage]
    expression += random.uniform(3, 7, (len(genes), 1)).astype(np.float32)
    copy_number = 1 + noise(random, 0.06, shape) + noise(random, 0.1, (len(arms), len(lines)))[arm]
    return Omics(
        expression=np.maximum(expression, 0.1, out=expression),
        copy_number=copy_number,
        hotspot=np.zeros(shape, dtype=np.int8),
        damaging=np.zeros(shape, dtype=np.int8),
    )


def add_passenger_mutations(random: np.random.Generator, matrix: np.ndarray, genes: int) -> None:
    """Mutates further genes until `genes` have a mutation.

    Every line gets one too, since a long mutation file cannot name a line that has none.
    """
    mutated = matrix.any(axis=1)
    wanted = max(1, genes - int(mutated.sum()))
    passengers = random.choice(np.flatnonzero(~mutated), wanted, replace=False)
    lines = matrix.shape[1]
    matrix[passengers] = random.random((wanted, lines), dtype=np.float32) < 0.03
    matrix[passengers, random.integers(lines, size=wanted)] = 1
    bare = np.flatnonzero(~matrix.any(axis=0))
    matrix[random.choice(passengers, len(bare)), bare] = 1
