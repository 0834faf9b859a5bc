-- A fusion, or a panel gene's change of copy number, recurs if so many donors have it.
{% set min_donors = 5 %}
-- The gene must also be altered in that way in this share of the subtype's tested donors.
{% set min_share = 0.02 %}

with counts as (
    select
        *,
        -- A panel finds fusions with genes that it lacks.
        max(n_fusion_tested) over (partition by subtype) as n_tested_for_fusions
    from {{ ref('alteration_counts') }}
),

-- Reciprocal fusions are one event, and some tables write the partners in either order.
pairs as (
    select
        samples.subtype,
        list_sort([fusions.gene_id_5p, fusions.gene_id_3p]) as gene_ids
    from {{ ref('fusions') }} as fusions
    inner join {{ ref('assayed_samples') }} as samples on fusions.sample_id = samples.sample_id
    group by samples.subtype, gene_ids
    having count(distinct samples.donor_id) >= {{ min_donors }}
),

-- What recurs in one subtype would be too rare in a cohort of many, so `all` takes it over.
fused as (
    select
        counts.gene_id,
        counts.symbol,
        unnest([counts.subtype, 'all']) as subtype
    from counts
    semi join pairs
        on counts.subtype = pairs.subtype and list_contains(pairs.gene_ids, counts.gene_id)
    where counts.n_fused >= {{ min_share }} * counts.n_tested_for_fusions
),

in_peaks as (
    select
        targets.subtype,
        targets.target_id as gene_id,
        targets.target as symbol,
        targets.other_candidates
    from {{ ref('peak_targets') }} as targets
    inner join counts on targets.subtype = counts.subtype and targets.target_id = counts.gene_id
    where
        targets.is_mutated_driver
        or if(targets.kind = 'gain', counts.n_amplified, counts.n_deleted)
        >= {{ min_share }} * counts.n_copy_number_tested
),

-- Panels give no peaks, but their genes were chosen as cancer genes.
on_panels as (
    select
        samples.subtype,
        events.gene_id,
        min(events.symbol) as symbol
    from {{ ref('gene_alterations') }} as events
    inner join {{ ref('assayed_samples') }} as samples on events.sample_id = samples.sample_id
    semi join {{ ref('panel_genes') }} as listed
        on samples.panel = listed.panel and events.gene_id = listed.gene_id
    inner join counts on samples.subtype = counts.subtype and events.gene_id = counts.gene_id
    where events.kind in ('amplified', 'deleted')
    group by samples.subtype, events.gene_id, events.kind, counts.n_copy_number_tested
    having
        count(distinct samples.donor_id)
        >= greatest({{ min_donors }}, {{ min_share }} * counts.n_copy_number_tested)
),

found as (
    select
        subtype,
        gene_id,
        symbol,
        'mutations' as evidence
    from {{ ref('mutated_genes') }}
    where is_driver
    union all by name
    select
        *,
        'copy number' as evidence
    from in_peaks
    union all by name
    select
        *,
        'copy number' as evidence
    from on_panels
    union all by name
    select
        *,
        'fusions' as evidence
    from fused
)

select
    subtype,
    gene_id,
    min(symbol) as symbol,
    string_agg(distinct evidence, ', ' order by evidence) as evidence,
    min(other_candidates) as other_candidates
from found
group by subtype, gene_id
order by subtype, symbol
