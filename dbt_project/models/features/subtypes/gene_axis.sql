select
    -- Where genes overlap, a call goes to the lowest number: coding first, then the shortest.
    (row_number() over (
        order by biotype != 'protein_coding', end_pos - start_pos, gene_key
    ) - 1)::integer as gene_index,
    coalesce(symbol, gene_key) as symbol,
    chrom,
    start_pos,
    end_pos,
    -- Genes on Y have no place, and no call of theirs is used.
    coalesce({{ place('chrom', 'start_pos') }}, 0) as start_place,
    coalesce({{ place('chrom', 'end_pos') }}, 0) as end_place
from {{ ref('genome_genes') }}
where is_genic
