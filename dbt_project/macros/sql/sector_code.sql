{# A tiling sector's place, from 0, in the list TILING_SECTORS of ml/subtypes/loads.py. #}
{% macro sector_code(column) -%}
(list_position(['exonic', 'intronic', 'annotated', 'dark'], {{ column }}) - 1)::tinyint
{%- endmacro %}
