"""What each step of a simulated release would cost by its published method."""

from tests.benchmarks import (
    bench_centralities,
    bench_confidence,
    bench_guides,
    bench_sectors,
    bench_study,
)


def published_seconds(db, manifest):
    """CPU seconds and a note on how they were found, by group of steps."""

    def count(query):
        return db.sql(f"select count(*) from ({query})").fetchall()[0][0]

    genes = count("from scores.gene_confidence")
    ((lines,),) = db.sql("select max(n_models) from scores.dependencies").fetchall()
    features = count("select distinct kind, gene_id from core.model_features")
    pairs = count("from scores.guide_pairs") + count("from scores.dataset_pairs")
    forests = sum(
        bench_confidence.published_predictability_seconds(lines, n_features)
        for n_features in (features, bench_confidence.RELATED_FEATURES)
    )
    networks = db.sql("from core.network_edges").df().groupby("network")
    pandas = bench_guides.pandas_cost(manifest)
    return {
        "Guide file to medians": (
            pandas.cpu_seconds,
            f"pandas: {pandas.seconds:.0f} s of wall time, {pandas.peak_memory_mb:,.0f} MB",
        ),
        "Agreement and consistency": (
            pairs * bench_confidence.published_agreement_seconds(lines),
            "pandas and SciPy*",
        ),
        "NormLRT": (genes * bench_confidence.published_norm_lrt_seconds(lines), "R's sn*"),
        "Predictability": (genes * forests, "scikit-learn forests*"),
        "Centralities": (
            sum(bench_centralities.networkx_seconds(edges) for _, edges in networks),
            "NetworkX*",
        ),
        "Sectors and window loads": (bench_sectors.bedtools_seconds(db), "sort and bedtools"),
        "Sector study": (bench_study.plain_study_seconds(db), "shingles in scikit-learn*"),
    }
