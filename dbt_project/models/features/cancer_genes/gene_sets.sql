with ohnologs as (
    select
        gene_id_1 as centre,
        gene_id_2 as gene_id
    from {{ ref('ohnolog_pairs') }}
    union
    select
        gene_id_2 as centre,
        gene_id_1 as gene_id
    from {{ ref('ohnolog_pairs') }}
),

memberships as (
    select
        'pathways' as feature_group,
        'pathways' as source,
        pathway as gene_set,
        gene_id
    from {{ ref('gene_pathways') }}
    union
    select
        'terms' as feature_group,
        'GO terms' as source,
        term as gene_set,
        gene_id
    from {{ ref('gene_terms') }}
    union
    -- HGNC gives the members of a family one root: FGFR1, FGFR2; SMAD2, SMAD4.
    select
        'families' as feature_group,
        'symbol families' as source,
        regexp_extract(symbol, '^[A-Z]*') as gene_set,
        gene_id
    from {{ ref('coding_genes') }}
    union
    select
        'ohnologs' as feature_group,
        'ohnolog families' as source,
        centres.symbol as gene_set,
        unnest([ohnologs.centre, ohnologs.gene_id]) as gene_id
    from ohnologs
    inner join {{ ref('coding_genes') }} as centres on ohnologs.centre = centres.gene_id
)

select memberships.*
from memberships
inner join {{ ref('coding_genes') }} as genes on memberships.gene_id = genes.gene_id
qualify count(*) over (partition by memberships.source, memberships.gene_set) > 1
