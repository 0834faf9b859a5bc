{{ config(meta={'rows_from': ['clinical_rows']}) }}

{#- A TCGA barcode with dashes, cut after the type of sample. Other names give NULL. -#}
{% set barcode %}
    nullif(regexp_extract(translate(upper(name), '._', '--'), '^(TCGA-\w\w-\w{4}(-\d\d)?)($|[-A-Z])', 1), '')
{% endset %}

with sheet as (
    select
        sample_id,
        donor_id,
        sample_id as name,
        {{ barcode }} as barcode
    from {{ ref('listed_samples') }}
),

labels as (
    select
        *,
        coalesce(sample_label, donor_label) as name,
        {{ barcode }} as barcode
    from {{ source('raw', 'clinical_rows') }}
),

-- cBioPortal's table of samples says whose they are, even if the sheet does not.
donors as (
    select
        sample_id,
        donor_id
    from sheet
    union
    select
        sheet.sample_id,
        labels.donor_label as donor_id
    from labels
    inner join sheet on labels.sample_label = sheet.sample_id
),

candidates as (
    select
        labels.file_index,
        labels.line,
        sheet.sample_id,
        case when labels.sample_label = sheet.sample_id then 1 else 4 end as preference
    from labels
    cross join unnest([labels.sample_label, labels.donor_label]) as given (label)
    inner join sheet on given.label = sheet.sample_id

    union all

    select
        labels.file_index,
        labels.line,
        donors.sample_id,
        2 as preference
    from labels
    inner join donors on labels.name = donors.donor_id

    union all

    select
        labels.file_index,
        labels.line,
        sheet.sample_id,
        3 as preference
    from labels
    inner join sheet on left(labels.barcode, 12) = left(sheet.barcode, 12)
    where
        (starts_with(labels.barcode, sheet.barcode) or starts_with(sheet.barcode, labels.barcode))
        -- Types of sample from 10 are normals.
        and substr(labels.barcode, 14, 1) != '1'
),

best as (
    select distinct
        file_index,
        line,
        sample_id,
        preference = 1 or preference = 3 as is_by_sample
    from candidates
    qualify preference = min(preference) over (partition by file_index, line)
)

select
    labels.file,
    labels.file_index,
    labels.line,
    labels.name,
    labels.age,
    best.sample_id,
    best.is_by_sample and labels.sample_label is not null as is_of_sample
from labels
left join best on labels.file_index = best.file_index and labels.line = best.line
