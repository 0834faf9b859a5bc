{{ config(meta={'rows_from': ['line_mutations']}) }}

with calls as (
    select
        *,
        {{ mutation_gene_label() }} as full_label,
        -- The reader joins a change's terms with &. Only these leave the protein as it was.
        coalesce(
            regexp_full_match(
                consequence,
                '(splice_\w*(region|tract|base)_variant&)*(synonymous|st\w+_retained)_variant(&.*)?'
            ),
            protein_change like '%='
            or regexp_extract(protein_change, '^(?:p\.)?(\D+)\d+\D+$', 1)
            = nullif(regexp_extract(protein_change, '^\D+\d+(\D+)$', 1), '')
        ) as is_silent
    from {{ source('raw', 'line_mutations') }}
)

select
    calls.role,
    calls.file,
    calls.file_index,
    file_lines.model_id,
    genes.gene_id,
    -- The classes of DepMap's later matrices, so that features do not depend on the era.
    coalesce(calls.is_hotspot or calls.is_cosmic_hotspot, false) as is_hotspot,
    coalesce(calls.is_damaging, false) as is_damaging,
    concat_ws(' ', calls.line_label, calls.gene_label) as example,
    case
        when not calls.is_default then 'not the line''s default omics profile'
        when calls.line_label is null then 'no line named'
        when file_lines.reason is not null then file_lines.reason
        when calls.is_silent then 'silent change'
        when calls.full_label is null then 'no gene named'
        else genes.reason
    end as reason
from calls
left join {{ ref('screen_file_lines') }} as file_lines
    on
        calls.role = file_lines.role
        and calls.file_index = file_lines.file_index
        and calls.line_label = file_lines.line_label
left join {{ ref('screen_gene_matches') }} as genes on calls.full_label = genes.gene_label
