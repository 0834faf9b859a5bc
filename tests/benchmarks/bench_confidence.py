"""CPU time per item of each gene-confidence kernel, beside its published counterpart.

Run as `python -m tests.benchmarks.bench_confidence [--lines N] [--features N]`, on simulated
profiles. NormLRT's counterpart needs Rscript with the sn package.
"""

import argparse
import io
import subprocess

import numpy as np

from oncomart.ml.confidence.agreement import agreement_metrics
from oncomart.ml.confidence.norm_lrt import norm_lrt
from oncomart.ml.confidence.predictability import GENES_PER_BLOCK, Targets, predictability
from oncomart.ml.confidence.screening import fold_features
from oncomart.ml.screens.settings import ScreensSettings
from tests.benchmarks.timing import cpu_seconds
from tests.ml.screens.references import (
    most_correlated,
    plain_agreement,
    published_forest,
    with_gaps,
)

SETTINGS = ScreensSettings()
# A gene, 80 partners and three kinds of omics, with lineages and confounders.
RELATED_FEATURES = 300
SELM = """
suppressMessages(library(sn))
profiles <- as.matrix(read.table(file("stdin")))
fit <- function(y) logLik(selm(y ~ 1, family = "ST")) - logLik(lm(y ~ 1))
invisible(fit(profiles[1, ]))
spent <- system.time(for (i in seq_len(nrow(profiles))) fit(profiles[i, ]))
cat(spent[["user.self"]] + spent[["sys.self"]])
"""


def simulated_profiles(genes, lines, gaps=0.0):
    """Long-tailed noise, with a twentieth of the lines dependent on every fourth gene."""
    generator = np.random.default_rng(0)
    profiles = 0.12 * generator.standard_t(8, (genes, lines))
    profiles[::4] -= generator.random(profiles[::4].shape) < 0.05
    return with_gaps(profiles, gaps, generator)


def simulated_features(features, lines):
    """Two thirds measurements and one third mutations, as in DepMap."""
    values = np.random.default_rng(1).standard_normal((features, lines), np.float32)
    values[::3] = values[::3] > 1.8
    return values


def published_agreement_seconds(lines=1100, gaps=0.0, pairs=200):
    """Per pair of profiles, in a pandas and SciPy loop."""
    profiles = simulated_profiles(2 * pairs, lines, gaps).reshape(pairs, 2, lines)
    plain_agreement(*profiles[0])
    return cpu_seconds(lambda: [plain_agreement(*pair) for pair in profiles]) / pairs


def published_norm_lrt_seconds(lines=1100, genes=8):
    """Per gene, in R's sn::selm, without R's start-up."""
    table = io.BytesIO()
    np.savetxt(table, simulated_profiles(genes, lines))
    command = ["Rscript", "-e", SELM.strip().replace("\n", ";")]
    run = subprocess.run(command, input=table.getvalue(), capture_output=True, check=True)
    return float(run.stdout.split()[-1]) / genes


def published_predictability_seconds(lines=1100, features=55_000, trees=5):
    """Per gene and model: five folds and a refit, scaled up from `trees` of each 100 trees.

    Screening is counted as one matrix-vector product a fit, the least that it could cost.
    """
    values, target = simulated_features(features, lines), simulated_profiles(1, lines)[0]
    kept = values[most_correlated(values, target, 1000)]

    def seconds_to_fit(n):
        # The difference leaves out what a fit costs whatever its trees.
        few, more = (
            cpu_seconds(lambda size=size: published_forest(kept[:, :n], target[:n], size))
            for size in (1, 1 + trees)
        )
        return (more - few) * 100 / trees + cpu_seconds(lambda: values[:, :n] @ target[:n])

    published_forest(kept[:5], target, 1)
    return 5 * seconds_to_fit(lines * 4 // 5) + seconds_to_fit(lines)


def agreement_seconds(lines, gaps, guides):
    """Per pair, when each gene has `guides` profiles: four guides, or two datasets."""
    profiles = simulated_profiles(2000 * guides, lines, gaps)
    siblings = np.transpose(np.triu_indices(guides, 1))
    pairs = np.vstack([siblings + first for first in range(0, len(profiles), guides)])
    agreement_metrics(profiles, pairs[:2], SETTINGS)
    return cpu_seconds(lambda: agreement_metrics(profiles, pairs, SETTINGS)) / len(pairs)


def norm_lrt_seconds(lines, genes=200):
    profiles = simulated_profiles(genes, lines)
    norm_lrt(profiles[:1], SETTINGS)
    return cpu_seconds(lambda: norm_lrt(profiles, SETTINGS)) / genes


def predictability_seconds(lines, features, related):
    """Per gene: the full model, and the related one if it has any features.

    A quarter of the genes follow a feature, and so get trees.
    """
    genes = 2 * GENES_PER_BLOCK
    values = simulated_features(features, lines)
    folded = fold_features([values], np.arange(lines), np.arange(lines) % 5)
    names, profiles = [str(gene) for gene in range(genes)], simulated_profiles(genes, lines)
    profiles[::4] -= values[1 : 1 + 3 * len(profiles[::4]) : 3] > 1
    subsets = [np.arange(min(related, features))] * genes
    predictability(Targets(names[:1], profiles[:1], subsets[:1]), folded, SETTINGS, 0)
    targets = Targets(names, profiles, subsets)
    return cpu_seconds(lambda: predictability(targets, folded, SETTINGS, 0)) / genes


def comparisons(lines, features):
    for gaps in (0.0, 0.3):
        published = published_agreement_seconds(lines, gaps)
        for name, guides in (("guide", 4), ("dataset", 2)):
            ours = agreement_seconds(lines, gaps, guides)
            yield f"14 metrics, {name} pair, {gaps:.0%} missing", ours, published
    yield "NormLRT, gene", norm_lrt_seconds(lines), published_norm_lrt_seconds(lines)
    full = published_predictability_seconds(lines, features)
    yield "Predictability, full model*", predictability_seconds(lines, features, 0), full
    both = full + published_predictability_seconds(lines, RELATED_FEATURES)
    ours = predictability_seconds(lines, features, RELATED_FEATURES)
    yield "Predictability, both models*", ours, both


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1100)
    parser.add_argument("--features", type=int, default=55_000)
    size = parser.parse_args()
    print(f"{'CPU ms per item':<40}{'oncomart':>10}{'published':>12}{'ratio':>8}")
    for name, ours, published in comparisons(size.lines, size.features):
        print(f"{name:<40}{ours * 1e3:>10.4f}{published * 1e3:>12.2f}{published / ours:>7.0f}x")
    print("* The published forest's time is scaled from 5 of its 100 trees.")


if __name__ == "__main__":
    main()
