select
    sample_id,
    gene_id,
    min(symbol) as symbol,
    'mutated' as kind,
    string_agg(distinct protein_change, ', ' order by protein_change) as detail
from {{ ref('mutation_genes') }}
where effect != 'silent'
group by sample_id, gene_id

union all

select
    sample_id,
    gene_id,
    symbol,
    kind,
    detail
from {{ ref('structural_alterations') }}
order by sample_id, symbol, kind
