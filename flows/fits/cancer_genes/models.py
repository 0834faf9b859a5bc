"""The models of cancer-gene probability."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import xgboost as xgb
from scipy.special import expit

from oncomart.flows.fits.cancer_genes.networks import read_sets
from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.cancer_genes.baselines import count_only_log_odds
from oncomart.ml.cancer_genes.combined import combined_log_odds
from oncomart.ml.cancer_genes.features import PAPER_GROUPS, Features, from_properties
from oncomart.ml.cancer_genes.folds import Split, split_genes
from oncomart.ml.cancer_genes.full import Evidence, fit_full, gather_evidence
from oncomart.ml.cancer_genes.gene_sets import GeneSets
from oncomart.ml.cancer_genes.leaks import screen_features, screen_sets
from oncomart.ml.cancer_genes.paper import fit_paper
from oncomart.ml.cancer_genes.reasons import top_contributions
from oncomart.ml.cancer_genes.roles import oncogene_probabilities
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.drivers.cohort import WHOLE_COHORT

CLASSES = "features.cancer_gene_classes"
PREDICTIONS = "scores.cancer_gene_predictions"
REHEARSALS = "results.cancer_gene_rehearsals"
COHORT_EVIDENCE = f"""
    select min(p_value) filter (subtype = '{WHOLE_COHORT}') as overall, min(p_value) as best
    -- A panel holds known cancer genes, so merely having a p-value from one would tell the label.
    from {CLASSES} left join (from results.gene_tests where is_exome_wide) using (gene_id)
    group by gene_id order by gene_id
"""
LENGTHS = "from features.gene_features where feature ilike '%: %length%' and value is not null"


def read_features(fitting: Fitting, table: str, genes: pd.DataFrame) -> Features:
    return from_properties(fitting.frame(table), pd.Index(genes["gene_id"]))


def run_paper(fitting: Fitting) -> None:
    genes, split = _read_split(fitting)
    offered = read_features(fitting, "features.gene_features", genes)
    features, report = screen_features(offered, split, fitting.settings, PAPER_GROUPS)
    _write_report(fitting, "paper", report)
    result = fit_paper(features, split, fitting.settings, fitting.map)
    _write_predictions(fitting, genes, split, result.log_odds)
    fitting.write("scores.cancer_gene_leaderboard", result.leaderboard)
    fitting.write("scores.cancer_gene_feature_impact", result.impact.assign(model="paper"))
    for number, booster in enumerate(result.boosters, 1):
        rounds = {"rounds": booster.num_boosted_rounds()}
        _save(fitting, f"paper_fold_{number}", booster, result.parameters | rounds)


def run_full(fitting: Fitting) -> None:
    genes, split = _read_split(fitting)
    evidence = _read_evidence(fitting, genes, split)
    result = fit_full(evidence, split, fitting.map)
    _write_predictions(fitting, genes, split, {"full": result.log_odds})
    fitting.write("scores.cancer_gene_feature_impact", result.impact.assign(model="full"))
    rehearsals = genes.assign(log_odds=result.log_odds, rehearsals=list(result.rehearsals.T))
    fitting.write(REHEARSALS, rehearsals)
    reasons = top_contributions(evidence, split, result.models, fitting.settings.top_contributions)
    fitting.write("scores.cancer_gene_contributions", reasons.join(genes, on="gene"))
    for number, model in enumerate(result.models, 1):
        _save(fitting, f"full_fold_{number}", model.booster, model.parameters)
    is_oncogene, is_suppressor = genes[["is_oncogene", "is_tumour_suppressor"]].to_numpy().T
    try:
        leanings = oncogene_probabilities(evidence, split, is_oncogene, is_suppressor, fitting.map)
    except TooLittleDataError as reason:
        fitting.skip("cancer-gene role leaning", str(reason))
    else:
        fitting.write("results.cancer_gene_roles", genes.assign(oncogene_probability=leanings))


def run_combined(fitting: Fitting) -> None:
    genes, split = _read_split(fitting)
    full, p_values = (
        fitting.frame(f"from {REHEARSALS} order by gene_id"),
        fitting.frame(COHORT_EVIDENCE),
    )
    if full.empty:
        raise TooLittleDataError("the full model was not fitted")
    if p_values["best"].isna().all():
        raise TooLittleDataError("no exomes or genomes were tested for drivers in `genomes`")
    rehearsals = np.stack(full["rehearsals"].tolist()).T
    log_odds = combined_log_odds(
        full["log_odds"].to_numpy(), rehearsals, p_values.fillna(1).to_numpy(), split
    )
    _write_predictions(fitting, genes, split, {"combined": log_odds})


def run_baselines(fitting: Fitting) -> None:
    genes, split = _read_split(fitting)
    queries = {
        "publications_only": "select gene_id, publications as n from features.gene_study_bins",
        "degree_only": "select gene_id, sum(degree) as n from results.centralities group by all",
    }
    attention = []
    for model, query in queries.items():
        counts = fitting.frame(query).set_index("gene_id")["n"]
        if counts.empty:
            role = "publications" if model == "publications_only" else "networks"
            fitting.skip(f"cancer-gene baseline {model}", f"the manifest has no `{role}`")
        else:
            attention.append(counts.reindex(genes["gene_id"], fill_value=0).to_numpy(float))
            log_odds = count_only_log_odds(attention[-1], split)
            _write_predictions(fitting, genes, split, {model: log_odds})
    # Degree stands for attention only where there is no count of papers.
    lengths = pd.DataFrame(read_features(fitting, LENGTHS, genes).values)
    columns = np.column_stack([lengths.fillna(lengths.median()), *attention[:1]])
    if columns.size:
        log_odds = count_only_log_odds(columns, split)
        _write_predictions(fitting, genes, split, {"length_and_attention": log_odds})


def _read_split(fitting: Fitting) -> tuple[pd.DataFrame, Split]:
    genes = fitting.frame(f"from {CLASSES} order by gene_id")
    labels = genes["is_known"].to_numpy()
    return genes, split_genes(genes["gene_id"].tolist(), labels, fitting.settings, fitting.seed)


def _read_evidence(fitting: Fitting, genes: pd.DataFrame, split: Split) -> Evidence:
    tables = "features.gene_features", "features.gene_extra_features"
    offered = Features.join(len(genes), [read_features(fitting, table, genes) for table in tables])
    properties, property_report = screen_features(offered, split, fitting.settings)
    given = read_sets(fitting)[1]
    collections, set_report = screen_sets(given, split, fitting.settings)
    report = pd.concat([property_report, set_report], ignore_index=True)
    _write_report(fitting, "full", report)
    for feature, reason in report.dropna(subset="reason")[["feature", "reason"]].to_numpy():
        fitting.skip(f"cancer-gene feature {feature}", f"left out, as it {reason}")
    # An embedding is made without labels, so it still holds any set that was found to leak.
    whole = [
        sets
        for sets, kept in zip(given, collections, strict=True)
        if sets.members.nnz == kept.members.nnz
    ]
    return gather_evidence(properties, _read_embeddings(fitting, whole, len(genes)), collections)


def _read_embeddings(fitting: Fitting, collections: Sequence[GeneSets], n_genes: int) -> Features:
    rows = fitting.frame("from results.gene_embeddings order by gene_id")
    parts = []
    for sets in collections:
        own = rows[(rows["feature_group"] == sets.group) & (rows["source"] == sets.source)]
        if len(own):
            components = np.stack(own["components"])
            levels = [f"component {number + 1}" for number in range(components.shape[1])]
            parts.append(Features.of(sets.feature, sets.group, components, levels))
    return Features.join(n_genes, parts)


def _write_report(fitting: Fitting, model: str, report: pd.DataFrame) -> None:
    rows = report.assign(model=model, is_used=report["reason"].isna())
    fitting.write("scores.cancer_gene_features", rows)


def _write_predictions(
    fitting: Fitting, genes: pd.DataFrame, split: Split, log_odds: Mapping[str, np.ndarray]
) -> None:
    for model, values in log_odds.items():
        rows = genes.assign(model=model, fold=split.fold_of, probability=expit(values))
        fitting.write(PREDICTIONS, rows)


def _save(fitting: Fitting, name: str, booster: xgb.Booster, parameters: dict[str, Any]) -> None:
    fitting.save(f"cancer_genes/{name}.ubj", bytes(booster.save_raw("ubj")))
    fitting.save(f"cancer_genes/{name}.parameters.json", json.dumps(parameters).encode())
