{{ config(meta={'rows_from': ['site_tests']}) }}

with calls as (
    select
        tests.subtype,
        tests.gene_id,
        tests.site,
        calls.symbol,
        calls.chrom,
        calls.position,
        calls.donor_id,
        coalesce(
            min(calls.protein_change)
                over (partition by calls.gene_id, calls.position, calls.ref, calls.alt),
            calls.ref || '>' || calls.alt
        ) as change
    from {{ ref('site_tests') }} as tests
    inner join {{ ref('donor_calls') }} as calls
        on tests.gene_id = calls.gene_id and tests.site = calls.site
    cross join {{ source('settings', 'driver_fdr') }} as settings
    where
        tests.fdr < settings.driver_fdr
        and tests.subtype in (calls.subtype, 'all')
        and calls.effect not in ('silent', 'truncating')
),

counted as (
    select
        *,
        count(distinct donor_id) over alike as n_alike,
        row_number() over alike = 1 as is_first
    from calls
    window alike as (partition by subtype, gene_id, site, change)
),

sites as (
    select
        subtype,
        gene_id,
        site,
        min(symbol) as symbol,
        min(chrom) as chrom,
        min(position) as position,
        count(distinct donor_id) as n_mutated,
        count(distinct change) as n_changes,
        arg_min(change, (-n_alike, change)) as commonest_change,
        string_agg(format('{} ({})', change, n_alike), ', ' order by n_alike desc, change asc)
        filter (where is_first) as changes
    from counted
    group by subtype, gene_id, site
)

select
    sites.subtype,
    sites.gene_id,
    sites.symbol,
    sites.chrom,
    sites.position,
    case when sites.site >= 0 then sites.site end as protein_position,
    -- Beside the count of the whole codon, the name of one change would misstate that change.
    nullif(regexp_extract(
        sites.commonest_change, if(sites.n_changes = 1, '^p\..*', '^p\.\(?[A-Za-z*]*\d+')
    ), '') as protein_change,
    sites.n_mutated,
    if(sizes.has_share, sites.n_mutated / sizes.n_donors, null) as mutated_share,
    tests.expected_mutated,
    tests.p_value,
    tests.fdr,
    sizes.n_donors,
    sites.changes
from sites
inner join {{ ref('site_tests') }} as tests
    on sites.subtype = tests.subtype and sites.gene_id = tests.gene_id and sites.site = tests.site
inner join {{ ref('profiled_donors') }} as sizes
    on sites.subtype = sizes.subtype and sites.gene_id = sizes.gene_id
order by sites.subtype asc, sites.n_mutated desc, sites.gene_id asc, sites.site asc
