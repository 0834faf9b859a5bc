with sectors as (
    select
        *,
        lag(end_pos, 1, 0) over (partition by chrom order by start_pos) as previous_end
    from {{ ref('sectors') }}
)

select chromosomes.chrom
from {{ ref('chromosomes') }} as chromosomes
left join sectors on chromosomes.chrom = sectors.chrom
group by chromosomes.chrom, chromosomes.length
having
    max(sectors.end_pos) is distinct from chromosomes.length
    or bool_or(
        sectors.start_pos != sectors.previous_end
        or sectors.end_pos <= sectors.start_pos
        or sectors.sector is null
    )
