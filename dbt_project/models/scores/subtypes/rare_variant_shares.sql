{# The publication's line between rare and common. #}
{% set rare_below = 0.01 %}

with parts as (
    {{ sector_parts() }}
),

cohort as (
    select count(distinct donor_id) as n_donors from {{ ref('samples') }}
),

tiles as (
    select
        sector,
        count(*) as n_variants,
        count(*) filter (n_donors = 1) as n_private,
        count(*) filter (frequency < {{ rare_below }}) as n_rare
    from {{ ref('variant_frequencies') }}
    group by sector
)

select
    parts.sector,
    cohort.n_donors,
    sum(tiles.n_variants)::bigint as n_variants,
    sum(tiles.n_private) / sum(tiles.n_variants) as private_share,
    -- In a small cohort even one donor's variant is not below the line, which says nothing of it.
    case
        when 1 / cohort.n_donors < {{ rare_below }} then sum(tiles.n_rare) / sum(tiles.n_variants)
    end as rare_share
from parts
inner join tiles on parts.part = tiles.sector
cross join cohort
group by parts.sector, cohort.n_donors
