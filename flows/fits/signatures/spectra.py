"""Each tumour's counts in the 96 contexts, from the best source that has them, and its assay."""

from collections.abc import Callable
from difflib import get_close_matches

import duckdb
import numpy as np
import pandas as pd

from oncomart.flows.fits.genomes.context_counts import contexts_of
from oncomart.ml.signatures.tables import objection
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.matching import Sheet
from oncomart.warehouse.readers.genomes.samples import BARCODE
from oncomart.warehouse.readers.signatures.spectra import CONTEXTS, EXOME, GENOME, context_of

UNLISTED = "the sample is not in the sample sheet"
AMBIGUOUS = "the name fits several samples of the sheet"
SECOND = "another aliquot of the tumour stands for the sample"
# TCGA's aliquots of one tumour agree in this many characters of their barcodes.
TUMOUR_BARCODE = 15
# Exons hold about 2% of a genome's mutations, and a third or more of an exome's or a panel's.
EXOME_SHARE = 0.15
# A tumour with fewer calls is taken to be of the assay of most other tumours.
MIN_CALLS = 20

_CALLS = """
    select sample_id, count(chrom) as n_calls, count(*) filter (sector = 'exonic') as n_exonic
    from core.samples left join core.mutations using (sample_id)
    group by all order by all
"""


def gather(
    connection: duckdb.DuckDBPyConnection,
    features: pd.DataFrame,
    reference: InputFile | None,
    drop: Callable[[str, str], None],
) -> pd.DataFrame:
    """One row per sample, with `CONTEXTS`, `source` and `assay`, each of which may be missing.

    `features` has `sample_id`, `feature` and `value`. `drop` is told the reason and the name of
    each sample of `raw.context_counts` that is left out.
    """
    calls = connection.sql(_CALLS).df().set_index("sample_id")
    given = connection.sql("from raw.context_counts order by sample_label, file").df()
    sources = {
        "contexts": _matched(given, list(calls.index), drop),
        "sample_features": _among_features(features),
    }
    uncounted = calls.drop([s for table in sources.values() for s in table.index], errors="ignore")
    if reference and uncounted["n_calls"].any():
        # The fit of `core.sample_contexts` has already reported what the reference lacks.
        counts = contexts_of(connection, reference, lambda *_: None, "features.spectrum_calls")
        table = counts.pivot(index="sample_id", columns="context", values="mutations")
        sources["reference"] = table[calls["n_calls"].reindex(table.index) > 0]
    spectra = pd.concat([table.assign(source=name) for name, table in sources.items()])
    spectra = spectra[~spectra.index.duplicated()].reindex(calls.index)
    spectra = spectra.astype(dict.fromkeys(CONTEXTS, float))
    apparent = _apparent_assays(calls, spectra[CONTEXTS].sum(axis=1))
    return spectra.assign(assay=spectra["assay"].astype("str").fillna(apparent))


def _matched(
    given: pd.DataFrame, samples: list[str], drop: Callable[[str, str], None]
) -> pd.DataFrame:
    for row in given[given.duplicated("sample_label")].itertuples():
        raise InputError(str(row.file), f"{row.sample_label!r} is also in another file. Keep one.")
    sheet, rivals = Sheet(dict.fromkeys(samples)), dict[str, list[str]]()
    labels = list(given["sample_label"])
    places = {label: at for at, label in enumerate(labels)}
    for label in labels:
        found = sheet.called(label)
        if not found and BARCODE.fullmatch(label):
            found = sheet.called(label[:TUMOUR_BARCODE])
        if len(found) == 1:
            rivals.setdefault(found[0], []).append(label)
        else:
            drop(AMBIGUOUS if found else UNLISTED, label)
    if labels and not rivals:
        problem = f'none of its samples (such as "{labels[0]}") is among the tumours'
        advice = f'(such as "{samples[0]}"). Use the same names in both.'
        raise InputError(given["file"][0], f"{problem} {advice}")
    chosen = []
    for sample, names in rivals.items():
        best, *others = get_close_matches(sample, names, n=len(names), cutoff=0)
        chosen.append(places[best])
        for label in others:
            drop(SECOND, label)
    counts = np.reshape(list(given["counts"].iloc[chosen]), (-1, len(CONTEXTS)))
    return pd.DataFrame(counts, list(rivals), CONTEXTS).assign(assay=given["assay"].array[chosen])


def _among_features(features: pd.DataFrame) -> pd.DataFrame:
    """The samples whose features hold a count, and not a share, for every context."""
    table = features.pivot(index="sample_id", columns="feature", values="value")
    table = table.rename(columns=context_of)
    table = table.loc[:, ~table.columns.duplicated()].reindex(columns=CONTEXTS)
    return table[((table >= 0) & (table % 1 == 0)).all(axis=1)]


def _apparent_assays(calls: pd.DataFrame, n_substitutions: pd.Series) -> pd.Series:
    # A genome's contexts may stand beside a file that holds only its coding calls.
    exonic_share = calls["n_exonic"] / np.maximum(calls["n_calls"], n_substitutions)
    assays = pd.Series(np.where(exonic_share > EXOME_SHARE, EXOME, GENOME), calls.index, "str")
    known = assays[calls["n_calls"] >= MIN_CALLS]
    return known.reindex(calls.index, fill_value=known.mode()[0] if len(known) else None)


def judged(spectra: pd.DataFrame, assays_given: list[str]) -> pd.DataFrame:
    """Each sample's `n_substitutions`, its `assay`, and any `reason` not to fit it."""
    totals = spectra[CONTEXTS].sum(axis=1, skipna=False)
    assays = spectra["assay"].fillna(GENOME if GENOME in assays_given else EXOME)
    reasons = [objection(*own, assays_given) for own in zip(totals, assays, strict=True)]
    columns = {"n_substitutions": totals, "assay": assays, "reason": pd.array(reasons, "str")}
    return pd.DataFrame(columns)
