{# Names that differ only in case are one name. It is written as the commonest of them is. #}
{% macro one_spelling(name) -%}
list_mode(list_sort(list({{ name }}) over (partition by upper({{ name }}))))
{%- endmacro %}
