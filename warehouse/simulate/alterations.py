"""Invented copy number, fusions and structural variants.

Each subtype has its own amplicon, deep deletion, gained arm, lost arm and fusion. Passengers,
purity and the choice of the tumours that were tested are drawn without looking at the subtype.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.genome import (
    AUTOSOMES,
    CENTROMERES,
    LENGTHS,
    NAMES,
    Annotation,
    locate,
)
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, chosen

# The share of a subtype's donors that have each of its events.
PLANTED_SHARE = 0.6
# The shares of the tumours that have segments, RNA fusions and structural variants.
SEGMENTED_SHARE, RNA_SHARE, GENOME_SHARE = 0.9, 0.7, 0.25
PASSENGER_ARMS, PASSENGER_SEGMENTS, PASSENGER_FUSIONS, PASSENGER_JUNCTIONS = 3, 12, 1, 8
AMPLICON_COPIES = 10
# A focal event reaches this far beyond its gene on average, and a passenger is about as long.
FLANK = 1_500_000
NOISE, BASES_PER_MARKER = 0.03, 5_000
TRUTH_COLUMNS = ["subtype", "kind", "symbol", "partner", "arm"]


class Change(NamedTuple):
    chrom: int
    start: int
    end: int
    copies: int


class Donor(NamedTuple):
    changes: list[Change]
    fusions: list[tuple[int, int]]
    """The 5' and the 3' gene, as rows of the genes."""


def write_alterations(
    output: Output,
    scenario: Scenario,
    annotation: Annotation,
    genes: pd.DataFrame,
    samples: pd.DataFrame,
    further_fusions: dict[str, tuple[int, int]],
) -> dict[str, Any]:
    """Writes the files and their truth, and returns their roles."""
    chrom, start = locate(annotation.genes.start)
    loci = genes[["symbol", "is_cancer_gene"]].reset_index(drop=True)
    loci = loci.assign(
        chrom=chrom, start=start, end=start + annotation.genes.end - annotation.genes.start
    )
    planted = _choose_events(scenario, loci, sorted(set(samples.subtype)))
    output.frame("truth/alterations.csv", planted[TRUTH_COLUMNS])
    random = scenario.random("alterations")
    donors = {
        donor_id: _draw_donor(random, loci, planted[planted.subtype == subtype])
        for donor_id, subtype in samples.groupby("donor_id").subtype.first().items()
    }
    for donor_id, fusion in further_fusions.items():
        donors[donor_id].fusions.append(fusion)

    def tested(share: float) -> dict[str, Donor]:
        own = samples[chosen(random, len(samples), max(1, round(share * len(samples))))]
        return dict(zip(own.sample_id, map(donors.__getitem__, own.donor_id), strict=True))

    segments = [_segments(random, *tumour) for tumour in tested(SEGMENTED_SHARE).items()]
    for sample_id, donor in tested(GENOME_SHARE).items():
        output.frame(f"genomes/sv/{sample_id}.bedpe", _junctions(random, loci, donor))
    return {
        "copy_number": [output.frame("genomes/copy_number.seg", pd.concat(segments))],
        "fusions": [_write_fusions(output, loci, tested(RNA_SHARE))],
        "structural_variants": ["genomes/sv/*.bedpe"],
    }


def _choose_events(scenario: Scenario, loci: pd.DataFrame, subtypes: list[str]) -> pd.DataFrame:
    """A subtype's events lie on different chromosomes, and no gene serves two subtypes."""
    random, events = scenario.random("planted alterations"), []
    free = loci[loci.chrom < AUTOSOMES].sample(frac=1, random_state=random)
    free = free.sort_values("is_cancer_gene", ascending=False, kind="stable")
    for subtype in subtypes if scenario.signal else []:
        amplified, deleted, head, tail = own = free.drop_duplicates("chrom").index[:4]
        free = free.drop(own)
        events += [
            {"subtype": subtype, "kind": "amplified", "gene": amplified},
            {"subtype": subtype, "kind": "deleted", "gene": deleted},
            {"subtype": subtype, "kind": "fused", "gene": head, "partner_gene": tail},
        ]
        others = random.permutation(np.setdiff1d(np.arange(AUTOSOMES), loci.chrom[own]))
        events += [
            {"subtype": subtype, "kind": kind, "chrom": chrom, "arm": f"{NAMES[chrom]}q"}
            for kind, chrom in zip(("gain", "loss"), others, strict=False)
        ]
    planted = pd.DataFrame(
        events, columns=["subtype", "kind", "gene", "partner_gene", "chrom", "arm"]
    )
    symbols = loci.symbol
    return planted.assign(
        symbol=planted.gene.map(symbols), partner=planted.partner_gene.map(symbols)
    )


def _long_arm(chrom: int, copies: int) -> Change:
    return Change(chrom, CENTROMERES[chrom], LENGTHS[chrom], copies)


def _draw_donor(random: np.random.Generator, loci: pd.DataFrame, planted: pd.DataFrame) -> Donor:
    changes = [
        _long_arm(chrom, random.choice([-1, 1]))
        for chrom in random.choice(AUTOSOMES, PASSENGER_ARMS, replace=False)
    ]
    autosomes = LENGTHS[:AUTOSOMES]
    for chrom in random.choice(AUTOSOMES, PASSENGER_SEGMENTS, p=autosomes / autosomes.sum()):
        start = random.integers(LENGTHS[chrom])
        changes.append(Change(chrom, start, start + _flank(random), random.choice([-1, 1])))
    fusions = [
        (head, tail)
        for head, tail in random.integers(len(loci), size=(random.poisson(PASSENGER_FUSIONS), 2))
        if head != tail
    ]
    for event in planted[random.random(len(planted)) < PLANTED_SHARE].to_dict("records"):
        if event["kind"] == "fused":
            fusions.append((int(event["gene"]), int(event["partner_gene"])))
        elif event["kind"] in ("gain", "loss"):
            changes.append(_long_arm(int(event["chrom"]), 1 if event["kind"] == "gain" else -1))
        else:
            gene = loci.iloc[int(event["gene"])]
            # A deep deletion takes every copy, whatever else was gained.
            copies = AMPLICON_COPIES if event["kind"] == "amplified" else -AMPLICON_COPIES
            start, end = gene.start - _flank(random), gene.end + _flank(random)
            changes.append(Change(gene.chrom, start, end, copies))
    return Donor(changes, fusions)


def _flank(random: np.random.Generator) -> int:
    return BASES_PER_MARKER + round(random.exponential(FLANK))


def _segments(random: np.random.Generator, sample_id: str, donor: Donor) -> pd.DataFrame:
    """Log ratios as an array measures them, diluted by normal cells."""
    purity, pieces = random.uniform(0.7, 0.95), []
    for chrom in range(AUTOSOMES):
        own = [change for change in donor.changes if change.chrom == chrom]
        ends = [end for change in own for end in (change.start, change.end)]
        edges = np.unique(np.clip([0, LENGTHS[chrom], *ends], 0, LENGTHS[chrom]))
        copies = np.full(len(edges) - 1, 2)
        for change in own:
            copies += change.copies * ((edges[:-1] >= change.start) & (edges[1:] <= change.end))
        pieces.append([np.full(len(copies), chrom), edges[:-1], edges[1:], np.maximum(copies, 0)])
    chroms, start, end, copies = np.hstack(pieces)
    ratio = np.log2(purity * copies / 2 + 1 - purity) + random.normal(0, NOISE, len(copies))
    columns = {
        "ID": sample_id,
        "chrom": NAMES[chroms],
        "loc.start": start + 1,
        "loc.end": end,
        "num.mark": 1 + (end - start) // BASES_PER_MARKER,
        "seg.mean": ratio.round(4),
    }
    return pd.DataFrame(columns)


def _junctions(random: np.random.Generator, loci: pd.DataFrame, donor: Donor) -> pd.DataFrame:
    """Every simulated gene is on the plus strand, so +/- joins a 5' part to a 3' part."""

    def inside(gene: int, strand: str) -> tuple[str, int, int, str]:
        position = random.integers(loci.start[gene], loci.end[gene])
        return NAMES[loci.chrom[gene]], position, position + 1, strand

    pairs = [(inside(head, "+"), inside(tail, "-")) for head, tail in donor.fusions]
    # These join two genes head to head, which makes no fusion.
    passengers = random.integers(len(loci), size=(PASSENGER_JUNCTIONS, 2))
    pairs += [(inside(one, "+"), inside(other, "+")) for one, other in passengers]
    rows = [
        (*one[:3], *other[:3], f"SV{number}", ".", one[3], other[3])
        for number, (one, other) in enumerate(pairs, start=1)
    ]
    places = [f"{name}{side}" for side in (1, 2) for name in ("chrom", "start", "end")]
    return pd.DataFrame(rows, columns=[*places, "name", "score", "strand1", "strand2"])


def _write_fusions(output: Output, loci: pd.DataFrame, tested: dict[str, Donor]) -> dict[str, str]:
    rows = [
        (sample_id, loci.symbol[head], loci.symbol[tail])
        for sample_id, donor in tested.items()
        for head, tail in donor.fusions
    ]
    table = pd.DataFrame(rows, columns=["sample", "gene1", "gene2"])
    return {
        "path": output.frame("genomes/fusions.tsv", table),
        "tested_samples": output.frame("genomes/rna_sequenced.tsv", {"sample": list(tested)}),
    }
