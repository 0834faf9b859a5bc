{{ config(meta={'rows_from': ['biomarker_tests']}) }}

select
    tests.gene_id,
    genes.symbol,
    tests.rank,
    tests.family,
    {{ feature_name('tests', 'feature_genes.symbol') }} as feature,
    tests.kind,
    tests.feature_gene_id,
    feature_genes.symbol as feature_symbol,
    tests.effect_size,
    if(tests.effect_size < 0, 'more dependent', 'less dependent') as direction,
    tests.correlation,
    tests.n_models,
    tests.n_with,
    tests.p_value,
    tests.fdr,
    tests.is_supported
from {{ ref('biomarker_tests') }} as tests
inner join {{ ref('screened_genes') }} as genes on tests.gene_id = genes.gene_id
left join {{ ref('screened_genes') }} as feature_genes
    on tests.feature_gene_id = feature_genes.gene_id
order by tests.gene_id, tests.rank
