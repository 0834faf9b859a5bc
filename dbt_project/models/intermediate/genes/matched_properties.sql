with matched as (
    {{ match_hgnc_genes(source('raw', 'property_rows')) }}
),

resolved as (
    select
        properties.*,
        matched.gene_id,
        matched.reason as match_reason,
        matched.trust > min(matched.trust) over (
            partition by properties.file_index, matched.gene_id
        ) as is_outranked
    from {{ source('raw', 'property_rows') }} as properties
    left join matched on properties.gene_label = matched.gene_label
),

rivals as (
    select
        file_index,
        gene_id,
        min(line) as first_line,
        count(distinct row(numbers, categories)) as n_versions
    from resolved
    where not is_outranked
    group by file_index, gene_id
)

select
    resolved.role,
    resolved.file,
    resolved.file_index,
    resolved.gene_label,
    resolved.gene_id,
    resolved.numbers,
    resolved.categories,
    case
        when resolved.gene_id is null then coalesce(resolved.match_reason, 'no gene named')
        when resolved.is_outranked then 'another row is a more trusted match for the gene'
        when rivals.n_versions > 1 then 'rows for one gene disagree'
        when resolved.line > rivals.first_line then 'repeated row'
        when list_count(resolved.numbers) + list_count(resolved.categories) = 0
            then 'every property is missing'
    end as reason
from resolved
left join rivals on resolved.file_index = rivals.file_index and resolved.gene_id = rivals.gene_id
