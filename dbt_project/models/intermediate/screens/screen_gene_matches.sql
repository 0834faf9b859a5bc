with labels as (
    select gene_label from {{ source('raw', 'matrix_genes') }}
    union
    select gene_label from {{ source('raw', 'count_guide_genes') }}
    union
    select gene_label from {{ source('raw', 'guide_alignments') }}
    union
    select {{ mutation_gene_label() }} as gene_label from {{ source('raw', 'line_mutations') }}
    union
    select gene_label from {{ source('raw', 'control_labels') }}
    union
    select unnest([gene_label_1, gene_label_2]) as gene_label
    from {{ source('raw', 'related_labels') }}
),

matched as (
    {{ match_genes('labels') }}
)

select * from matched
