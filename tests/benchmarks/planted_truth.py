"""How much of a simulated release's planted truth its scores recover."""

import pandas as pd
from sklearn.metrics import roc_auc_score


def recovery(db, folder):
    """What is measured, its value, and the least that passes."""

    def truth(name):
        return pd.read_csv(folder / "truth" / f"{name}.csv", dtype={"chrom": str})

    genes = truth("dependencies").merge(db.sql("from scores.targets").df(), on="gene_id")
    contest = genes[genes.is_selective | (genes.kind == "off_target")]
    auroc = roc_auc_score(contest.is_selective, contest.confidence)
    yield "AUROC of confidence, true against off-target dependencies", auroc, 0.9

    driven = genes[genes.kind.isin(["mutation", "expression", "copy_number", "lineage"])]
    is_found = [
        isinstance(found, str) and found.startswith(driver)
        for found, driver in zip(driven.top_biomarker, driven.driver, strict=True)
    ]
    yield (
        "Planted biomarkers and lineages that are the top biomarker",
        sum(is_found) / len(driven),
        0.9,
    )

    # The demo has no drug screen.
    if (contrasts := folder / "truth/contrasts.tsv").exists():
        planted = pd.read_csv(contrasts, sep="\t").query("difference != 0")
        hits = db.sql("from scores.screen_contrasts where is_hit").df()
        yield "Planted drug responses that are hits", planted.gene_id.isin(hits.gene_id).mean(), 0.8

    unlabelled = db.sql("from scores.cancer_genes where not is_known").df()
    is_planted = unlabelled.gene_id.isin(truth("cancer_genes").query("is_cancer_gene").gene_id)
    yield (
        "AUROC for unlabelled cancer genes",
        roc_auc_score(is_planted, unlabelled.probability),
        0.8,
    )

    studied = db.sql("select subtype from scores.study_subtypes where is_studied").df()
    planted = truth("windows").merge(studied)
    top = db.sql("from scores.top_windows where sector = 'dark'").df()
    leading = top[top["rank"] <= len(planted)].merge(planted, on=["chrom", "window_start"])
    yield "Planted windows that lead the ranking", len(leading) / len(planted), 0.9

    f1 = (
        db.sql("from scores.sector_summary where protocol = 'shingle'")
        .df()
        .set_index("sector")
        .mean_f1
    )
    yield (
        "F1 of dark DNA above the best other sector",
        f1.dark - f1[["exonic", "intronic", "annotated"]].max(),
        0.4,
    )

    calls = truth("samples").merge(db.sql("from scores.subtype_calls").df(), on="sample_id")
    trained = calls[calls.subtype.isin(calls.predicted)]
    yield (
        "Tumours called as their planted subtype",
        (trained.subtype == trained.likeliest).mean(),
        0.8,
    )
