select
    gene_id,
    symbol,
    name as lineage,
    n_models,
    n_dependent,
    n_other_models,
    n_other_dependent,
    mean_effect,
    other_mean_effect,
    effect_size,
    p_value,
    fdr,
    mean_difference,
    is_selective
from {{ ref('group_dependencies') }}
where kind = 'lineage'
order by gene_id, lineage
