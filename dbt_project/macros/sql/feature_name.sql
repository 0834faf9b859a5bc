{# A feature of cell lines in words, such as `BRAF hotspot mutation` or `Skin lineage`. #}
{% macro feature_name(features, symbol) -%}
concat_ws(
    ' ',
    {{ symbol }},
    nullif({{ features }}.source, {{ features }}.kind),
    replace(nullif({{ features }}.kind, 'confounder'), '_', ' ')
)
{%- endmacro %}
