"""The manifest's `settings.genomes`."""

from math import ceil
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from oncomart.ml.common import AnalysisSettings

Sector = Literal[
    "exonic",
    "intronic",
    "annotated",
    "dark",
    "genic",
    "non_genic",
    "non_coding",
    "non_dark",
    "genome",
]
Classifier = Literal["linear_svm", "rbf_svm", "naive_bayes", "random_forest", "mlp"]
Moment = Literal["mean", "variance", "skewness", "kurtosis"]
WindowKind = Literal["5kb", "25kb", "cytoband", "gene", "ten_genes", "concatenated_genes"]
GeneControl = Literal["allele", "gene_load", "gene_mutated", "gene_allele_fraction", "gene_impact"]

Choice = TypeVar("Choice")
# One name or a list of them. Order and repeats mean nothing, so they cannot change a score.
Choices = Annotated[
    tuple[Choice, ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    AfterValidator(lambda chosen: tuple(sorted(set(chosen)))),
]


class GenomesSettings(AnalysisSettings):
    """Filters, windows and models of the subtype analysis."""

    # A variant this common in the population is more likely inherited than somatic.
    max_population_af: float = Field(0.02, gt=0, le=1)
    window_size: int = Field(50_000, ge=1_000, le=250_000_000)

    # The sector study's memory grows with the square of its samples, so it draws at most these.
    max_samples: int = Field(3_000, ge=8, le=20_000)
    splits: int = Field(10, ge=1, le=100)
    # Fewer donors leave a test side of one or two, whose F1 is a coin toss.
    min_donors: int = Field(10, ge=4, le=100_000)
    # The publication's k.
    shingle_size: int = Field(35, ge=2, le=1_000)
    training_shingles: int = Field(75, ge=2, le=500)
    test_shingles: int = Field(25, ge=2, le=500)
    top_windows: int = Field(50, ge=2, le=5_000)
    # Each sector costs 22 models a split; the other unions add little to what their parts show.
    chromosome_sectors: Choices[Sector] = ("annotated", "dark", "exonic", "genome", "intronic")
    # The publication draws the dark sector.
    embedding_sectors: Choices[Sector] = ("dark",)

    classifiers: Choices[Classifier] = Field(("linear_svm",), min_length=1)
    moments: Choices[Moment] = Field(("mean",), min_length=1)
    window_kinds: Choices[WindowKind] = ()
    gene_controls: Choices[GeneControl] = ()
    # Naive Bayes, forests and perceptrons need a dense matrix: this bounds it at about 100 MB.
    max_dense_windows: int = Field(10_000, ge=1, le=1_000_000)

    # The share of tumours of a trained subtype that may be marked as unlike any by mistake.
    unlike_any_rate: float = Field(0.1, gt=0, lt=0.5)
    # Below this, the likeliest subtype is more often wrong than right.
    min_probability: float = Field(0.5, ge=0, lt=1)
    # A cohort of many calls raises it, to a quarter of what its sparser tumours have.
    min_calls: int = Field(5, ge=1, le=1_000_000)

    # The share of the genes that are called drivers which may be passengers.
    driver_fdr: float = Field(0.05, gt=0, le=0.5)
    # The share of the copy-number peaks which may be chance. GISTIC2 allows 0.25.
    peak_fdr: float = Field(0.1, gt=0, le=0.25)

    def splits_of(self, n_samples: int) -> int:
        """Large test sides vary little, so above `max_samples` fewer are drawn, down to three."""
        return min(self.splits, max(3, ceil(self.splits * self.max_samples / n_samples)))
