select
    panel,
    gene_id,
    symbol,
    source,
    covered_bases
from {{ ref('listed_panel_genes') }}

union all

select
    samples.panel,
    calls.gene_id,
    min(calls.symbol) as symbol,
    'calls' as source,
    null as covered_bases
from {{ ref('mutation_genes') }} as calls
inner join {{ ref('samples') }} as samples on calls.sample_id = samples.sample_id
where samples.coverage = 'unknown panel'
group by samples.panel, calls.gene_id
order by panel, symbol, gene_id
