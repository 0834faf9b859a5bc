"""How known cancer genes differ from other genes: in features, and as ohnologs."""

import numpy as np
import pandas as pd
from scipy import stats

from oncomart.ml.cancer_genes.features import Features

CLASS_COLUMNS = {
    "cancer_genes": "is_known",
    "oncogenes": "is_oncogene",
    "tumour_suppressors": "is_tumour_suppressor",
}


def compare_features(features: Features, genes: pd.DataFrame) -> pd.DataFrame:
    """Each class against all other genes, in each column that both sides have values for."""
    rows = []
    columns = zip(
        features.column_names(), features.columns["feature_group"], features.values.T, strict=True
    )
    for name, group, values in columns:
        is_measured = ~np.isnan(values)
        for gene_class, flag in CLASS_COLUMNS.items():
            is_member = genes[flag].to_numpy()
            members = values[is_measured & is_member].astype(float)
            others = values[is_measured & ~is_member].astype(float)
            if len(members) and len(others):
                labels = {"gene_class": gene_class, "feature": name, "feature_group": group}
                rows.append(labels | _compare(members, others))
    table = pd.DataFrame(rows)
    if rows:
        table["fdr"] = table.groupby("gene_class")["p_value"].transform(
            stats.false_discovery_control
        )
    return table


def _compare(members: np.ndarray, others: np.ndarray) -> dict:
    test = stats.mannwhitneyu(members, others, method="asymptotic")
    return {
        "n_genes": len(members),
        "n_others": len(others),
        "mean": members.mean(),
        "mean_of_others": others.mean(),
        "median": np.median(members),
        "median_of_others": np.median(others),
        "auroc": test.statistic / (len(members) * len(others)),
        # The test is undefined when all values are equal, which is no evidence of a difference.
        "p_value": np.nan_to_num(test.pvalue, nan=1.0),
    }


def ohnolog_enrichment(genes: pd.DataFrame, ohnologs: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for stringency, listed in ohnologs.groupby("stringency"):
        is_ohnolog = genes["gene_id"].isin(listed["gene_id"])
        for gene_class, flag in CLASS_COLUMNS.items():
            if not (is_member := genes[flag]).any():
                continue
            counts = [
                [(side & is_ohnolog).sum(), (side & ~is_ohnolog).sum()]
                for side in (is_member, ~is_member)
            ]
            odds_ratio, p_value = stats.fisher_exact(counts)
            rows.append(
                {
                    "stringency": stringency,
                    "gene_class": gene_class,
                    "n_genes": is_member.sum(),
                    "n_ohnologs": counts[0][0],
                    "share": is_ohnolog[is_member].mean(),
                    "share_of_all": is_ohnolog.mean(),
                    "odds_ratio": odds_ratio if np.isfinite(odds_ratio) else np.nan,
                    "p_value": p_value,
                }
            )
    return pd.DataFrame(rows)


def ohnolog_pathways(
    genes: pd.DataFrame, ohnologs: pd.DataFrame, pathways: pd.DataFrame
) -> pd.DataFrame:
    members = pathways.merge(genes[["gene_id", "is_known"]])
    if members.empty or ohnologs.empty:
        return pd.DataFrame()
    tables = []
    for stringency, listed in ohnologs.groupby("stringency"):
        is_ohnolog = members["gene_id"].isin(listed["gene_id"])
        for gene_class, is_known in (("cancer_ohnologs", True), ("non_cancer_ohnologs", False)):
            table = over_representation(members, is_ohnolog & (members["is_known"] == is_known))
            tables.append(table.assign(stringency=stringency, gene_class=gene_class))
    return pd.concat(tables, ignore_index=True)


def over_representation(members: pd.DataFrame, is_chosen: pd.Series) -> pd.DataFrame:
    """The pathways that hold a chosen gene. Those that hold none still count as tests."""
    n_background = members["gene_id"].nunique()
    n_chosen = members.loc[is_chosen, "gene_id"].nunique()
    table = (
        members.assign(is_chosen=is_chosen)
        .groupby(["pathway_id", "pathway"], as_index=False)
        .agg(pathway_size=("is_chosen", "size"), n_genes=("is_chosen", "sum"))
    )
    sizes, overlaps = table["pathway_size"], table["n_genes"]
    p_values = stats.hypergeom.sf(overlaps - 1, n_background, sizes, n_chosen).clip(0, 1)
    return table.assign(
        fold_enrichment=overlaps / (sizes * n_chosen / n_background),
        p_value=p_values,
        fdr=stats.false_discovery_control(p_values),
    )[overlaps > 0]
