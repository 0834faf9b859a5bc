with sheet as (
    select * from {{ source('raw', 'samples') }}
),

call_samples as (
    select * from {{ ref('call_samples') }}
),

features as (
    select distinct sample_id from {{ source('raw', 'sample_feature_values') }}
),

wanted_subtypes as (
    select unnest(subtypes) as subtype from {{ source('raw', 'settings') }}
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
    'genomes.mutations' as role,
    null as file,
    format(
        'no sample of the calls (such as "{}") is in the sample sheet (which has "{}"). Use the '
        || 'same names in both, or give a file the option `sample`.',
        min(call_samples.shown_as),
        min(first_listed.sample_id)
    ) as problem
from call_samples
cross join first_listed
having count(*) > 0 and count(call_samples.sample_id) = 0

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

union all

select
    'genomes.mutations' as role,
    file,
    format(
        'the file does not name its tumour, and its path fits both "{}" and "{}". Give it the '
        || 'option `sample`.',
        sample_id,
        rival_sample_id
    ) as problem
from call_samples
where rival_sample_id is not null

union all

-- A sample's substitutions and indels may come in two files. Two files of substitutions with
-- such names as S1_primary and S1_relapse are more likely two tumours.
select
    'genomes.mutations' as role,
    max(file) filter (where is_partial_match) as file,
    format(
        '{} and {} would both be taken for sample "{}", going by a part of the path. Give each '
        || 'the option `sample`.',
        min(file),
        max(file),
        sample_id
    ) as problem
from call_samples
where has_substitutions
group by sample_id
having count(*) > 1 and bool_or(is_partial_match)
