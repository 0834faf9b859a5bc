{{ config(
    meta={'rows_from': ['fusion_rows', 'called_genes', 'alteration_samples', 'matched_segments']}
) }}

{% set tables = {
    'segment_rows': 'segments',
    'gene_call_rows': 'gene calls',
    'fusion_rows': 'fusions',
    'junction_rows': 'junctions',
} %}

with drops as (
    {% for table, holds in tables.items() %}
        select
            role,
            fault as reason,
            shown_as as example
        from ({{ with_samples(source('raw', table), holds) }})
        where fault is not null

        union all
    {% endfor %}

    select
        'genomes.copy_number' as role,
        'the segment repeats others, or lies within them' as reason,
        sample_id || ' ' || chrom || ':' || end_pos as example
    from {{ ref('matched_segments') }}
    where end_pos = start_pos

    union all

    select
        'genomes.copy_number' as role,
        reason,
        gene_label as example
    from {{ ref('alteration_genes') }}
    where
        reason is not null
        and gene_label in (
            select called.gene_label from {{ source('raw', 'called_genes') }} as called
        )

    union all

    select
        'genomes.fusions' as role,
        genes.reason || ' (one partner of a fusion)' as reason,
        genes.gene_label as example
    from {{ source('raw', 'fusion_rows') }} as fusions
    cross join unnest([fusions.label_5p, fusions.label_3p]) as partners (gene_label)
    inner join {{ ref('alteration_genes') }} as genes on partners.gene_label = genes.gene_label
    where genes.reason is not null
)

select
    role,
    reason,
    count(*) as n_rows,
    min(example) as example
from drops
group by role, reason
