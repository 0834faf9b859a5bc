{#
What the labels of one drug share. PRISM writes a compound as `BRD:BRD-K02113016-001-19-6`, with a
dose and a screen after it, or as `K02113016`. DepMap's portal writes `OLAPARIB (GDSC2:1017)`.
#}
{% macro drug_key(label) -%}
coalesce(
    nullif(regexp_extract(upper({{ label }}), 'BRD[-.]([A-Z]\d{8})', 1), ''),
    nullif(regexp_extract(upper({{ label }}), '\(GDSC\d?:(\d+)\)$', 1), ''),
    upper({{ label }})
)
{%- endmacro %}
