{# The tests of each `group` of lines, a lineage or a disease, with a symbol and a verdict. #}
{% macro group_dependencies(tests, group) -%}
select
    tests.gene_id,
    genes.symbol,
    tests.{{ group }},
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
from {{ tests }} as tests
inner join {{ ref('screened_genes') }} as genes on tests.gene_id = genes.gene_id
cross join {{ source('settings', 'selective_lineages') }} as settings
order by tests.gene_id, tests.{{ group }}
{%- endmacro %}
