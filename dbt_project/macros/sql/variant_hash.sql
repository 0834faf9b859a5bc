{% macro variant_hash(calls) -%}
hash({{ calls }}.chrom, {{ calls }}.position, {{ calls }}.ref, {{ calls }}.alt)
{%- endmacro %}


{# The kept calls and the silent ones, which tell as well whose sample this is. #}
{% macro calls_with_silent() -%}
select sample_id, chrom, position, {{ variant_hash('kept') }} as variant
from {{ ref('mutations') }} as kept
union all
select sample_id, chrom, position, {{ variant_hash('coding') }} as variant
from {{ ref('mutation_genes') }} as coding
where effect = 'silent'
{%- endmacro %}
