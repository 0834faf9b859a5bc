"""The manifest's `settings.screens.counts`."""

from pydantic import Field

from oncomart.ml.common import AnalysisSettings


class CountsSettings(AnalysisSettings):
    """What passes, and what is a hit."""

    hit_fdr: float = Field(0.05, gt=0, le=0.5)
    # Below this a guide's fold change is mostly the chance of drawing it.
    min_reference_reads: int = Field(10, ge=1, le=10_000)
    min_reads_per_guide: float = Field(30, ge=1, le=100_000)
    max_zero_share: float = Field(0.3, ge=0, le=1)
    # DepMap's bar for a screen. It also holds for a line of a matrix that needs a scale of its own.
    max_nnmd: float = Field(-1.25, ge=-50, le=-0.5)
    # Lines from one patient, and replicates grown side by side, are closer by less than this.
    swap_margin: float = Field(0.2, ge=0, le=2)
    correct_copy_number: bool = True
    selective_z: float = Field(-3, ge=-20, le=-1)
