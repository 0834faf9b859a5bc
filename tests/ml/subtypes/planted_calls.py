"""Simulated tumours, call by call, whose subtypes differ only where a test says."""

import numpy as np
import pandas as pd

from oncomart.ml.common import serial
from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.tumour_features import STRIDE, Calls
from oncomart.ml.subtypes.tumour_study import TumourStudy, call_all
from oncomart.ml.subtypes.tumour_training import train_model
from oncomart.ml.subtypes.verdicts import Judge

N_GENES, GENE_SPACING, EXON = 200, 1_000_000, 20_000
GENES = np.array([f"G{number}" for number in range(N_GENES)])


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
    return pd.concat(tables, ignore_index=True).assign(is_truncating=False, weight=1.0)


def study_of(samples, rows, tables=None, **settings):
    settings = GenomesSettings(**settings)
    calls = Calls(rows, len(samples), N_GENES, tables or {})
    counted = samples.assign(
        n_calls=calls.totals().astype(int), n_exonic=calls.totals(rows["is_exonic"]).astype(int)
    )
    counted, assay = Assay.screen(counted, settings.min_calls)
    cohort = make_cohort(counted, settings.min_donors)
    return TumourStudy(cohort, assay.on_target(calls), Judge(counted, assay, settings, GENES), 0)


def final_model(study):
    copies = study.copies()
    return train_model(copies, study.cohort, study.cohort.labelled), copies[0]


def verdicts_of(samples, rows, tables=None, **settings):
    study = study_of(samples, rows, tables, **settings)
    return call_all(study, study.copies(), serial)[0]
