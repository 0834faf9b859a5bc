"""The manifest's `settings.screens`."""

from oncomart.ml.common import AnalysisSettings


class ScreensSettings(AnalysisSettings):
    """Thresholds of the gene-confidence analysis."""
