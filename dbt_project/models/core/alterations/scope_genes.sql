with scopes as (
    select distinct * exclude (sample_id) from {{ ref('chromosome_assays') }}
),

gene_sets as (
    select distinct
        called.file_index || '/' || called.gene_set as gene_set,
        names.gene_id
    from {{ source('raw', 'called_genes') }} as called
    inner join {{ ref('alteration_genes') }} as names on called.gene_label = names.gene_label
),

judged as (
    select
        scopes.*,
        genes.gene_id,
        coalesce({{ is_profiled('scopes', 'genes.gene_id') }}, false) as is_sequenced,
        gene_sets.gene_id is not null as is_called,
        scopes.reach_start < genes.end_pos and scopes.reach_end > genes.start_pos as is_segmented
    from scopes
    inner join {{ ref('testable_genes') }} as genes on scopes.chrom = genes.chrom
    left join gene_sets
        on scopes.gene_set = gene_sets.gene_set and genes.gene_id = gene_sets.gene_id
),

-- What a gene panel's sample has of other kinds of data is taken to be from that panel.
targeted as (
    select
        *,
        panel is null or is_sequenced as is_targeted
    from judged
)

select
    scope_id,
    gene_id,
    is_sequenced as for_mutations,
    (is_called and (is_targeted or coverage = 'unknown panel'))
    or (is_targeted and coalesce(is_segmented, false)) as for_copy_number,
    case
        when not is_targeted then false
        when fusion_testing != 'unknown' then fusion_testing != 'none'
    end as for_fusions
from targeted
where for_mutations or for_copy_number or for_fusions is not false
order by scope_id, gene_id
