-- In fewer donors, a subtype's share says little.
{% set min_donors = 10 %}

with mutations as (
    select
        gene_id,
        max(n_mutated) filter (subtype = 'all') as n_mutated,
        max(mutated_share) filter (subtype = 'all') as overall_share,
        bool_or(is_driver) as is_driver,
        string_agg(subtype, ', ' order by mutated_share desc, subtype asc)
        filter (is_driver and subtype != 'all') as driver_subtypes,
        first(subtype order by mutated_share desc, subtype asc)
        filter (subtype != 'all' and n_donors >= {{ min_donors }} and mutated_share is not null)
            as top_subtype,
        max(mutated_share) filter (subtype != 'all' and n_donors >= {{ min_donors }}) as top_share
    from {{ ref('mutated_genes') }}
    group by gene_id
),

-- A gene without calls counts as unmutated only where the cohort was profiled for it.
unmutated as (
    select
        gene_id,
        0 as n_mutated,
        if((select count(mutations.is_driver) from mutations) > 0, false, null) as is_driver
    from {{ ref('profiled_donors') }}
    where subtype = 'all' and n_donors > 0
),

strongest_lineages as (
    select
        gene_id,
        lineage,
        effect_size,
        fdr
    from {{ ref('lineage_dependencies') }}
    where is_selective
    qualify row_number() over (partition by gene_id order by effect_size, lineage) = 1
),

strongest_diseases as (
    select
        gene_id,
        disease,
        effect_size,
        fdr
    from {{ ref('disease_dependencies') }}
    where is_selective
    qualify row_number() over (partition by gene_id order by effect_size, disease) = 1
),

-- What goes with an unexpressed gene's effect says nothing of the gene, so none of it is named.
explicable as (
    select gene_id from {{ ref('gene_confidence') }}
    where is_unexpressed_effect is not true
),

top_biomarkers as (
    select
        markers.gene_id,
        named.feature,
        markers.state,
        markers.fdr
    from {{ ref('marking_features') }} as markers
    inner join {{ ref('biomarkers') }} as named
        on markers.gene_id = named.gene_id and markers.rank = named.rank
    where markers.rank = 1
),

top_drugs as (
    select * from {{ ref('drug_associations') }}
    where is_supported
    qualify
        row_number() over (partition by gene_id order by is_target is not true, p_value, drug) = 1
),

paralogs as (
    select
        gene_id,
        first(paralog_symbol order by identity desc nulls last, paralog_symbol asc) as symbol,
        count(*) as n_paralogs
    from {{ ref('paralogs') }}
    group by gene_id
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
    biomarkers.feature as top_biomarker,
    cancer.probability as cancer_probability,
    cancer.is_known as is_known_cancer_gene,
    cancer.is_candidate as is_cancer_candidate,
    cancer.publications,
    screened.published_confidence,
    biomarkers.fdr as biomarker_fdr,
    paralogs.symbol as closest_paralog,
    case
        when exists (select listed.gene_id from paralogs as listed)
            then coalesce(paralogs.n_paralogs, 0)
    end as n_paralogs,
    cancer.combined_probability,
    coalesce(mutations.n_mutated, unmutated.n_mutated) as n_mutated_donors,
    if(mutations.gene_id is null, unmutated.n_mutated, mutations.overall_share) as mutated_share,
    coalesce(mutations.is_driver, unmutated.is_driver) as is_driver,
    mutations.driver_subtypes,
    mutations.top_subtype as most_mutated_subtype,
    mutations.top_share as most_mutated_share,
    screened.caution_reason,
    screened.is_unexpressed_effect,
    biomarkers.state as biomarker_direction,
    strongest_diseases.disease as strongest_disease,
    strongest_diseases.effect_size as disease_effect_size,
    strongest_diseases.fdr as disease_fdr,
    top_drugs.drug as top_drug,
    top_drugs.correlation as drug_correlation,
    top_drugs.fdr as drug_fdr,
    top_drugs.is_target as is_drug_target,
    altered.n_altered as n_altered_donors,
    altered.altered_share,
    altered.n_amplified as n_amplified_donors,
    altered.amplified_share,
    altered.n_deleted as n_deleted_donors,
    altered.deleted_share,
    altered.n_fused as n_fused_donors,
    altered.fused_share
from {{ ref('genes') }} as genes
left join {{ ref('alteration_shares') }} as altered
    on genes.gene_id = altered.gene_id and altered.subtype = 'all'
left join mutations on genes.gene_id = mutations.gene_id
left join unmutated on genes.gene_id = unmutated.gene_id
left join {{ ref('gene_confidence') }} as screened on genes.gene_id = screened.gene_id
left join {{ ref('dependencies') }} as dependencies on genes.gene_id = dependencies.gene_id
left join explicable on genes.gene_id = explicable.gene_id
left join top_biomarkers as biomarkers on explicable.gene_id = biomarkers.gene_id
left join paralogs on genes.gene_id = paralogs.gene_id
left join strongest_lineages on explicable.gene_id = strongest_lineages.gene_id
left join strongest_diseases on explicable.gene_id = strongest_diseases.gene_id
left join top_drugs on explicable.gene_id = top_drugs.gene_id
left join {{ ref('cancer_genes') }} as cancer on genes.gene_id = cancer.gene_id
where
    coalesce(screened.gene_id, dependencies.gene_id, cancer.gene_id, mutations.gene_id) is not null
    or altered.n_altered > 0
order by genes.symbol
