{{ config(meta={'rows_from': ['sample_feature_values']}) }}

select
    features.sample_id,
    features.feature,
    features.value
from {{ source('raw', 'sample_feature_values') }} as features
semi join {{ ref('listed_samples') }} as sheet on features.sample_id = sheet.sample_id
where features.value is not null
order by features.sample_id, features.feature
