{# Names that differ only in case are one name. It is written as the first of them in byte order. #}
{% macro one_spelling(name) -%}
min({{ name }}) over (partition by upper({{ name }}))
{%- endmacro %}
