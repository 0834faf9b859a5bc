{{ config(meta={'rows_from': ['verdicts']}) }}

select
    verdicts.sample_id,
    samples.donor_id,
    samples.subtype as given_subtype,
    verdicts.predicted,
    verdicts.probability,
    verdicts.typicality,
    verdicts.is_unlike_any,
    verdicts.fold >= 0 as is_out_of_fold,
    samples.n_mutations,
    verdicts.reason,
    verdicts.likeliest,
    verdicts.runner_up,
    verdicts.runner_up_probability,
    verdicts.n_calls,
    verdicts.evidence,
    verdicts.model,
    nullif(verdicts.fold, -1) as fold
from {{ ref('verdicts') }} as verdicts
inner join {{ ref('samples') }} as samples on verdicts.sample_id = samples.sample_id
