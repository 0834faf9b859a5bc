{# Each of the nine sectors with each tiling sector in it, as SECTORS of ml/subtypes/loads.py. #}
{% macro sector_parts() -%}
select
    sector,
    unnest(parts) as part
from (
    values
    ('exonic', ['exonic']),
    ('intronic', ['intronic']),
    ('annotated', ['annotated']),
    ('dark', ['dark']),
    ('genic', ['exonic', 'intronic']),
    ('non_genic', ['annotated', 'dark']),
    ('non_coding', ['intronic', 'annotated', 'dark']),
    ('non_dark', ['exonic', 'intronic', 'annotated']),
    ('genome', ['exonic', 'intronic', 'annotated', 'dark'])
) as unions (sector, parts)
{%- endmacro %}
