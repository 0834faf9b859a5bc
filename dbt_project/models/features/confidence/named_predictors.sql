{{ config(meta={'rows_from': ['profile_predictors']}) }}

select
    predictors.gene_id,
    genes.symbol,
    predictors.model,
    predictors.rank,
    {{ feature_name('predictors', 'feature_genes.symbol') }} as feature,
    predictors.kind,
    predictors.feature_gene_id,
    feature_genes.symbol as feature_symbol,
    predictors.importance,
    predictors.correlation,
    predictors.kind = 'confounder' as is_confounder
from {{ ref('profile_predictors') }} as predictors
inner join {{ ref('screened_genes') }} as genes on predictors.gene_id = genes.gene_id
left join {{ ref('screened_genes') }} as feature_genes
    on predictors.feature_gene_id = feature_genes.gene_id
