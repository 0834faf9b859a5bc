select
    models.gene_id,
    predictors.symbol,
    models.model,
    models.pearson,
    predictors.feature as top_feature,
    predictors.importance as top_feature_importance,
    predictors.is_confounder as top_feature_confounder
from {{ ref('profile_models') }} as models
inner join {{ ref('named_predictors') }} as predictors
    on models.gene_id = predictors.gene_id and models.model = predictors.model
where predictors.rank = 1
