-- A wider peak does not show which of its genes is the target.
{% set max_peak_genes = 10 %}
-- A fusion, or a panel gene's change of copy number, recurs if so many donors have it.
{% set min_donors = 5 %}
{% set min_share = 0.02 %}

with mutated as (
    select
        subtype,
        gene_id,
        symbol
    from {{ ref('mutated_genes') }}
    where is_driver
),

peak_members as (
    select
        genes.*,
        genes.gene_id in (select mutated.gene_id from mutated) as is_mutation_driver,
        peaks.n_genes <= {{ max_peak_genes }} and not peaks.is_in_long_gene as is_narrow
    from {{ ref('peak_genes') }} as genes
    inner join {{ ref('copy_number_peaks') }} as peaks
        on
            genes.subtype = peaks.subtype
            and genes.kind = peaks.kind
            and genes.chrom = peaks.chrom
            and genes.summit = peaks.summit
),

peak_targets as (
    select * from peak_members
    where is_mutation_driver or is_narrow
    qualify
        row_number() over (
            partition by subtype, kind, chrom, summit
            order by is_mutation_driver desc, distance asc, gene_id asc
        ) = 1
),

changes as (
    select
        sample_id,
        fusion as change,
        unnest([gene_id_5p, gene_id_3p]) as gene_id,
        unnest([symbol_5p, symbol_3p]) as symbol,
        'fusions' as evidence
    from {{ ref('fusions') }}
    union all
    -- Panels give no peaks, but their genes were chosen as cancer genes.
    select
        events.sample_id,
        events.kind as change,
        events.gene_id,
        events.symbol,
        'copy number' as evidence
    from {{ ref('gene_alterations') }} as events
    inner join {{ ref('samples') }} as samples on events.sample_id = samples.sample_id
    semi join {{ ref('panel_genes') }} as listed
        on samples.panel = listed.panel and events.gene_id = listed.gene_id
    where events.kind in ('amplified', 'deleted')
),

members as (
    select
        *,
        count(distinct donor_id) over (partition by subtype) as n_donors
    from {{ ref('assayed_samples') }}
),

recurrent as (
    select
        members.subtype,
        changes.gene_id,
        changes.evidence,
        min(changes.symbol) as symbol
    from changes
    inner join members on changes.sample_id = members.sample_id
    where changes.gene_id is not null
    group by members.subtype, members.n_donors, changes.change, changes.gene_id, changes.evidence
    having
        count(distinct members.donor_id)
        >= greatest({{ min_donors }}, {{ min_share }} * members.n_donors)
),

found as (
    select
        *,
        'mutations' as evidence
    from mutated
    union all by name
    select
        subtype,
        gene_id,
        symbol,
        'copy number' as evidence
    from peak_targets
    union all by name
    select * from recurrent
)

select
    subtype,
    gene_id,
    min(symbol) as symbol,
    string_agg(distinct evidence, ', ' order by evidence) as evidence
from found
group by subtype, gene_id
order by subtype, symbol
