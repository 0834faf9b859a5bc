{# A position from 0 on the axis of ml/subtypes/places.py, which holds the autosomes and then X. #}
{% macro place(chrom, position) -%}
(if({{ chrom }} = 'X', 23, try_cast({{ chrom }} as bigint)) - 1) * 250000000 + {{ position }}
{%- endmacro %}
