"""Tests each subtype's drivers against each other and against survival."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from oncomart.ml.clinical.cohort import FDR, SELECTED, Cohort, Gene, Tumours
from oncomart.ml.clinical.exact import false_discovery_rates
from oncomart.ml.clinical.pairs import find_pairs
from oncomart.ml.clinical.survival import COLUMNS, FEW_EVENTS, SMALL_GROUP, Endpoint, endpoints_of
from oncomart.ml.common import Mapper, serial

WHOLE_COHORT = "all"


@dataclass(frozen=True)
class Subtype:
    name: str
    cohort: Cohort
    genes: list[Gene]
    endpoints: list[Endpoint]


def subtypes_of(tumours: Tumours, drivers: pd.DataFrame, outcomes: pd.DataFrame) -> list[Subtype]:
    """`drivers` has the columns subtype and gene_id."""
    subtypes, samples = [], tumours.samples
    for name, own in [*samples.groupby("subtype"), (WHOLE_COHORT, samples)]:
        cohort = Cohort(tumours, own)
        genes = list(map(cohort.gene, drivers.loc[drivers["subtype"] == name, "gene_id"]))
        subtypes.append(Subtype(str(name), cohort, genes, list(endpoints_of(cohort, outcomes))))
    return subtypes


def co_occurrence(subtypes: list[Subtype], mapper: Mapper = serial) -> pd.DataFrame:
    pairs = _with_fdr(mapper(_pairs, subtypes, label="pairs of drivers"))
    directions = np.where(pairs["n_both"] < pairs["expected_both"], "exclusive", "co-occurring")
    return pairs.assign(direction=pd.Series(directions, dtype="string").where(pairs["fdr"] < FDR))


def survival(subtypes: list[Subtype], mapper: Mapper = serial) -> pd.DataFrame:
    return _with_fdr(mapper(_hazards, subtypes, label="survival"))


def survival_curves(subtypes: list[Subtype], tests: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Each subtype's curve, and both curves of each driver that the tests found."""
    keys = tests[tests["fdr"] < FDR][["subtype", "endpoint", "gene_id"]]
    found = set(keys.itertuples(index=False, name=None))
    for subtype in subtypes:
        for endpoint in subtype.endpoints:
            labels = {"subtype": subtype.name, "endpoint": endpoint.name}
            everyone = np.ones(len(subtype.cohort.donors), bool)
            yield endpoint.curve(everyone).assign(**labels, gene_id=None, is_altered=None)
            for gene in subtype.genes:
                for side in (True, False) if (*labels.values(), gene.gene_id) in found else ():
                    curve = endpoint.curve(gene.is_profiled & (gene.is_altered == side))
                    yield curve.assign(**labels, gene_id=gene.gene_id, is_altered=side)


def _pairs(subtype: Subtype) -> pd.DataFrame:
    return find_pairs(subtype.cohort, subtype.genes).assign(subtype=subtype.name)


def _hazards(subtype: Subtype) -> pd.DataFrame:
    rows = [
        {"endpoint": endpoint.name, "gene_id": gene.gene_id} | _hazard(endpoint, gene)
        for endpoint in subtype.endpoints
        for gene in subtype.genes
    ]
    return pd.DataFrame(rows, columns=["endpoint", "gene_id", *COLUMNS]).assign(
        subtype=subtype.name
    )


def _hazard(endpoint: Endpoint, gene: Gene) -> dict[str, Any]:
    row = endpoint.test(gene.is_altered, gene.is_profiled)
    if gene.is_selected and row.get("reason") in (SMALL_GROUP, FEW_EVENTS):
        row["reason"] += f"; {SELECTED}"
    return row


def _with_fdr(parts: Iterator[pd.DataFrame]) -> pd.DataFrame:
    """Over the whole table. With a rate per subtype, chance would give one subtype in 20 a gene."""
    tests = pd.concat(parts, ignore_index=True)
    return tests.assign(fdr=false_discovery_rates(tests["p_value"].to_numpy(float)))
