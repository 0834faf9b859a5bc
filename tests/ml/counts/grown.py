"""Simulated counts, as the fit takes them."""

import numpy as np
import pandas as pd

from oncomart.ml.common import serial
from oncomart.ml.counts.effects import fit_library
from oncomart.ml.counts.hits import call_hits
from oncomart.ml.counts.library import assemble
from oncomart.ml.counts.settings import CountsSettings
from oncomart.warehouse.simulate import DEMO
from oncomart.warehouse.simulate.read_counts import grow_counts
from oncomart.warehouse.simulate.scenario import Scenario, numbered


def grow(n_lines=6, n_genes=1500, seed=0, signal=True):
    names, places = numbered("G{:05d}", n_genes), np.arange(n_genes)
    genes = {"gene_id": names, "symbol": names, "chrom": places * 10 // n_genes, "start": places}
    return grow_counts(Scenario(DEMO, seed, signal, "dark"), pd.DataFrame(genes), n_lines)


def controls_of(counts):
    listed = counts.effects[counts.effects.is_control].drop_duplicates("gene_id")
    return listed.set_index("gene_id").kind == "essential"


def library_of(counts, table=None, controls=None, reference=0, pools=None, families=False):
    table = counts.table if table is None else table
    guides = table[["sgRNA"]].merge(counts.guides, how="left")
    guides = guides.rename(columns={"sgRNA": "guide", "gene": "gene_id"})
    guides = guides.assign(pool=pools, row_number=guides.index)
    sheet = counts.samples.drop(index=[0, reference])
    replicates = pd.DataFrame(
        {
            "file": "counts.tsv",
            "replicate": sheet["sample"],
            "screen": sheet.cell_line,
            "model_id": sheet.cell_line,
            "days": sheet.days,
            "condition": "",
            "is_control_arm": True,
            "column": sheet.index,
            "references": [(reference,)] * len(sheet),
        }
    )
    names = counts.samples["sample"].tolist()
    controls = controls_of(counts) if controls is None else controls
    reads = table[names].to_numpy("f4").T
    return assemble("lib", guides, replicates, names, reads, controls, families)


def fit(library, copy_numbers=None, mapper=serial, **settings):
    typical = pd.Series(dtype=float)
    return fit_library(library, copy_numbers or {}, typical, CountsSettings(**settings), mapper)


def hits_beside_truth(fitted, counts):
    hits = call_hits(fitted.effects).assign(is_hit=lambda rows: rows.fdr <= 0.05)
    return hits.merge(counts.effects, on=["model_id", "gene_id"], suffixes=("", "_planted"))
