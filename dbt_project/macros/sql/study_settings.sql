{# The settings by which every fit of the sector study draws its splits and shingles. #}
{% macro study_settings() -%}
{{ return([
    'seed',
    'genomes.classifiers',
    'genomes.max_dense_windows',
    'genomes.max_samples',
    'genomes.min_calls',
    'genomes.min_donors',
    'genomes.moments',
    'genomes.splits',
    'genomes.shingle_size',
    'genomes.*_shingles',
]) }}
{%- endmacro %}
