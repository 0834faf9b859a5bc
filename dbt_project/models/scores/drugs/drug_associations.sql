{{ config(meta={'rows_from': ['drug_tests']}) }}

select
    tests.drug,
    tests.gene_id,
    genes.symbol,
    tests.rank,
    tests.correlation,
    tests.n_models,
    tests.p_value,
    tests.fdr,
    tests.is_target,
    tests.is_supported,
    confidence.needs_caution
from {{ ref('drug_tests') }} as tests
inner join {{ ref('screened_genes') }} as genes on tests.gene_id = genes.gene_id
left join {{ ref('gene_confidence') }} as confidence on tests.gene_id = confidence.gene_id
order by tests.drug, tests.rank
