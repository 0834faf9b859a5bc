"""Each drug's genes, in the order of the evidence that the drug and the knockout act alike."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from oncomart.ml.biomarkers.tails import LineageShuffle
from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.drugs.correlations import Residuals, correlate, general_sensitivities
from oncomart.ml.screens.blocks import blocks_of
from oncomart.ml.screens.groups import design_effect, false_discovery_rates
from oncomart.ml.screens.settings import ScreensSettings

DRUGS_PER_BLOCK = 128
COLUMNS = {
    "drug": int,
    "gene": int,
    "rank": int,
    "correlation": float,
    "n_models": int,
    "p_value": float,
    "is_target": bool,
}


def associate(
    responses: np.ndarray,
    targets: Sequence[np.ndarray],
    genes: Residuals,
    settings: ScreensSettings,
    mapper: Mapper = serial,
    patients: np.ndarray | None = None,
) -> pd.DataFrame:
    """The best genes and the `targets` of each drug, by the row numbers `drug` and `gene`.

    The FDR is Benjamini and Hochberg's over all pairs, with weights: the few pairs of a drug and
    its listed target together weigh as much as all the others. A negative correlation confirms
    nothing, so it is never a discovery.
    """
    general = general_sensitivities(responses)
    blocks = [
        (block.start, responses[block], general[block], targets[block])
        for block in blocks_of(len(responses), DRUGS_PER_BLOCK)
    ]
    tested = list(mapper(_test_block, blocks, genes, settings, patients, label="drugs"))
    n_pairs = sum(count for _, count in tested)
    if not n_pairs:
        raise TooLittleDataError(
            f"no drug and gene both vary over {settings.min_shared_lines} shared cell lines"
        )
    found = pd.DataFrame([row for rows, _ in tested for row in rows], columns=list(COLUMNS))
    found = found.astype(COLUMNS)
    n_targets = int(found["is_target"].sum())
    family_sizes = np.where(found["is_target"], n_targets, n_pairs - n_targets)
    expected = found["p_value"].to_numpy() * family_sizes * (2 if n_targets else 1)
    is_positive = found["correlation"].to_numpy() > 0
    rates = false_discovery_rates(expected[is_positive], expected[is_positive])
    found["fdr"] = 1.0
    found.loc[is_positive, "fdr"] = np.maximum(rates, found["p_value"][is_positive])
    return found.assign(is_supported=found["fdr"] < settings.drug_fdr)


def _test_block(
    block: tuple[int, np.ndarray, np.ndarray, Sequence[np.ndarray]],
    genes: Residuals,
    settings: ScreensSettings,
    patients: np.ndarray | None,
) -> tuple[list[tuple[object, ...]], int]:
    """The rows worth keeping, and the number of pairs that were tested."""
    first, responses, general, targets = block
    pairs = correlate(responses, general, genes, settings.min_shared_lines)
    rows: list[tuple[object, ...]] = []
    for drug, evidence in enumerate(pairs.z):
        tested = np.flatnonzero(np.isfinite(evidence))
        order = tested[np.argsort(-evidence[tested], kind="stable")]
        is_target = np.isin(order, targets[drug])
        is_kept = is_target | (np.arange(len(order)) < settings.drug_top_genes)
        for place in np.flatnonzero(is_kept):
            gene = order[place]
            r, degrees = float(pairs.r[drug, gene]), float(pairs.degrees[drug, gene])
            p_value = special.betainc(degrees / 2, 0.5, 1 - r**2)
            # A larger p-value would not pass even if every drug's kept genes did.
            share_kept = 1 if is_target[place] else is_kept.mean()
            if p_value <= settings.drug_fdr * share_kept:
                lines = np.isfinite(responses[drug]) & (genes.patterns[genes.pattern_of[gene]] > 0)
                response = pairs.responses[drug, lines]
                inflation = design_effect(response, None if patients is None else patients[lines])
                shuffle = LineageShuffle(genes.values[gene, lines], genes.lineages[:, lines])
                p_value = max(p_value, shuffle.p_value(response, inflation))
            n_models = pairs.n_models[drug, gene]
            rows.append((first + drug, gene, place + 1, r, n_models, p_value, is_target[place]))
    return rows, int(np.isfinite(pairs.r).sum())
