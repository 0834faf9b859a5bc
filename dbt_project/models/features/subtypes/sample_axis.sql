with counts as (
    select
        mutations.sample_id,
        count(*) as n_calls,
        count(*) filter (mutations.sector = 'exonic') as n_exonic,
        bit_xor(hash(mutations.chrom, mutations.position, mutations.alt)) as fingerprint
    from {{ ref('mutations') }} as mutations
    inner join {{ ref('chromosomes') }} as chromosomes on mutations.chrom = chromosomes.chrom
    where chromosomes.is_autosome
    group by mutations.sample_id
)

select
    samples.sample_id,
    (row_number() over (order by samples.sample_id) - 1)::integer as sample_index,
    coalesce(counts.n_calls, 0) as n_calls,
    coalesce(counts.n_exonic, 0) as n_exonic,
    -- Two tumours can share a few hotspots and nothing else.
    if(counts.n_calls >= 10, counts.fingerprint::varchar, null) as fingerprint
from {{ ref('samples') }} as samples
left join counts on samples.sample_id = counts.sample_id
