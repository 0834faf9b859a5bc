"""How often a drug's target is among its top ten genes, and what passes with lines shuffled.

Run as `python -m tests.checks.drug_targets HOME`, on a release with drugs.
"""

import sys
from pathlib import Path

import numpy as np

from oncomart.ml.drugs.associations import associate
from oncomart.ml.drugs.correlations import lineage_members, within_lineages
from oncomart.ml.screens.settings import ScreensSettings
from oncomart.warehouse.store.home import Home

DRAWS, TOP = 200, 10


def main(home):
    with Home(home).connect() as db:
        pairs = db.sql("from scores.drug_associations where is_target").df()
        responses = db.sql("from core.drug_responses").df()
        effects = db.sql("from core.gene_effects where dataset = 'primary'").df()
        lines = db.sql("from scores.line_controls join core.models using (model_id) where is_used")
        lines = lines.df().set_index("model_id").sort_index()
    lines = lines[lines.index.isin(responses["model_id"])]
    responses = responses.pivot(index="drug", columns="model_id", values="response")[lines.index]
    effects = effects.pivot(index="gene_id", columns="model_id", values="effect")[lines.index]

    targets = pairs.groupby("drug")["gene_id"].agg(list)
    ours = pairs.groupby("drug")["rank"].min()
    plain = [
        effects.corrwith(responses.loc[drug], axis=1).rank(ascending=False)[genes].min()
        for drug, genes in targets.items()
    ]
    print(f"Of {len(ours)} drugs with a screened target, it is in the top {TOP} for")
    print(f"{(ours <= TOP).sum()}, and for {(np.array(plain) <= TOP).sum()} by plain Pearson")

    rows = [effects.index.get_indexer(targets.get(drug, [])) for drug in responses.index]
    genes = within_lineages(effects.to_numpy(np.float32), lineage_members(lines["lineage"]))
    generator, counts = np.random.default_rng(0), []
    for _ in range(DRAWS):
        shuffled = responses.to_numpy(np.float32)[:, generator.permutation(len(lines))]
        found = associate(shuffled, rows, genes, ScreensSettings())
        counts.append(int((found["fdr"] < 0.05).sum()))
    print(f"With lines shuffled, nothing passes in {counts.count(0)} of {DRAWS} draws,")
    print(f"and in {counts[:20].count(0)} of the first 20")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
