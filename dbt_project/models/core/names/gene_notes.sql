select
    gene_id,
    source,
    note,
    string_agg(distinct trim(cell), '; ' order by trim(cell)) as value,
    dense_rank() over (order by file_index, place) as position
from {{ ref('matched_notes') }}
where reason is null and trim(cell) not in ('', 'NA', '#N/A', 'NaN', 'nan', 'NULL')
group by gene_id, file_index, source, note, place
order by gene_id, position
