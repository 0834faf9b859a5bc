{{ config(meta={'rows_from': ['arm_levels']}) }}

with donors as (
    select
        samples.subtype,
        arms.chrom,
        arms.arm,
        bool_or(arms.state = 'gain') as is_gained,
        bool_or(arms.state = 'loss') as is_lost
    from {{ ref('arm_levels') }} as arms
    inner join {{ ref('assayed_samples') }} as samples on arms.sample_id = samples.sample_id
    group by samples.subtype, arms.chrom, arms.arm, samples.donor_id
)

select
    subtype,
    chrom,
    arm,
    count(*) as n_donors,
    count(*) filter (where is_gained) as n_gained,
    count(*) filter (where is_lost) as n_lost,
    n_gained / n_donors as gained_share,
    n_lost / n_donors as lost_share
from donors
group by subtype, chrom, arm
order by subtype, chrom::integer, arm
