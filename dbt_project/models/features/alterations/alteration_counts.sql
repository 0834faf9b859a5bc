-- Segments' reach is rounded outwards to this many bases, so that most donors' reach is the same.
{% set step = 1000000 %}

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

genes as (
    select
        events.subtype,
        events.gene_id,
        min(events.symbol) as symbol,
        coalesce(min(loci.chrom), 'unplaced') as chrom,
        min(loci.start_pos) as start_pos,
        min(loci.end_pos) as end_pos
    from events
    left join {{ ref('gene_loci') }} as loci on events.gene_id = loci.gene_id
    group by events.subtype, events.gene_id
),

reaches as (
    select
        sample_id,
        chrom,
        min(start_pos) // {{ step }} * {{ step }} as start_pos,
        (max(end_pos) // {{ step }} + 1) * {{ step }} as end_pos
    from {{ ref('segments') }}
    where chrom != 'Y'
    group by sample_id, chrom
),

gene_sets as (
    select distinct
        called.file_index || '/' || called.gene_set as gene_set,
        names.gene_id
    from {{ source('raw', 'called_genes') }} as called
    inner join {{ ref('alteration_genes') }} as names on called.gene_label = names.gene_label
),

chromosomes as (
    select distinct chrom from genes
),

donors as (
    select
        samples.subtype,
        samples.donor_id,
        chromosomes.chrom,
        list_sort(list(distinct {
            'coverage': samples.coverage,
            'panel': samples.panel,
            'fusion_testing': samples.fusion_testing,
            'gene_set': files.file_index || '/' || files.gene_set,
            'reach_start': reaches.start_pos,
            'reach_end': reaches.end_pos
        })) as assays,
        hash(samples.subtype, chromosomes.chrom, assays) as alike
    from {{ ref('assayed_samples') }} as samples
    cross join chromosomes
    left join {{ ref('alteration_samples') }} as files
        on samples.sample_id = files.sample_id and files.holds = 'gene calls'
    -- Discrete calls outrank segments.
    left join reaches
        on
            if(samples.has_segments and not samples.has_gene_calls, samples.sample_id, null)
            = reaches.sample_id
            and chromosomes.chrom = reaches.chrom
    group by samples.subtype, samples.donor_id, chromosomes.chrom
),

-- Donors who had the same assays are judged once, so the work does not grow with their number.
kinds_of_donor as (
    select
        alike,
        subtype,
        chrom,
        any_value(assays) as assays,
        count(*) as n_donors
    from donors
    group by alike, subtype, chrom
),

assays as (
    select
        subtype,
        chrom,
        alike,
        n_donors,
        unnest(assays, recursive := true) as assay
    from kinds_of_donor
),

judged as (
    select
        assays.*,
        genes.gene_id,
        coalesce({{ is_profiled('assays', 'genes.gene_id') }}, false) as is_sequenced,
        gene_sets.gene_id is not null as is_called,
        assays.reach_start < genes.end_pos and assays.reach_end > genes.start_pos as is_segmented
    from assays
    inner join genes on assays.subtype = genes.subtype and assays.chrom = genes.chrom
    left join gene_sets
        on assays.gene_set = gene_sets.gene_set and genes.gene_id = gene_sets.gene_id
),

-- What a gene panel's sample has of other kinds of data is taken to be from that panel.
targeted as (
    select
        *,
        panel is null or is_sequenced as is_targeted
    from judged
),

verdicts as (
    select
        subtype,
        gene_id,
        alike,
        n_donors,
        bool_or(is_sequenced) as for_mutations,
        bool_or(
            (is_called and (is_targeted or coverage = 'unknown panel'))
            or (is_targeted and coalesce(is_segmented, false))
        ) as for_copy_number,
        bool_or(is_targeted and fusion_testing in ('tested', 'positives only')) as for_fusions,
        not for_fusions and bool_or(is_targeted and fusion_testing = 'unknown') as is_unknown,
        for_mutations or for_copy_number or for_fusions as for_any
    from targeted
    group by subtype, gene_id, alike, n_donors
),

tested as (
    select
        subtype,
        gene_id,
        sum(n_donors * for_any::integer)::bigint as n_profiled,
        sum(n_donors * for_mutations::integer)::bigint as n_mutation_tested,
        sum(n_donors * for_copy_number::integer)::bigint as n_copy_number_tested,
        sum(n_donors * for_fusions::integer)::bigint as n_fusion_tested,
        sum(n_donors * is_unknown::integer)::bigint as n_fusion_unknown
    from verdicts
    group by subtype, gene_id
),

-- Materialised, because the planner would otherwise join every donor to every gene.
placed_events as materialized (
    select
        events.*,
        donors.alike
    from events
    left join {{ ref('gene_loci') }} as loci on events.gene_id = loci.gene_id
    left join donors
        on
            events.subtype = donors.subtype
            and events.donor_id = donors.donor_id
            and coalesce(loci.chrom, 'unplaced') = donors.chrom
),

{% set kinds = {
    'mutated': 'mutations', 'amplified': 'copy_number', 'deleted': 'copy_number', 'fused': 'fusions'
} %}

-- A gene can be seen altered in a donor who was not tested for it, as a fusion's partner is.
found as (
    select
        events.subtype,
        events.gene_id,
        {% for kind, test in kinds.items() %}
            count_if(events.is_{{ kind }})::bigint as n_{{ kind }},
            count_if(events.is_{{ kind }} and verdicts.for_{{ test }})::bigint
                as n_{{ kind }}_of_tested,
        {% endfor %}
        count(*) as n_altered,
        count_if(verdicts.for_any)::bigint as n_altered_of_tested
    from placed_events as events
    inner join verdicts on events.alike = verdicts.alike and events.gene_id = verdicts.gene_id
    group by events.subtype, events.gene_id
)

select
    genes.symbol,
    tested.*,
    found.* exclude (found.subtype, found.gene_id)  -- noqa: AM04
from genes
inner join tested on genes.subtype = tested.subtype and genes.gene_id = tested.gene_id
inner join found on genes.subtype = found.subtype and genes.gene_id = found.gene_id
