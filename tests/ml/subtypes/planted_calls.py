"""Simulated tumours, call by call, whose subtypes differ only where a test says."""

import numpy as np
import pandas as pd

from oncomart.ml.common import serial
from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.explanations import Atlas
from oncomart.ml.subtypes.places import STRIDE
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.tumour_features import Calls
from oncomart.ml.subtypes.tumour_study import TumourStudy, call_all
from oncomart.ml.subtypes.tumour_training import train_model
from oncomart.ml.subtypes.verdicts import Judge, Rules

N_GENES, GENE_SPACING, EXON = 200, 1_000_000, 20_000
_STARTS = np.arange(N_GENES) % 2 * STRIDE + np.arange(N_GENES) * GENE_SPACING
_ARM_STARTS = (np.arange(10)[:, None] * STRIDE + [0, 50_000_000]).ravel()
ATLAS = Atlas(
    pd.DataFrame({"symbol": [f"G{number}" for number in range(N_GENES)]}).assign(
        start_place=_STARTS, end_place=_STARTS + EXON
    ),
    pd.DataFrame({"symbol": [f"{chrom}{arm}" for chrom in range(1, 11) for arm in "pq"]}).assign(
        start_place=_ARM_STARTS, end_place=_ARM_STARTS + 50_000_000
    ),
)


def draw_rows(samples, n_calls=150, planted=8.0, exome=False, seed=0):
    """Subtype k has about `planted` more calls in gene 10 k. A donor's samples are copies."""
    rng = np.random.default_rng(seed)
    subtypes, drawn, tables = pd.factorize(samples["subtype"], sort=True)[0], {}, []
    for index, (donor, subtype) in enumerate(zip(samples["donor_id"], subtypes, strict=True)):
        if donor not in drawn:
            n, extra = rng.poisson([n_calls, planted])
            genes = np.r_[rng.integers(N_GENES, size=n), np.full(extra, 10 * subtype)]
            offsets = np.r_[
                rng.integers(EXON if exome else GENE_SPACING, size=n),
                rng.integers(EXON, size=extra),
            ]
            drawn[donor] = {
                "place": genes % 2 * STRIDE + genes * GENE_SPACING + offsets,
                "substitution": rng.integers(-1, 6, n + extra).astype(np.int8),
                "is_exonic": offsets < EXON,
                "gene_index": np.where(offsets < EXON, genes, -1),
            }
        tables.append(pd.DataFrame({"sample_index": index, **drawn[donor]}))
    rows = pd.concat(tables, ignore_index=True)
    return rows.assign(is_truncating=False, is_untranslated=False, weight=1.0)


def study_of(samples, rows, tables=None, levels=None, events=None, **settings):
    settings = GenomesSettings(**settings)
    calls = Calls(rows, len(samples), N_GENES, tables or {}, levels, events or {})
    counted = samples.assign(
        n_calls=calls.n_rows,
        n_exonic=calls.totals(rows["is_exonic"]).astype(int),
        is_panel=False,
    )
    counted, assay = Assay.screen(counted, settings.min_calls)
    cohort = make_cohort(counted, settings.min_donors)
    judge = Judge(counted, assay, Rules(settings.unlike_any_rate, settings.min_probability), ATLAS)
    return TumourStudy.of(cohort, assay.on_target(calls), judge, 0)


def final_model(study):
    copies = study.copies()
    return train_model(copies, study.cohort, study.cohort.labelled), copies.plain


def ask(samples, rows, n_asked, tables=None, **others):
    """Verdicts on the last samples, whose labels are hidden."""
    asked = np.arange(len(samples))[-n_asked:]
    hidden = samples.assign(subtype=samples["subtype"].mask(samples.index.isin(asked)))
    study = study_of(hidden, rows, tables, **others)
    return study.judge(*final_model(study), asked)


def verdicts_of(samples, rows, tables=None, **settings):
    study = study_of(samples, rows, tables, **settings)
    return call_all(study, study.copies(), serial)[0]
