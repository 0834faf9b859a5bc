with labels as (
    select distinct
        file,
        panel,
        gene_label
    from {{ source('raw', 'panel_rows') }}
    where gene_label is not null
),

named as (
    {{ annotated_genes('labels') }}
),

-- An old symbol such as MLL2 has stood for two genes. The calls under it show which is meant.
doubtful_calls as (
    select
        calls.gene_label,
        calls.chrom,
        calls.position
    from {{ source('raw', 'calls') }} as calls
    inner join named on calls.gene_label = named.gene_label
    where not (named.is_recognised and coalesce(list_contains(named.chroms, calls.chrom), true))
),

placed as (
    select
        calls.gene_label,
        parts.gene_id,
        parts.symbol
    from doubtful_calls as calls
    inner join {{ ref('coding_parts') }} as parts
        on
            calls.chrom = parts.chrom
            and calls.position > parts.start_pos
            and calls.position <= parts.end_pos
    group by calls.gene_label, parts.gene_id, parts.symbol
    qualify
        row_number() over (
            partition by calls.gene_label
            order by count(distinct calls.position) desc, parts.gene_id asc
        ) = 1
)

select
    labels.file,
    labels.panel,
    labels.gene_label,
    coalesce(placed.gene_id, named.gene_id) as gene_id,
    coalesce(placed.symbol, named.symbol) as symbol,
    placed.gene_id is not null or named.is_recognised as is_recognised
from labels
inner join named on labels.gene_label = named.gene_label
left join placed on labels.gene_label = placed.gene_label
