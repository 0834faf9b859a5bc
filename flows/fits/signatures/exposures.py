"""Fits each tumour with the signatures of its assay."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.signatures import stored
from oncomart.flows.fits.signatures.spectra import gather, judged
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.signatures.exposures import fit_cohort
from oncomart.ml.signatures.priors import Prior
from oncomart.ml.signatures.tables import Catalogue, describe
from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.signatures.spectra import CONTEXTS

ROLE, STEP = "genomes.signatures", "signatures"


def fit_signatures(fitting: Fitting) -> None:
    spectra = _spectra(fitting)
    profiles = fitting.frame("from raw.signature_profiles order by assay, signature, file")
    if profiles.empty:
        raise TooLittleDataError("the manifest names no `signatures`")
    catalogues = {str(assay): _catalogue(rows) for assay, rows in profiles.groupby("assay")}
    samples = fitting.frame("core.samples").set_index("sample_id")[["donor_id", "subtype"]]
    samples = samples.join(judged(spectra, list(catalogues)))
    lists = _lists(fitting, set(samples["subtype"].dropna()))
    fitting.write("results.judged_spectra", samples.reset_index())
    _explain(fitting, samples["reason"])

    priors: stored.Stored = {}
    for assay, catalogue in catalogues.items():
        described = {"signature": catalogue.signatures, "cause": catalogue.causes.array}
        known = pd.DataFrame(described).assign(assay=assay, is_artefact=catalogue.is_artefact)
        fitting.write("results.signature_causes", known)
        own = samples[(samples["assay"] == assay) & samples["reason"].isna()]
        counts = spectra.loc[own.index, CONTEXTS]
        prior = None if own.empty else _fit(fitting, own, counts, catalogue, lists)
        priors[assay] = catalogue, prior
    fitting.save(stored.FILE, stored.to_bytes(priors))


def _spectra(fitting: Fitting) -> pd.DataFrame:
    drops: list[tuple[str, str]] = []
    reference = next(iter(fitting.files("genomes.reference")), None)
    features = fitting.frame("core.sample_features")
    spectra = gather(fitting.connection, features, reference, lambda *drop: drops.append(drop))
    dropped = pd.DataFrame(drops, columns=["reason", "example"])
    fitting.write("results.spectra_dropped", dropped.assign(role="genomes.contexts", n_rows=1))
    counted = spectra.dropna(subset="source").reset_index()
    rows = counted.melt(["sample_id", "source"], CONTEXTS, "context", "mutations")
    fitting.write("core.sample_spectra", rows.sort_values(["sample_id", "context"]))
    return spectra


def _catalogue(rows: pd.DataFrame) -> Catalogue:
    for row in rows[rows.duplicated("signature")].itertuples():
        problem = f"another file also has {row.signature!r} for {row.assay}s."
        raise InputError(str(row.file), f"{problem} Leave one out, or set their option `assay`.")
    artefacts = list(rows.loc[rows["is_artefact"], "signature"])
    return Catalogue(list(rows["signature"]), np.array(list(rows["profile"])), artefacts)


def _lists(fitting: Fitting, subtypes: set[str]) -> dict[str, list[str]]:
    rows = fitting.frame("raw.signature_lists")
    lists = {str(name): list(own["signature"]) for name, own in rows.groupby("subtype")}
    for name in sorted(lists.keys() - subtypes):
        hint = suggestion(name, sorted(subtypes))
        fitting.warn(ROLE, name, f"`by_subtype` has a list for a subtype of no sample. {hint}")
    return lists


def _explain(fitting: Fitting, reasons: pd.Series) -> None:
    """Too few substitutions are routine. The other reasons are faults of the inputs."""
    if reasons.notna().all():
        fitting.skip(STEP, f"no tumour could be fitted, chiefly because of {reasons.mode()[0]}")
    for sample, reason in reasons.dropna().items():
        if not reason.startswith("too few"):
            fitting.warn(ROLE, str(sample), f"samples without signatures, because of {reason}")


def _fit(
    fitting: Fitting,
    samples: pd.DataFrame,
    counts: pd.DataFrame,
    catalogue: Catalogue,
    lists: dict[str, list[str]],
) -> Prior:
    allowed = {name: np.isin(catalogue.signatures, own) for name, own in lists.items()}
    fit = fit_cohort(
        counts.to_numpy(),
        catalogue.profiles,
        list(samples["subtype"].to_numpy(object, na_value=None)),
        {name: mask for name, mask in allowed.items() if mask.any()},
        is_universal=catalogue.is_universal,
        weights=1 / samples.groupby("donor_id")["donor_id"].transform("size").to_numpy(),
        seed=fitting.seed,
        mapper=fitting.map,
    )
    tumours, exposures = describe(counts, catalogue, fit.shares, fit.pooled)
    fitting.write("results.spectrum_fits", tumours)
    fitting.write("results.exposures", exposures)
    for sample in tumours.loc[tumours["is_artefact"], "sample_id"]:
        fitting.warn(ROLE, sample, "samples in which artefact signatures made most substitutions")
    return fit.prior
