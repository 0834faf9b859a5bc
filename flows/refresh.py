"""A refresh, from top to bottom.

Readers and fits write dbt's sources. Each `dbt_build` builds and tests the models whose sources
are whole by then, so it stands before the fits that read them.
"""

from prefect import flow

from oncomart.flows.build import Build
from oncomart.flows.fits import (
    calls,
    contexts,
    counts,
    drivers,
    gene_findings,
    gene_networks,
    genes,
    genome_options,
    genomes,
    screens,
    screens_biomarkers,
    screens_confidence,
    screens_consistency,
    screens_dependencies,
    screens_predictability,
    tumour_calls,
)
from oncomart.flows.loading import describe_release, read_files, read_own
from oncomart.flows.publishing import publish
from oncomart.flows.tasks import FLOW_NAME, step


@flow(name=FLOW_NAME, validate_parameters=False, persist_result=False)
def refresh(build: Build) -> None:
    load(build)
    fit_own_screens(build)
    build.dbt_build("tidy tables")

    score_screens(build)
    classify_tumours(build)
    score_cancer_genes(build)

    build.dbt_build("scores")
    build.dbt_build_custom()
    publish(build)


@step("load")
def load(build: Build) -> None:
    describe_release(build)
    for role in build.inputs.manifest.roles:
        read_files(build, role)
    read_own(build)
    calls.prepare_calls(build)


@step("own screens")
def fit_own_screens(build: Build) -> None:
    """Which genes do my lines need? Effects from read counts join the tidy tables."""
    if build.inputs.manifest.files_of("screens.read_counts"):
        build.dbt_build("read counts")
        counts.fit_read_counts(build)
    else:
        build.finished(counts.fit_read_counts.function)


@step("gene confidence")
def score_screens(build: Build) -> None:
    """Can I trust this gene's CRISPR profile?"""
    screens_dependencies.fit_dependencies(build)
    screens_biomarkers.fit_biomarkers(build)
    screens_consistency.fit_consistency(build)
    screens.fit_norm_lrt(build)
    screens_predictability.fit_predictability(build)
    screens.fit_lineages(build)
    screens.fit_codependencies(build)
    build.dbt_build("the features of confidence", "screens")
    screens_confidence.fit_confidence(build)
    screens_confidence.validate_confidence(build)


@step("tumour subtypes")
def classify_tumours(build: Build) -> None:
    """Which parts of the genome tell subtypes apart, and which subtype is each tumour?"""
    contexts.check_build(build)
    contexts.count_contexts(build)
    genomes.study_sectors(build)
    genomes.study_best_windows(build)
    genomes.study_chromosomes(build)
    genomes.embed_subtypes(build)
    genome_options.study_options(build)
    build.dbt_build("the features of tumours", "genomes")
    tumour_calls.call_tumours(build)


@step("cancer genes")
def score_cancer_genes(build: Build) -> None:
    """Which genes drive these tumours, and is this a cancer gene?"""
    drivers.run_drivers(build)
    gene_networks.measure_centralities(build)
    gene_networks.embed_genes(build)
    build.dbt_build("the features of genes", "genes")
    genes.run_baselines(build)
    genes.run_paper(build)
    genes.run_full(build)
    genes.run_combined(build)
    gene_findings.run_evaluation(build)
    gene_findings.run_comparisons(build)
