with matched as (
    {{ match_hgnc_genes(source('raw', 'note_rows')) }}
)

select
    notes.role,
    notes.file,
    notes.file_index,
    notes.gene_label,
    notes.source,
    notes.note,
    notes.place,
    notes.cell,
    matched.gene_id,
    case
        when matched.gene_id is null then coalesce(matched.reason, 'no gene named')
        -- An old symbol's row does not speak for a gene that the file also names as it is now.
        when
            matched.trust
            > min(matched.trust) over (partition by notes.file_index, matched.gene_id)
            then 'another row names the gene better'
    end as reason
from {{ source('raw', 'note_rows') }} as notes
left join matched on notes.gene_label = matched.gene_label
