with events as (
    select
        samples.subtype,
        samples.donor_id,
        events.gene_id,
        min(events.symbol) as symbol,
        bool_or(events.kind = 'mutated') as is_mutated,
        bool_or(events.kind = 'amplified') as is_amplified,
        bool_or(events.kind = 'deleted') as is_deleted,
        bool_or(events.kind = 'fused') as is_fused
    from {{ ref('gene_alterations') }} as events
    inner join {{ ref('assayed_samples') }} as samples on events.sample_id = samples.sample_id
    group by samples.subtype, samples.donor_id, events.gene_id
),

-- The whole cohort has every gene, so that one without an event can be told from an untested one.
genes as (
    select
        subtype,
        gene_id
    from events
    union
    select
        'all' as subtype,
        gene_id
    from {{ ref('testable_genes') }}
),

donors as (
    select
        samples.subtype,
        samples.donor_id,
        assays.chrom,
        list_sort(list(distinct assays.scope_id)) as scope_ids,
        hash(samples.subtype, scope_ids) as alike
    from {{ ref('assayed_samples') }} as samples
    inner join {{ ref('chromosome_assays') }} as assays on samples.sample_id = assays.sample_id
    group by samples.subtype, samples.donor_id, assays.chrom
),

-- Donors who had the same assays are judged once, so the work does not grow with their number.
kinds_of_donor as (
    select
        alike,
        subtype,
        count(*) as n_donors,
        unnest(any_value(scope_ids)) as scope_id
    from donors
    group by alike, subtype
),

verdicts as (
    select
        kinds.subtype,
        scopes.gene_id,
        kinds.alike,
        kinds.n_donors,
        bool_or(scopes.for_mutations) as for_mutations,
        bool_or(scopes.for_copy_number) as for_copy_number,
        bool_or(scopes.for_fusions is true) as for_fusions,
        bool_or(scopes.for_fusions is null) as has_unknown,
        bool_or(scopes.for_mutations or scopes.for_copy_number or scopes.for_fusions is true)
            as for_any
    from kinds_of_donor as kinds
    inner join {{ ref('scope_genes') }} as scopes on kinds.scope_id = scopes.scope_id
    semi join genes on kinds.subtype = genes.subtype and scopes.gene_id = genes.gene_id
    group by kinds.subtype, scopes.gene_id, kinds.alike, kinds.n_donors
),

tested as (
    select
        subtype,
        gene_id,
        sum(n_donors * for_any::integer)::bigint as n_profiled,
        sum(n_donors * for_mutations::integer)::bigint as n_mutation_tested,
        sum(n_donors * for_copy_number::integer)::bigint as n_copy_number_tested,
        sum(n_donors * for_fusions::integer)::bigint as n_fusion_tested,
        sum(n_donors * (has_unknown and not for_fusions)::integer)::bigint as n_fusion_unknown
    from verdicts
    group by subtype, gene_id
),

-- Materialised, because the planner would otherwise join every donor to every gene.
placed_events as materialized (
    select
        events.*,
        donors.alike
    from events
    inner join {{ ref('testable_genes') }} as loci on events.gene_id = loci.gene_id
    left join donors
        on
            events.subtype = donors.subtype
            and events.donor_id = donors.donor_id
            and loci.chrom = donors.chrom
),

{% set kinds = {
    'mutated': 'mutations', 'amplified': 'copy_number', 'deleted': 'copy_number', 'fused': 'fusions'
} %}

-- A gene can be seen altered in a donor who was not tested for it, as a fusion's partner is.
found as (
    select
        events.subtype,
        events.gene_id,
        min(events.symbol) as symbol,
        {% for kind, test in kinds.items() %}
            count_if(events.is_{{ kind }})::bigint as n_{{ kind }},
            count(*) filter (where events.is_{{ kind }} and verdicts.for_{{ test }})
                as n_{{ kind }}_of_tested,
        {% endfor %}
        count(*) as n_altered,
        count(*) filter (where verdicts.for_any) as n_altered_of_tested
    from placed_events as events
    left join verdicts on events.alike = verdicts.alike and events.gene_id = verdicts.gene_id
    group by events.subtype, events.gene_id
)

select
    found.symbol,
    genes.subtype,
    genes.gene_id,
    coalesce(tested.n_profiled, 0) as n_profiled,
    coalesce(tested.n_mutation_tested, 0) as n_mutation_tested,
    coalesce(tested.n_copy_number_tested, 0) as n_copy_number_tested,
    coalesce(tested.n_fusion_tested, 0) as n_fusion_tested,
    coalesce(tested.n_fusion_unknown, 0) as n_fusion_unknown,
    {% for kind in kinds %}
        coalesce(found.n_{{ kind }}, 0) as n_{{ kind }},
        coalesce(found.n_{{ kind }}_of_tested, 0) as n_{{ kind }}_of_tested,
    {% endfor %}
    coalesce(found.n_altered, 0) as n_altered,
    coalesce(found.n_altered_of_tested, 0) as n_altered_of_tested
from genes
left join tested on genes.subtype = tested.subtype and genes.gene_id = tested.gene_id
left join found on genes.subtype = found.subtype and genes.gene_id = found.gene_id
