"""The true and the false dependencies planted in a simulated screen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.cell_lines import (
    Omics,
    add_passenger_mutations,
    background_omics,
    noise,
)
from oncomart.warehouse.simulate.scenario import Scenario, chosen, weighted_order

# Share of the screened genes of each kind; the rest are neutral.
SELECTIVE = {
    "mutation": 0.03,
    "expression": 0.04,
    "copy_number": 0.02,
    "lineage": 0.04,
    "module": 0.04,
}
ARTEFACTS = {"confounder": 0.02, "off_target": 0.12}
CONTROLS = {"common_essential": 0.10, "nonessential": 0.12}
GENES_PER_MODULE = 4
SENSITIVE_SHARE = 0.2
# Cancer genes are this much likelier, in log odds, to be a selective dependency.
CANCER_LOG_ODDS = 1.5


@dataclass(frozen=True)
class Screen:
    """Screened genes with their kind and driver, and matrices of those genes x lines."""

    genes: pd.DataFrame
    biology: np.ndarray
    """What losing the gene really does, and so what another dataset sees too."""
    artefact: np.ndarray
    """What only the primary screen sees."""
    omics: Omics


def plant_dependencies(scenario: Scenario, genes: pd.DataFrame, lines: pd.DataFrame) -> Screen:
    """Chooses the screened genes and gives each its profile and the omics that explain it."""
    random = scenario.random("dependencies")
    screened = _assign_kinds(scenario, genes)
    shape = (len(screened), len(lines))
    screen = Screen(
        genes=screened,
        biology=np.zeros(shape, dtype=np.float32),
        artefact=np.zeros(shape, dtype=np.float32),
        omics=background_omics(scenario, genes, lines),
    )
    essential = _rows(screen, "common_essential")
    screen.biology[essential] = -1
    screen.omics.expression[screened.coding_row[screened.kind == "nonessential"]] = 0
    if scenario.signal:
        screen.biology[essential] += noise(random, 0.2, (len(essential), 1))
        screen.biology[essential] += noise(random, 0.15, (len(essential), len(lines)))
        neutral = _rows(screen, "neutral")
        screen.biology[neutral] += noise(random, 0.05, (len(neutral), 1))
        screen.biology[neutral] += noise(random, 0.06, (len(neutral), len(lines)))
        _plant_biomarkers(random, screen, genes)
        _plant_groups(random, screen, lines)
        _plant_confounders(screen, lines)
        _plant_off_targets(random, screen)
    add_passenger_mutations(random, screen.omics.hotspot, scenario.sizes.hotspot_genes)
    add_passenger_mutations(random, screen.omics.damaging, scenario.sizes.damaging_genes)
    return screen


def _assign_kinds(scenario: Scenario, genes: pd.DataFrame) -> pd.DataFrame:
    random, count = scenario.random("kinds"), scenario.sizes.screened_genes
    screened = genes[chosen(random, len(genes), count)].reset_index(names="coding_row")

    def kinds(shares: dict[str, float]) -> np.ndarray:
        return np.repeat(list(shares), [round(share * count) for share in shares.values()])

    selective = random.permutation(kinds(SELECTIVE)) if scenario.signal else np.array([], str)
    others = kinds(CONTROLS | ARTEFACTS if scenario.signal else CONTROLS)
    order = weighted_order(random, CANCER_LOG_ODDS * screened.is_cancer_gene.to_numpy())
    kind = np.full(count, "neutral", dtype=object)
    kind[order[: len(selective)]] = selective
    kind[random.choice(order[len(selective) :], len(others), replace=False)] = others
    return screened.assign(kind=kind, driver="", is_unexpressed=kind == "nonessential")


def _rows(screen: Screen, *kinds: str) -> np.ndarray:
    return np.flatnonzero(screen.genes.kind.isin(kinds))


def _depletion(random: np.random.Generator, sensitivity: np.ndarray) -> np.ndarray:
    return -random.uniform(0.9, 1.4) * sensitivity * random.normal(1, 0.12, len(sensitivity))


def _sensitive_lines(random: np.random.Generator, screen: Screen) -> np.ndarray:
    lines = screen.biology.shape[1]
    return chosen(random, lines, round(SENSITIVE_SHARE * lines))


def _plant_biomarkers(random: np.random.Generator, screen: Screen, genes: pd.DataFrame) -> None:
    """Half are driven by the gene's own feature, as oncogenes are, and half by a partner's."""
    omics = screen.omics
    taken = screen.genes.coding_row[screen.genes.kind != "neutral"]
    partners = iter(random.permutation(np.setdiff1d(genes.index, taken)))
    for kind in ("mutation", "expression", "copy_number"):
        for number, row in enumerate(_rows(screen, kind)):
            is_own = number % 2 == 0
            driver = screen.genes.coding_row[row] if is_own else next(partners)
            sensitive = _sensitive_lines(random, screen)
            if kind == "mutation":
                (omics.hotspot if is_own else omics.damaging)[driver] = sensitive
            elif kind == "expression":
                omics.expression[driver] += 4 * sensitive
            else:
                omics.copy_number[driver] += 0.8 * sensitive
            screen.biology[row] = _depletion(random, sensitive)
            screen.genes.loc[row, "driver"] = genes.symbol[driver]


def _plant_groups(random: np.random.Generator, screen: Screen, lines: pd.DataFrame) -> None:
    """Lineage dependencies, and modules of genes that the same lines need for no visible reason."""
    lineages = sorted(set(lines.lineage))
    for number, row in enumerate(_rows(screen, "lineage")):
        lineage = lineages[number % len(lineages)]
        screen.biology[row] = _depletion(random, (lines.lineage == lineage).to_numpy())
        screen.genes.loc[row, "driver"] = lineage
    members = _rows(screen, "module")
    modules = np.array_split(members, max(1, len(members) // GENES_PER_MODULE))
    for number, rows in enumerate(modules, start=1):
        sensitive = _sensitive_lines(random, screen)
        for row in rows:
            screen.biology[row] = _depletion(random, sensitive)
        screen.genes.loc[rows, "driver"] = f"module {number}"


def _plant_confounders(screen: Screen, lines: pd.DataFrame) -> None:
    rows = _rows(screen, "confounder")
    quality, growth = rows[::2], rows[1::2]
    screen.biology[rows] = -0.4
    screen.artefact[quality] = 0.35 * (lines.nnmd - lines.nnmd.mean()) / lines.nnmd.std()
    screen.artefact[growth] = np.where(lines.growth == "Suspension", -0.6, 0.2)
    screen.genes.loc[quality, "driver"] = "screen quality"
    screen.genes.loc[growth, "driver"] = "growth pattern"


def _plant_off_targets(random: np.random.Generator, screen: Screen) -> None:
    """Each is a true dependency's profile with the lines shuffled.

    Variance and skew then cannot tell false from true: only the independent evidence can.
    """
    rows = _rows(screen, "off_target")
    templates = np.resize(random.permutation(_rows(screen, *SELECTIVE)), len(rows))
    screen.artefact[rows] = random.permuted(screen.biology[templates], axis=1)
    unexpressed = rows[np.arange(len(rows)) % 3 != 0]
    screen.omics.expression[screen.genes.coding_row[unexpressed]] = 0
    screen.genes.loc[unexpressed, "is_unexpressed"] = True


def related_pairs(scenario: Scenario, screen: Screen, genes: pd.DataFrame) -> pd.DataFrame:
    """Each gene's planted partner, among two that have nothing to do with it."""
    targets = screen.genes.label.repeat(2)
    random = scenario.random("related")
    decoys = pd.DataFrame(
        {"target": targets, "partner": random.choice(genes.label.to_numpy(), len(targets))}
    )
    drivers = screen.genes.driver.map(genes.set_index("symbol").label)
    planted = pd.DataFrame({"target": screen.genes.label, "partner": drivers}).dropna()
    pairs = pd.concat([planted, decoys]).query("target != partner")
    return pairs.drop_duplicates().sort_values(["target", "partner"])
