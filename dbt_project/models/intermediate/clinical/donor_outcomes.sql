{{ config(meta={'rows_from': ['clinical_outcomes']}) }}

-- Where one patient's row fits two donors of the sheet, it counts for one, and so only once.
with row_donors as (
    select
        matches.file_index,
        matches.line,
        min(coalesce(sheet.donor_id, sheet.sample_id)) as donor_id,
        count(distinct coalesce(sheet.donor_id, sheet.sample_id)) > 1 as is_shared
    from {{ ref('clinical_samples') }} as matches
    inner join {{ ref('listed_samples') }} as sheet on matches.sample_id = sheet.sample_id
    group by matches.file_index, matches.line
),

outcomes as (
    select
        row_donors.donor_id,
        row_donors.is_shared,
        outcomes.endpoint,
        outcomes.months,
        outcomes.has_event
    from {{ source('raw', 'clinical_outcomes') }} as outcomes
    inner join row_donors
        on outcomes.file_index = row_donors.file_index and outcomes.line = row_donors.line
)

select
    donor_id,
    endpoint,
    max(months) as months,
    bool_or(has_event) as has_event,
    -- Follow-up may grow from row to row, but not past an event. Rounding is under a month.
    coalesce(max(months) - min(months) filter (where has_event) < 1, true) as is_agreed,
    bool_or(is_shared) as is_shared
from outcomes
group by donor_id, endpoint
