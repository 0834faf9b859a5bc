select
    -- Where genes overlap, a call goes to the lowest number: coding first, then the shortest.
    (row_number() over (
        order by biotype != 'protein_coding', end_pos - start_pos, gene_key
    ) - 1)::integer as gene_index,
    coalesce(symbol, gene_key) as symbol,
    chrom,
    start_pos,
    end_pos
from {{ ref('genome_genes') }}
where is_genic
