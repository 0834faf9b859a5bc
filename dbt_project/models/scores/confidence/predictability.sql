select
    gene_id,
    symbol,
    model,
    pearson,
    top_feature,
    top_feature_importance,
    top_feature_confounder
from {{ ref('profile_accuracy') }}
order by gene_id, model
