{{ config(meta={'rows_from': ['lineage_tests', 'disease_tests']}) }}

with tests as (
    select
        * exclude (lineage),
        'lineage' as kind,
        lineage as name
    from {{ ref('lineage_tests') }}
    union all by name
    select
        * exclude (disease),
        'disease' as kind,
        disease as name
    from {{ ref('disease_tests') }}
)

select
    tests.gene_id,
    genes.symbol,
    tests.kind,
    tests.name,
    tests.n_models,
    tests.n_dependent,
    tests.n_other_models,
    tests.n_other_dependent,
    tests.mean_effect,
    tests.other_mean_effect,
    tests.effect_size,
    tests.p_value,
    tests.fdr,
    tests.mean_effect - tests.other_mean_effect as mean_difference,
    tests.fdr < settings.lineage_fdr
    and tests.other_mean_effect - tests.mean_effect >= settings.lineage_min_difference
    and tests.n_dependent >= settings.selective_min_lines
    and tests.n_dependent / tests.n_models > tests.n_other_dependent / tests.n_other_models
        as is_selective
from tests
inner join {{ ref('screened_genes') }} as genes on tests.gene_id = genes.gene_id
cross join {{ source('settings', 'selective_lineages') }} as settings
