"""A simulated screen with genes of every class, in lines of uneven quality."""

import numpy as np

from oncomart.ml.dependencies.classes import classify
from oncomart.ml.dependencies.lines import Controls, quality_covariates, screen_lines
from oncomart.ml.screens.settings import ScreensSettings

SETTINGS = ScreensSettings()
KINDS = np.repeat(
    ["not dependent", "common essential", "weakly essential", "selective"], [300, 100, 40, 20]
)
# Half of each kind of control is listed, so the other half is held out.
IS_LISTED = np.arange(len(KINDS)) % 2 == 0
LISTED = Controls(IS_LISTED & (KINDS == "not dependent"), IS_LISTED & (KINDS == "common essential"))


def screen(lines=60, seed=0):
    generator = np.random.default_rng(seed)
    depths = np.select([KINDS == "common essential", KINDS == "weakly essential"], [-1.1, -0.42])
    profiles = depths[:, None] * generator.uniform(0.85, 1.15, lines)
    is_needed = generator.permuted(np.tile(np.arange(lines) < lines // 8, (20, 1)), axis=1)
    profiles[KINDS == "selective"] -= 1.3 * is_needed
    noise = generator.uniform(0.08, 0.2, lines) * (1 - depths[:, None] / 2)
    return (profiles + noise * generator.normal(size=profiles.shape)).astype(np.float32)


def analyse(profiles, listed=LISTED, confounders=()):
    """The tables of lines and of genes."""
    names = [f"line{number}" for number in range(profiles.shape[1])]
    lines, controls = screen_lines(profiles, names, listed, SETTINGS)
    profiles = np.where(lines["is_used"], profiles, np.nan)
    covariates = quality_covariates(lines, np.array(confounders))
    genes = classify(profiles, lines, controls, covariates, SETTINGS)
    return lines, genes
