select
    gene_id,
    symbol,
    model,
    rank,
    feature,
    kind,
    feature_gene_id,
    feature_symbol,
    importance,
    correlation,
    is_confounder
from {{ ref('named_predictors') }}
order by gene_id, model, rank
