with per_chromosome as (
    select
        sector,
        subtype,
        n_donors,
        is_permuted,
        chrom,
        median(f1) as f1
    from {{ ref('chromosome_f1') }}
    group by sector, subtype, n_donors, is_permuted, chrom
)

-- The best of 22 noisy scores is above chance by itself, so the control takes its own best too.
select
    sector,
    subtype,
    n_donors,
    first(chrom order by f1 desc, chrom::integer asc) filter (not is_permuted) as chrom,
    max(f1) filter (not is_permuted) as median_f1,
    first(chrom order by f1 desc, chrom::integer asc) filter (is_permuted) as permuted_chrom,
    max(f1) filter (is_permuted) as permuted_median_f1
from per_chromosome
group by sector, subtype, n_donors
