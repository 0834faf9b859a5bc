-- Nearly every variant is seen once. Finding the rest by hash spares grouping millions of strings.
with repeated as (
    select hash(chrom, position, alt) as fingerprint
    from {{ ref('mutations') }}
    group by fingerprint
    having count(*) > 1
)

select
    mutations.chrom,
    mutations.position,
    mutations.ref,
    mutations.alt,
    mutations.sector,
    count(*)::integer as n_samples,
    count(distinct samples.donor_id)::integer as n_donors
from {{ ref('mutations') }} as mutations
inner join repeated
    on hash(mutations.chrom, mutations.position, mutations.alt) = repeated.fingerprint
inner join {{ ref('samples') }} as samples on mutations.sample_id = samples.sample_id
group by all
having count(*) > 1
