{{ config(meta={'rows_from': ['described_drugs']}) }}

with listed as (
    select distinct
        drug,
        role,
        nullif(trim(unnest(regexp_split_to_array(targets, '[,;|]'))), '') as gene_label
    from {{ ref('described_drugs') }}
),

matches as (
    {{ match_genes('listed') }}
),

known_genes as (
    select
        gene_id,
        symbol
    from {{ ref('hgnc_genes') }}
    union all
    select
        gene_id,
        symbol
    from {{ ref('screened_genes') }}
    where not in_hgnc
)

select
    listed.drug,
    listed.role,
    listed.gene_label,
    genes.gene_id,
    genes.symbol,
    case when genes.gene_id is null then 'target that is not one gene (targets)' end as reason
from listed
inner join matches on listed.gene_label = matches.gene_label
left join known_genes as genes on matches.gene_id = genes.gene_id
