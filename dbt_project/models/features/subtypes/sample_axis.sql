with counts as (
    select
        mutations.sample_id,
        count(*) as n_calls,
        count(*) filter (mutations.sector = 'exonic') as n_exonic
    from {{ ref('mutations') }} as mutations
    inner join {{ ref('chromosomes') }} as chromosomes on mutations.chrom = chromosomes.chrom
    where chromosomes.is_autosome
    group by mutations.sample_id
)

select
    samples.sample_id,
    (row_number() over (order by samples.sample_id) - 1)::integer as sample_index,
    coalesce(counts.n_calls, 0) as n_calls,
    coalesce(counts.n_exonic, 0) as n_exonic
from {{ ref('samples') }} as samples
left join counts on samples.sample_id = counts.sample_id
