select * from {{ ref('named_predictors') }}
order by gene_id, model, rank
