"""Invented mutational signatures, and each tumour's counts of contexts as a mixture of them."""

from typing import Any

import numpy as np
import pandas as pd

from oncomart.warehouse.readers.signatures.spectra import CONTEXTS
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario

# Each signature's concentration (a flat one has a high one), prevalence and relative size.
SIGNATURES = {
    "Sim-Flat": (3.0, 1.0, 1.0),
    "Sim-Clock": (0.05, 1.0, 0.3),
    "Sim-Common": (0.2, 0.5, 0.5),
    "Sim-Subtype": (0.2, 0.0, 0.8),
    "Sim-Artefact": (0.1, 0.0, 6.0),
    **{f"Sim-Absent{number}": (0.1 * number, 0.0, 0.0) for number in range(1, 8)},
}
# Sim-Subtype is active in this share of one subtype's donors, and Sim-Artefact in this many donors.
SUBTYPE, SUBTYPE_PREVALENCE, N_SPOILT = "Sim-A", 0.8, 2
# A signature's contexts vary by a fifth between tumours.
DISPERSION = 0.04


def write_signatures(output: Output, scenario: Scenario, samples: pd.DataFrame) -> dict[str, Any]:
    """Writes the two matrices and the true shares, and returns the manifest's entries."""
    random, names = scenario.random("signatures"), list(SIGNATURES)
    concentrations, prevalences, sizes = np.array([*SIGNATURES.values()]).T
    profiles = np.array([random.dirichlet(np.full(len(CONTEXTS), c)) for c in concentrations])
    profiles = 0.99 * profiles + 0.01 / len(CONTEXTS)

    subtypes = samples.groupby("donor_id").subtype.first()
    chances = pd.DataFrame(np.tile(prevalences, (len(subtypes), 1)), subtypes.index, names)
    if scenario.signal:
        chances.loc[subtypes == SUBTYPE, "Sim-Subtype"] = SUBTYPE_PREVALENCE
        chances.loc[random.choice(subtypes.index, N_SPOILT, replace=False), "Sim-Artefact"] = 1
    amounts = (random.random(chances.shape) < chances) * sizes
    amounts = (amounts * random.lognormal(0, 0.4, chances.shape)).loc[samples.donor_id]
    shares = amounts.div(amounts.sum(axis=1), axis=0).set_axis(samples.sample_id)

    wobble = random.gamma(1 / DISPERSION, DISPERSION, (len(samples), *profiles.shape))
    spectra = np.einsum("ts,tsc->tc", shares, profiles * wobble)
    counts = random.multinomial(samples.n_calls, spectra / spectra.sum(axis=1, keepdims=True))

    def matrix(name: str, headers: Any, rows: np.ndarray) -> str:
        return output.frame(
            name, {"MutationType": CONTEXTS, **dict(zip(headers, rows, strict=True))}
        )

    truth = shares.rename_axis(columns="signature").stack().reset_index(name="share")
    output.frame("truth/signature_shares.csv", truth)
    catalogue = matrix("genomes/signatures.tsv", names, profiles.round(8))
    return {
        "contexts": matrix("genomes/contexts.tsv", samples.sample_id, counts),
        "signatures": {"path": catalogue, "artefacts": ["Sim-Artefact"]},
    }
