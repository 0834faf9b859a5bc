with kept as (
    select gene_id from {{ ref('matrix_gene_matches') }}
    where reason is null
    union
    select gene_id from {{ ref('counted_guides') }}
    where reason is null
    union
    select gene_id from {{ ref('guide_map_rows') }}
    where reason is null
    union
    select gene_id from {{ ref('line_mutation_calls') }}
    where reason is null
)

-- Files may spell the symbol of a gene that HGNC lacks differently, or give only its ID.
select
    matches.gene_id,
    coalesce(
        min(matches.symbol) filter (where matches.symbol != matches.gene_id), matches.gene_id
    ) as symbol,
    min(matches.entrez_id) as entrez_id,
    min(matches.ensembl_id) as ensembl_id,
    bool_or(matches.in_hgnc) as in_hgnc
from {{ ref('screen_gene_matches') }} as matches
inner join kept on matches.gene_id = kept.gene_id
group by matches.gene_id
