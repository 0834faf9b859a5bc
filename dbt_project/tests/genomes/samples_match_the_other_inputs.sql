with sheet as (
    select * from {{ ref('listed_samples') }}
),

features as (
    select distinct sample_id from {{ source('raw', 'sample_feature_values') }}
),

wanted_subtypes as (
    select unnest(subtypes) as subtype from {{ source('settings', 'subtypes') }}
),

first_listed as (
    select min(sample_id) as sample_id from sheet
)

select
    'genomes.samples' as role,
    null as file,
    format(
        '`subtypes` names "{}", which no sample has. The nearest in this file is "{}".',
        wanted_subtypes.subtype,
        coalesce(arg_min(sheet.subtype, levenshtein(sheet.subtype, wanted_subtypes.subtype)), '')
    ) as problem
from wanted_subtypes
cross join sheet
group by wanted_subtypes.subtype
having count(*) filter (where sheet.subtype = wanted_subtypes.subtype) = 0

union all

select
    'genomes.sample_features' as role,
    null as file,
    format(
        'none of its samples (such as "{}") is in the sample sheet (which has "{}"). Put the '
        || 'names in the first column, or in one called `sample`.',
        min(features.sample_id),
        min(first_listed.sample_id)
    ) as problem
from features
cross join first_listed
left join sheet on features.sample_id = sheet.sample_id
having count(*) > 0 and count(sheet.sample_id) = 0
