with calls as (
    select
        * exclude (subtype),
        unnest([subtype, 'all']) as subtype
    from {{ ref('donor_calls') }}
    where effect != 'silent'
),

donors as (
    select
        calls.subtype,
        calls.gene_id,
        min(calls.symbol) as symbol,
        case
            when bool_or(calls.effect = 'truncating') then true
            when not bool_or(calls.effect = 'unknown') then false
        end as is_truncated,
        bool_or(calls.effect != 'truncating' and hotspots.gene_id is not null) as is_at_hotspot
    from calls
    left join {{ ref('hotspots') }} as hotspots
        on
            calls.subtype = hotspots.subtype
            and calls.gene_id = hotspots.gene_id
            and calls.site = coalesce(hotspots.protein_position, -hotspots.position)
    where calls.subtype is not null
    group by calls.subtype, calls.gene_id, calls.donor_id
),

counts as (
    select
        subtype,
        gene_id,
        min(symbol) as symbol,
        count(*) as n_mutated,
        -- A substitution of unknown effect may be a stop.
        case when count(is_truncated) = count(*) then avg(is_truncated::integer) end
            as truncating_share,
        avg(is_at_hotspot::integer) as hotspot_share
    from donors
    group by subtype, gene_id
)

select
    counts.subtype,
    counts.gene_id,
    counts.symbol,
    sizes.n_donors,
    counts.n_mutated,
    if(sizes.has_share, counts.n_mutated / sizes.n_donors, null) as mutated_share,
    tests.expected_mutated,
    counts.truncating_share,
    case when tests.fdr is not null then counts.hotspot_share end as hotspot_share,
    tests.n_tested,
    tests.p_recurrence,
    tests.p_truncation,
    tests.p_clustering,
    tests.p_value,
    tests.fdr,
    tests.fdr < settings.driver_fdr as is_driver,
    row_number() over (
        partition by counts.subtype
        order by
            if(is_driver, 0, tests.p_value) asc nulls last,
            counts.n_mutated desc,
            counts.gene_id asc
    ) as rank,
    sizes.n_unknown,
    if(tests.fdr_as_called < settings.driver_fdr and not is_driver, tests.artefact, null)
        as artefact
from counts
cross join {{ source('settings', 'driver_fdr') }} as settings
inner join {{ ref('profiled_donors') }} as sizes
    on counts.subtype = sizes.subtype and counts.gene_id = sizes.gene_id
left join {{ ref('gene_tests') }} as tests
    on counts.subtype = tests.subtype and counts.gene_id = tests.gene_id
order by counts.subtype, rank
