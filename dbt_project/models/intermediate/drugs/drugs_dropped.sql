with verdicts as (
    select
        'screens.drug_response' as role,
        reason,
        coalesce(label, file) as example
    from {{ ref('drug_grid_labels') }}
    union all
    select
        role,
        reason,
        gene_label as example
    from {{ ref('matched_drug_targets') }}
)

select
    role,
    reason,
    count(*) as n_rows,
    min(example) as example
from verdicts
where reason is not null
group by role, reason
