with asked as (
    select unnest(window_kinds) as window_kind
    from {{ source('settings', 'window_kinds') }}
    union distinct
    select 'gene' as window_kind
    from {{ source('settings', 'gene_controls') }}
    where list_has_any(
        gene_controls, ['gene_load', 'gene_mutated', 'gene_allele_fraction', 'gene_impact']
    )
),

autosomes as (
    select
        chrom,
        length
    from {{ ref('chromosomes') }}
    where is_autosome
),

sizes (window_kind, size) as (
    values ('5kb', 5000), ('25kb', 25000)
),

fixed as (
    select
        sizes.window_kind,
        autosomes.chrom,
        sizes.size,
        unnest(range(0, autosomes.length, sizes.size)) as start_pos
    from sizes
    inner join asked on sizes.window_kind = asked.window_kind
    cross join autosomes
),

genes as (
    select
        chrom,
        start_pos,
        end_pos,
        row_number() over along - 1 as gene_number,
        max(end_pos) over (along rows between unbounded preceding and 1 preceding) as covered_to
    from {{ ref('genome_genes') }}
    where is_genic
    window along as (partition by chrom order by start_pos, end_pos, gene_key)
),

-- What each gene adds to those before it, so that a base in two genes is counted once.
new_spans as (
    select
        chrom,
        gene_number,
        greatest(start_pos, covered_to) as span_start,
        end_pos as span_end,
        (
            sum(span_end - span_start) over (partition by chrom order by gene_number)
        )::bigint - span_end as shift
    from genes
    where end_pos > coalesce(covered_to, 0)
),

-- A base's place in its chromosome's concatenated genes is its position plus `shift`.
concatenated as (
    select
        new_spans.*,
        settings.window_size,
        unnest(generate_series(
            (new_spans.span_start + new_spans.shift) // settings.window_size,
            (new_spans.span_end + new_spans.shift - 1) // settings.window_size
        )) as number
    from new_spans
    cross join {{ source('settings', 'window_size') }} as settings
),

pieces as (
    select
        window_kind,
        chrom,
        start_pos as number,
        start_pos,
        start_pos + size as end_pos
    from fixed
    union all
    select
        'cytoband' as window_kind,
        chrom,
        start_pos as number,
        start_pos,
        end_pos
    from {{ ref('cytobands') }}
    union all
    select
        'gene' as window_kind,
        chrom,
        gene_number as number,
        start_pos,
        end_pos
    from genes
    union all
    select
        'ten_genes' as window_kind,
        chrom,
        gene_number // 10 as number,
        span_start as start_pos,
        span_end as end_pos
    from new_spans
    union all
    select
        'concatenated_genes' as window_kind,
        chrom,
        number,
        greatest(span_start, number * window_size - shift) as start_pos,
        least(span_end, (number + 1) * window_size - shift) as end_pos
    from concatenated
)

select
    pieces.window_kind,
    (dense_rank() over (
        partition by pieces.window_kind order by pieces.chrom, pieces.number
    ) - 1)::integer as column_index,
    pieces.chrom,
    pieces.start_pos::integer as start_pos,
    pieces.end_pos::integer as end_pos
from pieces
inner join asked on pieces.window_kind = asked.window_kind
inner join autosomes on pieces.chrom = autosomes.chrom
