"""The manifest's `settings.genes`."""

from typing import Annotated

from pydantic import Field

from oncomart.ml.common import AnalysisSettings

Share = Annotated[float, Field(gt=0, le=1)]


class GenesSettings(AnalysisSettings):
    """Thresholds and grids of the cancer-gene analysis."""

    holdout_share: float = Field(0.2, ge=0.05, le=0.5)
    folds: int = Field(5, ge=3, le=20)
    deals: int = Field(4, ge=1, le=20)
    """How often `full` repeats its cross-validation. A gene's score is the repeats' mean."""
    specificity: float = Field(0.89, gt=0, lt=1)
    """Where the publication reports its sensitivity."""
    leak_gini: Share = 0.85
    """An AUROC of 0.925 from one column, far above what whole published models reach."""
    min_screen_coverage: Share = 0.8
    """Small libraries favour cancer genes, so having been screened would tell the label."""
    learning_rates: tuple[Annotated[float, Field(ge=0.005, le=1)], ...] = Field(
        (0.03, 0.1), min_length=1, max_length=10
    )
    max_depths: tuple[Annotated[int, Field(ge=1, le=12)], ...] = Field(
        (3, 5), min_length=1, max_length=10
    )
    negatives_per_positive: tuple[Annotated[float, Field(ge=1, le=1000)], ...] = Field(
        (5, 1, 15), min_length=1, max_length=10
    )
    """The grid runs at the first ratio, and its winner at the others. The publication uses 1."""
    early_stopping_rounds: int = Field(200, ge=1, le=1000)
    blend_size: int = Field(3, ge=2, le=100)
    top_contributions: int = Field(10, ge=1, le=100)
    candidate_precision: Share = 0.5
    """The share of known genes among all that score as high as the last candidate."""
    max_candidates: int = Field(300, ge=1, le=5000)
