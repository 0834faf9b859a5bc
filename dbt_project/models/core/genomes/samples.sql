with burdens as (
    select
        sample_id,
        count(*) as n_mutations
    from {{ ref('mutations') }}
    group by sample_id
)

select
    sheet.sample_id,
    coalesce(sheet.donor_id, sheet.sample_id) as donor_id,
    sheet.subtype,
    sheet.subtype is not null
    and coalesce(list_contains(settings.subtypes, sheet.subtype), true) as is_modelled,
    coalesce(burdens.n_mutations, 0) as n_mutations
from {{ source('raw', 'samples') }} as sheet
cross join {{ source('settings', 'subtypes') }} as settings
left join burdens on sheet.sample_id = burdens.sample_id
order by sheet.sample_id
