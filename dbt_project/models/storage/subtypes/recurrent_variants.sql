select
    mutations.chrom,
    mutations.position,
    mutations.ref,
    mutations.alt,
    mutations.sector,
    count(*)::integer as n_samples,
    count(distinct samples.donor_id)::integer as n_donors
from {{ ref('mutations') }} as mutations
inner join {{ ref('shared_variants') }} as shared
    on {{ variant_hash('mutations') }} = shared.variant
inner join {{ ref('samples') }} as samples on mutations.sample_id = samples.sample_id
group by all
having count(*) > 1
