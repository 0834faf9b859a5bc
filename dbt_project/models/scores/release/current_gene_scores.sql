{{ config(materialized='ephemeral') }}

{% for score in ['confidence', 'norm_lrt', 'predictability', 'mean_effect', 'cancer_probability'] %}
    select
        gene_id,
        symbol,
        '{{ score }}' as score,
        {{ score }}::double as value
    from {{ ref('targets') }}
    where {{ score }} is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
