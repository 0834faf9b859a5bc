"""The mutational signatures of new tumours, by the prior that a release learnt from its cohort."""

from pathlib import Path

import duckdb
import pandas as pd

from oncomart.flows.fits.signatures import stored
from oncomart.flows.fits.signatures.spectra import gather, judged
from oncomart.ml.signatures.exposures import fit_cohort, fit_tumours
from oncomart.ml.signatures.tables import describe
from oncomart.warehouse.build.inline import MemorySink, declare_source, run_models
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.signatures.contexts import read_contexts
from oncomart.warehouse.readers.signatures.spectra import CONTEXTS
from oncomart.warehouse.store.home import DamagedError
from oncomart.warehouse.store.seal import SEAL, damage

COLUMNS = [
    *("sample_id", "signature", "cause", "n_mutations", "share", "share_low", "share_high"),
    *("probability", "cosine", "fits_poorly", "is_artefact", "reason"),
]


def tumour_signatures(
    connection: duckdb.DuckDBPyConnection,
    models: Path,
    reference: InputFile | None,
    contexts: InputFile | None,
) -> pd.DataFrame:
    """One row per tumour and signature found in it, or else one with the `reason` for none.

    The connection holds the new tumours' calls, and any of their `raw.sample_feature_values`.
    """
    if (models.parent / SEAL).exists() and (fault := damage(models.parent, "models/signatures/")):
        raise DamagedError(models.parent, fault)
    if not (models / stored.FILE).exists():
        if contexts:
            raise InputError(contexts.path, "the release has no `signatures` to fit to it.")
        return pd.DataFrame(columns=COLUMNS)
    priors = stored.from_bytes((models / stored.FILE).read_bytes())
    for table in ("raw.context_counts", "raw.sample_feature_values"):
        declare_source(connection, table)
    if contexts:
        read_contexts(contexts, MemorySink(connection))
        connection.execute("update raw.context_counts set file = ?", [str(contexts.path)])
    run_models(connection, ["spectrum_calls"], {})
    features = connection.sql("from raw.sample_feature_values").df()
    # A cohort's matrix may be given for one of its tumours, so other samples are no fault.
    spectra = gather(connection, features, reference, drop=lambda *_: None)
    samples = judged(spectra, list(priors))

    parts = [samples.dropna(subset="reason").reset_index()]
    for assay, own in samples[samples["reason"].isna()].groupby("assay"):
        (catalogue, prior), counts = priors[str(assay)], spectra.loc[own.index, CONTEXTS]
        observed, profiles = counts.to_numpy(), catalogue.profiles
        if prior is None:
            blank = [None] * len(own)
            prior = fit_cohort(
                observed, profiles, blank, {}, is_universal=catalogue.is_universal
            ).prior
        shares = fit_tumours(observed, profiles, prior)
        tumours, exposures = describe(counts, catalogue, shares, shares)
        found = exposures[exposures["share"] > 0].merge(tumours, on="sample_id")
        parts.append(found.assign(cause=found["signature"].map(catalogue.causes)))
    rows = pd.concat(parts).reindex(columns=COLUMNS)
    return rows.sort_values(["sample_id", "share"], ascending=[True, False], ignore_index=True)


def with_signatures(
    tumours: duckdb.DuckDBPyRelation, signatures: pd.DataFrame
) -> duckdb.DuckDBPyRelation:
    """Adds a column `signatures`, such as `SBS4 61% (tobacco smoking); SBS8 39%`, if any exist."""
    if signatures.empty:
        return tumours
    lines = {str(sample): _in_words(rows) for sample, rows in signatures.groupby("sample_id")}
    by_sample = duckdb.FunctionExpression(
        "map", duckdb.ConstantExpression([*lines]), duckdb.ConstantExpression([*lines.values()])
    )
    own = duckdb.FunctionExpression(
        "map_extract_value", by_sample, duckdb.ColumnExpression("sample_id")
    )
    return tumours.select(duckdb.StarExpression(), own.alias("signatures"))


def _in_words(rows: pd.DataFrame) -> str:
    if pd.notna((first := rows.iloc[0])["reason"]):
        return str(first["reason"])
    doubts = {"is_artefact": "mostly artefacts", "fits_poorly": "the signatures fit poorly"}
    causes = (" (" + rows["cause"].astype("str") + ")").fillna("")
    found = rows["signature"] + rows["share"].map(" {:.0%}".format) + causes
    return "; ".join([*(doubt for flag, doubt in doubts.items() if first[flag]), *found])
