"""Judges the cancer-gene models, and describes the known genes. Only here are later labels read."""

import pandas as pd

from oncomart.flows.fits.cancer_genes.models import CLASSES, PREDICTIONS, read_features
from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.cancer_genes.comparisons import (
    compare_features,
    ohnolog_enrichment,
    ohnolog_pathways,
)
from oncomart.ml.cancer_genes.evaluation import evaluate
from oncomart.ml.cancer_genes.metrics import auroc
from oncomart.ml.common import TooLittleDataError

OUTCOMES = f"""
    select
        model, gene_id, fold, probability, is_known, study_bin,
        gene_id in (select gene_id from core.gene_labels where label_set = 'later_labels')
            as is_later
    from {PREDICTIONS}
    join {CLASSES} using (gene_id)
    left join features.gene_study_bins using (gene_id)
"""
KNOWN_ROLES = f"""
    select is_oncogene, oncogene_probability
    from results.cancer_gene_roles join {CLASSES} using (gene_id)
    where is_oncogene != is_tumour_suppressor
"""


def run_evaluation(fitting: Fitting) -> None:
    outcomes = fitting.frame(OUTCOMES)
    if outcomes.empty:
        raise TooLittleDataError("no cancer-gene model was fitted")
    tables = evaluate(outcomes, fitting.settings.specificity)
    for name, table in tables.items():
        fitting.write(f"scores.cancer_gene_{name}", table)

    if len(roles := fitting.frame(KNOWN_ROLES)):
        area = auroc(roles["is_oncogene"].to_numpy(), roles["oncogene_probability"].to_numpy())
        row = {"model": "role_leaning", "evaluation": "out_of_fold", "metric": "auroc"}
        fitting.write("scores.cancer_gene_metrics", pd.DataFrame([row | {"value": area}]))
    confusion = tables["confusion"]
    if not (confusion["evaluation"] == "later").any():
        reason = "no protein-coding gene is in `later_labels` but not in `labels`"
        fitting.skip("cancer-gene evaluation on later labels", reason)
    model = "combined" if (outcomes["model"] == "combined").any() else "full"
    if len(confusion.query(f"model == '{model}' and evaluation == 'cv' and not beats_chance")):
        reason = "the model does no better than chance in cross-validation"
        fitting.skip("cancer-gene candidates", reason)


def run_comparisons(fitting: Fitting) -> None:
    genes, ohnologs = fitting.frame(CLASSES), fitting.frame("core.ohnologs")
    features = read_features(fitting, "features.gene_features", genes)
    pathways = fitting.frame("core.gene_pathways")
    for name, table, needs in (
        ("cancer_gene_feature_comparisons", compare_features(features, genes), "a property"),
        ("ohnolog_enrichment", ohnolog_enrichment(genes, ohnologs), "`ohnologs`"),
        ("ohnolog_pathways", ohnolog_pathways(genes, ohnologs, pathways), "`ohnologs`, `pathways`"),
    ):
        if table.empty:
            fitting.skip(name.replace("_", " "), f"it needs {needs} and labelled genes")
        else:
            fitting.write(f"scores.{name}", table)
