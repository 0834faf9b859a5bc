"""The manifest's `settings.genes`."""

from oncomart.ml.common import AnalysisSettings


class GenesSettings(AnalysisSettings):
    """Thresholds and grids of the cancer-gene analysis."""
