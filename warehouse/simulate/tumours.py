"""Invented tumours and their somatic calls.

Subtypes differ only in where some of their calls fall. Burden, the share of each sector, the
drivers and the kinds of mutation are drawn without looking at the subtype.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.genome import (
    AUTOSOMES,
    EXONS_PER_GENE,
    LENGTHS,
    OFFSETS,
    SECTORS,
    Annotation,
    locate,
)
from oncomart.warehouse.simulate.scenario import Scenario, chosen, numbered

UNTRAINED_SUBTYPE = "Sim-Untrained"
WINDOW_SIZE = 50_000
# Seven subtypes' windows then fit in the study's top 50.
WINDOWS_PER_SUBTYPE = 7
MIN_BASES_IN_WINDOW = 300
SECOND_SAMPLE_SHARE, UNLABELLED_SHARE = 0.05, 0.05
# A donor's samples draw from one pool this much larger than either, so they share most calls.
POOL_FACTOR = 1.4
INDEL_SHARE, SILENT_SHARE, FAILED_SHARE, COMMON_SHARE = 0.08, 0.25, 0.03, 0.01
# The share of donors, of every subtype, in whom each of a role's drivers is mutated.
DRIVER_SHARES = (0.4, 0.25, 0.15)
# An index into "ACGT-".
NO_BASE = 4


@dataclass(frozen=True)
class Window:
    """A window with extra calls in one subtype, and its coordinates that lie in the sector."""

    subtype: str
    start: int
    bases: np.ndarray


def subtype_names(scenario: Scenario) -> list[str]:
    """The subtypes that the manifest asks to model."""
    return [f"Sim-{chr(ord('A') + number)}" for number in range(scenario.sizes.subtypes)]


def invent_samples(scenario: Scenario) -> pd.DataFrame:
    """One row per tumour sample, in donor order."""
    sizes, random = scenario.sizes, scenario.random("samples")
    repeats = round(SECOND_SAMPLE_SHARE * sizes.tumours)
    donors = sizes.tumours - repeats
    trained = donors - sizes.untrained_tumours
    subtype = [*np.resize(subtype_names(scenario), trained)]
    subtype += [UNTRAINED_SUBTYPE] * sizes.untrained_tumours
    unlabelled = round(UNLABELLED_SHARE * sizes.tumours)
    twice = unlabelled + random.choice(trained - unlabelled, repeats, replace=False)
    donor = np.concatenate([np.arange(donors), twice])
    burden = random.lognormal(0, 0.3, donors)[donor]
    samples = pd.DataFrame(
        {
            "donor_id": random.permutation(numbered("SIMDONOR{:04d}", donors))[donor],
            "subtype": np.array(subtype)[donor],
            "is_labelled": donor >= unlabelled,
            "n_calls": random.multinomial(sizes.calls, burden / burden.sum()),
        }
    ).sort_values("donor_id", kind="stable", ignore_index=True)
    samples.insert(0, "sample_id", numbered("SIMTUMOUR{:04d}", len(samples)))
    return samples


def choose_windows(scenario: Scenario, annotation: Annotation, subtypes: list[str]) -> list[Window]:
    """Each subtype's own windows, on autosomes and away from their ends."""
    random, sector = scenario.random("windows"), SECTORS.index(scenario.signal_sector)
    wanted = np.repeat(subtypes, WINDOWS_PER_SUBTYPE if scenario.signal else 0)
    windows: dict[int, Window] = {}
    while len(windows) < len(wanted):
        chrom = random.integers(AUTOSOMES)
        number = random.integers(1, LENGTHS[chrom] // WINDOW_SIZE - 1)
        start = int(OFFSETS[chrom] + WINDOW_SIZE * number)
        bases = np.arange(start, start + WINDOW_SIZE)
        bases = bases[annotation.sector(bases) == sector]
        if len(bases) >= MIN_BASES_IN_WINDOW and start not in windows:
            windows[start] = Window(str(wanted[len(windows)]), start, bases)
    return list(windows.values())


def choose_drivers(scenario: Scenario, genes: pd.DataFrame) -> pd.DataFrame:
    """A few cancer genes of each role, with the `share` of donors that they are mutated in."""
    cancer_genes = genes[genes.is_cancer_gene].sample(
        frac=1, random_state=scenario.random("drivers")
    )
    drivers = cancer_genes.groupby("role").head(len(DRIVER_SHARES) if scenario.signal else 0)
    return drivers.assign(share=np.take(DRIVER_SHARES, drivers.groupby("role").cumcount()))


def draw_calls(
    scenario: Scenario,
    annotation: Annotation,
    samples: pd.DataFrame,
    windows: list[Window],
    drivers: pd.DataFrame,
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each sample's ID and calls, in genome order."""
    random, selection = scenario.random("calls"), scenario.random("driver calls")
    # Noise grows with the root of the burden, so this is about as hard to find at any size.
    planted_share = min(0.25, 2.5 / np.sqrt(samples.n_calls.mean()))
    for _, donor in samples.groupby("donor_id"):
        size = round(POOL_FACTOR * donor.n_calls.max())
        own = [window.bases for window in windows if window.subtype == donor.subtype.iloc[0]]
        planted = [
            random.choice(bases, min(len(bases), count), replace=False)
            for bases, count in zip(
                own,
                random.poisson(planted_share * size / WINDOWS_PER_SUBTYPE, len(own)),
                strict=True,
            )
        ]
        background = random.integers(OFFSETS[-1], size=size - sum(map(len, planted)))
        pool = _describe(random, annotation, np.unique(np.concatenate([background, *planted])))
        selected = _driver_calls(selection, annotation, drivers)
        for sample_id, count in zip(donor.sample_id, donor.n_calls, strict=True):
            calls = pool[chosen(random, len(pool), count)]
            # In the place of as many other calls, so that the burden stays as it was drawn.
            others = calls.iloc[selection.permutation(count)]
            calls = pd.concat([selected, others]).drop_duplicates(["chrom", "position"])
            calls = calls.head(count).sort_values(["chrom", "position"])
            depth = 20 + random.poisson(30, count)
            alt_reads = 3 + random.binomial(depth - 3, 0.3)
            yield sample_id, calls.assign(ref_reads=depth - alt_reads, alt_reads=alt_reads)


def _driver_calls(
    random: np.random.Generator, annotation: Annotation, drivers: pd.DataFrame
) -> pd.DataFrame:
    """One donor's: a substitution at an oncogene's hotspot, an insertion in a tumour suppressor."""
    hit = drivers[random.random(len(drivers)) < drivers.share]
    is_oncogene = (hit.role == "oncogene").to_numpy()
    exons = EXONS_PER_GENE * hit.index + np.where(
        is_oncogene, 3, random.integers(EXONS_PER_GENE, size=len(hit))
    )
    start, end = annotation.exons.start[exons], annotation.exons.end[exons]
    coordinates = np.where(is_oncogene, (start + end) // 2, random.integers(start, end))
    return coding_calls(random, annotation, coordinates, is_insertion=~is_oncogene)


def coding_calls(
    random: np.random.Generator,
    annotation: Annotation,
    coordinates: np.ndarray,
    is_insertion: np.ndarray,
) -> pd.DataFrame:
    """Missense calls and frameshifts that pass every filter. A place always has the same allele."""
    base = _base_at(coordinates)
    return _describe(random, annotation, coordinates).assign(
        ref=np.where(is_insertion, NO_BASE, base),
        alt=(base + 1) % 4,
        anchor=base,
        is_silent=False,
        is_failed=False,
        is_common=False,
        is_kept=True,
    )


def _base_at(coordinates: np.ndarray) -> np.ndarray:
    """A genome sequence without storing one: tumours agree on the base at each place."""
    return (pd.util.hash_array(coordinates) % 4).astype(np.int8)


def _describe(
    random: np.random.Generator, annotation: Annotation, coordinates: np.ndarray
) -> pd.DataFrame:
    """Gives each place its alleles, as MAF writes them, and the flags that filters look at."""
    count = len(coordinates)
    chrom, offset = locate(coordinates)
    base, before = _base_at(coordinates), _base_at(coordinates - 1)
    # In the order ACGT, two steps on is the transition.
    transversions = random.uniform(0.2, 0.3)
    step = random.choice([1, 2, 3], count, p=[transversions, 1 - 2 * transversions, transversions])
    kind = random.random(count)
    is_insertion = kind < INDEL_SHARE / 2
    # Deleting one of two equal bases could be written at either, so those stay substitutions.
    is_deletion = (kind > 1 - INDEL_SHARE / 2) & (base != before) & (offset > 0)
    sector = annotation.sector(coordinates)
    is_coding_snv = (sector == SECTORS.index("exonic")) & ~is_insertion & ~is_deletion
    calls = pd.DataFrame(
        {
            "chrom": chrom,
            "position": offset + 1,
            "ref": np.where(is_insertion, NO_BASE, base),
            "alt": np.where(is_deletion, NO_BASE, (base + step) % 4),
            "anchor": np.where(is_deletion, before, base),
            "sector": sector,
            "gene": annotation.genes.holding(coordinates),
            "is_silent": is_coding_snv & (random.random(count) < SILENT_SHARE),
            "is_failed": random.random(count) < FAILED_SHARE,
            "is_common": random.random(count) < COMMON_SHARE,
        }
    )
    return calls.assign(is_kept=~(calls.is_silent | calls.is_failed | calls.is_common))
