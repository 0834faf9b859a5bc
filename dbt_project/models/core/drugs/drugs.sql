{{ config(meta={'rows_from': ['drug_assays']}) }}

with tested as (
    select
        drug,
        string_agg(distinct label, ', ' order by label) as drug_ids,
        count(*) as n_assays
    from {{ ref('drug_assays') }}
    group by drug
),

targets as (
    select
        drug,
        string_agg(symbol, ', ' order by symbol) as targets
    from {{ ref('drug_targets') }}
    group by drug
),

mechanisms as (
    select
        drug,
        min(mechanism) as mechanism
    from {{ ref('described_drugs') }}
    group by drug
),

responses as (
    select
        drug,
        count(*) as n_models
    from {{ ref('drug_responses') }}
    group by drug
)

select
    tested.drug,
    tested.drug_ids,
    targets.targets,
    mechanisms.mechanism,
    tested.n_assays,
    coalesce(responses.n_models, 0) as n_models
from tested
left join targets on tested.drug = targets.drug
left join mechanisms on tested.drug = mechanisms.drug
left join responses on tested.drug = responses.drug
order by tested.drug
