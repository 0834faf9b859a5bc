"""The manifest's `settings.screens.gene_sets`."""

from pydantic import Field

from oncomart.ml.common import AnalysisSettings


class GeneSetsSettings(AnalysisSettings):
    """Which sets are tested, by their number of genes in the background."""

    fdr: float = Field(0.05, gt=0, le=0.5)
    # A smaller set can hardly be significant, and only adds to the number of tests.
    min_genes: int = Field(5, ge=1, le=100_000)
    # A larger one, such as "metabolism", suggests no experiment.
    max_genes: int = Field(500, ge=1, le=100_000)
