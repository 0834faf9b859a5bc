{% set bin_size = 4096 %}
{#- How far from an exon a call may start and still reach it, as a long deletion does. -#}
{% set reach = 300 %}
{% set effects = {
    'silent': ['synonymous_variant', 'start_retained_variant', 'stop_retained_variant'],
    'missense': ['missense_variant', 'stop_lost', 'initiator_codon_variant'],
    'inframe': ['inframe_insertion', 'inframe_deletion', 'protein_altering_variant'],
    'truncating': [
        'stop_gained', 'frameshift_variant', 'start_lost', 'splice_acceptor_variant',
        'splice_donor_variant', 'splice_site_variant', 'exon_loss_variant', 'transcript_ablation'
    ],
} %}

with effects (consequence, effect) as (
    values
    {% for effect, terms in effects.items() %}
        {% for term in terms %}
            ('{{ term }}', '{{ effect }}'),
        {% endfor %}
    {% endfor %}
    ('coding_sequence_variant', 'unknown'),
    ('exon_variant', 'unknown')
),

-- With the two bases of each splice site.
stretches as (
    select distinct
        gene_id,
        symbol,
        chrom,
        is_cds,
        start_pos as inner_start,
        end_pos as inner_end,
        start_pos - 2 * has_intron_before::integer as site_start,
        end_pos + 2 * has_intron_after::integer as site_end,
        greatest(start_pos - {{ reach }}, 0) as start_pos,
        end_pos + {{ reach }} as end_pos
    from {{ ref('coding_parts') }}
),

bins as ({{ binned('stretches', bin_size) }}),

calls as (
    select
        calls.*,
        genes.gene_id,
        genes.symbol,
        -- An old symbol may since have passed to a gene on another chromosome.
        coalesce(genes.is_recognised, false)
        and coalesce(list_contains(genes.chroms, calls.chrom), true) as is_named,
        coalesce(effects.effect != 'unknown', false) as is_told
    from {{ ref('judged_calls') }} as calls
    left join effects on calls.consequence = effects.consequence
    left join {{ ref('call_genes') }} as genes on calls.gene_label = genes.gene_label
    where
        coalesce(calls.fault, 'synonymous') = 'synonymous'
        and (effects.effect is not null or calls.consequence is null or calls.impact is null)
),

-- Only a call whose file leaves its gene or its effect open is looked up by its place.
lookups as (
    select
        * exclude (chrom),
        chrom as own_chrom,
        case when not (is_named and is_told) then chrom end as chrom,
        -- A duplication that the file calls coding may be written at its far end, in the intron.
        if(is_told and ref = '-', len(alt), 0) as slack
    from calls
),

placed as materialized (
    select
        lookups.sample_id,
        lookups.own_chrom as chrom,
        lookups.position,
        lookups.ref,
        lookups.alt,
        lookups.protein_change,
        bins.gene_id as overlapped_id,
        lookups.is_named or bins.gene_id is null as is_from_file,
        if(is_from_file, lookups.gene_id, bins.gene_id) as gene_id,
        if(is_from_file, lookups.symbol, bins.symbol) as symbol,
        lookups.position > bins.inner_start and lookups.position <= bins.inner_end as is_inside,
        len(trim(lookups.alt, '-')) - len(trim(lookups.ref, '-')) as growth,
        case
            when lookups.is_told then lookups.consequence
            when not is_inside then 'splice_site_variant'
            when not bins.is_cds then 'exon_variant'
            when growth % 3 != 0 then 'frameshift_variant'
            when growth > 0 then 'inframe_insertion'
            when growth < 0 then 'inframe_deletion'
            else 'coding_sequence_variant'
        end as consequence
    from lookups
    left join bins
        on
            {{ lies_in('lookups', 'bins', bin_size) }}
            and lookups.position + len(lookups.ref) - 1 + lookups.slack > bins.site_start
            and lookups.position - lookups.slack <= bins.site_end
    where bins.gene_id is not null or (lookups.is_told and lookups.gene_id is not null)
),

decided as (
    select * from placed
    where overlapped_id is null
    union all
    select * from placed
    where overlapped_id is not null
    qualify
        row_number() over (
            partition by sample_id, chrom, position, ref, alt
            order by is_inside desc, overlapped_id asc, consequence asc
        ) = 1
)

select
    decided.sample_id,
    decided.chrom,
    decided.position,
    decided.ref,
    decided.alt,
    decided.gene_id,
    decided.symbol,
    decided.consequence,
    effects.effect,
    regexp_replace(decided.protein_change, '^(p?\.)?', 'p.') as protein_change,
    try_cast(regexp_extract(decided.protein_change, '^\D*(\d+)', 1) as integer)
        as protein_position,
    if(decided.is_from_file, 'file', 'annotation') as gene_source
from decided
inner join effects on decided.consequence = effects.consequence
