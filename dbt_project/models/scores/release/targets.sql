with strongest_lineages as (
    select
        gene_id,
        lineage,
        effect_size,
        fdr
    from {{ ref('lineage_dependencies') }}
    where is_selective
    qualify row_number() over (partition by gene_id order by effect_size, lineage) = 1
)

select
    genes.gene_id,
    genes.symbol,
    genes.name,
    genes.ensembl_id,
    genes.entrez_id,
    screened.confidence,
    screened.percentile as confidence_percentile,
    screened.needs_caution,
    screened.norm_lrt,
    dependencies.dependency_class,
    dependencies.n_models,
    dependencies.n_dependent,
    dependencies.mean_effect,
    strongest_lineages.lineage as strongest_lineage,
    strongest_lineages.effect_size as lineage_effect_size,
    strongest_lineages.fdr as lineage_fdr,
    screened.predictability,
    case
        -- A model that predicts nothing still has a top feature. By chance alone r has a standard
        -- deviation of about 1 / sqrt(lines), and below 0.2 a feature explains too little to use.
        when
            not screened.top_feature_confounder
            and screened.predictability > greatest(0.2, 4 / sqrt(dependencies.n_models))
            then screened.top_feature
    end as top_biomarker,
    cancer.probability as cancer_probability,
    cancer.is_known as is_known_cancer_gene,
    cancer.is_candidate as is_cancer_candidate,
    cancer.publications
from {{ ref('genes') }} as genes
left join {{ ref('gene_confidence') }} as screened on genes.gene_id = screened.gene_id
left join {{ ref('dependencies') }} as dependencies on genes.gene_id = dependencies.gene_id
left join strongest_lineages on genes.gene_id = strongest_lineages.gene_id
left join {{ ref('cancer_genes') }} as cancer on genes.gene_id = cancer.gene_id
where coalesce(screened.gene_id, dependencies.gene_id, cancer.gene_id) is not null
order by genes.symbol
