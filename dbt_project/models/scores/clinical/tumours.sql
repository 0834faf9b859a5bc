-- The usual threshold of a high burden, in mutations per megabase.
{% set hypermutated = 10 %}
-- On a smaller panel, a few drivers alone would pass that threshold.
{% set min_megabases = 0.5 %}

with exome as (
    select sum(coding_length) as n_bases from {{ ref('gene_extents') }}
),

panel_sizes as (
    select
        listed.panel,
        sum(least(listed.covered_bases, genes.coding_length)) as n_bases
    from {{ ref('panel_genes') }} as listed
    inner join {{ ref('gene_extents') }} as genes on listed.gene_id = genes.gene_id
    group by listed.panel
),

-- Calls count only in genes whose bases count.
burdens as (
    select
        calls.sample_id,
        count(distinct concat_ws(':', calls.chrom, calls.position, calls.alt)) as n_calls
    from {{ ref('mutation_genes') }} as calls
    inner join {{ ref('samples') }} as samples on calls.sample_id = samples.sample_id
    semi join {{ ref('gene_extents') }} as genes on calls.gene_id = genes.gene_id
    where calls.effect != 'silent' and {{ is_profiled('samples', 'calls.gene_id') }}
    group by calls.sample_id
),

drivers as (
    select distinct
        members.sample_id,
        events.symbol
    from {{ ref('assayed_samples') }} as members
    inner join {{ ref('gene_alterations') }} as events on members.sample_id = events.sample_id
    semi join {{ ref('altered_drivers') }} as known
        on members.subtype = known.subtype and events.gene_id = known.gene_id
),

driver_lists as (
    select
        sample_id,
        string_agg(symbol, ', ' order by symbol) as symbols
    from drivers
    group by sample_id
),

-- Where no driver is known, as in a small cohort, no tumour can be said to lack one.
searched as (
    select distinct members.sample_id
    from {{ ref('assayed_samples') }} as members
    semi join {{ ref('altered_drivers') }} as known on members.subtype = known.subtype
    where members.coverage != 'none'
),

measured as (
    select
        samples.*,
        if(samples.coverage = 'none', null, coalesce(burdens.n_calls, 0)) as n_coding_mutations,
        case samples.coverage
            when 'all genes' then exome.n_bases
            when 'panel' then panel_sizes.n_bases
        end / 1e6 as covered_megabases,
        n_coding_mutations / nullif(covered_megabases, 0) as mutations_per_megabase
    from {{ ref('samples') }} as samples
    cross join exome
    left join burdens on samples.sample_id = burdens.sample_id
    left join panel_sizes on samples.panel = panel_sizes.panel
)

select
    measured.sample_id,
    measured.donor_id,
    measured.subtype,
    calls.predicted as predicted_subtype,
    if(calls.predicted is null, null, calls.probability) as probability,
    measured.coverage,
    if(measured.coverage = 'none', null, measured.n_mutations) as n_mutations,
    measured.n_coding_mutations,
    measured.covered_megabases,
    measured.mutations_per_megabase,
    case
        when measured.covered_megabases >= {{ min_megabases }}
            then measured.mutations_per_megabase >= {{ hypermutated }}
    end as is_hypermutated,
    assays.altered_genome_share,
    signatures.leading_signature,
    coalesce(driver_lists.symbols, if(searched.sample_id is null, null, 'none')) as altered_drivers
from measured
left join {{ ref('subtype_calls') }} as calls on measured.sample_id = calls.sample_id
left join {{ ref('sample_assays') }} as assays on measured.sample_id = assays.sample_id
left join {{ ref('tumour_signatures') }} as signatures on measured.sample_id = signatures.sample_id
left join driver_lists on measured.sample_id = driver_lists.sample_id
left join searched on measured.sample_id = searched.sample_id
order by measured.sample_id
