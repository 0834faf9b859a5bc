"""The manifest's `settings.genomes`."""

from pydantic import Field

from oncomart.ml.common import AnalysisSettings


class GenomesSettings(AnalysisSettings):
    """Filters, windows and models of the subtype analysis."""

    # A variant this common in the population is more likely inherited than somatic.
    max_population_af: float = Field(0.02, gt=0, le=1)
    window_size: int = Field(50_000, ge=1_000)
