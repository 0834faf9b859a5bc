with recursive sheet as (
    select
        * exclude (donor_id),
        coalesce(donor_id, sample_id) as listed_donor_id
    from {{ ref('listed_samples') }}
),

links as (
    select distinct
        unnest([one.listed_donor_id, other.listed_donor_id]) as listed_donor_id,
        unnest([other.listed_donor_id, one.listed_donor_id]) as linked_id
    from {{ ref('related_samples') }} as pairs
    inner join sheet as one on pairs.sample_id = one.sample_id
    inner join sheet as other on pairs.other_sample_id = other.sample_id
),

-- If A shares its calls with B, and B with C, all three are one donor.
reachable as (
    select * from links
    union
    select
        reachable.listed_donor_id,
        links.linked_id
    from reachable
    inner join links on reachable.linked_id = links.listed_donor_id
),

merged as (
    select
        listed_donor_id,
        min(linked_id) as donor_id
    from reachable
    group by listed_donor_id
),

burdens as (
    select
        sample_id,
        count(*) as n_mutations
    from {{ ref('mutations') }}
    group by sample_id
),

case_list as (
    select sample_id from {{ source('raw', 'sequenced_samples') }}
),

tumours as (
    select
        sample_id,
        count(*) over (partition by file_index) > 1 as shares_its_file
    from {{ ref('call_samples') }}
)

select
    sheet.sample_id,
    coalesce(merged.donor_id, sheet.listed_donor_id) as donor_id,
    sheet.subtype,
    sheet.subtype is not null
    and coalesce(list_contains(settings.subtypes, sheet.subtype), true) as is_modelled,
    coalesce(burdens.n_mutations, 0) as n_mutations,
    sheet.listed_donor_id,
    sheet.batch,
    assays.panel,
    case
        when
            burdens.n_mutations > 0
            or sheet.sample_id in (select calls.sample_id from {{ ref('mutation_genes') }} as calls)
            or sheet.sample_id in (select case_list.sample_id from case_list)
            then assays.coverage
        when exists (select 1 from case_list) then 'none'
        -- Where every tumour has a file of its own, a missing file is no evidence of no calls.
        when
            not (select bool_or(tumours.shares_its_file) from tumours)
            and sheet.sample_id not in (select coalesce(tumours.sample_id, '') from tumours)
            then 'none'
        -- Many tumours have no call on a panel. An exome without any was probably not sequenced.
        when assays.coverage = 'panel' or assays.panel = sheet.panel then assays.coverage
        else 'none'
    end as coverage
from sheet
cross join {{ source('settings', 'subtypes') }} as settings
left join merged on sheet.listed_donor_id = merged.listed_donor_id
left join burdens on sheet.sample_id = burdens.sample_id
left join {{ ref('assays') }} as assays
    on
        sheet.subtype is not distinct from assays.subtype
        and sheet.panel is not distinct from assays.named_assay
order by sheet.sample_id
