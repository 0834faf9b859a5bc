with listed as (
    select
        gene_id,
        unnest(['hgnc_id', 'entrez_id', 'ensembl_id', 'symbol', 'previous_symbol', 'alias'])
            as kind,
        unnest([1, 1, 1, 2, 3, 4]) as trust,
        unnest([gene_id, entrez_id::varchar, ensembl_id, symbol, previous_symbols, aliases])
            as spellings
    from {{ ref('hgnc_genes') }}
),

separated as (
    -- The complete set separates names with `|`, a custom download with a comma.
    select
        gene_id,
        kind,
        trust,
        trim(unnest(regexp_split_to_array(spellings, '[|,]')), ' "') as alias
    from listed
)

select
    alias,
    gene_id,
    arg_min(kind, trust) as kind,
    min(trust) as trust
from separated
where alias != ''
group by alias, gene_id
