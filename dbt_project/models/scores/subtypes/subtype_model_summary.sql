{{ config(meta={'rows_from': ['holdout_calls']}) }}

with per_split as (
    select
        model,
        avg(f1) as macro_f1,
        sum(n_correct) / sum(n_samples) as accuracy
    from {{ ref('subtype_model_f1') }}
    group by model, split
),

called as (
    select
        model,
        count(predicted) / count(*) as share_called,
        avg((predicted = subtype)::integer) as called_accuracy
    from {{ ref('holdout_calls') }}
    group by model
)

select
    per_split.model,
    avg(per_split.macro_f1) as macro_f1,
    stddev_samp(per_split.macro_f1) as macro_f1_sd,
    avg(per_split.accuracy) as accuracy,
    stddev_samp(per_split.accuracy) as accuracy_sd,
    count(*) as n_splits,
    called.share_called,
    called.called_accuracy
from per_split
inner join called on per_split.model = called.model
group by per_split.model, called.share_called, called.called_accuracy
