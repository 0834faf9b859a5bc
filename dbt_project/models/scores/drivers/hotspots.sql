with changes as (
    select
        tests.*,
        calls.symbol,
        calls.chrom,
        calls.position,
        calls.donor_id,
        calls.protein_change,
        count(*) over (partition by tests.subtype, tests.gene_id, tests.site, calls.protein_change)
            as n_alike
    from {{ ref('site_tests') }} as tests
    inner join {{ ref('donor_calls') }} as calls
        on tests.gene_id = calls.gene_id and tests.site = calls.site
    cross join {{ source('settings', 'driver_fdr') }} as settings
    where
        tests.fdr < settings.driver_fdr
        and tests.subtype in (calls.subtype, 'all')
        and calls.effect not in ('silent', 'truncating')
)

select
    changes.subtype,
    changes.gene_id,
    min(changes.symbol) as symbol,
    min(changes.chrom) as chrom,
    min(changes.position) as position,
    case when changes.site >= 0 then changes.site end as protein_position,
    arg_min(changes.protein_change, (-changes.n_alike, changes.protein_change)) as protein_change,
    count(distinct changes.donor_id) as n_mutated,
    n_mutated / min(sizes.n_donors) as mutated_share,
    min(changes.expected_mutated) as expected_mutated,
    min(changes.p_value) as p_value,
    min(changes.fdr) as fdr
from changes
inner join {{ ref('cohort_sizes') }} as sizes on changes.subtype = sizes.subtype
group by changes.subtype, changes.gene_id, changes.site
order by changes.subtype asc, n_mutated desc, changes.gene_id asc, changes.site asc
