"""What co-occurrence, survival and `compare-tumours` find in a release with its donors shuffled.

Run as `python -m tests.checks.shuffled_donors DATABASE [DRAWS]`. Each gene's alterations, the
outcomes and the groups are shuffled among the donors of each subtype.
"""

import sys
from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd

from oncomart.flows.compare_tumours import GENES, SHARES
from oncomart.flows.fits.clinical.tumours import read_tumours
from oncomart.ml.clinical.cohort import FDR, Cohort
from oncomart.ml.clinical.drivers import co_occurrence, subtypes_of, survival
from oncomart.ml.clinical.groups import find_differences

GROUP_SHARES = (0.05, 0.2, 0.5)


def order_within(random, strata):
    order = np.empty(len(strata), int)
    order[np.argsort(strata, kind="stable")] = np.lexsort((random.random(len(strata)), strata))
    return order


def shuffled(random, subtype):
    """One order for all endpoints, which keeps what they have in common."""
    strata = subtype.cohort.subtypes
    genes = []
    for gene in subtype.genes:
        order = order_within(random, 2 * strata + gene.is_profiled)
        genes.append(
            replace(gene, is_altered=gene.is_altered[order], is_mutated=gene.is_mutated[order])
        )
    order = order_within(random, strata)
    endpoints = [
        replace(one, months=one.months[order], has_event=one.has_event[order], ages=one.ages[order])
        for one in subtype.endpoints
    ]
    return replace(subtype, genes=genes), replace(subtype, endpoints=endpoints)


def random_groups(db, random, samples, subtype, n_draws):
    chosen = samples if subtype.name == "all" else samples[samples.subtype == subtype.name]
    db.register("chosen", chosen[["sample_id", "donor_id", "subtype"]].astype("string"))
    db.register("anchor", pd.DataFrame(columns=["gene_id", "symbol"], dtype="string"))
    db.register("tested_genes", db.sql(GENES).to_arrow_table())
    tumours = read_tumours(lambda query: db.sql(query).df(), "from tested_genes")
    cohort = Cohort(tumours, chosen)
    genes = [gene for gene in map(cohort.gene, tumours.genes.index) if gene.is_common]
    shares = db.sql(SHARES).df().pivot(index="donor_id", columns="signature", values="share")
    for draw in range(n_draws):
        in_group = random.random(len(cohort.donors)) < GROUP_SHARES[draw % len(GROUP_SHARES)]
        found = find_differences(
            cohort,
            in_group,
            genes,
            shares.reindex(cohort.donors),
            subtype.endpoints,
            cohort.subtypes,
        )
        yield any((table.fdr < FDR).any() for table in vars(found).values())


def main(database, n_draws=20):
    random, n_draws = np.random.default_rng(0), int(n_draws)
    with duckdb.connect(database, read_only=True) as db:
        tumours = read_tumours(lambda query: db.sql(f"from ({query}) order by all").df())
        drivers = db.sql("from scores.altered_drivers").df()
        subtypes = subtypes_of(tumours, drivers, db.sql("from core.outcomes").df())
        groups = [
            is_found
            for subtype in subtypes[:-1]
            if len(subtype.cohort.donors) >= 100
            for is_found in random_groups(db, random, tumours.samples, subtype, n_draws // 3)
        ]
    print(f"A group difference: {sum(groups)} of {len(groups)} draws")
    n_found = {"pair": 0, "survival gene": 0}
    for _ in range(n_draws):
        genes, outcomes = zip(*(shuffled(random, subtype) for subtype in subtypes), strict=True)
        n_found["pair"] += (co_occurrence(genes).fdr < FDR).any()
        n_found["survival gene"] += (survival(outcomes).fdr < FDR).any()
    for name, n in n_found.items():
        print(f"A {name}: {n} of {n_draws} draws")


if __name__ == "__main__":
    main(*sys.argv[1:])
