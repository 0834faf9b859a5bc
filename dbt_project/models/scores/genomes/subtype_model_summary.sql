with per_split as (
    select
        model,
        avg(f1) as macro_f1,
        sum(n_correct) / sum(n_samples) as accuracy
    from {{ ref('subtype_model_f1') }}
    group by model, split
)

select
    model,
    avg(macro_f1) as macro_f1,
    stddev_samp(macro_f1) as macro_f1_sd,
    avg(accuracy) as accuracy,
    stddev_samp(accuracy) as accuracy_sd,
    count(*) as n_splits
from per_split
group by model
