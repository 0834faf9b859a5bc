{# About 1 coding gene in 70 is this long. WWOX, FHIT and the other common fragile sites are. #}
{% macro is_long_gene(loci) -%}
{{ loci }}.end_pos - {{ loci }}.start_pos >= 500000
{%- endmacro %}
