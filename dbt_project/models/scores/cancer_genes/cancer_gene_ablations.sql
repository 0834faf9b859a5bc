with figures as (
    select
        model,
        evaluation,
        max(value) filter (metric = 'auroc') as auroc,
        max(value) filter (metric = 'log_loss') as log_loss
    from {{ ref('cancer_gene_metrics') }}
    group by model, evaluation
)

select
    replace(reduced.model, 'paper_without_', '') as feature_group,
    reduced.evaluation,
    reduced.auroc,
    reduced.auroc - whole.auroc as auroc_change,
    reduced.log_loss,
    reduced.log_loss - whole.log_loss as log_loss_change
from figures as reduced
inner join figures as whole on reduced.evaluation = whole.evaluation and whole.model = 'paper'
where starts_with(reduced.model, 'paper_without_')
