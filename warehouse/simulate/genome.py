"""GRCh37's chromosomes laid end to end, and invented genes and features along them.

Coordinates here are 0-based and half-open, counted from the start of chromosome 1.
"""

from dataclasses import dataclass

import numpy as np

from oncomart.warehouse.simulate.scenario import Scenario

BUILD = "GRCh37"
# Name: length, and the start of the long arm (Genome Reference Consortium; UCSC cytobands).
CHROMOSOMES = {
    "1": (249_250_621, 125_000_000),
    "2": (243_199_373, 93_300_000),
    "3": (198_022_430, 91_000_000),
    "4": (191_154_276, 50_400_000),
    "5": (180_915_260, 48_400_000),
    "6": (171_115_067, 61_000_000),
    "7": (159_138_663, 59_900_000),
    "8": (146_364_022, 45_600_000),
    "9": (141_213_431, 49_000_000),
    "10": (135_534_747, 40_200_000),
    "11": (135_006_516, 53_700_000),
    "12": (133_851_895, 35_800_000),
    "13": (115_169_878, 17_900_000),
    "14": (107_349_540, 17_600_000),
    "15": (102_531_392, 19_000_000),
    "16": (90_354_753, 36_600_000),
    "17": (81_195_210, 24_000_000),
    "18": (78_077_248, 17_200_000),
    "19": (59_128_983, 26_500_000),
    "20": (63_025_520, 27_500_000),
    "21": (48_129_895, 13_200_000),
    "22": (51_304_566, 14_700_000),
    "X": (155_270_560, 60_600_000),
    "Y": (59_373_566, 12_500_000),
}
NAMES = np.array(list(CHROMOSOMES), dtype=object)
LENGTHS, CENTROMERES = np.array(list(CHROMOSOMES.values())).T
OFFSETS = np.concatenate([[0], np.cumsum(LENGTHS)])
AUTOSOMES = 22
SECTORS = ("exonic", "intronic", "annotated", "dark")
EXONS_PER_GENE = 8


def locate(coordinates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each coordinate's chromosome, as an index into NAMES, and its offset within it."""
    chrom = np.searchsorted(OFFSETS, coordinates, side="right") - 1
    return chrom, coordinates - OFFSETS[chrom]


@dataclass(frozen=True)
class Intervals:
    """Sorted intervals that do not overlap."""

    start: np.ndarray
    end: np.ndarray

    def holding(self, coordinates: np.ndarray) -> np.ndarray:
        """The index of the interval that holds each coordinate, or -1."""
        index = np.searchsorted(self.start, coordinates, side="right") - 1
        return np.where(coordinates < self.end[index], index, -1)


@dataclass(frozen=True)
class Annotation:
    """Per coding gene: its exons, a promoter, a non-coding neighbour and an enhancer."""

    genes: Intervals
    exons: Intervals
    noncoding: Intervals
    regulatory: Intervals

    def sector(self, coordinates: np.ndarray) -> np.ndarray:
        """Each coordinate's sector, as an index into SECTORS."""
        layers = (self.exons, self.genes, self.noncoding, self.regulatory)
        return np.select([layer.holding(coordinates) >= 0 for layer in layers], [0, 1, 2, 2], 3)


def lay_out_annotation(scenario: Scenario) -> Annotation:
    """Gives each gene an equal slot, so that sectors have about their real shares at any size."""
    random = scenario.random("annotation")
    count = scenario.sizes.coding_genes
    per_chrom = np.diff(np.round(OFFSETS / OFFSETS[-1] * count)).astype(int)
    chrom = np.repeat(np.arange(len(NAMES)), per_chrom)
    slot = LENGTHS[chrom] // per_chrom[chrom]
    origin = OFFSETS[chrom] + slot * np.concatenate([np.arange(n) for n in per_chrom])

    def intervals(start: np.ndarray, end: np.ndarray) -> Intervals:
        edges = (origin[:, None] + slot[:, None] * share for share in (start, end))
        return Intervals(*(edge.astype(np.int64).ravel() for edge in edges))

    start = random.uniform(0.02, 0.08, (count, 1))
    length = random.uniform(0.25, 0.57, (count, 1))
    exon_start = start + length * np.linspace(0, 0.99, EXONS_PER_GENE)
    exon_end = exon_start + length * random.uniform(0.005, 0.013, exon_start.shape)
    neighbour = random.uniform(0.68, 0.74, (count, 1))
    feature = np.hstack([start - 0.005, random.uniform(0.88, 0.94, (count, 1))])
    return Annotation(
        genes=intervals(start, exon_end[:, -1:]),
        exons=intervals(exon_start, exon_end),
        noncoding=intervals(neighbour, neighbour + 0.08),
        regulatory=intervals(feature, feature + 0.015),
    )
