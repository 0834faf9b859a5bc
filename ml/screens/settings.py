"""The manifest's `settings.screens`."""

from pydantic import Field

from oncomart.ml.common import AnalysisSettings
from oncomart.ml.counts.settings import CountsSettings
from oncomart.ml.gene_sets.settings import GeneSetsSettings


class ScreensSettings(AnalysisSettings):
    """Thresholds of gene confidence. Defaults are DepMap's unless a reason is given."""

    # Halfway between the nonessential (0) and the common essential (-1) controls.
    dependency_threshold: float = Field(-0.5, ge=-10, lt=0)

    # Over fewer lines, agreement is mostly chance and would mark good genes as bad.
    min_shared_lines: int = Field(20, ge=3, le=100_000)
    consistency_genes: int = Field(5000, ge=30, le=100_000)
    consistency_trees: int = Field(20, ge=1, le=1000)
    consistency_depth: int = Field(6, ge=1, le=30)
    consistency_leaf_share: float = Field(0.01, gt=0, lt=0.5)
    consistency_min_leaf: int = Field(5, ge=1, le=100_000)

    # The skew-t has four parameters.
    norm_lrt_min_lines: int = Field(10, ge=5, le=100_000)
    # The likelihood of a one-sided sample rises without end as the shape grows.
    norm_lrt_max_shape: float = Field(100, ge=1, le=1000)

    predictability_min_lines: int = Field(20, ge=10, le=100_000)
    predictability_folds: int = Field(5, ge=2, le=10)
    # Far fewer features and trees than DepMap's 1,000 and 100 predict as well.
    predictability_features: int = Field(64, ge=1, le=1000)
    predictability_trees: int = Field(12, ge=1, le=1000)
    # Below this r, trees add nothing to a weighted sum of the features.
    predictability_forest_from: float = Field(0.25, ge=0, le=1)
    predictability_depth: int = Field(8, ge=1, le=16)
    predictability_leaf: int = Field(5, ge=1, le=100_000)
    top_features: int = Field(10, ge=1, le=100)

    suspect_expression: float = Field(0.01, ge=0, le=20)
    suspect_unexpressed_lines: int = Field(2, ge=1, le=100_000)
    essential_effect: float = Field(-0.25, ge=-10, le=0)
    suspect_score_consistency: float = Field(0.2, ge=0, le=1)
    suspect_rnai_consistency: float = Field(0.5, ge=0, le=1)
    rescue_rnai_consistency: float = Field(0.7, ge=0, le=1)
    rescue_nonessential_effect: float = Field(0.6, gt=0, le=10)
    rescue_related_pearson: float = Field(0.4, ge=-1, le=1)
    rescue_guide_consistency: float = Field(0.9, ge=0, le=1)
    rescue_unique_guides: int = Field(4, ge=0, le=100_000)

    # Keeps the commonest kind of bad gene from drowning out the others.
    unexpressed_total_weight: float = Field(200, gt=0, le=100_000)
    # The published weights span about 0.9, so a few labels move them little and hundreds freely.
    prior_sd: float = Field(0.25, gt=0, le=100)
    intercept_prior_sd: float = Field(1, gt=0, le=100)
    # log2(TPM + 1). About 0.4 TPM, which is less than one transcript in a cell.
    unexpressed_below: float = Field(0.5, ge=0, le=20)
    caution_threshold: float = Field(0.5, ge=0, le=1)
    # A flag that marks bad genes less than twice as often as good ones is close to a coin toss.
    caution_min_ratio: float = Field(2, ge=1, le=100)
    # With fewer bad genes the intercept, and so any absolute cut-off, is mostly the prior's.
    caution_min_bad_genes: int = Field(30, ge=0, le=100_000)
    interval_resamples: int = Field(200, ge=20, le=2000)
    interval_level: float = Field(0.9, gt=0, lt=1)

    # Below this many noise SDs between a line's two kinds of control, its screen has failed.
    min_separation: float = Field(2, ge=0, le=10)
    # Over fewer lines, "all lines need it" and "some lines need it" cannot be told apart.
    class_min_lines: int = Field(5, ge=3, le=1000)
    # At twice the SD of noise, three quarters of a profile's variance is not noise.
    selective_min_spread: float = Field(2, ge=1, le=10)
    # Many lines measure a spread closely, so it is enough that it surely exceeds this.
    selective_sure_spread: float = Field(1.5, ge=1, le=10)
    # A biomarker this strong explains a ninth of the differences between lines.
    selective_min_correlation: float = Field(0.33, ge=0, le=1)
    # A gene that most lines lack needs this many: its few lines are often a batch of their own.
    selective_min_screened: int = Field(20, ge=0, le=100_000)
    selective_outlier_p: float = Field(0.005, gt=0, lt=1)
    biomarker_fdr: float = Field(0.05, gt=0, lt=1)
    # Hundreds of lines make significant what no experiment could see.
    biomarker_min_effect: float = Field(0.05, ge=0, le=10)
    # Noise alone takes a line past the threshold now and then, and more often in a large panel.
    selective_min_lines: int = Field(2, ge=1, le=100_000)
    selective_min_share: float = Field(0.005, ge=0, le=1)
    # A bare majority would take in genes such as MDM2, which every TP53 wild-type line needs.
    essential_min_share: float = Field(0.66, ge=0, le=1)
    # Below this the rank test's normal approximation cannot reach a useful p-value.
    lineage_min_lines: int = Field(5, ge=2, le=100_000)
    lineage_fdr: float = Field(0.05, gt=0, lt=1)
    # A large lineage makes shifts significant that are too small to see in an experiment.
    lineage_min_difference: float = Field(0.1, ge=0, le=10)
    top_codependencies: int = Field(25, ge=1, le=200)
    drug_fdr: float = Field(0.05, gt=0, lt=1)
    drug_top_genes: int = Field(25, ge=1, le=500)

    counts: CountsSettings = CountsSettings.model_validate({})
    gene_sets: GeneSetsSettings = GeneSetsSettings.model_validate({})
