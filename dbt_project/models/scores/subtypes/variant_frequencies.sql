{{ config(materialized='view', meta={'stays_a_view': true}) }}

with cohort as (
    select count(distinct donor_id) as n_donors from {{ ref('samples') }}
),

variants as (
    select
        chrom,
        position,
        ref,
        alt,
        sector,
        n_samples,
        n_donors
    from {{ ref('recurrent_variants') }}
    union all
    select
        mutations.chrom,
        mutations.position,
        mutations.ref,
        mutations.alt,
        mutations.sector,
        1 as n_samples,
        1 as n_donors
    from {{ ref('mutations') }} as mutations
    anti join {{ ref('recurrent_variants') }} as recurrent
        on
            mutations.chrom = recurrent.chrom
            and mutations.position = recurrent.position
            and mutations.ref = recurrent.ref
            and mutations.alt = recurrent.alt
)

select
    variants.*,
    variants.n_donors / cohort.n_donors as frequency
from variants
cross join cohort
